DROP VIEW file_rows;
ALTER TABLE cgt_file_row DROP parameters;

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
COMMENT ON COLUMN runs.source IS 'The enumeration, file or dataset that it read.';

CREATE TRIGGER refuse_statement BEFORE INSERT OR UPDATE OR DELETE ON file_rows EXECUTE FUNCTION cgt_refuse_change();
CREATE TRIGGER refuse_row INSTEAD OF INSERT OR UPDATE OR DELETE ON file_rows FOR EACH ROW EXECUTE FUNCTION cgt_refuse_change();
