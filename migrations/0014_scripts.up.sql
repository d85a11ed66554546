-- The database keeps each script whose rows it has.
ALTER TABLE cgt_ruleset ADD script text, ADD digest text COLLATE "C",
    ADD CONSTRAINT script_has_digest CHECK ((script IS NULL) = (digest IS NULL));

-- It is made as cgtdb_rulesets, and takes its short name below if that is free.
CREATE VIEW cgtdb_rulesets AS
SELECT ruleset, players, convention, script, digest FROM cgt_ruleset
WHERE ruleset IN (SELECT ruleset FROM cgt_coverage UNION ALL SELECT ruleset FROM cgt_batch WHERE state = 'loading');

CREATE TRIGGER refuse_statement BEFORE INSERT OR UPDATE OR DELETE ON cgtdb_rulesets EXECUTE FUNCTION cgt_refuse_change();
CREATE TRIGGER refuse_row INSTEAD OF INSERT OR UPDATE OR DELETE ON cgtdb_rulesets FOR EACH ROW EXECUTE FUNCTION cgt_refuse_change();

COMMENT ON VIEW cgtdb_rulesets IS 'One row for each ruleset that has stored or queued positions.';
COMMENT ON COLUMN cgtdb_rulesets.ruleset IS 'Its name, as the other views have it.';
COMMENT ON COLUMN cgtdb_rulesets.players IS 'The number of players.';
COMMENT ON COLUMN cgtdb_rulesets.convention IS 'Its default rule for who wins, under which positions has the outcome.';
COMMENT ON COLUMN cgtdb_rulesets.script IS 'Its text in Starlark; NULL for a ruleset written in Go.';
COMMENT ON COLUMN cgtdb_rulesets.digest IS 'A SHA-256 sum of the script that its comments and layout do not change; NULL for a ruleset written in Go.';

-- Ours would hide a user's table in a later schema of the search path, so that counts too.
DO $$
BEGIN
    IF to_regclass('rulesets') IS NOT NULL OR to_regtype('rulesets') IS NOT NULL THEN
        RAISE WARNING 'this database has its own rulesets, which stays as it is: cgtdb''s view of that name is cgtdb_rulesets';
    ELSE
        ALTER VIEW cgtdb_rulesets RENAME TO rulesets;
    END IF;
END
$$;

-- A script is asked for as NAME@DIGEST, and the service reads it from the database. So no query can send
-- a script of its own, and none gets the answers of an earlier script of that name.
-- It has its owner's rights only so that a login without any can still call the solver.
CREATE OR REPLACE FUNCTION cgt_ask(VARIADIC words text[]) RETURNS text
LANGUAGE plpgsql IMMUTABLE COST 4000 SECURITY DEFINER
AS $$
DECLARE
    ruleset_at CONSTANT integer := CASE words[1] WHEN 'ahead' THEN 3 ELSE 2 END;
    script_name text;
    request text;
    working CONSTANT text := chr(22);
    failed CONSTANT text := chr(21);
    reply text;
    failure json;
    reason text;
BEGIN
    -- These names were built in before there were scripts, as internal/scripts has them. A look-up would cost their calls a fifth more.
    IF split_part(words[ruleset_at], ':', 1) <> ALL ('{"", rhombination, domineering3d, cutblock, impartial, domineering, cutcake,
            clobber, nim, moore, subtraction, hackenbush, monotonic, tree}') THEN
        SELECT ruleset || '@' || digest INTO script_name FROM cgt_ruleset WHERE ruleset = words[ruleset_at];
        words[ruleset_at] := coalesce(script_name, words[ruleset_at]);
    END IF;
    request := words::text;
    IF octet_length(request) > 16000000 THEN
        RAISE program_limit_exceeded USING MESSAGE = 'the game is past the length limit of a call, which is 16 MB';
    END IF;
    -- The first attempt fails if the session has no connection yet, or has one to a service that has ended.
    FOR attempt IN 1 .. 2 LOOP
        BEGIN
            reply := information_schema.cgt_solver(request, attempt = 2);
            -- dblink may be deaf to a cancel while it waits, so the service never lets it wait long.
            WHILE reply = working LOOP
                reply := information_schema.cgt_solver('wait', false);
            END LOOP;
            EXIT;
        EXCEPTION
            WHEN undefined_function THEN
                RAISE object_not_in_prerequisite_state USING MESSAGE =
                    'this database has no solver: its administrator must run ''cgtdb solver --listen'' and ''cgtdb db link-solver'', '
                    'as docs/solver.md shows. A private server needs only PostgreSQL''s contrib package, and any cgtdb command';
            WHEN OTHERS THEN
                CONTINUE WHEN attempt = 1;
                GET STACKED DIAGNOSTICS reason = PG_EXCEPTION_DETAIL;
                RAISE system_error USING MESSAGE = format(
                    'the solver service does not answer (%s). On the private server any cgtdb command starts it again; '
                    'elsewhere, have the administrator look at ''cgtdb solver --listen'' and ''cgtdb db link-solver''',
                    split_part(coalesce(nullif(reason, ''), SQLERRM), E'\n', 1));
        END;
    END LOOP;
    IF NOT starts_with(reply, failed) THEN
        RETURN reply;
    END IF;
    failure := substr(reply, 2)::json;
    IF failure ->> 'detail' = '' THEN
        RAISE USING ERRCODE = failure ->> 'code', MESSAGE = failure ->> 'message';
    END IF;
    RAISE USING ERRCODE = failure ->> 'code', MESSAGE = failure ->> 'message', DETAIL = failure ->> 'detail';
END
$$;

DO $$
BEGIN
    EXECUTE format('ALTER FUNCTION cgt_ask SET search_path = pg_catalog, %I, pg_temp', current_schema);
END
$$;

UPDATE schema_migrations SET dirty = false;
