-- What a claim's last check read, so that the next can be skipped and a removal can take it back.
-- All three are NULL for a check by an earlier release.
ALTER TABLE cgt_claim ADD reads text[] COLLATE "C", ADD fingerprint text, ADD version text;

-- When a check last ran out of time on this claim.
ALTER TABLE cgt_claim ADD postponed_at timestamptz;

ALTER TABLE cgt_counterexample ADD convention text COLLATE "C", ADD replayed_outcome text COLLATE "C";

CREATE OR REPLACE VIEW claims AS
SELECT claim, statement, source, status, checked, checked_at, refuted_at, note, ruleset, shipped, query, time_limit, version
FROM cgt_claim;

CREATE OR REPLACE VIEW counterexamples AS
SELECT claim, ruleset, g, x, detail, rank, convention, replayed_outcome FROM cgt_counterexample;

COMMENT ON COLUMN claims.version IS 'The version of cgtdb that last checked it; NULL if none has, or one that did not record it.';
COMMENT ON COLUMN counterexamples.convention IS 'The rule for who wins under which it breaks the claim; NULL if its check did not record one.';
COMMENT ON COLUMN counterexamples.replayed_outcome IS 'The outcome of g under that convention, solved again for the check; NULL without g, or past the solver''s limits.';

-- PostgreSQL would pass a change to a simple view on to its table, behind the back of coverage and the claims.
CREATE FUNCTION cgt_refuse_change() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog
AS $$
BEGIN
    RAISE 'the view % cannot be changed', TG_TABLE_NAME
    USING HINT = 'Use ''cgtdb remove'' to take out positions or a run, ''cgtdb import'' to add some, and ''cgtdb claims'' for claims.';
END
$$;

-- A trigger for the statement refuses one that meets no row too, but runs only beside one for each row.
DO $$
DECLARE
    view text;
BEGIN
    FOREACH view IN ARRAY ARRAY[
        'positions', 'outcomes', 'sums', 'equivalences', 'details', 'forms', 'options', 'coverage', 'census', 'runs', 'file_rows',
        'coalition_values', 'lookalikes', 'value_order', 'claims', 'counterexamples']
    LOOP
        EXECUTE format('CREATE TRIGGER refuse_statement BEFORE INSERT OR UPDATE OR DELETE ON %I EXECUTE FUNCTION cgt_refuse_change()', view);
        EXECUTE format('CREATE TRIGGER refuse_row INSTEAD OF INSERT OR UPDATE OR DELETE ON %I FOR EACH ROW EXECUTE FUNCTION cgt_refuse_change()', view);
    END LOOP;
END
$$;

UPDATE schema_migrations SET dirty = false;
