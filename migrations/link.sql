-- Links a database to the solver service whose libpq address is in the setting cgtdb.solver.
-- This is no migration: it takes a superuser, and belongs to the server and not to the data.
--
-- So none of it may be in a dump, which any owner must be able to restore. pg_dump passes over
-- information_schema, but names every extension wherever it is. Hence the schema, and hence
-- dblink's functions are declared here without CREATE EXTENSION.
SET LOCAL search_path = pg_catalog, pg_temp;

CREATE OR REPLACE FUNCTION information_schema.cgt_dblink_send(text, text) RETURNS integer
LANGUAGE c STRICT AS '$libdir/dblink', 'dblink_send_query';
CREATE OR REPLACE FUNCTION information_schema.cgt_dblink_is_busy(text) RETURNS integer
LANGUAGE c STRICT AS '$libdir/dblink', 'dblink_is_busy';
CREATE OR REPLACE FUNCTION information_schema.cgt_dblink_result(text) RETURNS SETOF record
LANGUAGE c STRICT AS '$libdir/dblink', 'dblink_get_result';
CREATE OR REPLACE FUNCTION information_schema.cgt_dblink_connect(text, text) RETURNS text
LANGUAGE c STRICT AS '$libdir/dblink', 'dblink_connect';
CREATE OR REPLACE FUNCTION information_schema.cgt_dblink_disconnect(text) RETURNS text
LANGUAGE c STRICT AS '$libdir/dblink', 'dblink_disconnect';
CREATE OR REPLACE FUNCTION information_schema.cgt_dblink_connections() RETURNS text[]
LANGUAGE c AS '$libdir/dblink', 'dblink_get_connections';

-- The address holds the password. Row security without a policy hides it even from pg_read_all_data.
CREATE TABLE IF NOT EXISTS information_schema.cgt_solver_address (address text NOT NULL);
ALTER TABLE information_schema.cgt_solver_address ENABLE ROW LEVEL SECURITY;
DELETE FROM information_schema.cgt_solver_address;
INSERT INTO information_schema.cgt_solver_address VALUES (current_setting('cgtdb.solver'));

-- Sends one request on the session's connection to the service, and is all that other logins can call.
-- The address is never put in a variable, whose value any login could see with debug_print_plan.
CREATE OR REPLACE FUNCTION information_schema.cgt_solver(request text, reconnect boolean) RETURNS text
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET client_min_messages = warning
AS $$
DECLARE
    reply text;
BEGIN
    IF reconnect THEN
        IF 'cgtdb solver' = ANY (information_schema.cgt_dblink_connections()) THEN
            PERFORM information_schema.cgt_dblink_disconnect('cgtdb solver');
        END IF;
        PERFORM information_schema.cgt_dblink_connect('cgtdb solver', address) FROM information_schema.cgt_solver_address;
    END IF;
    -- It is refused while the reply to a cancelled call is unread, which so can never pass for this one's.
    IF information_schema.cgt_dblink_send('cgtdb solver', request) = 0 THEN
        RAISE connection_failure USING MESSAGE = 'the connection is broken';
    END IF;
    -- Most replies come sooner than a sleeping core wakes.
    FOR look IN 1 .. 200 LOOP
        EXIT WHEN information_schema.cgt_dblink_is_busy('cgtdb solver') = 0;
    END LOOP;
    -- The connection is free again only once a second call has found that there is no more.
    SELECT line INTO STRICT reply FROM ROWS FROM (
        information_schema.cgt_dblink_result('cgtdb solver') AS (line text),
        information_schema.cgt_dblink_result('cgtdb solver') AS (end_of_results text));
    RETURN reply;
END
$$;
GRANT EXECUTE ON FUNCTION information_schema.cgt_solver(text, boolean) TO PUBLIC;

-- Default privileges may have granted the rest to others besides PUBLIC.
DO $$
DECLARE
    object text;
    grantee text;
BEGIN
    FOR object, grantee IN
        WITH hidden (name, owner, rights) AS (
            SELECT 'FUNCTION ' || oid::regprocedure, proowner, coalesce(proacl, acldefault('f', proowner))
            FROM pg_proc WHERE pronamespace = 'information_schema'::regnamespace AND starts_with(proname, 'cgt_dblink')
            UNION ALL
            SELECT 'TABLE ' || oid::regclass, relowner, relacl
            FROM pg_class WHERE oid = 'information_schema.cgt_solver_address'::regclass
        )
        SELECT DISTINCT name, CASE granted.grantee WHEN 0 THEN 'PUBLIC' ELSE granted.grantee::regrole::text END
        FROM hidden, aclexplode(rights) granted WHERE granted.grantee <> owner
    LOOP
        EXECUTE format('REVOKE ALL ON %s FROM %s CASCADE', object, grantee);
    END LOOP;
    EXECUTE format('COMMENT ON FUNCTION information_schema.cgt_solver(text, boolean) IS %L', current_setting('cgtdb.link'));
END
$$;
