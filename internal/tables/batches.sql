-- name: is_open
state IN ('loading', 'surveying')

-- name: state_as_of_import
CASE state WHEN 'surveying' THEN 'loading' WHEN 'surveyed' THEN 'published' ELSE state END

-- name: batches
SELECT batch_id, run_id, ruleset, size, components, shards, s.done, s.positions, expected, exact, s.rate,
       {{template "state_as_of_import"}} AS state,
       added, coalesce(error, ''), refused, queue, limits,
       {{if .BeforeSurveys}} false, '', 0 {{else}} condition IS NOT NULL, coalesce(condition, ''), coalesce(most_stored, 0) {{end}}
FROM cgt_batch b, LATERAL (
    SELECT count(*) AS done, coalesce(sum(positions), 0)::bigint AS positions,
           coalesce(sum(positions) FILTER (WHERE recent)
               / greatest(extract(epoch FROM clock_timestamp() - min(loaded_at) FILTER (WHERE recent)), 1), 0)::float8 AS rate
    FROM (SELECT *, loaded_at > now() - interval '1 minute' AS recent FROM cgt_shard WHERE batch_id = b.batch_id) s
) s

-- name: awaited_batches
{{template "batches" .}}
WHERE batch_id = ANY ($1) OR {{template "is_open"}} AND $2
ORDER BY size, components, batch_id

-- name: batches_of_run
{{template "batches"}}
WHERE batch_id = ANY ($1) OR batch_id IN (SELECT batch_id FROM ({{template "waits"}}) w WHERE run_id = $2)
ORDER BY size, components, batch_id

-- name: batch_lacking_shard
{{template "batches"}}
WHERE batch_id = $1 AND {{template "is_open"}} AND NOT EXISTS (SELECT FROM cgt_shard WHERE batch_id = $1 AND shard = $2)

-- name: batches_to_drop
{{template "batches"}}
WHERE state = 'abandoned' AND (to_regclass('cgt_position_' || batch_id) IS NOT NULL
    OR condition IS NOT NULL AND EXISTS (SELECT FROM cgt_shard_class WHERE batch_id = b.batch_id)
    OR batch_id IN (SELECT (args ->> 'batch')::integer FROM river_job WHERE kind = $1))
ORDER BY batch_id

-- name: batch_state
SELECT {{template "state_as_of_import"}} FROM cgt_batch WHERE batch_id = $1

-- name: find_batch
SELECT coalesce(min(batch_id), 0) FROM cgt_batch
WHERE (ruleset, size, components) = ($1, $2, $3) AND (state = 'loading' OR state = 'published'
    AND (ruleset, size, components) IN (SELECT ruleset, size, components FROM cgt_coverage WHERE listed IS NOT NULL))

-- name: add_batch
INSERT INTO cgt_batch (run_id, ruleset, size, components, shards, expected, exact, queue, limits, state, condition, most_stored)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9,
    CASE WHEN $10 THEN 'surveying' ELSE 'loading' END, CASE WHEN $10 THEN $11 END, CASE WHEN $10 THEN $12::integer END)
RETURNING batch_id

-- name: update_batch
UPDATE cgt_batch SET queue = $2, limits = $3 WHERE batch_id = $1

-- name: groups_below
-- How many groups of a positive size are below the batch b.
(SELECT sum(least(size, b.components)) - 1 FROM generate_series(1, b.size) size)

-- name: is_below
-- Whether the group g is one of them.
g.ruleset = b.ruleset AND g.size BETWEEN 1 AND b.size AND g.components <= least(g.size, b.components)
    AND (g.size, g.components) <> (b.size, b.components)

-- name: all_below_are_complete
SELECT size = 0 OR {{template "groups_below"}} = (SELECT count(*) FROM cgt_coverage g WHERE listed IS NOT NULL AND {{template "is_below"}})
FROM cgt_batch b WHERE batch_id = $1

-- name: runs_with_gaps
WITH coming AS MATERIALIZED (
    SELECT ruleset, size, components FROM cgt_coverage WHERE listed IS NOT NULL
    UNION SELECT ruleset, size, components FROM cgt_batch WHERE state = 'loading')
SELECT DISTINCT run_id FROM cgt_batch b
WHERE state = 'loading' AND {{template "groups_below"}} > (SELECT count(*) FROM coming g WHERE {{template "is_below"}})
ORDER BY run_id

-- name: abandon_batches
-- A run that needs the failed group loses all its batches from that one on.
WITH failed AS (SELECT * FROM cgt_batch WHERE batch_id = $1 AND state = 'loading' AND limits <@ $4 FOR NO KEY UPDATE)
UPDATE cgt_batch b SET state = 'abandoned', refused = $3, error = CASE WHEN b.components >= f.components THEN $2 END
FROM failed f
WHERE b.state = 'loading' AND (b.size, b.components) >= (f.size, f.components)
  AND b.run_id IN (SELECT n.run_id FROM cgt_needed_group n JOIN failed USING (ruleset, size, components))
RETURNING b.batch_id

-- name: fail_runs
WITH failed AS (
    UPDATE cgt_run SET status = 'failed', finished_at = clock_timestamp(), error = $4
    WHERE status IN ('queued', 'running', 'failed')
      AND run_id IN (SELECT run_id FROM cgt_needed_group WHERE (ruleset, size, components) = ($1, $2, $3))
    RETURNING run_id)
DELETE FROM cgt_needed_group WHERE run_id IN (TABLE failed) AND (size, components) >= ($2, $3) AND NOT {{template "is_complete"}}

-- name: withdraw_batches
UPDATE cgt_batch SET state = 'abandoned' WHERE run_id = ANY ($1) AND {{template "is_open"}} RETURNING batch_id

-- name: cancel_runs
WITH forgotten AS (DELETE FROM cgt_needed_group WHERE run_id = ANY ($1) AND NOT {{template "is_complete"}}),
unsurveyed AS (DELETE FROM cgt_needed_survey WHERE run_id = ANY ($1) AND {{template "is_unfinished_need"}})
UPDATE cgt_run SET status = 'cancelled', finished_at = clock_timestamp() WHERE run_id = ANY ($1) AND status IN ('queued', 'running')

-- name: lock_batch_and_write_defaults
-- The check lets a query skip the child, and the defaults shorten each row that is sent.
SELECT format('ALTER TABLE {{.Positions}} ALTER ruleset SET DEFAULT %L, ALTER size SET DEFAULT %s,
    ALTER components SET DEFAULT %s, ADD CHECK (ruleset = %1$L AND size = %2$s AND components = %3$s)', ruleset, size, components)
FROM cgt_batch WHERE batch_id = $1 AND state = 'loading' FOR NO KEY UPDATE

-- name: table_exists
-- A new statement's snapshot sees the tables of whoever held the batch's row; to_regclass may not.
SELECT EXISTS (SELECT FROM pg_class WHERE relname = $1 AND pg_table_is_visible(oid))

-- name: add_shard
-- It adds nothing if the worker has lost its lock.
INSERT INTO cgt_shard (batch_id, shard, positions, census, omission, found)
SELECT $1, $2, $3, $4::jsonb, 2, $7::text[] WHERE NOT pg_try_advisory_xact_lock_shared($5, $6)
ON CONFLICT DO NOTHING

-- name: finish_batch
UPDATE cgt_batch SET state = 'published', added = $2 WHERE batch_id = $1 AND state = 'loading'

-- name: add_batch_to_run
UPDATE cgt_run SET positions_added = positions_added + $2 WHERE run_id = $1
