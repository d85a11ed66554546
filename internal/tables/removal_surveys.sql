-- name: find_leaving_surveys
CREATE TEMPORARY TABLE leaving_survey ON COMMIT DROP AS
SELECT ruleset, size FROM cgt_surveyed_size WHERE
{{if .Run}}
    (ruleset, size) IN (SELECT ruleset, size FROM cgt_needed_survey GROUP BY 1, 2 HAVING bool_and(run_id = {{.Run}}))
{{else}}
    {{template "has_chosen_size"}}
{{end}}

-- name: leaving_surveys
SELECT ruleset, size, positions, solved_here FROM cgt_surveyed_size JOIN leaving_survey USING (ruleset, size) ORDER BY 1, 2

-- name: fates_by_survey
{{template "each_row"}}, (ruleset, size) IN (TABLE leaving_survey) AS goes, NULL AS heir FROM {{.From}} t

-- name: forget_surveys
-- A run that had nothing to do is shown once it alone keeps a size.
{{if .Run}}
    UPDATE cgt_run SET hidden = false WHERE hidden AND run_id IN (
        SELECT min(run_id) FILTER (WHERE run_id <> {{.Run}}) FROM cgt_needed_survey GROUP BY ruleset, size HAVING min(run_id) = {{.Run}});
{{end}}
DELETE FROM cgt_surveyed_size WHERE (ruleset, size) IN (TABLE leaving_survey);
WITH forgotten AS (DELETE FROM cgt_batch WHERE state = 'surveyed' AND (ruleset, size) IN (TABLE leaving_survey) RETURNING batch_id)
DELETE FROM cgt_shard WHERE batch_id IN (TABLE forgotten)
