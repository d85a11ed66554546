DROP FUNCTION form_text(uuid);
DROP VIEW runs, census, coverage, details, sums, equivalences, outcomes, cgt_imported_outcomes,
    options, forms, positions;
DROP FUNCTION cgt_option_offsets(integer), cgt_player_names(integer);
DROP TABLE cgt_census, cgt_coverage, cgt_run, cgt_ruleset;
-- CASCADE takes the children with them.
DROP TABLE cgt_position, cgt_form CASCADE;
