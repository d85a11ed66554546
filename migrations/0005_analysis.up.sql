-- What `cgtdb analyze` finds. All of it can be computed again from the positions.

-- The two conventions that an import leaves out. Forms of sums are here too.
CREATE TABLE cgt_form_class (
    form_id  uuid PRIMARY KEY,
    cincotti text COLLATE "C" NOT NULL,
    lattice  text COLLATE "C" NOT NULL
);

CREATE TABLE cgt_coalition (
    form_id      uuid PRIMARY KEY,
    left_value   text COLLATE "C" NOT NULL,
    center_value text COLLATE "C" NOT NULL,
    right_value  text COLLATE "C" NOT NULL
);

-- One division of a ruleset's forms into lookalikes. It is committed with all its rows, and
-- the next test size refines it, so a stopped analysis resumes from the last.
CREATE TABLE cgt_partition (
    partition_id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    ruleset      text COLLATE "C" NOT NULL REFERENCES cgt_ruleset,
    convention   text COLLATE "C" NOT NULL,
    max_size     integer NOT NULL,
    components   integer NOT NULL,
    test_size    integer NOT NULL,
    -- Positions are never removed, so the partition is current while this count is.
    positions    bigint NOT NULL,
    classes      integer NOT NULL,
    complete     boolean NOT NULL,
    CONSTRAINT partition_is_found_once UNIQUE (ruleset, convention, max_size, components, test_size)
);

-- No foreign key: it would cost more than the analysis.
CREATE TABLE cgt_lookalike (
    partition_id integer NOT NULL,
    class        integer NOT NULL,
    form_id      uuid NOT NULL,
    position     text COLLATE "C" NOT NULL,
    smallest     text COLLATE "C" NOT NULL,
    PRIMARY KEY (partition_id, form_id)
);

-- The order as a matrix of bits, since the 1474 values born by day 3 make two million pairs.
CREATE TABLE cgt_ordered_value (
    slot     integer PRIMARY KEY,
    form_id  uuid NOT NULL UNIQUE,
    value    text COLLATE "C" NOT NULL,
    -- Bit n is set if this value is at least the one in slot n.
    at_least bytea NOT NULL
);

CREATE OR REPLACE VIEW outcomes AS
SELECT ruleset, position, convention, outcome FROM cgt_imported_outcomes
UNION ALL
SELECT p.ruleset, p.position, 'cincotti', c.cincotti FROM cgt_position p JOIN cgt_form_class c USING (form_id)
UNION ALL
SELECT p.ruleset, p.position, 'lattice', c.lattice FROM cgt_position p JOIN cgt_form_class c USING (form_id);

CREATE VIEW coalition_values AS
SELECT form_id, left_value, center_value, right_value FROM cgt_coalition;

CREATE VIEW lookalikes AS
SELECT p.ruleset, p.max_size, p.test_size, l.class, l.form_id,
       l.position, l.smallest, p.convention, p.components, p.complete
FROM cgt_partition p JOIN cgt_lookalike l USING (partition_id);

CREATE VIEW value_order AS
SELECT g.form_id AS g_id, h.form_id AS h_id, g.value AS g, h.value AS h,
       get_bit(g.at_least, h.slot) = 1 AS at_least,
       (ARRAY['||', '<', '>', '='])[1 + 2 * get_bit(g.at_least, h.slot) + get_bit(h.at_least, g.slot)] AS relation
FROM cgt_ordered_value g, cgt_ordered_value h;

COMMENT ON VIEW outcomes IS 'One row for each position and convention that applies to it. Rows for cincotti and lattice appear once cgtdb analyze has reached the position''s form.';

COMMENT ON VIEW coalition_values IS 'One row for each three-player form that cgtdb analyze has taken as a subject. Forms are equal in Cincotti''s sense exactly when all three values agree, so GROUP BY them for his classes.';
COMMENT ON COLUMN coalition_values.form_id IS 'The three-player form.';
COMMENT ON COLUMN coalition_values.left_value IS 'The two-player value of Left against Center and Right merged, as CGSuite prints it.';
COMMENT ON COLUMN coalition_values.center_value IS 'The same for Center against the other two.';
COMMENT ON COLUMN coalition_values.right_value IS 'The same for Right against the other two.';

COMMENT ON VIEW lookalikes IS 'One row for each analysed form and test size. Forms share a class if adding no test position tells them apart. Classes compare only within one ruleset, convention, max_size, components and test_size.';
COMMENT ON COLUMN lookalikes.ruleset IS 'The ruleset of the subjects and the tests.';
COMMENT ON COLUMN lookalikes.max_size IS 'The subjects are the forms of the stored positions up to this size.';
COMMENT ON COLUMN lookalikes.test_size IS 'The tests are 0 and all positions up to this size.';
COMMENT ON COLUMN lookalikes.class IS 'The class, numbered from 1 in order of smallest member.';
COMMENT ON COLUMN lookalikes.form_id IS 'The subject.';
COMMENT ON COLUMN lookalikes.position IS 'The smallest position that has this form.';
COMMENT ON COLUMN lookalikes.smallest IS 'The smallest position of the class: first by size, then components, then bytes.';
COMMENT ON COLUMN lookalikes.convention IS 'The rule for who wins a subject plus a test.';
COMMENT ON COLUMN lookalikes.components IS 'The most components in a subject or a test: 1 for connected positions.';
COMMENT ON COLUMN lookalikes.complete IS 'Whether every position within max_size and components was stored, and so was a subject.';

COMMENT ON VIEW value_order IS 'One row for each ordered pair of stored two-player values of small birthday, once cgtdb analyze has run on a two-player ruleset. A missing pair has not been compared.';
COMMENT ON COLUMN value_order.g_id IS 'The form of g.';
COMMENT ON COLUMN value_order.h_id IS 'The form of h.';
COMMENT ON COLUMN value_order.g IS 'One value, as CGSuite prints it.';
COMMENT ON COLUMN value_order.h IS 'The other value.';
COMMENT ON COLUMN value_order.at_least IS 'Whether g >= h.';
COMMENT ON COLUMN value_order.relation IS 'How g stands to h: <, =, > or ||.';

UPDATE schema_migrations SET dirty = false;
