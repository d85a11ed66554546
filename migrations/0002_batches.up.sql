-- A batch is one (ruleset, size, components) of an enumeration on its way in. Its shards are
-- River jobs, which COPY into the staging tables cgt_position_<batch_id> and cgt_form_<batch_id>.
-- A ruleset's batches are published in order of batch_id, since a shard leaves out the forms
-- that an earlier batch brings.
CREATE TABLE cgt_batch (
    batch_id   integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_id     integer NOT NULL REFERENCES cgt_run,
    ruleset    text COLLATE "C" NOT NULL REFERENCES cgt_ruleset,
    size       integer NOT NULL,
    components integer NOT NULL,
    shards     integer NOT NULL CONSTRAINT has_shards CHECK (shards > 0),
    -- The number of positions: checked before publishing if exact, else an estimate.
    expected   bigint NOT NULL,
    exact      boolean NOT NULL,
    state      text NOT NULL DEFAULT 'loading'
        CONSTRAINT state_is_known CHECK (state IN ('loading', 'published', 'abandoned')),
    -- Once published: the positions that no file had brought before.
    added      bigint NOT NULL DEFAULT 0,
    -- Why it cannot be finished, and whether the input is to blame.
    error      text,
    refused    boolean NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX cgt_batch_loads_once ON cgt_batch (ruleset, size, components) WHERE state = 'loading';

-- Committed with the shard's rows and its job. The key stops a shard from being loaded twice,
-- even by a worker that was wrongly taken for dead.
CREATE TABLE cgt_shard (
    batch_id  integer NOT NULL REFERENCES cgt_batch,
    shard     integer NOT NULL,
    positions bigint NOT NULL,
    -- An array of {outcome, birthday, positions}.
    census    jsonb NOT NULL,
    loaded_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (batch_id, shard)
);

UPDATE schema_migrations SET dirty = false;
