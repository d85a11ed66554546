-- name: find_survey_run
-- A run that still needs its last size needs all the others.
SELECT coalesce(min(run_id), 0) FROM cgt_run JOIN cgt_needed_survey USING (run_id)
WHERE source = $1 AND size = $2 AND status IN ('queued', 'running', 'done')

-- name: find_survey_batch
SELECT coalesce(min(batch_id), 0) FROM cgt_batch WHERE (ruleset, size) = ($1, $2) AND state = 'surveying' AND condition = ''

-- name: need_surveyed_sizes
INSERT INTO cgt_needed_survey SELECT $1, $2, size, nullif(batch_id, 0) FROM unnest($3::integer[], $4::integer[]) n (size, batch_id)

-- name: pass_survey_needs_on
UPDATE cgt_needed_survey SET batch_id = $2 WHERE batch_id = $1

-- name: is_unfinished_need
batch_id IN (SELECT batch_id FROM cgt_batch WHERE state <> 'surveyed')

-- name: abandon_survey_batches
-- A run that waits for the failed size loses all its sizes from that one on.
WITH failed AS (SELECT * FROM cgt_batch WHERE batch_id = $1 AND state = 'surveying' AND limits <@ $4 FOR NO KEY UPDATE)
UPDATE cgt_batch b SET state = 'abandoned', refused = $3, error = $2
FROM failed f
WHERE b.state = 'surveying' AND b.size >= f.size AND b.run_id IN (SELECT run_id FROM cgt_needed_survey WHERE batch_id = $1)
RETURNING b.batch_id

-- name: fail_survey_runs
WITH failed AS (
    UPDATE cgt_run SET status = 'failed', finished_at = clock_timestamp(), error = $3
    WHERE status IN ('queued', 'running', 'failed') AND run_id IN (SELECT run_id FROM cgt_needed_survey WHERE batch_id = $1)
    RETURNING run_id)
DELETE FROM cgt_needed_survey WHERE run_id IN (TABLE failed) AND size >= $2 AND {{template "is_unfinished_need"}}

-- name: count_found_before
SELECT coalesce(sum(cardinality(found)), 0)::integer FROM cgt_shard WHERE batch_id = $1 AND shard < $2

-- name: found_positions
SELECT spelling FROM cgt_shard, unnest(found) WITH ORDINALITY f (spelling, place) WHERE batch_id = $1 ORDER BY shard, place LIMIT $2

-- name: add_up_shard_classes
INSERT INTO new_class
SELECT outcome, birthday, value, temperature::numeric, sum(positions), min(example) FROM cgt_shard_class
WHERE batch_id = $1 GROUP BY outcome, birthday, value, temperature

-- name: forget_shard_classes
WITH forgotten AS (DELETE FROM cgt_shard_class WHERE batch_id = $1)
UPDATE cgt_shard SET found = NULL WHERE batch_id = $1 AND found IS NOT NULL

-- name: finish_survey_batch
UPDATE cgt_batch SET state = 'surveyed', added = $2 WHERE batch_id = $1 AND state = 'surveying'

-- name: note_differing_survey
UPDATE cgt_batch SET error = $2 WHERE batch_id = $1
