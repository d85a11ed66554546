-- name: is_before_surveys
SELECT to_regclass('cgt_surveyed_size') IS NULL

-- name: surveyed_classes
SELECT outcome, coalesce(birthday, -1), coalesce(value, ''), coalesce(temperature::text, ''), positions, example
FROM cgt_surveyed_class WHERE ruleset = $1 AND size = $2
ORDER BY outcome, birthday, value, temperature

-- name: begin_new_classes
CREATE TEMPORARY TABLE new_class (
    outcome text COLLATE "C", birthday bigint, value text COLLATE "C", temperature numeric, positions bigint, example text COLLATE "C")

-- name: first_differing_class
WITH old AS (SELECT outcome, birthday, value, temperature, positions, example FROM cgt_surveyed_class WHERE ruleset = $1 AND size = $2),
tallies AS (
    SELECT concat_ws(', ', outcome, 'birthday ' || birthday, 'value ' || value, 'temperature ' || temperature) AS class,
           format('%s with the example %s', positions, example) AS tally, is_new
    FROM (SELECT *, false AS is_new FROM old UNION ALL SELECT *, true FROM new_class) both_surveys
    WHERE EXISTS (TABLE old)),
compared AS (
    SELECT class, coalesce(min(tally) FILTER (WHERE is_new), 'none') AS now, coalesce(min(tally) FILTER (WHERE NOT is_new), 'none') AS before
    FROM tallies GROUP BY class)
SELECT coalesce(min(format('the class %s has %s, and had %s', class, now, before)), '') FROM compared WHERE now <> before

-- name: put_new_classes
WITH forgotten AS (DELETE FROM cgt_surveyed_class WHERE ruleset = $1 AND size = $2),
added AS (
    INSERT INTO cgt_surveyed_class (ruleset, size, outcome, birthday, value, temperature, positions, example)
    SELECT $1, $2, * FROM new_class)
INSERT INTO cgt_surveyed_size SELECT $1, $2, coalesce(sum(positions), 0), true FROM new_class
ON CONFLICT (ruleset, size) DO UPDATE SET positions = excluded.positions, solved_here = excluded.solved_here

-- name: end_new_classes
DROP TABLE new_class

-- name: tidy_surveys
VACUUM (ANALYZE, SKIP_LOCKED) cgt_shard_class, cgt_surveyed_class, cgt_surveyed_size
