-- statement: On Q, A wins whenever m = n >= 3.
-- source: Bruce Sagan with the Otago Theory Group (2007)
-- ruleset: monotonic
-- lists: n up to 11
SELECT format('m=%s n=%s on=Q', n, n) AS g, 'A' AS expected FROM generate_series(3, 11) n
