DROP VIEW value_order, lookalikes, coalition_values;

CREATE OR REPLACE VIEW outcomes AS
SELECT ruleset, position, convention, outcome FROM cgt_imported_outcomes;
COMMENT ON VIEW outcomes IS 'One row for each position and convention that applies to it.';

DROP TABLE cgt_ordered_value, cgt_lookalike, cgt_partition, cgt_coalition, cgt_form_class;
