-- Holds an import at chosen moments, inside its transaction, or makes it fail there.
-- The program knows nothing of this, so the tests run the very binary that users do.
CREATE SCHEMA trap;
CREATE TABLE trap.armed (
    id        integer GENERATED ALWAYS AS IDENTITY,
    moment    text PRIMARY KEY,
    nth       bigint NOT NULL,
    disk_full boolean NOT NULL DEFAULT false
);
-- How often an import passes each moment, which tells the tests where they can stop it.
CREATE TABLE trap.passed (moment text);

CREATE PROCEDURE trap.arm(moment text, nth bigint) LANGUAGE plpgsql AS $$
BEGIN
    -- A sequence counts outside transactions.
    EXECUTE format('DROP SEQUENCE IF EXISTS trap.%I; CREATE SEQUENCE trap.%1$I', moment);
    INSERT INTO trap.armed (moment, nth) VALUES (moment, nth);
END
$$;

-- It polls a table and does not wait for a lock, so that it stays armed through a crash of the server.
CREATE FUNCTION trap.reach(here text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    armed trap.armed;
BEGIN
    INSERT INTO trap.passed VALUES (here);
    SELECT * INTO armed FROM trap.armed WHERE moment = here;
    IF NOT FOUND OR nextval('trap.' || here) < armed.nth THEN
        RETURN;
    END IF;
    PERFORM pg_advisory_xact_lock_shared(0, armed.id); -- shows in trap.caught
    LOOP
        SELECT * INTO armed FROM trap.armed WHERE moment = here;
        EXIT WHEN NOT FOUND;
        IF armed.disk_full THEN
            RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device';
        END IF;
        PERFORM pg_sleep(0.01);
    END LOOP;
END
$$;

CREATE VIEW trap.caught AS
SELECT moment, pid, split_part(application_name, ' ', 1) AS application_name
FROM trap.armed JOIN pg_locks ON locktype = 'advisory' AND (classid, objid, objsubid) = (0, id, 2)
JOIN pg_stat_activity USING (pid);

CREATE FUNCTION trap.on_write() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM trap.reach(TG_ARGV[0]);
    RETURN NULL;
END
$$;

CREATE FUNCTION trap.on_ddl() RETURNS event_trigger LANGUAGE plpgsql AS $$
DECLARE
    object text := (SELECT min(object_identity) FROM pg_event_trigger_ddl_commands() WHERE command_tag = TG_TAG);
    on_insert text := CASE
        WHEN object = 'public.cgt_batch' THEN 'queueing'
        WHEN object ~ '^public\.cgt_position_\d' THEN 'loading'
        WHEN object = 'public.cgt_coverage' THEN 'publishing' END;
BEGIN
    IF TG_TAG = 'CREATE TABLE' AND on_insert IS NOT NULL THEN
        EXECUTE format('CREATE TRIGGER trap AFTER INSERT ON %s EXECUTE FUNCTION trap.on_write(%L)', object, on_insert);
    END IF;
    IF object ~ '^public\.cgt_(position|form)_\d' THEN
        IF TG_TAG = 'CREATE INDEX' THEN
            PERFORM trap.reach('indexing');
        ELSIF TG_TAG = 'ALTER TABLE' AND EXISTS (SELECT FROM pg_inherits WHERE inhrelid = to_regclass(object)) THEN
            PERFORM trap.reach('attaching');
        END IF;
    ELSIF object ~ '^public\.' AND TG_TAG IN ('CREATE TABLE', 'CREATE VIEW') THEN
        PERFORM trap.reach('migrating');
    END IF;
END
$$;

CREATE EVENT TRIGGER trap ON ddl_command_end EXECUTE FUNCTION trap.on_ddl();
