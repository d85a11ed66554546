-- name: stored_positions
SELECT p.position, p.size, p.components, p.birthday, coalesce(p.form_id::text, ''), p.outcome, coalesce(p.value, ''),
       CASE jsonb_typeof(p.details) WHEN 'object' THEN p.details END,
       ARRAY[coalesce(p.first_part, ''), coalesce(p.second_part, '')],
       ARRAY[coalesce(p.first_outcome, ''), coalesce(p.second_outcome, '')]
FROM {{template "positions_in_snapshot" .}} p

-- name: positions_by_spelling
{{template "stored_positions" .}} WHERE ruleset = $1 AND position = ANY ($2)

-- name: positions_of_class
{{template "stored_positions" .}}
WHERE ruleset = $1 AND (size, components, outcome) = ($2, $3, $4) AND birthday IS NOT DISTINCT FROM $5 LIMIT $6

-- name: sample_positions
{{template "stored_positions" .}} WHERE ruleset = $1 {{template "sample" .}}

-- name: spellings_of_group
SELECT position FROM {{template "positions_in_snapshot" .}} p WHERE ruleset = $1 AND size = $2 AND components = $3

-- name: repeated_positions
SELECT position, count(*) FROM ({{template "spellings_of_group" .}}) g GROUP BY 1 HAVING count(*) > 1 ORDER BY 1

-- name: count_copies
SELECT position, count(*) FROM {{template "positions_in_snapshot" .}} p WHERE ruleset = $1 AND position = ANY ($2) GROUP BY 1 ORDER BY 1

-- name: mismatches
SELECT p.ruleset, p.position, p.form_id::text, f.form_id IS NULL
FROM {{template "positions_in_snapshot" .}} p
LEFT JOIN json_to_recordset($1) r ("Ruleset" text, "Players" integer, "Slot" integer) ON "Ruleset" = p.ruleset
LEFT JOIN {{template "forms_in_snapshot" .}} f ON f.form_id = p.form_id
WHERE p.form_id IS NOT NULL {{if .IsAmong}}AND p.ruleset = $2 AND p.position = ANY ($3){{end}} AND (
    f.form_id IS NULL OR f.birthday IS DISTINCT FROM p.birthday
    OR "Players" = 2 AND "Slot" = 0 AND (f.outcomes, f.value) IS DISTINCT FROM (p.outcome, p.value)
    OR "Players" > 2 AND "Slot" >= 0 AND substr(f.outcomes, "Slot" * "Players" + 1, "Players") <> p.outcome)
ORDER BY p.form_id, p.position
