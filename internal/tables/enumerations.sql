-- name: waits
-- Each run with each loading batch that it needs, whichever run has queued that.
SELECT n.run_id, batch_id FROM cgt_needed_group n JOIN cgt_batch USING (ruleset, size, components) WHERE state = 'loading'
UNION ALL
SELECT n.run_id, batch_id FROM cgt_needed_survey n JOIN cgt_batch USING (batch_id) WHERE state = 'surveying'

-- name: is_complete
((ruleset, size, components) IN (SELECT ruleset, size, components FROM cgt_coverage WHERE listed IS NOT NULL))

-- name: find_enumeration
-- A run that still needs its last group needs all the others. An earlier release recorded only batches.
SELECT coalesce(min(run_id), 0) FROM cgt_run
WHERE source = $1 AND status <> 'removed' AND (status IN ('queued', 'running') OR $4) AND run_id IN (
    SELECT run_id FROM cgt_needed_group WHERE size = $2 AND components = $3
    UNION ALL SELECT run_id FROM cgt_batch WHERE size = $2 AND components = $3 AND state = 'published')

-- name: add_enumeration
INSERT INTO cgt_run (source, status, version, hidden) VALUES ($1, 'queued', $2, $3) RETURNING run_id

-- name: need_enumerated_groups
INSERT INTO cgt_needed_group SELECT $1, $2, * FROM unnest($3::integer[], $4::integer[]) ON CONFLICT DO NOTHING

-- name: lock_awaited_batches
SELECT FROM cgt_batch WHERE batch_id IN (SELECT batch_id FROM ({{template "waits"}}) w WHERE run_id = $1) FOR SHARE

-- name: begin_runs
UPDATE cgt_run SET status = 'running'
WHERE status = 'queued' AND run_id IN (SELECT run_id FROM ({{template "waits"}}) w WHERE batch_id = $1)

-- name: finish_enumerations
UPDATE cgt_run r SET status = 'done', finished_at = clock_timestamp()
WHERE status IN ('queued', 'running')
  AND (EXISTS (SELECT FROM cgt_needed_group WHERE run_id = r.run_id) OR EXISTS (SELECT FROM cgt_needed_survey WHERE run_id = r.run_id))
  AND NOT EXISTS (SELECT FROM ({{template "waits"}}) w WHERE run_id = r.run_id)

-- name: waiting_runs
-- A failed run still finishes its batches below the one at fault.
SELECT batch_id, array_agg(n.run_id ORDER BY n.run_id)
FROM cgt_batch JOIN cgt_needed_group n USING (ruleset, size, components) JOIN cgt_run r ON r.run_id = n.run_id
WHERE batch_id = ANY ($1) {{if not .BeforeSurveys}} AND condition IS NULL {{end}} AND (status IN ('queued', 'running')
    OR n.run_id IN (SELECT run_id FROM cgt_batch WHERE state = 'loading') AND NOT {{template "is_complete"}})
GROUP BY batch_id
{{if not .BeforeSurveys}}
    UNION ALL
    SELECT batch_id, array_agg(run_id ORDER BY run_id) FROM cgt_needed_survey WHERE batch_id = ANY ($1) GROUP BY batch_id
{{end}}
