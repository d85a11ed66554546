-- name: each_row
-- A statement of fates gives these columns for each row of .From, then whether the row goes, and then
-- the run that it passes to.
SELECT t.tableoid AS home, t.ctid AS place, t AS kept

-- name: fates_of_positions_of_run
{{template "each_row"}}, run_id = {{.Run}} AND heir IS NULL AS goes, heir
FROM {{.From}} t LEFT JOIN position_heir USING (ruleset, position)

-- name: fates_by_run
{{template "each_row"}}, run_id = {{.Run}} AS goes, NULL AS heir FROM {{.From}} t

-- name: fates_by_size
{{template "each_row"}}, {{template "has_chosen_size"}} AS goes, NULL AS heir FROM {{.From}} t

-- name: fates_by_size_of_position
{{template "each_row"}}, leaving.position IS NOT NULL AS goes, NULL AS heir
FROM {{.From}} t LEFT JOIN (SELECT ruleset, position FROM cgt_position WHERE {{template "has_chosen_size"}}) leaving USING (ruleset, position)

-- name: fates_by_run_of_position
{{template "each_row"}}, leaving.position IS NOT NULL AS goes, NULL AS heir
FROM {{.From}} t LEFT JOIN (
    SELECT ruleset, position FROM cgt_position LEFT JOIN position_heir USING (ruleset, position) WHERE run_id = {{.Run}} AND heir IS NULL
) leaving USING (ruleset, position)

-- name: fates_by_form
{{template "each_row"}}, leaving.form_id IS NOT NULL AS goes, NULL AS heir
FROM {{.From}} t LEFT JOIN leaving_form leaving USING (form_id)

-- name: fates_by_partition
-- The number of positions tells whether a partition is current only so long as none is removed.
{{template "each_row"}}, partition_id IN (
    SELECT partition_id FROM cgt_partition p JOIN loss USING (ruleset) WHERE loss.size <= p.max_size AND loss.components <= p.components
) AS goes, NULL AS heir
FROM {{.From}} t
