DO $$
DECLARE
    id integer;
BEGIN
    FOR id IN SELECT batch_id FROM cgt_batch WHERE state = 'loading' LOOP
        EXECUTE format('DROP TABLE IF EXISTS cgt_position_%s, cgt_form_%s', id, id);
    END LOOP;
END
$$;
DROP TABLE cgt_shard, cgt_batch;
