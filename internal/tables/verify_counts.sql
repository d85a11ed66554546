-- name: count_classes
SELECT ruleset, size, components, outcome, birthday, count(*), 0 FROM {{template "positions_in_snapshot" .}} p
{{if .IsAmong}}WHERE ruleset = $1 AND size = $2 AND components = $3{{end}}
GROUP BY 1, 2, 3, 4, 5

-- name: pages_of_tables
SELECT pg_relation_size(oid) / current_setting('block_size')::bigint AS pages FROM unnest('{{.Tables}}'::oid[]) oid
WHERE oid = $1::text::regclass OR oid IN (SELECT inhrelid FROM pg_inherits WHERE inhparent = $1::text::regclass)

-- name: given_classes
(SELECT "Ruleset" COLLATE "C" AS ruleset, "Size" AS size, "Components" AS components, "Outcome" COLLATE "C" AS outcome,
        "Birthday" AS birthday, "Stored" AS stored, "Counted" AS counted
 FROM json_to_recordset($1)
     c ("Ruleset" text, "Size" integer, "Components" integer, "Outcome" text, "Birthday" bigint, "Stored" bigint, "Counted" bigint))

-- name: compare_classes
SELECT ruleset, size, components, outcome, birthday, sum(stored)::bigint, sum(counted)::bigint
FROM (SELECT * FROM {{template "given_classes"}} given
      UNION ALL
      SELECT ruleset, size, components, outcome, birthday, 0, positions FROM cgt_census) classes
GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5

-- name: compare_groups
SELECT ruleset, size, components, coalesce(sum(stored), 0)::bigint, coalesce(positions, 0), coalesce(sum(counted), 0)::bigint, listed
FROM {{template "given_classes"}} given FULL JOIN cgt_coverage USING (ruleset, size, components)
GROUP BY 1, 2, 3, 5, 7 ORDER BY 1, 2, 3

-- name: stored_ruleset
SELECT coalesce(min(players::text), ''), coalesce(min(convention), '') FROM cgt_ruleset WHERE ruleset = $1
