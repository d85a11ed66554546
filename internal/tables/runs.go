package tables

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/version"
	"github.com/cgtdb/cgtdb/solver"
)

// AddRun records an import, whose status is "queued" or "running".
func AddRun(ctx context.Context, db DB, source, status string) (runID int32, err error) {
	return value[int32](ctx, db, sql("add_run"), source, status, version.String())
}

// A Run is an import, as the view runs shows it.
type Run struct {
	Source, Status string
	Added          int64
	Error          string
}

// IsUnfinished reports whether it waits for any group.
func (r Run) IsUnfinished() bool { return r.Status == "queued" || r.Status == "running" }

// ReadRun returns pgx.ErrNoRows if no run has the id.
func ReadRun(ctx context.Context, db DB, id int32) (Run, error) {
	return pgx.CollectOneRow(query(ctx, db, sql("run_state"), id), pgx.RowToStructByPos[Run])
}

// A CompleteGroup has all that its enumeration lists.
type CompleteGroup struct {
	Ruleset solver.Info
	solver.Group
	Listed int64
}

// FinishRun ends a run that has no batches, and marks the groups that it shows to be complete.
// It needs the publishing lock, and the groups' rulesets to be recorded.
func FinishRun(ctx context.Context, tx pgx.Tx, runID int32, added int64, complete []CompleteGroup) error {
	var all pgx.Batch
	for _, g := range complete {
		all.Queue(sql("mark_complete"), g.Ruleset.Name, g.Size, g.Components, g.Listed)
	}
	all.Queue(sql("finish_run"), runID, added)
	return tx.SendBatch(ctx, &all).Close()
}

// NoteStop records why a run that is done has less than its source names.
func NoteStop(ctx context.Context, db DB, runID int32, why string) error {
	_, err := db.Exec(ctx, sql("note_stop"), runID, why)
	return err
}
