-- The rows of imported files. They are committed with the positions that they name, and a
-- foreign key would cost more than the rest of the import.
CREATE TABLE cgt_file_row (
    line                bigint NOT NULL,
    run_id              integer NOT NULL,
    ruleset             text COLLATE "C" NOT NULL,
    position            text COLLATE "C" NOT NULL,
    label               text,
    claimed_convention  text COLLATE "C",
    claimed_outcome     text COLLATE "C",
    claimed_birthday    text COLLATE "C",
    claimed_value       text COLLATE "C",
    claimed_temperature text COLLATE "C",
    agrees              boolean,
    disagreement        text
);
-- Rows arrive run by run, so a block range index finds a run and costs next to nothing to keep.
CREATE INDEX cgt_file_row_run_id ON cgt_file_row USING brin (run_id);

CREATE VIEW file_rows AS
SELECT f.run_id, r.source, f.line, f.label, f.ruleset, f.position,
       f.claimed_convention, f.claimed_outcome, f.claimed_birthday, f.claimed_value, f.claimed_temperature,
       f.agrees, f.disagreement
FROM cgt_file_row f LEFT JOIN cgt_run r ON r.run_id = f.run_id;

COMMENT ON VIEW file_rows IS 'One row for each good row of each imported file. Join it to positions USING (ruleset, position) for the solver''s results.';
COMMENT ON COLUMN file_rows.run_id IS 'The run that read the file; each file of an import has its own.';
COMMENT ON COLUMN file_rows.source IS 'The file, as in runs.';
COMMENT ON COLUMN file_rows.line IS 'The line where the row begins, from 1; in a workbook, the row''s number.';
COMMENT ON COLUMN file_rows.label IS 'The file''s label for the row; NULL if it has none.';
COMMENT ON COLUMN file_rows.ruleset IS 'The ruleset under which the position is stored.';
COMMENT ON COLUMN file_rows.position IS 'The stored spelling, which need not be the file''s.';
COMMENT ON COLUMN file_rows.claimed_convention IS 'The convention that the file names for its outcome; NULL means the ruleset''s default.';
COMMENT ON COLUMN file_rows.claimed_outcome IS 'The outcome as the file spells it. It is checked, and never used.';
COMMENT ON COLUMN file_rows.claimed_birthday IS 'The birthday as the file spells it. It is checked, and never used.';
COMMENT ON COLUMN file_rows.claimed_value IS 'The value as the file spells it. It is checked, and never used.';
COMMENT ON COLUMN file_rows.claimed_temperature IS 'The temperature as the file spells it. It is checked, and never used.';
COMMENT ON COLUMN file_rows.agrees IS 'False if the solver contradicts a claim of the row, and true if it confirms them all. NULL if the row claims nothing, or something that could not be checked.';
COMMENT ON COLUMN file_rows.disagreement IS 'What the solver finds instead, where agrees is false; else NULL.';

UPDATE schema_migrations SET dirty = false;
