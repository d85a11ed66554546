-- name: count_cuts
-- A child without rows is listed too.
SELECT home::regclass::text, home <> '{{.Parent}}'::regclass, coalesce(total, 0), coalesce(going, 0), coalesce(passing, 0)
FROM (SELECT home, count(*) AS total, count(*) FILTER (WHERE goes) AS going, count(heir) AS passing
      FROM ({{.Fates}}) f GROUP BY home) counted
FULL JOIN (SELECT inhrelid FROM pg_inherits WHERE inhparent = '{{.Parent}}'::regclass) children (home) USING (home)
ORDER BY 1

-- name: delete_rows
DELETE FROM {{.From}} WHERE ctid = ANY (ARRAY(SELECT place FROM ({{.Fates}}) f WHERE goes))

-- name: pass_positions_on
UPDATE {{.From}} p SET run_id = heir FROM position_heir h WHERE p.ruleset = h.ruleset AND p.position = h.position

-- name: kept_rows
SELECT (kept).* FROM ({{.Fates}}) f WHERE NOT goes

-- name: kept_and_passed_positions
-- OFFSET keeps the row from being built again for each of its columns.
SELECT (kept).* FROM (
    SELECT CASE WHEN heir IS NULL THEN kept ELSE jsonb_populate_record(kept, jsonb_build_object('run_id', heir)) END AS kept
    FROM ({{.Fates}}) f WHERE NOT goes OFFSET 0) passed

-- name: standing_groups
SELECT ruleset, size, components, xmin::text FROM cgt_coverage

-- name: mark_older_snapshots
TRUNCATE cgt_removal_seen;
INSERT INTO cgt_removal_seen DEFAULT VALUES
