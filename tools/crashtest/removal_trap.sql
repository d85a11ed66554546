-- The moments of remove and cancel. This comes after trap.sql and the migrations.
CREATE TRIGGER uncounting AFTER DELETE ON cgt_coverage EXECUTE FUNCTION trap.on_write('uncounting');
CREATE TRIGGER refilling AFTER INSERT ON cgt_standing_group FOR EACH STATEMENT
    WHEN (current_query() LIKE 'COPY%') EXECUTE FUNCTION trap.on_write('refilling');
CREATE TRIGGER cancelling AFTER UPDATE ON cgt_run FOR EACH ROW
    WHEN (new.status = 'cancelled') EXECUTE FUNCTION trap.on_write('cancelling');

CREATE FUNCTION trap.on_drop() RETURNS event_trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM pg_event_trigger_dropped_objects() WHERE object_identity ~ '^public\.cgt_(position|form)_\d') THEN
        PERFORM trap.reach('dropping');
    END IF;
END
$$;
CREATE EVENT TRIGGER trap_drop ON sql_drop EXECUTE FUNCTION trap.on_drop();
