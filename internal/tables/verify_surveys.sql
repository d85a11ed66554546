-- name: survey_totals
SELECT ruleset, size, outcome, coalesce(birthday, -1), count(*), sum(positions)::bigint, min(positions)
FROM cgt_surveyed_class GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4

-- name: repeated_classes
SELECT ruleset, size, min(example), count(*) FROM cgt_surveyed_class
WHERE (ruleset, size) IN (SELECT * FROM unnest($1::text[], $2::integer[]))
GROUP BY ruleset, size, outcome, birthday, value, temperature HAVING count(*) > 1 ORDER BY 1, 2, 3

-- name: sample_survey_rows
SELECT size, outcome, coalesce(birthday, -1), coalesce(value, ''), coalesce(trim_scale(temperature)::text, ''), positions, example
FROM cgt_surveyed_class {{template "sample_pages" .}} WHERE ruleset = $1 {{template "sample" .}}
