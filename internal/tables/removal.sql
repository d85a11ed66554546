-- name: begin_removal
SET LOCAL jit = off;
SET LOCAL work_mem = '128MB';
SET LOCAL enable_mergejoin = off;
CREATE TEMPORARY TABLE chosen (ruleset text COLLATE "C", above bigint) ON COMMIT DROP;
-- For a run: the complete groups. Those without an heir cease to be complete.
CREATE TEMPORARY TABLE group_heir (ruleset text COLLATE "C", size integer, components integer, heir integer) ON COMMIT DROP;
-- For a run: its positions in complete groups that the enumeration does not list, and those that stay.
CREATE TEMPORARY TABLE unlisted (ruleset text COLLATE "C", position text COLLATE "C") ON COMMIT DROP;
CREATE TEMPORARY TABLE position_heir (ruleset text COLLATE "C", position text COLLATE "C", heir integer) ON COMMIT DROP;
CREATE TEMPORARY TABLE losing_run (run_id integer, loses_all boolean) ON COMMIT DROP;
CREATE TEMPORARY TABLE leaving_form (form_id uuid) ON COMMIT DROP

-- name: choose_sizes
INSERT INTO chosen VALUES ($1, $2)

-- name: stored_rulesets
SELECT ruleset FROM cgt_ruleset

-- name: run_exists
SELECT EXISTS (SELECT FROM cgt_run WHERE run_id = $1)

-- name: has_chosen_size
(ruleset = (SELECT ruleset FROM chosen) AND size > (SELECT above FROM chosen))

-- name: is_leaving_group
{{if .Run}}(ruleset, size, components) IN (SELECT ruleset, size, components FROM group_heir WHERE heir IS NULL)
{{else}}{{template "has_chosen_size"}}{{end}}

-- name: find_group_heirs
-- A run that needs a group needs the complete groups below it, as an enumeration does those that it
-- found stored. So no removal leaves a gap below a group that is complete or queued.
CREATE TEMPORARY TABLE group_need ON COMMIT DROP AS
WITH largest AS (
    SELECT run_id, ruleset, components, max(size) AS size
    FROM (SELECT run_id, ruleset, size, components FROM cgt_batch WHERE state IN ('loading', 'published') UNION ALL TABLE cgt_needed_group) g
    JOIN cgt_run USING (run_id) WHERE status <> 'removed' GROUP BY 1, 2, 3)
SELECT DISTINCT run_id, c.ruleset, c.size, c.components
FROM largest l JOIN cgt_coverage c ON c.ruleset = l.ruleset AND c.size <= l.size AND c.components <= l.components
WHERE listed IS NOT NULL;
INSERT INTO group_heir
SELECT ruleset, size, components, CASE count(run_id) WHEN 0 THEN {{.Run}} ELSE min(nullif(run_id, {{.Run}})) END
FROM cgt_coverage LEFT JOIN group_need USING (ruleset, size, components)
WHERE listed IS NOT NULL GROUP BY 1, 2, 3

-- name: groups_with_unlisted_positions
-- An enumeration or a survey has no unlisted positions.
SELECT ruleset, size, components FROM cgt_coverage JOIN group_heir USING (ruleset, size, components)
WHERE positions > listed AND heir IS NOT NULL AND NOT EXISTS (SELECT FROM cgt_batch WHERE run_id = $1)

-- name: spellings_of_run
SELECT position FROM cgt_position WHERE ruleset = $1 AND size = $2 AND components = $3 AND run_id = $4

-- name: find_position_heirs
ANALYZE group_heir, unlisted;
INSERT INTO position_heir
SELECT ruleset, position, min(heir) FROM (
    SELECT ruleset, position, heir FROM cgt_position p JOIN group_heir USING (ruleset, size, components)
    WHERE run_id = {{.Run}} AND heir IS NOT NULL
      AND NOT EXISTS (SELECT FROM unlisted u WHERE u.ruleset = p.ruleset AND u.position = p.position)
    UNION ALL
    SELECT ruleset, position, other.run_id
    FROM cgt_position p JOIN (
        SELECT run_id, ruleset, position FROM cgt_file_row UNION ALL SELECT run_id, ruleset, position FROM cgt_needed_position
    ) other USING (ruleset, position)
    WHERE p.run_id = {{.Run}} AND other.run_id <> {{.Run}}
) needs GROUP BY 1, 2;
ANALYZE position_heir

-- name: count_losses
-- A row for each class that loses positions, and one of 0 positions for each group that leaves.
CREATE TEMPORARY TABLE loss ON COMMIT DROP AS
SELECT (kept).ruleset, (kept).size, (kept).components, (kept).outcome, (kept).birthday, (kept).run_id, count(*) AS positions
FROM ({{(.Of "cgt_position").Fates}}) f WHERE goes GROUP BY 1, 2, 3, 4, 5, 6
UNION ALL
SELECT ruleset, size, components, NULL, NULL, NULL, 0 FROM cgt_coverage WHERE {{template "is_leaving_group" .}}

-- name: losses
SELECT ruleset, size, components, sum(loss.positions)::bigint, listed IS NOT NULL AND {{template "is_leaving_group" .}}
FROM loss JOIN cgt_coverage USING (ruleset, size, components) GROUP BY ruleset, size, components, listed ORDER BY 1, 2, 3

-- name: heirs
SELECT heir, count(*) FROM position_heir GROUP BY 1 ORDER BY 1

-- name: queued_groups
SELECT ruleset, size, components FROM cgt_batch WHERE {{template "is_open"}} AND
{{if .Run}}
    run_id = {{.Run}} AND batch_id NOT IN (SELECT batch_id FROM ({{template "waits"}}) w WHERE run_id <> {{.Run}})
{{else}}
    {{template "has_chosen_size"}}
{{end}}
ORDER BY 1, 2, 3

-- name: find_losing_runs
{{if .Run}}
    INSERT INTO losing_run SELECT run_id, true FROM cgt_run WHERE run_id = {{.Run}} AND status <> 'removed'
{{else}}
    INSERT INTO losing_run SELECT run_id, bool_and(goes) FROM (
        SELECT (kept).run_id, goes FROM ({{(.Of "cgt_position").Fates}}) f
        UNION ALL SELECT (kept).run_id, goes FROM ({{(.Of "cgt_file_row").Fates}}) f
        UNION ALL SELECT (kept).run_id, goes FROM ({{(.Of "cgt_needed_position").Fates}}) f
        UNION ALL SELECT (kept).run_id, goes FROM ({{(.Of "cgt_needed_group").Fates}}) f
        UNION ALL SELECT (kept).run_id, goes FROM ({{(.Of "cgt_needed_survey").Fates}}) f
        UNION ALL SELECT run_id, {{template "has_chosen_size"}} FROM cgt_batch WHERE state <> 'abandoned'
    ) needs JOIN runs USING (run_id)
    WHERE status <> 'removed' GROUP BY 1 HAVING bool_or(goes)
{{end}}

-- name: emptied_runs
SELECT run_id FROM losing_run WHERE loses_all ORDER BY 1

-- name: touched_rulesets
SELECT ruleset FROM loss
UNION SELECT ruleset FROM position_heir
UNION SELECT ruleset FROM leaving_survey
UNION SELECT (kept).ruleset FROM ({{(.Of "cgt_file_row").Fates}}) f WHERE goes

-- name: players_with_losses
SELECT DISTINCT players FROM cgt_ruleset WHERE ruleset IN (SELECT ruleset FROM loss WHERE positions > 0)

-- name: forms_of_remaining_positions
{{template "nodes"}}
WHERE players = ANY ($1) AND form_id IN (SELECT (kept).form_id FROM ({{(.Of "cgt_position").Fates}}) f WHERE NOT goes)

-- name: form_ids
SELECT form_id FROM cgt_form WHERE players = ANY ($1)

-- name: pass_groups_on
-- An heir must go on needing its groups if it later loses the batches above them.
{{if .Run}}
    INSERT INTO cgt_needed_group
    SELECT * FROM group_need WHERE run_id <> {{.Run}} AND run_id IN (
        SELECT heir FROM group_heir JOIN group_need USING (ruleset, size, components) WHERE run_id = {{.Run}})
    ON CONFLICT DO NOTHING
{{end}}

-- name: uncount_losses
UPDATE cgt_coverage SET listed = NULL WHERE {{template "is_leaving_group" .}};
UPDATE cgt_coverage c SET positions = c.positions - l.positions
FROM (SELECT ruleset, size, components, sum(positions) AS positions FROM loss GROUP BY 1, 2, 3) l
WHERE (c.ruleset, c.size, c.components) = (l.ruleset, l.size, l.components);
UPDATE cgt_census c SET positions = c.positions - l.positions
FROM (SELECT ruleset, size, components, outcome, birthday, sum(positions) AS positions FROM loss GROUP BY 1, 2, 3, 4, 5) l
WHERE (c.ruleset, c.size, c.components, c.outcome) = (l.ruleset, l.size, l.components, l.outcome)
  AND c.birthday IS NOT DISTINCT FROM l.birthday;
DELETE FROM cgt_census WHERE positions = 0 OR (ruleset, size, components) IN (
    SELECT ruleset, size, components FROM cgt_coverage WHERE positions = 0);
DELETE FROM cgt_coverage WHERE positions = 0 AND listed IS NULL;
UPDATE cgt_run r SET positions_added = positions_added + c.change, hidden = false
FROM (SELECT run_id, sum(change) AS change
      FROM (SELECT run_id, -positions AS change FROM loss UNION ALL SELECT heir, count(*) FROM position_heir GROUP BY 1) c GROUP BY 1) c
WHERE r.run_id = c.run_id

-- name: mark_losing_runs
UPDATE cgt_run SET status = 'removed', positions_added = 0, error = NULL, hidden = false, finished_at = coalesce(finished_at, clock_timestamp())
WHERE run_id IN (SELECT run_id FROM losing_run WHERE loses_all);
UPDATE cgt_run SET error = concat_ws('; ', error, format('its positions of %s%s were removed', ruleset, ' above size ' || nullif(above, -1)))
FROM chosen WHERE run_id IN (SELECT run_id FROM losing_run WHERE NOT loses_all)

-- name: forget_published_batches
-- To abandon them would not do: a child that stays would be taken for a staging table, and dropped.
WITH forgotten AS (DELETE FROM cgt_batch WHERE state = 'published' AND {{template "is_leaving_group" .}} RETURNING batch_id)
DELETE FROM cgt_shard WHERE batch_id IN (TABLE forgotten)

-- name: withdraw_chosen_sizes
-- A run with smaller groups to come goes on with those.
UPDATE cgt_batch SET state = 'abandoned' WHERE {{template "is_open"}} AND {{template "has_chosen_size"}};
UPDATE cgt_run SET status = 'cancelled', finished_at = clock_timestamp()
WHERE status IN ('queued', 'running') AND run_id IN (SELECT run_id FROM losing_run EXCEPT SELECT run_id FROM ({{template "waits"}}) w)

-- name: forget_empty_rulesets
DELETE FROM cgt_ruleset WHERE NOT {{template "has_rows"}}
