-- statement: 1_L, 1_C, 1_R and * are LLC, RCC, RLR and LCR. The sum of the first three is RLC, but less than 0 for every player in Cincotti's order.
-- source: Katie Greene, Exploration of the Three-Player Partizan Game of Rhombination (2017)
-- ruleset: rhombination
SELECT * FROM (VALUES
    ('1_L', 'podium', 'LLC'), ('1_C', 'podium', 'RCC'), ('1_R', 'podium', 'RLR'), ('*', 'podium', 'LCR'),
    ('1_L+1_C+1_R', 'podium', 'RLC'), ('1_L+1_C+1_R', 'cincotti', '<<<:number')) published (g, convention, expected)
