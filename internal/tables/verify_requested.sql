-- name: count_requested_outcomes
SELECT ruleset, convention, count(*) FROM cgt_requested_outcome GROUP BY 1, 2 ORDER BY 1, 2

-- name: chosen_requested_outcomes
cgt_requested_outcome o WHERE (ruleset, convention) = ($1, $2) {{if .IsAmong}}AND position = ANY ($3){{end}}

-- name: misplaced_requested_outcomes
SELECT position FROM {{template "chosen_requested_outcomes" .}} AND NOT EXISTS (
    SELECT FROM {{template "positions_in_snapshot" .}} p
    WHERE (p.ruleset, p.position, p.size, p.components) = (o.ruleset, o.position, o.size, o.components))
UNION
SELECT position FROM {{template "chosen_requested_outcomes" .}} GROUP BY position HAVING count(*) > 1
ORDER BY 1

-- name: sample_requested_outcomes
SELECT position, outcome FROM cgt_requested_outcome {{template "sample_pages" .}}
WHERE (ruleset, convention) = ($1, $2) {{template "sample" .}}
