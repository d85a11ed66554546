-- name: groups_with_requested_outcomes
SELECT size, components, positions, (
    SELECT count(*) FROM cgt_requested_outcome o
    WHERE (o.convention, o.ruleset, o.size, o.components) = ($2, c.ruleset, c.size, c.components))
FROM cgt_coverage c WHERE ruleset = $1 ORDER BY size, components

-- name: groups_with_requested_outcomes_by_views
SELECT size, components, positions, coalesce(outcomes, 0)
FROM coverage LEFT JOIN (
    SELECT size, components, count(*) AS outcomes FROM outcomes o JOIN positions USING (ruleset, position)
    WHERE ruleset = $1 AND o.convention = $2 GROUP BY 1, 2) counted USING (size, components)
WHERE ruleset = $1 ORDER BY size, components

-- name: has_requested_outcomes
SELECT to_regclass('cgt_requested_outcome') IS NOT NULL

-- name: may_read_requested_outcomes
SELECT coalesce(has_table_privilege(to_regclass('cgt_requested_outcome'), 'SELECT'), false)

-- name: positions_without_requested_outcomes
SELECT position FROM cgt_position p
WHERE (ruleset, size, components) = ($1, $3, $4) AND NOT EXISTS (
    SELECT FROM cgt_requested_outcome o WHERE (o.convention, o.ruleset, o.size, o.components, o.position) = ($2, $1, $3, $4, p.position))
ORDER BY position

-- name: analyze_requested_outcomes
ANALYZE cgt_requested_outcome
