-- name: count_changes
-- It ends a statement whose table "changes" has the positions that each class gains or loses.
-- It keeps coverage and the census, and returns the net gain.
classes AS (SELECT ruleset, size, components, outcome, birthday, sum(change) AS change FROM changes GROUP BY 1, 2, 3, 4, 5),
covered AS (
    INSERT INTO cgt_coverage AS c (ruleset, size, components, positions)
    SELECT ruleset, size, components, sum(change) FROM classes GROUP BY 1, 2, 3
    ON CONFLICT (ruleset, size, components) DO UPDATE SET positions = c.positions + excluded.positions),
counted AS (
    INSERT INTO cgt_census AS c SELECT * FROM classes
    ON CONFLICT (ruleset, size, components, outcome, (coalesce(birthday, -1)))
    DO UPDATE SET positions = c.positions + excluded.positions)
SELECT coalesce(sum(change), 0)::bigint FROM classes

-- name: fill_in
-- It completes the stored rows that have less than the staged ones. Such a row has no birthday.
WITH filled AS (
    UPDATE cgt_position p SET form_id = new.form_id, birthday = new.birthday, value = new.value, details = new.details
    FROM {{.Positions}} new
    WHERE p.form_id IS NULL AND p.birthday IS NULL AND p.ruleset = new.ruleset AND p.position = new.position
      AND {{template "fullness" "p"}} < {{template "fullness" "new"}}
    RETURNING p.ruleset, p.size, p.components, p.outcome, p.birthday),
changes AS (SELECT *, 1 AS change FROM filled UNION ALL SELECT ruleset, size, components, outcome, NULL, -1 FROM filled),
{{template "count_changes"}};
DELETE FROM cgt_census WHERE positions = 0

-- name: merge_forms
-- Without statistics the planner would scan everything stored for the sake of a few rows.
ANALYZE {{.Positions}} (ruleset, position), {{.Forms}} (form_id);
{{template "drop_repeated_forms" .}};
INSERT INTO cgt_form SELECT * FROM {{.Forms}} new WHERE NOT EXISTS (SELECT FROM cgt_form f WHERE f.form_id = new.form_id)

-- name: merge_positions
WITH changes AS (
    INSERT INTO cgt_position SELECT * FROM {{.Positions}} new
    WHERE NOT EXISTS (SELECT FROM cgt_position p WHERE p.ruleset = new.ruleset AND p.position = new.position)
    RETURNING ruleset, size, components, outcome, birthday, 1 AS change),
{{template "count_changes"}}

-- name: drop_stored_forms
DELETE FROM {{.Forms}} new
-- With EXISTS, a planner that lacks the parent's statistics expects 200 different ids, and probes the
-- index for every stored form. That takes up to three times as long as a join.
USING cgt_form f WHERE f.form_id = new.form_id

-- name: stored_state
-- Whatever adds or removes forms does so with positions, and so writes or deletes a row of coverage.
SELECT coalesce(md5(string_agg(concat_ws(' ', ruleset, size, components, xmin), ' ' ORDER BY ruleset, size, components)), '')
FROM cgt_coverage

-- name: drop_stored_positions
DELETE FROM {{.Positions}} new USING cgt_position p WHERE p.ruleset = new.ruleset AND p.position = new.position

-- name: count_staged
WITH changes AS (SELECT ruleset, size, components, outcome, birthday, 1 AS change FROM {{.Positions}}),
{{template "count_changes"}}

-- name: can_be_child
-- Files may have 16 children, and a spelling must fit a B-tree entry.
SELECT count(*) < 16 AND NOT EXISTS (SELECT FROM {{.Positions}} WHERE octet_length(position) > 2000)
FROM pg_inherits WHERE inhparent = 'cgt_position'::regclass AND inhrelid::regclass::text LIKE '%\_run\_%'

-- name: count_spellings
SELECT count(DISTINCT position) FROM {{.Positions}}

-- name: tallies
SELECT t.* FROM cgt_shard, jsonb_to_recordset(census) t (outcome text, birthday bigint, positions bigint) WHERE batch_id = $1

-- name: write_index_of_rare_outcomes
-- It indexes the classes that hold at most one position in a hundred. A scan soon meets any other,
-- and indexing them all would cost several times as much. The size is there for the planner, which
-- would else look for a class's smallest members along the index on size.
SELECT format('CREATE INDEX IF NOT EXISTS {{.Positions}}_rare ON {{.Positions}} (outcome, size) WITH (fillfactor = 100)
    WHERE outcome <> ALL (%L::text[])', ARRAY(
    SELECT outcome FROM ({{template "tallies"}}) t
    GROUP BY outcome HAVING 100 * sum(positions) > $2::bigint ORDER BY sum(positions) DESC))

-- name: replace_file_rows
-- Rows that files brought give way to the child's, which take their run ids.
WITH old AS (
    DELETE FROM cgt_position p WHERE ruleset = $1 AND size = $2 AND components = $3
      AND EXISTS (SELECT FROM {{.Positions}} new WHERE new.position = p.position)
    RETURNING position, run_id)
UPDATE {{.Positions}} new SET run_id = old.run_id FROM old WHERE new.position = old.position

-- name: forget_census
WITH forgotten AS (DELETE FROM cgt_census WHERE (ruleset, size, components) = ($1, $2, $3))
UPDATE cgt_coverage SET positions = 0, listed = NULL WHERE (ruleset, size, components) = ($1, $2, $3)

-- name: recount_group
-- A group's census is that of its new child, plus any rows that only files list.
WITH changes AS (
    SELECT $2::text AS ruleset, $3::integer AS size, $4::integer AS components, outcome, birthday, positions AS change
    FROM ({{template "tallies"}}) t
    UNION ALL
    SELECT ruleset, size, components, outcome, birthday, 1 FROM cgt_position WHERE ruleset = $2 AND size = $3 AND components = $4),
{{template "count_changes"}}
