-- An earlier release would not find the jobs of unfinished runs, so those fail. Its workers drop their tables.
UPDATE cgt_run SET status = 'failed', finished_at = coalesce(finished_at, now()),
    error = coalesce(error, CASE status WHEN 'cancelled' THEN 'cancelled' ELSE 'the schema was migrated down' END)
WHERE status = 'cancelled' OR run_id IN (SELECT run_id FROM cgt_batch WHERE state = 'loading');
UPDATE cgt_batch SET state = 'abandoned', error = 'the schema was migrated down' WHERE state = 'loading';
DO $$ BEGIN
    IF EXISTS (SELECT FROM cgt_batch) THEN
        DELETE FROM river_job WHERE kind = 'cgtdb_shard';
    END IF;
END $$;

ALTER TABLE cgt_shard DROP omission;
ALTER TABLE cgt_batch DROP queue, DROP limits;
ALTER TABLE cgt_run DROP CONSTRAINT status_is_known,
    ADD CONSTRAINT status_is_known CHECK (status IN ('queued', 'running', 'done', 'failed'));
COMMENT ON COLUMN runs.status IS 'queued, running (or stopped, and resumable), done or failed.';
