DO $$
DECLARE
    ours record;
BEGIN
    FOR ours IN
        SELECT DISTINCT tgrelid::regclass AS view, relname FROM pg_trigger JOIN pg_class c ON c.oid = tgrelid
        WHERE tgfoid = 'cgt_refuse_change'::regproc AND relname IN ('rulesets', 'cgtdb_rulesets', 'surveys', 'cgtdb_surveys')
    LOOP
        IF ours.relname LIKE '%surveys' THEN
            EXECUTE format('DROP VIEW %s', ours.view);
        ELSE
            EXECUTE format($view$
                CREATE OR REPLACE VIEW %s AS
                SELECT ruleset, players, convention, script, digest FROM cgt_ruleset
                WHERE ruleset IN (SELECT ruleset FROM cgt_coverage UNION ALL SELECT ruleset FROM cgt_batch WHERE state = 'loading')$view$, ours.view);
            EXECUTE format('COMMENT ON VIEW %s IS %L', ours.view, 'One row for each ruleset that has stored or queued positions.');
        END IF;
    END LOOP;
END
$$;

CREATE OR REPLACE VIEW runs AS
SELECT run_id, source, status, started_at, finished_at, positions_added, version, error FROM cgt_run WHERE NOT hidden;
COMMENT ON COLUMN runs.error IS 'Why it failed, and which of its sizes cgtdb remove has taken; else NULL.';

DROP TABLE cgt_needed_survey, cgt_surveyed_class, cgt_surveyed_size, cgt_shard_class;
DELETE FROM cgt_shard WHERE batch_id IN (SELECT batch_id FROM cgt_batch WHERE condition IS NOT NULL);
DELETE FROM cgt_batch WHERE condition IS NOT NULL;
ALTER TABLE cgt_shard DROP found;
ALTER TABLE cgt_batch DROP condition, DROP most_stored, DROP CONSTRAINT state_is_known,
    ADD CONSTRAINT state_is_known CHECK (state IN ('loading', 'published', 'abandoned'));
