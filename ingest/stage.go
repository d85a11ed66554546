package ingest

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/solver"
)

// A Stage gathers the rows of one run in tables that only its transaction sees, and stores them
// when that commits. A transaction has one at most.
type Stage struct {
	tx        pgx.Tx
	runID     int32
	staged    tables
	rulesets  map[string]solver.Info
	positions int64
}

// NewStage returns an empty stage. The transaction must not commit without [Stage.Publish].
func NewStage(ctx context.Context, tx pgx.Tx, runID int32) (*Stage, error) {
	// The tables are not temporary, so that they can become children without being copied.
	staged := childTables(fmt.Sprint("run_", runID))
	err := staged.create(ctx, tx)
	if err == nil {
		err = staged.exec(ctx, tx, `ALTER TABLE %[1]s ALTER run_id SET DEFAULT `+fmt.Sprint(runID))
	}
	return &Stage{tx: tx, runID: runID, staged: staged, rulesets: map[string]solver.Info{}}, err
}

// Tables names the staging tables, which have the columns of cgt_position and cgt_form and may repeat rows.
func (s *Stage) Tables() (positions, forms string) { return s.staged.positions, s.staged.forms }

// Copy moves the buffered rows to the stage. They may be of any ruleset.
func (s *Stage) Copy(ctx context.Context, rows *Rows) error {
	if rows.count > 0 {
		info := rows.forms.solver.Info()
		s.rulesets[info.Name] = info
	}
	s.positions += rows.count
	defer rows.Reset()
	return rows.send(ctx, s.tx, s.staged)
}

// Indexing in bulk is several times cheaper, but every child slows every look-up a little.
var leastFileChild int64 = 200_000

const (
	maxFileChildren = 16
	// maxIndexedBytes fits a B-tree entry.
	maxIndexedBytes = 2000
)

// Publish stores the positions and forms that are new, fills in rows that --outcome-only left
// partial, and keeps coverage and the census. It returns the number of new positions.
// It holds the publishing lock until the transaction ends, so commit soon.
func (s *Stage) Publish(ctx context.Context) (added int64, err error) {
	if err := lockPublishing(ctx, s.tx); err != nil {
		return 0, err
	}
	for _, info := range s.rulesets {
		if err := addRuleset(ctx, s.tx, info); err != nil {
			return 0, err
		}
	}
	large, err := s.wantsChild(ctx)
	if err != nil {
		return 0, err
	}
	if large {
		return s.publishChild(ctx)
	}
	if added, err = merge(ctx, s.tx, s.staged, s.runID); err != nil {
		return 0, err
	}
	return added, s.staged.drop(ctx, s.tx)
}

// Two rulesets can share a spelling.
const indexFileSpellings = `CREATE UNIQUE INDEX IF NOT EXISTS %[1]s_position ON %[1]s (position, ruleset)`

func (s *Stage) publishChild(ctx context.Context) (added int64, err error) {
	child := s.staged
	if err := s.indexOrElse(ctx, indexForms, dropRepeatedForms); err != nil {
		return 0, err
	}
	if err := s.indexOrElse(ctx, indexFileSpellings, dropRepeatedPositions); err != nil {
		return 0, err
	}
	if err := child.exec(ctx, s.tx, analyzePositions+";"+analyzeForms+";"+fillIn); err != nil {
		return 0, err
	}
	oldForms, err := s.tx.Exec(ctx, child.sql(dropStoredForms))
	if err != nil {
		return 0, err
	}
	if err := child.exec(ctx, s.tx, `DELETE FROM %[1]s new WHERE `+isStored); err != nil {
		return 0, err
	}
	err = s.tx.QueryRow(ctx, child.sql(`
		WITH changes AS (SELECT ruleset, size, components, outcome, birthday, 1 AS change FROM %[1]s)`+countChanges),
		pgx.QueryExecModeExec).Scan(&added)
	if err != nil {
		return 0, err
	}
	if added < leastFileChild/2 { // most were stored already
		return added, child.exec(ctx, s.tx, `INSERT INTO cgt_position TABLE %[1]s; INSERT INTO cgt_form TABLE %[2]s; DROP TABLE %[1]s, %[2]s`)
	}
	// Deleted rows would stay as holes.
	if added < s.positions*9/10 || oldForms.RowsAffected() > s.positions/10 {
		child = childTables(fmt.Sprint("run_", s.runID, "_new"))
		if err := child.create(ctx, s.tx); err != nil {
			return 0, err
		}
		err := child.exec(ctx, s.tx, `INSERT INTO %[1]s TABLE `+s.staged.positions+`; INSERT INTO %[2]s TABLE `+s.staged.forms+";"+
			analyzePositions+";"+analyzeForms+s.staged.sql(`; DROP TABLE %[1]s, %[2]s`))
		if err != nil {
			return 0, err
		}
	}
	if err := child.exec(ctx, s.tx, indexFileSpellings+";"+indexFormIDs+";"+indexSizes+";"+indexForms); err != nil {
		return 0, err
	}
	return added, child.attach(ctx, s.tx)
}

// indexOrElse builds a unique index, or else drops the repeats that prevent it. Looking for
// repeats first would cost as much as the index.
func (s *Stage) indexOrElse(ctx context.Context, index, dropRepeats string) error {
	err := pgx.BeginFunc(ctx, s.tx, func(attempt pgx.Tx) error { return s.staged.exec(ctx, attempt, index) })
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && pgErr.Code == pgerrcode.UniqueViolation {
		return s.staged.exec(ctx, s.tx, dropRepeats)
	}
	return err
}

func (s *Stage) wantsChild(ctx context.Context) (wanted bool, err error) {
	if s.positions < leastFileChild {
		return false, nil
	}
	err = s.tx.QueryRow(ctx, `
		SELECT count(*) < $1 AND NOT EXISTS (SELECT FROM `+s.staged.positions+` WHERE octet_length(position) > $2)
		FROM pg_inherits WHERE inhparent = 'cgt_position'::regclass AND inhrelid::regclass::text LIKE '%\_run\_%'`,
		pgx.QueryExecModeExec, maxFileChildren, maxIndexedBytes).Scan(&wanted)
	return wanted, err
}
