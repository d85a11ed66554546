-- statement: 1x1x2+1x2x1+2x1x1 is RLC and 1x2x2+2x1x2+2x2x1 is QQQ, although both have the value 0,0,0.
-- source: James Propp, The Game of Cutblock and Surreal Vectors
-- ruleset: cutblock
SELECT * FROM (VALUES
    ('1x1x2+1x2x1+2x1x1', 'elimination', 'RLC'), ('1x1x2+1x2x1+2x1x1', 'lattice', '0,0,0'),
    ('1x2x2+2x1x2+2x2x1', 'elimination', 'QQQ'), ('1x2x2+2x1x2+2x2x1', 'lattice', '0,0,0')) published (g, convention, expected)
