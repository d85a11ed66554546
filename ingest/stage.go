package ingest

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/solver"
)

// A Stage gathers rows in temporary tables, and stores them when its transaction commits.
// A transaction has one at most.
type Stage struct {
	tx        pgx.Tx
	rulesets  map[string]solver.Info
	positions int64
}

var temporary = tables{"pg_temp.cgt_staged_position", "pg_temp.cgt_staged_form"}

// NewStage returns an empty stage.
func NewStage(ctx context.Context, tx pgx.Tx) (*Stage, error) {
	err := temporary.exec(ctx, tx, `
		CREATE TEMPORARY TABLE %[1]s (LIKE cgt_position INCLUDING STORAGE) ON COMMIT DROP;
		ALTER TABLE %[1]s ALTER run_id SET DEFAULT 0;
		CREATE TEMPORARY TABLE %[2]s (LIKE cgt_form INCLUDING STORAGE) ON COMMIT DROP`)
	return &Stage{tx: tx, rulesets: map[string]solver.Info{}}, err
}

// Tables names the temporary tables, which have the columns of cgt_position and cgt_form and may repeat rows.
func (*Stage) Tables() (positions, forms string) { return temporary.positions, temporary.forms }

// Copy moves the buffered rows to the stage. They may be of any ruleset.
func (s *Stage) Copy(ctx context.Context, rows *Rows) error {
	if rows.count > 0 {
		info := rows.forms.solver.Info()
		s.rulesets[info.Name] = info
	}
	s.positions += rows.count
	defer rows.Reset()
	return rows.send(ctx, s.tx, temporary)
}

const (
	// Indexing in bulk is several times cheaper, but every child slows every look-up a little.
	leastFileChild  = 200_000
	maxFileChildren = 16
	// maxIndexedBytes fits a B-tree entry.
	maxIndexedBytes = 2000
)

// Publish stores the positions and forms that are new, fills in rows that --outcome-only left
// partial, and keeps coverage and the census. It returns the number of new positions.
// It holds the publishing lock until the transaction ends, so commit soon.
func (s *Stage) Publish(ctx context.Context, runID int32) (added int64, err error) {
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
	if !large {
		return merge(ctx, s.tx, temporary, parents, runID)
	}

	child := childTables(fmt.Sprint("run_", runID))
	if err := child.create(ctx, s.tx); err != nil {
		return 0, err
	}
	if added, err = merge(ctx, s.tx, temporary, child, runID); err != nil {
		return 0, err
	}
	if added < leastFileChild/2 { // most were stored already
		if err := child.exec(ctx, s.tx, `INSERT INTO cgt_position TABLE %[1]s; INSERT INTO cgt_form TABLE %[2]s`); err != nil {
			return 0, err
		}
		return added, child.drop(ctx, s.tx)
	}
	// Two rulesets can share a spelling, so that index is not unique here.
	err = child.exec(ctx, s.tx, `CREATE INDEX %[1]s_position ON %[1]s (position);`+
		indexFormIDs+";"+indexSizes+";"+indexForms+`; ANALYZE %[1]s, %[2]s`)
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
		SELECT count(*) < $1 AND NOT EXISTS (SELECT FROM `+temporary.positions+` WHERE octet_length(position) > $2)
		FROM pg_inherits WHERE inhparent = 'cgt_position'::regclass AND inhrelid::regclass::text LIKE '%\_run\_%'`,
		pgx.QueryExecModeExec, maxFileChildren, maxIndexedBytes).Scan(&wanted)
	return wanted, err
}
