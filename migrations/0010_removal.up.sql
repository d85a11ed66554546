ALTER TABLE cgt_run DROP CONSTRAINT status_is_known,
    ADD CONSTRAINT status_is_known CHECK (status IN ('queued', 'running', 'done', 'failed', 'cancelled', 'removed'));

-- The queued batches of a removed ruleset stay, abandoned, to tell their workers so.
ALTER TABLE cgt_batch DROP CONSTRAINT cgt_batch_ruleset_fkey;

-- The empty position has no components. Only monotonic has connected positions of size 0.
CREATE TEMPORARY TABLE empty_position_census ON COMMIT DROP AS
SELECT * FROM cgt_census WHERE size = 0 AND ruleset <> 'monotonic';
DELETE FROM cgt_census WHERE size = 0 AND ruleset <> 'monotonic';
UPDATE cgt_coverage SET components = 0 WHERE size = 0 AND ruleset <> 'monotonic';
INSERT INTO cgt_census SELECT ruleset, size, 0, outcome, birthday, positions FROM empty_position_census;
UPDATE cgt_position SET components = 0 WHERE size = 0 AND ruleset <> 'monotonic';
UPDATE cgt_batch SET components = 0 WHERE size = 0 AND ruleset <> 'monotonic';
DO $$
DECLARE
    staged record;
BEGIN
    FOR staged IN
        SELECT conrelid::regclass AS name, conname
        FROM cgt_batch JOIN pg_constraint ON conrelid = to_regclass('cgt_position_' || batch_id)
        WHERE components = 0 AND contype = 'c'
    LOOP
        EXECUTE format('ALTER TABLE %s DROP CONSTRAINT %I', staged.name, staged.conname);
        EXECUTE format('UPDATE %s SET components = 0', staged.name);
    END LOOP;
END
$$;

-- A run needs the positions that bear its run_id, those of its file_rows, the groups of its
-- enumeration, and what these two tables list. A position stays while any run needs it.

-- The groups of an enumeration, stored or still queued; the complete groups of a dataset; and those
-- that a run has taken over from a removed one. A run that ends early keeps those that are complete.
CREATE TABLE cgt_needed_group (
    run_id     integer NOT NULL REFERENCES cgt_run,
    ruleset    text COLLATE "C" NOT NULL,
    size       integer NOT NULL,
    components integer NOT NULL,
    PRIMARY KEY (run_id, ruleset, size, components)
);

CREATE INDEX cgt_needed_group_group ON cgt_needed_group (ruleset, size, components);

INSERT INTO cgt_needed_group
SELECT DISTINCT own.run_id, ruleset, below.size, below.components
FROM cgt_batch own JOIN cgt_batch below USING (ruleset, state)
WHERE state = 'loading' AND below.size <= own.size AND below.components <= own.components;

-- An enumeration that found everything stored is a run only so that it can need groups. It is shown
-- once a removal leaves positions to it.
ALTER TABLE cgt_run ADD hidden boolean NOT NULL DEFAULT false;
CREATE OR REPLACE VIEW runs AS
SELECT run_id, source, status, started_at, finished_at, positions_added, version, error FROM cgt_run WHERE NOT hidden;

-- The other positions of a dataset, where an earlier run had stored them.
CREATE TABLE cgt_needed_position (
    run_id   integer NOT NULL,
    ruleset  text COLLATE "C" NOT NULL,
    position text COLLATE "C" NOT NULL
);

-- Datasets were imported without these records. A complete group goes to those that added positions
-- to it or to a larger one. Any other that no enumeration has published goes to the likeliest.
WITH dataset AS (
    SELECT run_id FROM cgt_run r
    WHERE source LIKE 'dataset %' AND NOT EXISTS (SELECT FROM cgt_file_row f WHERE f.run_id = r.run_id)),
complete AS (
    SELECT ruleset, size, components, (ruleset, size, components) IN (
        SELECT ruleset, size, components FROM cgt_batch WHERE state = 'published') AS enumerated
    FROM cgt_coverage WHERE listed IS NOT NULL),
added AS (
    SELECT DISTINCT run_id, ruleset, size, components FROM cgt_position
    WHERE EXISTS (TABLE dataset) AND run_id IN (TABLE dataset)),
known AS (
    SELECT DISTINCT a.run_id, c.ruleset, c.size, c.components
    FROM added a JOIN complete larger USING (ruleset, size, components)
    JOIN complete c ON c.ruleset = a.ruleset AND c.size <= a.size AND c.components <= a.components
    WHERE NOT larger.enumerated)
INSERT INTO cgt_needed_group
TABLE known
UNION ALL
SELECT likeliest.run_id, ruleset, size, components
FROM complete c, LATERAL (
    SELECT run_id FROM dataset ORDER BY (run_id, c.ruleset) IN (SELECT run_id, ruleset FROM added) DESC, run_id LIMIT 1) likeliest
WHERE NOT enumerated AND (ruleset, size, components) NOT IN (SELECT ruleset, size, components FROM known);

-- No snapshot goes on seeing the rows of a table that a removal drops or writes anew. So one that is
-- older than the last removal is shown only the rows of coverage that still stood after it.

-- A removal truncates this and inserts its one row again, which an older snapshot then lacks.
CREATE TABLE cgt_removal_seen (since timestamptz NOT NULL DEFAULT now());
INSERT INTO cgt_removal_seen DEFAULT VALUES;

-- The rows of cgt_coverage after the last removal. These are frozen, so every snapshot sees them.
CREATE TABLE cgt_standing_group (ruleset text COLLATE "C", size integer, components integer, version text);

CREATE OR REPLACE VIEW coverage AS
SELECT ruleset, size, components, positions, listed IS NOT NULL AS complete FROM cgt_coverage
WHERE EXISTS (TABLE cgt_removal_seen) OR (ruleset, size, components, xmin::text) IN (TABLE cgt_standing_group);

CREATE OR REPLACE VIEW census AS
SELECT ruleset, size, components, c.outcome, c.birthday, c.positions, g.listed IS NOT NULL AS complete
FROM cgt_census c JOIN cgt_coverage g USING (ruleset, size, components)
WHERE EXISTS (TABLE cgt_removal_seen) OR (ruleset, size, components, g.xmin::text) IN (TABLE cgt_standing_group);

COMMENT ON COLUMN positions.components IS 'How many pieces, blocks, heaps or trees it is a sum of; 0 for the empty position.';
COMMENT ON COLUMN positions.run_id IS 'The run that first stored it; if that was removed, the first remaining run that needs it.';
COMMENT ON COLUMN runs.status IS 'queued, running (or stopped, and resumable), done, failed, cancelled or removed.';
COMMENT ON COLUMN runs.error IS 'Why it failed, and which of its sizes cgtdb remove has taken; else NULL.';
COMMENT ON COLUMN runs.positions_added IS 'How many stored positions have its run_id: those that were new, unless cgtdb remove has taken some or passed it others.';

UPDATE schema_migrations SET dirty = false;
