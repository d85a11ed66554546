DO $$
DECLARE
    ours regclass;
BEGIN
    FOR ours IN
        SELECT DISTINCT ev_class FROM pg_depend JOIN pg_rewrite r ON r.oid = objid JOIN pg_class v ON v.oid = ev_class
        WHERE refobjid = 'cgt_ruleset'::regclass AND relname IN ('rulesets', 'cgtdb_rulesets')
    LOOP
        EXECUTE format('DROP VIEW %s', ours);
    END LOOP;
END
$$;
ALTER TABLE cgt_ruleset DROP script, DROP digest;

CREATE OR REPLACE FUNCTION cgt_ask(VARIADIC words text[]) RETURNS text
LANGUAGE plpgsql IMMUTABLE COST 4000 SET search_path = pg_catalog, pg_temp
AS $$
DECLARE
    request CONSTANT text := words::text;
    working CONSTANT text := chr(22);
    failed CONSTANT text := chr(21);
    reply text;
    failure json;
    reason text;
BEGIN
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
