package tables

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/version"
	"github.com/cgtdb/cgtdb/solver"
)

// An Enumeration is what an import asks for. Its run needs all the groups, whichever run stores them,
// and lasts until none of them is loading. Its methods need store.LockQueue.
type Enumeration struct {
	Source, Ruleset string
	Groups          []solver.Group // at least one, by size and then components
	IsStored        bool           // whether all are complete; the view runs then omits its run
}

// Run returns the run of an identical import that still stands, or else records a new one.
func (e Enumeration) Run(ctx context.Context, tx pgx.Tx) (id int32, isNew bool, err error) {
	last := e.Groups[len(e.Groups)-1]
	id, err = value[int32](ctx, tx, sql("find_enumeration"), e.Source, last.Size, last.Components, e.IsStored)
	if err != nil || id != 0 {
		return id, false, err
	}
	id, err = value[int32](ctx, tx, sql("add_enumeration"), e.Source, version.String(), e.IsStored)
	return id, true, err
}

// RecordNeeds follows the queueing of the missing groups, and ends the run if it has none to wait for.
func (e Enumeration) RecordNeeds(ctx context.Context, tx pgx.Tx, run int32) error {
	var sizes, components []int
	for _, g := range e.Groups {
		sizes = append(sizes, g.Size)
		components = append(components, g.Components)
	}
	if err := exec(ctx, tx, sql("need_enumerated_groups"), run, e.Ruleset, sizes, components); err != nil {
		return err
	}
	return finishUnlessWaiting(ctx, tx, run)
}

func finishUnlessWaiting(ctx context.Context, tx pgx.Tx, run int32) error {
	// Whoever publishes its last batch must see the run, or be seen by the next statement.
	if err := exec(ctx, tx, sql("lock_awaited_batches"), run); err != nil {
		return err
	}
	return exec(ctx, tx, sql("finish_enumerations"))
}

// WaitingRuns returns, by the id of each batch, the runs that wait for its group, in order.
func WaitingRuns(ctx context.Context, db DB, batches []Batch) (map[int32][]int32, error) {
	var ids []int32
	for _, b := range batches {
		ids = append(ids, b.ID)
	}
	type waiting struct {
		Batch int32
		Runs  []int32
	}
	age, err := readSchemaAge(ctx, db)
	if err != nil {
		return nil, err
	}
	all, err := list[waiting](ctx, db, sqlWith("waiting_runs", age), ids)
	runs := map[int32][]int32{}
	for _, w := range all {
		runs[w.Batch] = w.Runs
	}
	return runs, err
}
