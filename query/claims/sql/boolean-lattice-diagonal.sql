-- statement: B wins on the subsets of an N-set whenever m = n >= 1 and N >= mn+1.
-- source: cgtdb: what is left of sagan-boolean-lattice
-- ruleset: monotonic
-- lists: n = 1 with N up to 5, and n = 2 with N up to 6
SELECT format('m=%s n=%s on=B%s', n, n, elements) AS g, 'B' AS expected
FROM generate_series(1, 2) n, generate_series(n * n + 1, n + 4) elements
