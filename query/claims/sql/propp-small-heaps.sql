-- statement: For n mod 3 = 0, 1, 2, n heaps of 1 have types P, N, O; with one more heap of 2, types N, Q, N.
-- source: James Propp, Three-player impartial games (2000), as surveyed by Chang
-- ruleset: nim
-- lists: n up to 200
SELECT repeat('1,', n) || heap AS g, 'last-move' AS convention, types[n % 3 + 1] AS expected
FROM generate_series(0, 200) n, (VALUES (0, ARRAY['P', 'N', 'O']), (2, ARRAY['N', 'QQQ', 'N'])) last (heap, types)
