-- name: count_forms
SELECT count(*) FROM {{template "forms_in_snapshot" .}} f

-- name: chosen_forms
{{template "forms_in_snapshot" .}} f WHERE {{if .IsAmong}}form_id = ANY ($1){{else}}place >= $1 AND place < $2{{end}}

-- name: snapshot_nodes
SELECT form_id, birthday, players, options FROM {{template "chosen_forms" .}}

-- name: birthdays
SELECT form_id, birthday FROM {{template "chosen_forms" .}}

-- name: sample_forms
SELECT form_id, birthday, players, options, outcomes, coalesce(value, ''), coalesce(temperature::text, ''),
       ARRAY[coalesce(cincotti, ''), coalesce(lattice, '')],
       ARRAY[coalesce(left_value, ''), coalesce(center_value, ''), coalesce(right_value, '')]
FROM (SELECT * FROM {{template "forms_in_snapshot" .}} f WHERE true {{template "sample" .}}) sample
LEFT JOIN cgt_form_class USING (form_id) LEFT JOIN cgt_coalition USING (form_id)
