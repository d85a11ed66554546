-- The numbers of a family's member, so that no query has to parse them out of its label.
ALTER TABLE cgt_file_row ADD parameters bigint[];

CREATE OR REPLACE VIEW file_rows AS
SELECT f.run_id, r.source, f.line, f.label, f.ruleset, f.position,
       f.claimed_convention, f.claimed_outcome, f.claimed_birthday, f.claimed_value, f.claimed_temperature,
       f.agrees, f.disagreement, f.parameters
FROM cgt_file_row f LEFT JOIN cgt_run r ON r.run_id = f.run_id;

COMMENT ON VIEW file_rows IS 'One row for each good row of each imported file, query or family. Join it to positions USING (ruleset, position) for the solver''s results.';
COMMENT ON COLUMN file_rows.source IS 'The file, query or family, as in runs.';
COMMENT ON COLUMN file_rows.line IS 'The line where the row begins, from 1; in a workbook or a query, the row''s number; in a family, the member''s.';
COMMENT ON COLUMN file_rows.label IS 'The label for the row; NULL if it has none. A family''s member has its own text, such as 2x7.';
COMMENT ON COLUMN file_rows.parameters IS 'The numbers of a family''s member, one for each range of the pattern: parameters[1] is 7 for the member 2x7 of 2x{1..16}. NULL for a file or a query.';
COMMENT ON COLUMN runs.source IS 'The enumeration, file, query, family or dataset that it read.';

UPDATE schema_migrations SET dirty = false;
