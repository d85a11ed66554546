package ingest

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
)

func lockPublishing(ctx context.Context, tx pgx.Tx) error {
	// A merge join along the indexes of ids would read the tables at random, ten times slower than a hash join.
	if _, err := tx.Exec(ctx, `SET LOCAL enable_mergejoin = off`); err != nil {
		return err
	}
	return store.Lock(ctx, tx, store.LockPublish)
}

// fullness orders the rows of one position: --outcome-only leaves columns empty.
func fullness(row string) string {
	return fmt.Sprintf(`(num_nonnulls(%[1]s.form_id, %[1]s.birthday, %[1]s.value) + coalesce(length(%[1]s.details::text), 0))`, row)
}

// countChanges ends a statement whose table "changes" has a row for each position gained (+1) or
// lost (-1) by a class. It keeps coverage and the census, and returns the net gain.
const countChanges = `,
	classes AS (SELECT ruleset, size, components, outcome, birthday, sum(change) AS change FROM changes GROUP BY 1, 2, 3, 4, 5),
	covered AS (
		INSERT INTO cgt_coverage AS c (ruleset, size, components, positions)
		SELECT ruleset, size, components, sum(change) FROM classes GROUP BY 1, 2, 3
		ON CONFLICT (ruleset, size, components) DO UPDATE SET positions = c.positions + excluded.positions),
	counted AS (
		INSERT INTO cgt_census AS c SELECT * FROM classes
		ON CONFLICT (ruleset, size, components, outcome, (coalesce(birthday, -1)))
		DO UPDATE SET positions = c.positions + excluded.positions)
	SELECT coalesce(sum(change), 0)::bigint FROM classes`

// merge copies the rows that are not stored yet from staging tables, which may repeat them, into
// the parents. The caller holds the publishing lock.
func merge(ctx context.Context, tx pgx.Tx, from tables, runID int32) (added int64, err error) {
	err = from.exec(ctx, tx, analyzeKeys+`;`+dropRepeatedForms+`;`+dropRepeatedPositions+`;
		INSERT INTO cgt_form SELECT * FROM %[2]s new WHERE NOT EXISTS (SELECT FROM cgt_form f WHERE f.form_id = new.form_id);`+fillIn)
	if err != nil {
		return 0, err
	}
	err = tx.QueryRow(ctx, from.sql(`
		WITH changes AS (
			INSERT INTO cgt_position (run_id, `+positionColumns+`)
			SELECT $1::integer, `+positionColumns+` FROM %[1]s new WHERE NOT `+isStored+`
			RETURNING ruleset, size, components, outcome, birthday, 1 AS change)`+countChanges),
		pgx.QueryExecModeExec, runID).Scan(&added)
	return added, err
}

const isStored = `EXISTS (SELECT FROM cgt_position p WHERE p.ruleset = new.ruleset AND p.position = new.position)`

// Without statistics the planner would scan everything stored for the sake of a few rows.
const analyzeKeys = `ANALYZE %[1]s (ruleset, position), %[2]s (form_id)`

// Spellings share long prefixes, so they sort faster behind their hash.
var dropRepeatedPositions = `
	DELETE FROM %[1]s WHERE ctid = ANY (ARRAY(
		SELECT ctid FROM (
			SELECT ctid, row_number() OVER (PARTITION BY hashtext(position), position, ruleset ORDER BY ` + fullness("new") + ` DESC) AS copy
			FROM %[1]s new
		) p WHERE copy > 1))`

// fillIn completes the stored rows that have less than the staged ones. Such a row has no birthday.
var fillIn = `
	WITH filled AS (
		UPDATE cgt_position p SET form_id = new.form_id, birthday = new.birthday, value = new.value, details = new.details
		FROM %[1]s new
		WHERE p.form_id IS NULL AND p.birthday IS NULL AND p.ruleset = new.ruleset AND p.position = new.position
			AND ` + fullness("p") + ` < ` + fullness("new") + `
		RETURNING p.ruleset, p.size, p.components, p.outcome, p.birthday),
	changes AS (
		SELECT *, 1 AS change FROM filled
		UNION ALL SELECT ruleset, size, components, outcome, NULL, -1 FROM filled)` + countChanges + `;
	DELETE FROM cgt_census WHERE positions = 0`
