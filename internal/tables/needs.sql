-- name: need_stored_positions
-- A group that has just the positions that are listed is needed as a whole.
INSERT INTO cgt_needed_position
SELECT run_id, ruleset, position FROM {{.Positions}} new
WHERE (ruleset, size, components) IN (
        SELECT ruleset, size, components FROM {{.Positions}} LEFT JOIN unnest($1::text[], $2::integer[], $3::integer[], $4::bigint[])
            g (ruleset, size, components, listed) USING (ruleset, size, components)
        GROUP BY ruleset, size, components, listed HAVING count(*) IS DISTINCT FROM listed)
  AND EXISTS (SELECT FROM cgt_position p WHERE p.ruleset = new.ruleset AND p.position = new.position)

-- name: need_groups
INSERT INTO cgt_needed_group SELECT {{.RunID}}, * FROM unnest($1::text[], $2::integer[], $3::integer[])
