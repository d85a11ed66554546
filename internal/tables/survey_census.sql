-- name: complete_censuses
-- A size without positions has one row, which counts none.
SELECT ruleset, size, listed, coalesce(outcome, ''), coalesce(birthday, -1), coalesce(c.positions, 0)
FROM cgt_coverage LEFT JOIN cgt_census c USING (ruleset, size, components) WHERE components = 1 AND listed IS NOT NULL

-- name: staged_censuses
SELECT g.ruleset, g.size, listed, coalesce(outcome, ''), coalesce(birthday, -1), count(position)
FROM unnest($1::text[], $2::integer[], $3::bigint[]) g (ruleset, size, listed)
LEFT JOIN {{.Positions}} p ON (p.ruleset, p.size, p.components) = (g.ruleset, g.size, 1)
GROUP BY 1, 2, 3, 4, 5
