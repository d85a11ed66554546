-- statement: On Q with m <= n, A wins if m is 0, 3 or 4, and if m is 2 and n is even. B wins if m is 1, and if m is 2 and n is odd.
-- source: Bruce Sagan with the Otago Theory Group (2007)
-- ruleset: monotonic
-- lists: n up to 20
SELECT format('m=%s n=%s on=Q', m, n) AS g, CASE WHEN m = 1 OR m = 2 AND n % 2 = 1 THEN 'B' ELSE 'A' END AS expected
FROM generate_series(0, 4) m, generate_series(m, 20) n
