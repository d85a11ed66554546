-- name: create_staging
CREATE TABLE {{.Positions}} (LIKE cgt_position INCLUDING STORAGE) WITH (autovacuum_enabled = off);
CREATE TABLE {{.Forms}} (LIKE cgt_form INCLUDING STORAGE) WITH (autovacuum_enabled = off);
ALTER TABLE {{.Positions}} ALTER run_id SET DEFAULT {{.RunID}}

-- name: drop_staged_forms
DROP TABLE IF EXISTS {{.Forms}}

-- name: drop_staged_positions
DROP TABLE IF EXISTS {{.Positions}}

-- name: move_rows
INSERT INTO {{.To.Positions}} TABLE {{.From.Positions}};
INSERT INTO {{.To.Forms}} TABLE {{.From.Forms}};
DROP TABLE {{.From.Positions}}, {{.From.Forms}}

-- name: attach
ALTER TABLE {{.Positions}} RESET (autovacuum_enabled), INHERIT cgt_position;
ALTER TABLE {{.Forms}} RESET (autovacuum_enabled), INHERIT cgt_form;
-- A query finds its tables a moment before it takes its snapshot, so one that starts during the
-- commit could see new coverage without the new children. This lock closes that moment. It is
-- given up rather than make readers wait behind a long query.
DO $$ BEGIN
    SET LOCAL lock_timeout = 100;
    LOCK ONLY cgt_position, ONLY cgt_form;
EXCEPTION WHEN lock_not_available THEN
END $$

-- name: index_spellings
CREATE UNIQUE INDEX IF NOT EXISTS {{.Positions}}_position ON {{.Positions}} (position) WITH (fillfactor = 100)

-- name: index_file_spellings
-- Two rulesets can share a spelling.
CREATE UNIQUE INDEX IF NOT EXISTS {{.Positions}}_position ON {{.Positions}} (position, ruleset)

-- name: index_form_ids
CREATE INDEX IF NOT EXISTS {{.Positions}}_form_id ON {{.Positions}} (form_id) WITH (fillfactor = 100)

-- name: index_sizes
-- This lets "the smallest positions that..." stop early.
CREATE INDEX IF NOT EXISTS {{.Positions}}_size ON {{.Positions}} (size) WITH (fillfactor = 100)

-- name: index_forms
CREATE UNIQUE INDEX IF NOT EXISTS {{.Forms}}_form_id ON {{.Forms}} (form_id) WITH (fillfactor = 100)

-- name: analyze_positions
-- A child is uniform enough for a quarter of the usual sample.
SET LOCAL default_statistics_target = 25;
ANALYZE {{.Positions}};
SET LOCAL default_statistics_target = DEFAULT

-- name: analyze_forms
SET LOCAL default_statistics_target = 25;
ANALYZE {{.Forms}} (birthday, players, form_id, outcomes, value, temperature);
SET LOCAL default_statistics_target = DEFAULT

-- name: analyze_parents
-- From PostgreSQL 18 on, a parent without ONLY has each child analysed again too.
DO $$ BEGIN
    EXECUTE format('ANALYZE %1$s cgt_position, %1$s cgt_form, cgt_ruleset, cgt_coverage, cgt_census',
        CASE WHEN current_setting('server_version_num')::integer >= 180000 THEN 'ONLY' END);
END $$

-- name: drop_repeated_forms
DELETE FROM {{.Forms}} WHERE ctid = ANY (ARRAY(
    SELECT ctid FROM (SELECT ctid, row_number() OVER (PARTITION BY form_id) AS copy FROM {{.Forms}}) f WHERE copy > 1))

-- name: fullness
-- It orders the rows of one position: --outcome-only leaves columns and fields empty.
(num_nonnulls({{.}}.form_id, {{.}}.birthday, {{.}}.value) + coalesce(length({{.}}.details::text), 0))

-- name: drop_repeated_positions
-- Spellings share long prefixes, so they sort faster behind their hash.
DELETE FROM {{.Positions}} WHERE ctid = ANY (ARRAY(
    SELECT ctid FROM (
        SELECT ctid, row_number() OVER (
            PARTITION BY hashtext(position), position, ruleset ORDER BY {{template "fullness" "new"}} DESC) AS copy
        FROM {{.Positions}} new
    ) p WHERE copy > 1))
