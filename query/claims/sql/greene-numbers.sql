-- statement: The number (x,y,0) is in RLC if x = y = 0, LLC if x = y > 0, LLL if x > y and CCC if x < y; so numbers fall only in those classes and their turns.
-- source: Katie Greene, Exploration of the Three-Player Partizan Game of Rhombination (2017)
-- ruleset: rhombination
-- lists: the numbers (x,y,z) with x, y and z up to 12
-- needs: 6
-- This asks a little more: that the players with the largest entry fix the class when z > 0 too.
SELECT format('(%s,%s,%s)', x, y, z) AS g,
       CASE WHEN x > greatest(y, z) THEN 'LLL' WHEN y > greatest(z, x) THEN 'CCC' WHEN z > greatest(x, y) THEN 'RRR'
            WHEN x > z THEN 'LLC' WHEN y > x THEN 'RCC' WHEN z > y THEN 'RLR'
            ELSE 'RLC' END AS expected
FROM generate_series(0, 12) x, generate_series(0, 12) y, generate_series(0, 12) z
