-- Tables begin with cgt_ and may change in any release. The views are the public schema.
--
-- cgt_position and cgt_form are inheritance parents. Each holds the rows of file imports and
-- small enumerations itself; a large enumeration is loaded and indexed apart and then made a
-- child. No index spans the children, so writers keep rows unique under the publishing lock.

CREATE TABLE cgt_ruleset (
    ruleset    text COLLATE "C" PRIMARY KEY,
    players    integer NOT NULL CONSTRAINT players_in_range CHECK (players BETWEEN 2 AND 26),
    convention text COLLATE "C" NOT NULL
);

CREATE TABLE cgt_run (
    run_id          integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    source          text NOT NULL,
    status          text NOT NULL
        CONSTRAINT status_is_known CHECK (status IN ('queued', 'running', 'done', 'failed')),
    started_at      timestamptz NOT NULL DEFAULT now(),
    finished_at     timestamptz,
    positions_added bigint NOT NULL DEFAULT 0,
    version         text NOT NULL,
    error           text
);

-- Columns are ordered by alignment, which saves padding in tens of millions of rows.
CREATE TABLE cgt_position (
    birthday       bigint,
    size           integer NOT NULL,
    components     integer NOT NULL,
    run_id         integer NOT NULL,
    form_id        uuid,
    ruleset        text COLLATE "C" NOT NULL,
    position       text COLLATE "C" NOT NULL,
    outcome        text COLLATE "C" NOT NULL,
    value          text COLLATE "C",
    -- The further results of a ruleset's own convention, by name.
    details        jsonb,
    -- The two parts of a two-part position, and their outcomes.
    first_part     text COLLATE "C",
    second_part    text COLLATE "C",
    first_outcome  text COLLATE "C",
    second_outcome text COLLATE "C"
);
-- A hash index, since a literal game can be longer than a B-tree entry.
CREATE INDEX cgt_position_position ON cgt_position USING hash (position);
CREATE INDEX cgt_position_form_id ON cgt_position (form_id);
CREATE INDEX cgt_position_size ON cgt_position (size, ruleset, components);

CREATE TABLE cgt_form (
    birthday    integer NOT NULL,
    players     integer NOT NULL,
    form_id     uuid PRIMARY KEY,
    -- Two players: the normal outcome. More: the outcomes under podium, last-move and
    -- elimination, one after another, and for three players straffin and revenge too.
    outcomes    text COLLATE "C" NOT NULL,
    -- 17 bytes an option, in ascending order: the player's number from 0, then the option's id.
    options     bytea NOT NULL,
    value       text COLLATE "C",
    temperature numeric
);
-- Hashes do not compress, and no query compares them whole.
ALTER TABLE cgt_form ALTER options SET STORAGE EXTERNAL, ALTER options SET STATISTICS 0;

CREATE TABLE cgt_coverage (
    ruleset    text COLLATE "C" NOT NULL REFERENCES cgt_ruleset,
    size       integer NOT NULL,
    components integer NOT NULL,
    positions  bigint NOT NULL,
    -- How many positions the enumeration lists, once all are stored. Files can add others.
    listed     bigint CONSTRAINT listed_are_stored CHECK (listed <= positions),
    PRIMARY KEY (ruleset, size, components)
);

CREATE TABLE cgt_census (
    ruleset    text COLLATE "C" NOT NULL,
    size       integer NOT NULL,
    components integer NOT NULL,
    outcome    text COLLATE "C" NOT NULL,
    birthday   bigint,
    positions  bigint NOT NULL,
    FOREIGN KEY (ruleset, size, components) REFERENCES cgt_coverage
);
CREATE UNIQUE INDEX cgt_census_group
    ON cgt_census (ruleset, size, components, outcome, (coalesce(birthday, -1)));

CREATE FUNCTION cgt_player_names(players integer) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE players WHEN 2 THEN 'LR' WHEN 3 THEN 'LCR' ELSE '123456789abcdefghijklmnopq' END;

-- STRICT keeps this from being inlined, so the planner expects 16 rows and not 1000.
CREATE FUNCTION cgt_option_offsets(bytes integer) RETURNS SETOF integer
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE ROWS 16
AS 'SELECT pg_catalog.generate_series(0, bytes - 17, 17)';

CREATE VIEW positions AS
SELECT p.ruleset, p.position, p.size, p.components, p.form_id, p.birthday,
       r.convention, p.outcome, p.value, p.run_id
FROM cgt_position p LEFT JOIN cgt_ruleset r ON r.ruleset = p.ruleset;

CREATE VIEW forms AS
SELECT form_id, players, birthday,
       CASE players WHEN 2 THEN outcomes ELSE left(outcomes, players) END AS outcome,
       value, temperature
FROM cgt_form;

CREATE VIEW options AS
SELECT f.form_id,
       substr(cgt_player_names(f.players), get_byte(f.options, at) + 1, 1) COLLATE "C" AS player,
       encode(substr(f.options, at + 2, 16), 'hex')::uuid AS option_id
FROM cgt_form f, cgt_option_offsets(length(f.options)) at;

-- The outcomes that an import determines, apart so that `outcomes` can add others to them.
CREATE VIEW cgt_imported_outcomes AS
SELECT p.ruleset, p.position, r.convention, p.outcome
FROM cgt_position p JOIN cgt_ruleset r ON r.ruleset = p.ruleset
UNION ALL
SELECT p.ruleset, p.position, c.convention COLLATE "C", substr(f.outcomes, c.slot * f.players + 1, f.players)
FROM cgt_position p
JOIN cgt_ruleset r ON r.ruleset = p.ruleset AND r.players > 2
JOIN cgt_form f ON f.form_id = p.form_id
JOIN (VALUES ('podium', 0), ('last-move', 1), ('elimination', 2), ('straffin', 3), ('revenge', 4))
    c (convention, slot) ON c.convention <> r.convention AND (c.slot < 3 OR r.players = 3)
UNION ALL
-- Between two players these conventions all name the winner of normal play.
SELECT p.ruleset, p.position, c.convention COLLATE "C",
       CASE WHEN c.convention = 'normal' THEN n.outcome
            ELSE translate(n.outcome, 'NP', 'LR') || translate(n.outcome, 'NP', 'RL') END
FROM cgt_position p
JOIN cgt_ruleset r ON r.ruleset = p.ruleset AND r.players = 2
CROSS JOIN LATERAL (
    SELECT CASE WHEN r.convention = 'normal' THEN p.outcome
                ELSE (SELECT f.outcomes FROM cgt_form f WHERE f.form_id = p.form_id) END
) n (outcome)
JOIN (VALUES ('normal'), ('podium'), ('last-move'), ('elimination')) c (convention)
    ON c.convention <> r.convention
WHERE n.outcome IS NOT NULL;

CREATE VIEW outcomes AS
SELECT ruleset, position, convention, outcome FROM cgt_imported_outcomes;

CREATE VIEW equivalences AS
SELECT ruleset, form_id, count(*) AS positions,
       (array_agg(position ORDER BY size, components, position))[1] AS smallest
FROM cgt_position
WHERE form_id IS NOT NULL
GROUP BY ruleset, form_id
HAVING count(*) > 1;

CREATE VIEW sums AS
SELECT ruleset, first_part AS g, second_part AS x, size,
       first_outcome AS g_outcome, second_outcome AS x_outcome, outcome
FROM cgt_position WHERE components = 2
UNION ALL
SELECT ruleset, second_part, first_part, size, second_outcome, first_outcome, outcome
FROM cgt_position WHERE components = 2 AND first_part <> second_part;

CREATE VIEW details AS
SELECT ruleset, position, size, components, outcome, value,
       details ->> 'estimate' AS estimate, details ->> 'error' AS error, details ->> 'conway' AS conway,
       details ->> 'to_move' AS to_move, details ->> 'best_moves' AS best_moves
FROM cgt_position WHERE details IS NOT NULL;

CREATE VIEW coverage AS
SELECT ruleset, size, components, positions, listed IS NOT NULL AS complete FROM cgt_coverage;

CREATE VIEW census AS
SELECT ruleset, size, components, c.outcome, c.birthday, c.positions, g.listed IS NOT NULL AS complete
FROM cgt_census c JOIN cgt_coverage g USING (ruleset, size, components);

CREATE VIEW runs AS
SELECT run_id, source, status, started_at, finished_at, positions_added, version, error FROM cgt_run;

-- Builds each subgame's text once, youngest first: a recursive walk would repeat shared
-- subgames and overflow the stack on tall trees.
CREATE FUNCTION form_text(form_id uuid) RETURNS text
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE
SET jit = off
AS $$
DECLARE
    max_bytes CONSTANT integer := 65536;
    -- Every subgame adds three bytes at least.
    max_forms CONSTANT integer := max_bytes / 3 + 1;
    ids uuid[];
    slots jsonb;
    texts text[] := '{}';
    node record;
    body text;
    player integer;
    separator text;
BEGIN
    WITH RECURSIVE reach (id) AS (
        SELECT form_text.form_id
        UNION
        SELECT o.option_id
        FROM reach, LATERAL (SELECT option_id FROM options WHERE options.form_id = reach.id OFFSET 0) o
    )
    SELECT array_agg(f.form_id ORDER BY f.birthday) INTO ids
    FROM (SELECT id FROM reach LIMIT max_forms + 1) r,
         LATERAL (SELECT c.form_id, c.birthday FROM cgt_form c WHERE c.form_id = r.id LIMIT 1) f;
    IF ids IS NULL OR cardinality(ids) > max_forms THEN
        RETURN NULL;
    END IF;
    SELECT jsonb_object_agg(replace(id::text, '-', ''), slot) INTO slots
    FROM unnest(ids) WITH ORDINALITY u (id, slot);

    FOR node IN
        SELECT f.players, f.options
        FROM unnest(ids) WITH ORDINALITY u (id, slot),
             LATERAL (SELECT c.players, c.options FROM cgt_form c WHERE c.form_id = u.id LIMIT 1) f
        ORDER BY slot
    LOOP
        body := '{';
        player := 0;
        separator := '';
        FOR at IN 0 .. length(node.options) - 17 BY 17 LOOP
            IF get_byte(node.options, at) > player THEN
                separator := repeat('|', get_byte(node.options, at) - player);
                player := get_byte(node.options, at);
            END IF;
            body := body || separator || texts[(slots ->> encode(substr(node.options, at + 2, 16), 'hex'))::integer];
            separator := ',';
            IF body IS NULL OR octet_length(body) > max_bytes THEN
                RETURN NULL;
            END IF;
        END LOOP;
        body := CASE WHEN body = '{' THEN '0' ELSE body || repeat('|', node.players - 1 - player) || '}' END;
        texts := array_append(texts, body);
    END LOOP;
    RETURN CASE WHEN octet_length(body) <= max_bytes THEN body END;
END
$$;

COMMENT ON FUNCTION form_text(uuid) IS 'A stored form in plain game notation, options in order of id. NULL past 64 KB, or if the form is not stored.';

COMMENT ON VIEW positions IS 'One row for each stored position, under its ruleset''s default convention. See coverage for what is complete.';
COMMENT ON COLUMN positions.ruleset IS 'The ruleset, by its shortest name.';
COMMENT ON COLUMN positions.position IS 'The stored spelling; with ruleset it identifies the position.';
COMMENT ON COLUMN positions.size IS 'The ruleset''s measure: triangles, cells, counters or edges.';
COMMENT ON COLUMN positions.components IS 'How many pieces, blocks, heaps or trees it is a sum of; 1 for the empty position.';
COMMENT ON COLUMN positions.form_id IS 'The canonical form. Positions that share one are equal. NULL if it was not computed or there is none.';
COMMENT ON COLUMN positions.birthday IS 'The height of the form; NULL if unknown.';
COMMENT ON COLUMN positions.convention IS 'The rule for who wins that outcome is given under.';
COMMENT ON COLUMN positions.outcome IS 'The outcome class: for three players, the winner when L, C and R start.';
COMMENT ON COLUMN positions.value IS 'The two-player value as CGSuite prints it, or the ruleset''s own value; else NULL.';
COMMENT ON COLUMN positions.run_id IS 'The run that first stored it.';

COMMENT ON VIEW outcomes IS 'One row for each position and convention that applies to it.';
COMMENT ON COLUMN outcomes.ruleset IS 'The position''s ruleset.';
COMMENT ON COLUMN outcomes.position IS 'The stored spelling.';
COMMENT ON COLUMN outcomes.convention IS 'The rule for who wins.';
COMMENT ON COLUMN outcomes.outcome IS 'The outcome class under that rule.';

COMMENT ON VIEW forms IS 'One row for each canonical form of any ruleset, every option of a stored form included.';
COMMENT ON COLUMN forms.form_id IS 'A hash of the tree: the same in every ruleset, database and release.';
COMMENT ON COLUMN forms.players IS 'The number of players.';
COMMENT ON COLUMN forms.birthday IS 'The height of the tree.';
COMMENT ON COLUMN forms.outcome IS 'The outcome class under normal play for two players, and under the podium rule for more.';
COMMENT ON COLUMN forms.value IS 'The value as CGSuite prints it; two players only.';
COMMENT ON COLUMN forms.temperature IS 'The exact temperature, as a decimal; two players only.';

COMMENT ON VIEW options IS 'One row for each option of a form. Options are forms, not positions: over half of a board''s options are sums that no stored position has, so a join back to positions drops them. For the positions, use cgtdb solve --moves.';
COMMENT ON COLUMN options.form_id IS 'The form before the move.';
COMMENT ON COLUMN options.player IS 'Who moves: L or R of two players; L, C or R of three; 1 to 9, then a to q, of more.';
COMMENT ON COLUMN options.option_id IS 'The form after the move. A search by it scans all forms.';

COMMENT ON VIEW equivalences IS 'One row for each form that several positions of a ruleset share. It scans the positions.';
COMMENT ON COLUMN equivalences.ruleset IS 'The positions'' ruleset.';
COMMENT ON COLUMN equivalences.form_id IS 'The shared form.';
COMMENT ON COLUMN equivalences.positions IS 'How many stored positions have it.';
COMMENT ON COLUMN equivalences.smallest IS 'The first of them by size, then components, then bytes.';

COMMENT ON VIEW sums IS 'One row for each stored two-part position g+x, in both orders; g+g appears once.';
COMMENT ON COLUMN sums.ruleset IS 'The position''s ruleset.';
COMMENT ON COLUMN sums.g IS 'One part.';
COMMENT ON COLUMN sums.x IS 'The other part.';
COMMENT ON COLUMN sums.size IS 'The size of the whole sum.';
COMMENT ON COLUMN sums.g_outcome IS 'The outcome class of g alone.';
COMMENT ON COLUMN sums.x_outcome IS 'The outcome class of x alone.';
COMMENT ON COLUMN sums.outcome IS 'The outcome class of g+x.';

COMMENT ON VIEW details IS 'One row for each position of a ruleset with a convention of its own: hackenbush and monotonic.';
COMMENT ON COLUMN details.ruleset IS 'The position''s ruleset.';
COMMENT ON COLUMN details.position IS 'The stored spelling.';
COMMENT ON COLUMN details.size IS 'As in positions.';
COMMENT ON COLUMN details.components IS 'As in positions.';
COMMENT ON COLUMN details.outcome IS 'Hackenbush: the leaders. Monotonic: the winner.';
COMMENT ON COLUMN details.value IS 'Hackenbush: the real sum, one fraction a player. Monotonic: the colour word.';
COMMENT ON COLUMN details.estimate IS 'Hackenbush: the sum of the values of the trees.';
COMMENT ON COLUMN details.error IS 'Hackenbush: value minus estimate.';
COMMENT ON COLUMN details.conway IS 'Two-player Hackenbush: the Conway value.';
COMMENT ON COLUMN details.to_move IS 'Monotonic: the player to move.';
COMMENT ON COLUMN details.best_moves IS 'Monotonic: the moves that keep that player''s result.';

COMMENT ON VIEW census IS 'Counts of positions by outcome class and birthday, kept at import so that no position is scanned.';
COMMENT ON COLUMN census.ruleset IS 'The ruleset.';
COMMENT ON COLUMN census.size IS 'The size.';
COMMENT ON COLUMN census.components IS 'The number of components.';
COMMENT ON COLUMN census.outcome IS 'The outcome class under the default convention.';
COMMENT ON COLUMN census.birthday IS 'The birthday; NULL if unknown.';
COMMENT ON COLUMN census.positions IS 'How many stored positions have all these.';
COMMENT ON COLUMN census.complete IS 'As in coverage.';

COMMENT ON VIEW coverage IS 'What is stored of each ruleset, size and number of components. An empty result proves something only where complete is true.';
COMMENT ON COLUMN coverage.ruleset IS 'The ruleset.';
COMMENT ON COLUMN coverage.size IS 'The size.';
COMMENT ON COLUMN coverage.components IS 'The number of components.';
COMMENT ON COLUMN coverage.positions IS 'How many positions are stored.';
COMMENT ON COLUMN coverage.complete IS 'Whether all that the enumeration lists for this group is stored.';

COMMENT ON VIEW runs IS 'One row for each import that had something to do.';
COMMENT ON COLUMN runs.run_id IS 'Its number in this database.';
COMMENT ON COLUMN runs.source IS 'The enumeration, file or dataset that it read.';
COMMENT ON COLUMN runs.status IS 'queued, running (or stopped, and resumable), done or failed.';
COMMENT ON COLUMN runs.started_at IS 'When it began.';
COMMENT ON COLUMN runs.finished_at IS 'When it ended; NULL until then.';
COMMENT ON COLUMN runs.positions_added IS 'How many positions it has published that were not stored before.';
COMMENT ON COLUMN runs.version IS 'The version of cgtdb that began it.';
COMMENT ON COLUMN runs.error IS 'Why it failed; else NULL.';

UPDATE schema_migrations SET dirty = false;
