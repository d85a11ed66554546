-- A function must work whatever its caller's search_path is: pg_restore empties it, and so does
-- CREATE MATERIALIZED VIEW from PostgreSQL 17 on. The functions not named here have bodies in
-- standard SQL, which are bound already, and which a setting would keep from being inlined.
ALTER FUNCTION form_text(uuid) SET search_path FROM CURRENT;
ALTER FUNCTION cgt_move_board(text, boolean, integer) SET search_path = pg_catalog, pg_temp;
ALTER FUNCTION cgt_sixths(integer) SET search_path = pg_catalog, pg_temp;
ALTER FUNCTION cgt_mirror_sixths(text) SET search_path = pg_catalog, pg_temp;

-- STRICT keeps this from being inlined, so the planner expects 16 rows and not 1000.
CREATE OR REPLACE FUNCTION cgt_option_offsets(bytes integer) RETURNS SETOF integer
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE ROWS 16
BEGIN ATOMIC
    SELECT generate_series(0, bytes - 17, 17);
END;

-- On the private server the explorer takes the lock functions from PUBLIC, since they cannot be
-- taken from its console alone. This gives the other logins the one lock that an export needs:
-- the publishing lock, shared.
CREATE FUNCTION cgt_hold_publishing() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$
BEGIN
    IF session_user ~ '^cgtdb_reader_\d+$' THEN
        RAISE insufficient_privilege USING MESSAGE = 'permission denied for function cgt_hold_publishing';
    END IF;
    PERFORM pg_advisory_lock_shared(x'6367746400000001'::bigint);
END
$$;

UPDATE schema_migrations SET dirty = false;
