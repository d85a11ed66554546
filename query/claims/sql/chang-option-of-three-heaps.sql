-- statement: The option of the Nim position 1,1,1 has type N (a misprint in the survey).
-- source: James Propp, Three-player impartial games (2000), as surveyed by Chang
-- ruleset: nim
SELECT '1,1' AS g, 'last-move' AS convention, 'N' AS expected
