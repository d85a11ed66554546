-- name: begin_survey_copy
CREATE TEMPORARY TABLE copied_class (
    line bigint, birthday bigint, positions bigint, size integer,
    ruleset text COLLATE "C", outcome text COLLATE "C", value text COLLATE "C", temperature text, example text COLLATE "C"
) ON COMMIT DROP

-- name: analyze_survey_copy
ANALYZE copied_class

-- name: first_disagreeing_class
-- A join on IS NOT DISTINCT FROM could not be hashed.
SELECT line, coalesce(old.positions, 0), coalesce(old.example, '')
FROM copied_class new JOIN cgt_surveyed_size USING (ruleset, size)
LEFT JOIN cgt_surveyed_class old
    ON (old.ruleset, old.size, old.outcome, coalesce(old.birthday, -1), coalesce(old.value, ''))
     = (new.ruleset, new.size, new.outcome, coalesce(new.birthday, -1), coalesce(new.value, ''))
    AND old.temperature IS NOT DISTINCT FROM new.temperature::numeric
WHERE (old.positions, old.example) IS DISTINCT FROM (new.positions, new.example)
ORDER BY line LIMIT 1

-- name: store_survey_copy
WITH copied AS (SELECT * FROM unnest($2::text[], $3::integer[], $4::bigint[]) s (ruleset, size, positions)),
needed AS (INSERT INTO cgt_needed_survey (run_id, ruleset, size) SELECT $1::integer, ruleset, size FROM copied),
added AS (INSERT INTO cgt_surveyed_size SELECT *, false FROM copied ON CONFLICT DO NOTHING RETURNING ruleset, size)
INSERT INTO cgt_surveyed_class (ruleset, size, outcome, birthday, value, temperature, positions, example)
SELECT ruleset, size, outcome, birthday, value, temperature::numeric, positions, example
FROM copied_class WHERE (ruleset, size) IN (TABLE added)
