package ingest

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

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
	// The positions' table is not temporary, so that it can become a child without being copied.
	staged := tables{fmt.Sprint("cgt_staged_position_", runID), "pg_temp.cgt_staged_form"}
	err := staged.exec(ctx, tx, `
		CREATE TABLE %[1]s (LIKE cgt_position INCLUDING STORAGE);
		ALTER TABLE %[1]s ALTER run_id SET DEFAULT `+fmt.Sprint(runID)+`;
		CREATE TEMPORARY TABLE %[2]s (LIKE cgt_form INCLUDING STORAGE) ON COMMIT DROP`)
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

func (s *Stage) publishChild(ctx context.Context) (added int64, err error) {
	child := childTables(fmt.Sprint("run_", s.runID))
	if err := child.create(ctx, s.tx); err != nil {
		return 0, err
	}
	if err := reconcile(ctx, s.tx, s.staged, child.forms); err != nil {
		return 0, err
	}
	if err := s.staged.exec(ctx, s.tx, `DELETE FROM %[1]s new WHERE `+isStored); err != nil {
		return 0, err
	}
	err = s.tx.QueryRow(ctx, s.staged.sql(`
		WITH changes AS (SELECT ruleset, size, components, outcome, birthday, 1 AS change FROM %[1]s)`+countChanges),
		pgx.QueryExecModeExec).Scan(&added)
	if err != nil {
		return 0, err
	}
	staged := s.staged.positions
	switch {
	case added < leastFileChild/2: // most were stored already
		return added, child.exec(ctx, s.tx, `INSERT INTO cgt_position TABLE `+staged+`; INSERT INTO cgt_form TABLE %[2]s;
			DROP TABLE %[1]s, %[2]s, `+staged)
	case added < s.positions*9/10: // the deleted rows would stay as holes
		err = child.exec(ctx, s.tx, `INSERT INTO %[1]s TABLE `+staged+`; DROP TABLE `+staged)
	default:
		err = child.exec(ctx, s.tx, `DROP TABLE %[1]s; ALTER TABLE `+staged+` RENAME TO %[1]s`)
	}
	if err != nil {
		return 0, err
	}
	// Two rulesets can share a spelling, so that index is not unique here.
	err = child.exec(ctx, s.tx, `CREATE INDEX %[1]s_position ON %[1]s (position);`+
		indexFormIDs+";"+indexSizes+";"+indexForms+";"+analyzePositions+";"+analyzeForms)
	if err != nil {
		return 0, err
	}
	return added, child.attach(ctx, s.tx)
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
