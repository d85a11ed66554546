CREATE OR REPLACE VIEW coverage AS
SELECT ruleset, size, components, positions, listed IS NOT NULL AS complete FROM cgt_coverage;
CREATE OR REPLACE VIEW census AS
SELECT ruleset, size, components, c.outcome, c.birthday, c.positions, g.listed IS NOT NULL AS complete
FROM cgt_census c JOIN cgt_coverage g USING (ruleset, size, components);

DROP TABLE cgt_needed_group, cgt_needed_position, cgt_removal_seen, cgt_standing_group;

-- An earlier release would never end a run that only waits for the batches of others.
UPDATE cgt_run SET status = 'cancelled', finished_at = now()
WHERE status IN ('queued', 'running') AND run_id NOT IN (SELECT run_id FROM cgt_batch WHERE state = 'loading');
DELETE FROM cgt_run WHERE hidden;
CREATE OR REPLACE VIEW runs AS
SELECT run_id, source, status, started_at, finished_at, positions_added, version, error FROM cgt_run;
ALTER TABLE cgt_run DROP hidden;

CREATE TEMPORARY TABLE empty_position_census ON COMMIT DROP AS SELECT * FROM cgt_census WHERE components = 0;
DELETE FROM cgt_census WHERE components = 0;
UPDATE cgt_coverage SET components = 1 WHERE components = 0;
INSERT INTO cgt_census SELECT ruleset, size, 1, outcome, birthday, positions FROM empty_position_census;
UPDATE cgt_position SET components = 1 WHERE size = 0 AND components = 0;
UPDATE cgt_batch SET components = 1 WHERE components = 0;

ALTER TABLE cgt_batch ADD FOREIGN KEY (ruleset) REFERENCES cgt_ruleset NOT VALID;

UPDATE cgt_run SET status = 'failed', error = 'removed' WHERE status = 'removed';
ALTER TABLE cgt_run DROP CONSTRAINT status_is_known,
    ADD CONSTRAINT status_is_known CHECK (status IN ('queued', 'running', 'done', 'failed', 'cancelled'));

COMMENT ON COLUMN positions.components IS 'How many pieces, blocks, heaps or trees it is a sum of; 1 for the empty position.';
COMMENT ON COLUMN positions.run_id IS 'The run that first stored it.';
COMMENT ON COLUMN runs.positions_added IS 'How many positions it has published that were not stored before.';
COMMENT ON COLUMN runs.error IS 'Why it failed; else NULL.';
