-- name: is_before_surveys
SELECT to_regclass('cgt_surveyed_size') IS NULL

-- name: surveyed_sizes
SELECT ruleset, size, positions, solved_here FROM cgt_surveyed_size ORDER BY ruleset, size

-- name: surveyed_classes
SELECT outcome, coalesce(birthday, -1), coalesce(value, ''), coalesce(temperature::text, ''), positions, example
FROM cgt_surveyed_class WHERE ruleset = $1 AND size = $2
ORDER BY outcome, birthday, value, temperature

-- name: begin_new_classes
CREATE TEMPORARY TABLE new_class (
    outcome text COLLATE "C", birthday bigint, value text COLLATE "C", temperature numeric, positions bigint, example text COLLATE "C")

-- name: count_differing_classes
WITH old AS (SELECT outcome, birthday, value, temperature, positions, example FROM cgt_surveyed_class WHERE ruleset = $1 AND size = $2)
SELECT count(*) FROM ((TABLE old EXCEPT ALL TABLE new_class) UNION ALL (TABLE new_class EXCEPT ALL TABLE old)) differing
WHERE EXISTS (TABLE old)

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
