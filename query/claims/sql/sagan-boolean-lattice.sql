-- statement: B wins on the subsets of an N-set whenever N >= mn+1.
-- source: Bruce Sagan with the Otago Theory Group (2007)
-- ruleset: monotonic
-- On B7, B must win after every opening, and the others are too hard to solve.
SELECT g, 'B' AS expected FROM unnest(ARRAY[
    'm=0 n=0 on=B1', 'm=1 n=1 on=B2', 'm=1 n=2 on=B3', 'm=1 n=3 on=B4', 'm=1 n=4 on=B5', 'm=2 n=2 on=B5', 'm=2 n=3 on=B7 played=0']) g
