-- A size of a survey is a batch too. Its states are its own, so that a worker of an earlier release
-- that is still running does not take it for an import.
ALTER TABLE cgt_batch DROP CONSTRAINT state_is_known,
    ADD CONSTRAINT state_is_known CHECK (state IN ('loading', 'published', 'abandoned', 'surveying', 'surveyed')),
    -- The classes whose positions a survey stores, as SQL, and how many at most. Both are NULL for an import.
    ADD condition   text,
    ADD most_stored integer;

-- The positions that a survey's shard has found to store, in its order, until they are published.
ALTER TABLE cgt_shard ADD found text[];

-- The classes of each shard, committed with it and added up when its batch is published.
CREATE TABLE cgt_shard_class (
    birthday    bigint,
    positions   bigint NOT NULL,
    batch_id    integer NOT NULL,
    outcome     text COLLATE "C" NOT NULL,
    value       text COLLATE "C",
    temperature text COLLATE "C",
    example     text COLLATE "C" NOT NULL
);
CREATE INDEX cgt_shard_class_batch ON cgt_shard_class (batch_id);

-- A size may have no position, and so no class.
CREATE TABLE cgt_surveyed_size (
    ruleset     text COLLATE "C" NOT NULL REFERENCES cgt_ruleset,
    size        integer NOT NULL,
    positions   bigint NOT NULL,
    solved_here boolean NOT NULL,
    PRIMARY KEY (ruleset, size)
);

-- A value can be longer than a B-tree entry, so no index keeps the classes apart. A size is written
-- whole, under the publishing lock.
CREATE TABLE cgt_surveyed_class (
    birthday    bigint,
    positions   bigint NOT NULL,
    size        integer NOT NULL,
    ruleset     text COLLATE "C" NOT NULL,
    outcome     text COLLATE "C" NOT NULL,
    value       text COLLATE "C",
    temperature numeric,
    example     text COLLATE "C" NOT NULL
);
CREATE INDEX cgt_surveyed_class_size ON cgt_surveyed_class (ruleset, size);

-- A surveyed size stays while any run needs it. A run that ends early keeps those that it has finished.
CREATE TABLE cgt_needed_survey (
    run_id   integer NOT NULL REFERENCES cgt_run,
    ruleset  text COLLATE "C" NOT NULL,
    size     integer NOT NULL,
    -- The batch that the run waits for, or waited for. It may be another run's.
    batch_id integer,
    PRIMARY KEY (run_id, ruleset, size)
);
CREATE INDEX cgt_needed_survey_batch ON cgt_needed_survey (batch_id);

-- It is made as cgtdb_surveys, and takes its short name below if that is free.
CREATE VIEW cgtdb_surveys AS
SELECT ruleset, size, c.outcome, c.birthday, c.value, c.temperature, c.positions, c.example, s.solved_here
FROM cgt_surveyed_class c JOIN cgt_surveyed_size s USING (ruleset, size);

CREATE TRIGGER refuse_statement BEFORE INSERT OR UPDATE OR DELETE ON cgtdb_surveys EXECUTE FUNCTION cgt_refuse_change();
CREATE TRIGGER refuse_row INSTEAD OF INSERT OR UPDATE OR DELETE ON cgtdb_surveys FOR EACH ROW EXECUTE FUNCTION cgt_refuse_change();

COMMENT ON VIEW cgtdb_surveys IS 'One row for each class of the connected positions of a completely surveyed size. The positions themselves need not be stored.';
COMMENT ON COLUMN cgtdb_surveys.ruleset IS 'The ruleset.';
COMMENT ON COLUMN cgtdb_surveys.size IS 'The size.';
COMMENT ON COLUMN cgtdb_surveys.outcome IS 'The outcome class under the default convention.';
COMMENT ON COLUMN cgtdb_surveys.birthday IS 'As in positions.';
COMMENT ON COLUMN cgtdb_surveys.value IS 'As in positions.';
COMMENT ON COLUMN cgtdb_surveys.temperature IS 'The exact temperature, as a decimal; two players only.';
COMMENT ON COLUMN cgtdb_surveys.positions IS 'How many connected positions have all these.';
COMMENT ON COLUMN cgtdb_surveys.example IS 'The first of them by bytes.';
COMMENT ON COLUMN cgtdb_surveys.solved_here IS 'False if the size was copied from a dataset, and not solved again.';

-- A size that has contradicted an earlier survey does not end its run, so the message is its batch's.
CREATE OR REPLACE VIEW runs AS
SELECT run_id, source, status, started_at, finished_at, positions_added, version, nullif(concat_ws('; ', error, (
    SELECT string_agg(b.error, '; ' ORDER BY b.size) FROM cgt_batch b WHERE b.run_id = r.run_id AND state = 'surveyed')), '') AS error
FROM cgt_run r WHERE NOT hidden;
COMMENT ON COLUMN runs.error IS 'Why it failed, which earlier survey it has contradicted, and which of its sizes cgtdb remove has taken; else NULL.';
COMMENT ON COLUMN runs.source IS 'The enumeration, survey, file, query, family or dataset that it read.';

-- Exports, verify and workers now use these too, so a login keeps working only if its rights on batches reach them.
DO $$
DECLARE
    given record;
BEGIN
    FOR given IN
        SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS login
        FROM pg_class, aclexplode(relacl) WHERE oid = 'cgt_batch'::regclass AND grantee <> relowner
    LOOP
        EXECUTE format('GRANT %s ON cgt_shard_class, cgt_surveyed_size, cgt_surveyed_class, cgt_needed_survey, cgtdb_surveys TO %s',
            given.privilege_type, given.login);
    END LOOP;
END
$$;

DO $$
DECLARE
    rulesets regclass;
BEGIN
    -- Ours would hide a user's table in a later schema of the search path, so that counts too.
    IF to_regclass('surveys') IS NOT NULL OR to_regtype('surveys') IS NOT NULL THEN
        RAISE WARNING 'this database has its own surveys, which stays as it is: cgtdb''s view of that name is cgtdb_surveys';
    ELSE
        ALTER VIEW cgtdb_surveys RENAME TO surveys;
    END IF;

    SELECT tgrelid INTO rulesets FROM pg_trigger
    WHERE tgfoid = 'cgt_refuse_change'::regproc AND tgrelid IN (to_regclass('rulesets'), to_regclass('cgtdb_rulesets'));
    EXECUTE format($view$
        CREATE OR REPLACE VIEW %s AS
        SELECT ruleset, players, convention, script, digest FROM cgt_ruleset
        WHERE ruleset IN (
            SELECT ruleset FROM cgt_coverage UNION ALL SELECT ruleset FROM cgt_surveyed_size
            UNION ALL SELECT ruleset FROM cgt_batch WHERE state IN ('loading', 'surveying'))$view$, rulesets);
    EXECUTE format('COMMENT ON VIEW %s IS %L', rulesets, 'One row for each ruleset that has stored, surveyed or queued positions.');
END
$$;

UPDATE schema_migrations SET dirty = false;
