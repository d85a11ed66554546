-- How many options have no stored position depends on what is stored.
COMMENT ON VIEW options IS 'One row for each option of a form. Options are forms, not positions: some of a board''s options may be sums that no stored position has, so a join back to positions drops them. For the positions, use moves() or cgtdb solve --moves.';

UPDATE schema_migrations SET dirty = false;
