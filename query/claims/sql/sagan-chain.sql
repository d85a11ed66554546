-- statement: On the chain of mn+1 with m <= n, A wins if m is 0 or 2, if m is 1 and n is even, if m is 3 and n is at most 6, and if m = n = 4. B wins if m is 1 and n is odd.
-- source: Bruce Sagan, on the monotonic sequence games of Harary, Sagan and West (1983)
-- ruleset: monotonic
-- lists: n up to 20
SELECT format('m=%s n=%s', m, n) AS g, CASE WHEN m = 1 AND n % 2 = 1 THEN 'B' ELSE 'A' END AS expected
FROM generate_series(0, 4) m, generate_series(m, 20) n
WHERE m <= 2 OR m = 3 AND n <= 6 OR n = 4
