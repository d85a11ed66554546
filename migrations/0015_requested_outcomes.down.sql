CREATE OR REPLACE VIEW outcomes AS
SELECT ruleset, position, convention, outcome FROM cgt_imported_outcomes
UNION ALL
SELECT p.ruleset, p.position, 'cincotti', c.cincotti FROM cgt_position p JOIN cgt_form_class c USING (form_id)
UNION ALL
SELECT p.ruleset, p.position, 'lattice', c.lattice FROM cgt_position p JOIN cgt_form_class c USING (form_id);

COMMENT ON VIEW outcomes IS 'One row for each position and convention that applies to it. Rows for cincotti and lattice appear once cgtdb analyze has reached the position''s form.';

DROP TABLE cgt_requested_outcome;
