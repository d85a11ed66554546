package ingest

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// tables names a pair with the columns of cgt_position and cgt_form. No name holds a user's text.
type tables struct{ positions, forms string }

var parents = tables{"cgt_position", "cgt_form"}

func childTables(suffix string) tables { return tables{"cgt_position_" + suffix, "cgt_form_" + suffix} }

// A querier is a pool, a connection or a transaction.
type querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// sql puts the tables' names for %[1]s and %[2]s.
func (t tables) sql(format string) string { return fmt.Sprintf(format, t.positions, t.forms) }

func (t tables) exec(ctx context.Context, db querier, format string) error {
	_, err := db.Exec(ctx, t.sql(format))
	return err
}

func (t tables) create(ctx context.Context, db querier) error {
	return t.exec(ctx, db, `
		CREATE TABLE %[1]s (LIKE cgt_position INCLUDING STORAGE) WITH (autovacuum_enabled = off);
		CREATE TABLE %[2]s (LIKE cgt_form INCLUDING STORAGE) WITH (autovacuum_enabled = off)`)
}

func (t tables) drop(ctx context.Context, db querier) error {
	return t.exec(ctx, db, `DROP TABLE IF EXISTS %[1]s, %[2]s`)
}

// The indexes of a child. The one on size lets "the smallest positions that..." stop early.
const (
	indexSpellings = `CREATE UNIQUE INDEX IF NOT EXISTS %[1]s_position ON %[1]s (position) WITH (fillfactor = 100)`
	indexFormIDs   = `CREATE INDEX IF NOT EXISTS %[1]s_form_id ON %[1]s (form_id) WITH (fillfactor = 100)`
	indexSizes     = `CREATE INDEX IF NOT EXISTS %[1]s_size ON %[1]s (size) WITH (fillfactor = 100)`
	indexForms     = `CREATE UNIQUE INDEX IF NOT EXISTS %[2]s_form_id ON %[2]s (form_id) WITH (fillfactor = 100)`
)

// A child is uniform enough for a quarter of the usual sample.
const (
	analyzePositions = `SET LOCAL default_statistics_target = 25; ANALYZE %[1]s; SET LOCAL default_statistics_target = DEFAULT`
	analyzeForms     = `SET LOCAL default_statistics_target = 25; ANALYZE %[2]s (birthday, players, form_id, outcomes, value, temperature);
		SET LOCAL default_statistics_target = DEFAULT`
)

const (
	dropRepeatedForms = `
		DELETE FROM %[2]s WHERE ctid = ANY (ARRAY(
			SELECT ctid FROM (SELECT ctid, row_number() OVER (PARTITION BY form_id) AS copy FROM %[2]s) f WHERE copy > 1))`
	dropStoredForms = `DELETE FROM %[2]s new WHERE EXISTS (SELECT FROM cgt_form f WHERE f.form_id = new.form_id)`
)

// attach makes indexed tables children of the parents. Call it last in a transaction.
func (t tables) attach(ctx context.Context, tx pgx.Tx) error {
	err := t.exec(ctx, tx, `
		ALTER TABLE %[1]s RESET (autovacuum_enabled), INHERIT cgt_position;
		ALTER TABLE %[2]s RESET (autovacuum_enabled), INHERIT cgt_form`)
	if err != nil {
		return err
	}
	// A query finds its tables a moment before it takes its snapshot, so one that starts during the
	// commit could see new coverage without the new children. This lock closes that moment. It is
	// given up rather than make readers wait behind a long query.
	_, err = tx.Exec(ctx, `DO $$ BEGIN
		SET LOCAL lock_timeout = 100;
		LOCK ONLY cgt_position, ONLY cgt_form;
	EXCEPTION WHEN lock_not_available THEN
	END $$`)
	return err
}

// analyzeParents is needed because autovacuum does not notice a new child.
func analyzeParents(ctx context.Context, db querier) error {
	return parents.exec(ctx, db, `ANALYZE %[1]s, %[2]s, cgt_ruleset, cgt_coverage, cgt_census`)
}
