package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver/input"
)

// awaited is the batches that a worker waits for, and what became of them.
type awaited struct {
	// plan is set for an import, which waits for the batches that it needs. Any other worker waits
	// for every batch that it sees.
	plan    *Plan
	batches []int32 // those not finished yet
	lacking bool    // another run has withdrawn a batch that the plan needs

	added, finished int64 // the positions of the finished ones: new, and in all
	loaded          int64
	failure         error
	needsAnalyze    bool // a batch has been published since the last ANALYZE
	reported        bool
}

// poll returns the batches that are still to be worked and those just abandoned, and updates the bar.
func (a *awaited) poll(ctx context.Context, db tables.DB, bar *progress.Bar) (open, abandoned []tables.Batch, err error) {
	batches, err := tables.Batches(ctx, db, a.batches, a.plan == nil)
	if err != nil {
		return nil, nil, err
	}
	var failure error
	a.batches = nil
	for _, b := range batches {
		switch b.State {
		case tables.Loading:
			open = append(open, b)
			a.batches = append(a.batches, b.ID)
		case tables.Published:
			a.added += b.Added
			a.finished += b.Positions
			a.needsAnalyze = true
		default:
			abandoned = append(abandoned, b)
			failure = cmp.Or(failure, a.failureOf(b))
			a.lacking = a.plan != nil
		}
	}
	a.failure = cmp.Or(failure, a.failure) // a later failure is of a smaller group
	if errors.Is(a.failure, ErrCancelled) {
		open, a.batches = nil, nil
	}
	a.report(open, bar)
	return open, abandoned, nil
}

// failureOf returns what an abandoned batch means to the worker, which is nothing if some other
// plan's run has withdrawn it. A run that fails withdraws only batches after the one at fault.
func (a *awaited) failureOf(b tables.Batch) error {
	switch {
	case b.Reason != "" && b.Refused:
		return input.Errorf("%s", b.Reason)
	case b.Reason != "":
		return errors.New(b.Reason)
	case a.plan != nil && b.Source == a.plan.String():
		return withdrawal(b)
	}
	return nil
}

// withdrawal tells an import why a batch of its own run has left the queue.
func withdrawal(b tables.Batch) error {
	switch b.RunStatus {
	case "removed":
		return fmt.Errorf("run %d %w and removed", b.RunID, ErrCancelled)
	case "queued", "running", "done":
		return fmt.Errorf("run %d %w from size %d on, by a removal; 'cgtdb worker --until-done' finishes its smaller sizes",
			b.RunID, ErrCancelled, b.Size)
	}
	return fmt.Errorf("run %d %w; 'cgtdb status' shows what is kept", b.RunID, ErrCancelled)
}

// requeue asks again for what the plan lacks.
func (a *awaited) requeue(ctx context.Context, db *store.Store) error {
	queued, err := Enqueue(ctx, db, *a.plan)
	if err == nil {
		a.batches, a.lacking = append(a.batches, queued.batches...), false
	}
	return err
}

func (a *awaited) report(open []tables.Batch, bar *progress.Bar) {
	loaded, total, label := a.finished, a.finished, ""
	for _, b := range open {
		loaded += b.Positions
		total += b.Total()
		if label == "" && !b.IsLoaded() {
			label = "importing " + b.String()
		}
	}
	if label == "" && len(open) > 0 {
		label = "indexing " + open[0].String()
	}
	if label != "" {
		bar.SetLabel(label)
	}
	bar.SetTotal(total)
	if a.reported {
		bar.Add(loaded - a.loaded)
	} else {
		bar.Skip(loaded)
	}
	a.loaded, a.reported = loaded, true
}
