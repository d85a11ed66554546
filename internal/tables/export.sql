-- name: chosen
($1::text = '' OR ruleset = $1) AND ($2::bigint IS NULL OR size <= $2)

-- name: position_columns
ruleset, position, size, {{.}} AS components, form_id, birthday, convention, outcome, value,
first_part, second_part, first_outcome, second_outcome, details

-- name: form_columns
form_id, players, birthday, left(outcomes, CASE players WHEN 2 THEN 1 ELSE players END), value, trim_scale(temperature), options

-- name: export_coverage
SELECT ruleset, size, components, positions, complete FROM coverage WHERE {{template "chosen"}} ORDER BY ruleset, size, components

-- name: export_positions
SELECT {{template "position_columns" "components"}} FROM cgt_position JOIN cgt_ruleset USING (ruleset)
WHERE {{template "chosen"}} ORDER BY ruleset, size, components, position

-- name: export_staged_positions
SELECT {{template "position_columns" "greatest(components, $3)"}}
FROM {{.Positions}} JOIN unnest($1::text[], $2::text[]) r (name, convention) ON name = ruleset
ORDER BY ruleset, size, components, position

-- name: export_all_forms
SELECT {{template "form_columns"}} FROM cgt_form ORDER BY players, birthday, form_id

-- name: export_reached_forms
-- OFFSET 0 keeps each step a look-up by id, where a join would scan all forms once a birthday.
WITH RECURSIVE reached (id) AS (
    SELECT form_id FROM cgt_position WHERE form_id IS NOT NULL AND {{template "chosen"}}
    UNION
    SELECT option_id FROM reached, LATERAL (SELECT option_id FROM options WHERE form_id = id OFFSET 0) o)
SELECT {{template "form_columns"}} FROM cgt_form JOIN reached ON form_id = id ORDER BY players, birthday, form_id

-- name: export_staged_forms
SELECT DISTINCT ON (players, birthday, form_id) {{template "form_columns"}} FROM {{.Forms}} ORDER BY players, birthday, form_id

-- name: export_labels
SELECT DISTINCT ruleset, position, label COLLATE "C", to_json(parameters)::text COLLATE "C"
FROM cgt_file_row JOIN cgt_position USING (ruleset, position)
WHERE label IS NOT NULL AND {{template "chosen"}} ORDER BY 1, 2, 3, 4

-- name: first_stray_label
SELECT coalesce(min(line), 0) FROM cgt_file_row f
WHERE run_id = {{.RunID}} AND NOT EXISTS (SELECT FROM {{.Positions}} p WHERE (p.ruleset, p.position) = (f.ruleset, f.position))

-- name: export_surveyed_sizes
SELECT ruleset, size, positions, solved_here FROM cgt_surveyed_size WHERE {{template "chosen"}} ORDER BY ruleset, size

-- name: export_surveys
-- The temperature is sorted as text, so that a reader need do no arithmetic to check the order.
SELECT ruleset, size, outcome, birthday, value, trim_scale(temperature)::text COLLATE "C", positions, example
FROM cgt_surveyed_class WHERE {{template "chosen"}} ORDER BY 1, 2, 3, 4 NULLS FIRST, 5 NULLS FIRST, 6 NULLS FIRST
