-- What `cgtdb analyze --convention` finds under misere and unique-loser. These outcomes are kept by position,
-- since two players' forms are values in normal play, and decide nothing in misere play.
CREATE TABLE cgt_requested_outcome (
    -- A group is analysed in full when it has as many rows here as it has positions.
    size       integer NOT NULL,
    components integer NOT NULL,
    ruleset    text COLLATE "C" NOT NULL,
    convention text COLLATE "C" NOT NULL,
    position   text COLLATE "C" NOT NULL,
    outcome    text COLLATE "C" NOT NULL
);

-- A hash index, since a literal game can be longer than a B-tree entry. It need not be unique:
-- one analysis runs at a time, and adds only the rows that are missing.
CREATE INDEX cgt_requested_outcome_position ON cgt_requested_outcome USING hash (position);
CREATE INDEX cgt_requested_outcome_group ON cgt_requested_outcome (convention, ruleset, size, components);

CREATE OR REPLACE VIEW outcomes AS
SELECT ruleset, position, convention, outcome FROM cgt_imported_outcomes
UNION ALL
SELECT p.ruleset, p.position, 'cincotti', c.cincotti FROM cgt_position p JOIN cgt_form_class c USING (form_id)
UNION ALL
SELECT p.ruleset, p.position, 'lattice', c.lattice FROM cgt_position p JOIN cgt_form_class c USING (form_id)
UNION ALL
SELECT ruleset, position, convention, outcome FROM cgt_requested_outcome;

COMMENT ON VIEW outcomes IS 'One row for each position and convention that applies to it. Rows for cincotti and lattice appear once cgtdb analyze has reached the position''s form, and those for misere and unique-loser once cgtdb analyze --convention has reached the position.';

UPDATE schema_migrations SET dirty = false;
