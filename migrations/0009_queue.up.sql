ALTER TABLE cgt_run DROP CONSTRAINT status_is_known,
    ADD CONSTRAINT status_is_known CHECK (status IN ('queued', 'running', 'done', 'failed', 'cancelled'));
COMMENT ON COLUMN runs.status IS 'queued, running (or stopped, and resumable), done, failed or cancelled.';

-- A batch is published after the groups below it: those of its ruleset with no greater size and no
-- more components. An abandoned batch with no error was withdrawn with its run, and is not at fault.
ALTER TABLE cgt_batch
    -- The River queue that holds its jobs.
    ADD queue  text,
    -- What one position may cost.
    ADD limits jsonb NOT NULL DEFAULT '{}';
UPDATE cgt_batch SET queue = 'shards_' || left(encode(sha256(convert_to(ruleset, 'UTF8')), 'hex'), 16);
ALTER TABLE cgt_batch ALTER queue SET NOT NULL;

-- Which forms a shard has left out: 1 for those of any earlier batch, and 2 for those of the groups
-- below it. There is no default, so a worker of an earlier release that is still running adds no shard.
ALTER TABLE cgt_shard ADD omission smallint NOT NULL DEFAULT 1;
ALTER TABLE cgt_shard ALTER omission DROP DEFAULT;

DO $$
DECLARE
    b cgt_batch;
BEGIN
    FOR b IN SELECT * FROM cgt_batch WHERE state = 'loading' LOOP
        UPDATE cgt_batch SET limits = coalesce(
            (SELECT args -> 'limits' FROM river_job WHERE queue = b.queue AND args @> jsonb_build_object('batch', b.batch_id) LIMIT 1), '{}')
        WHERE batch_id = b.batch_id;
        -- Shards that may count on a group which is not below theirs are worked again.
        IF EXISTS (SELECT FROM cgt_shard WHERE batch_id = b.batch_id) AND EXISTS (
            SELECT FROM cgt_batch
            WHERE ruleset = b.ruleset AND batch_id < b.batch_id AND state <> 'abandoned'
              AND (size > b.size OR components > b.components))
        THEN
            EXECUTE format('DROP TABLE IF EXISTS cgt_position_%s, cgt_form_%1$s', b.batch_id);
            DELETE FROM cgt_shard WHERE batch_id = b.batch_id;
            UPDATE river_job SET state = 'available', finalized_at = NULL, attempt = 0
            WHERE queue = b.queue AND args @> jsonb_build_object('batch', b.batch_id);
        END IF;
    END LOOP;
END
$$;

UPDATE schema_migrations SET dirty = false;
