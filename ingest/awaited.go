package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver/input"
)

// awaited is the batches that a worker waits for, and what became of them.
type awaited struct {
	// run is set for an import, which waits for the batches that its run needs. Any other worker waits
	// for every batch that it sees.
	run     int32
	batches []int32 // those not finished yet

	added, finished int64 // the positions of the finished ones: new, and in all
	loaded          int64
	failure         error
	needsAnalyze    bool // a batch has been published since the last ANALYZE
	hasSurveyed     bool // a survey's batch has ended since then
	reported        bool
}

// poll returns the batches that are still to be worked and those just abandoned, and updates the bar.
func (a *awaited) poll(ctx context.Context, db tables.DB, bar *progress.Bar) (open, abandoned []tables.Batch, err error) {
	batches, err := a.read(ctx, db)
	if err != nil {
		return nil, nil, err
	}
	var run tables.Run
	if a.run != 0 {
		run, err = tables.ReadRun(ctx, db, a.run)
	}
	if err != nil {
		return nil, nil, err
	}
	var failure error
	a.batches = nil
	for _, b := range batches {
		if b.IsSurvey && b.State != tables.Loading {
			a.hasSurveyed = true
		}
		switch b.State {
		case tables.Loading:
			open = append(open, b)
			a.batches = append(a.batches, b.ID)
		case tables.Published:
			a.added += b.Added
			a.finished += b.Positions
			failure = cmp.Or(failure, failureOf(b))
			a.needsAnalyze = a.needsAnalyze || !b.IsSurvey || b.Added > 0
		default:
			abandoned = append(abandoned, b)
			failure = cmp.Or(failure, failureOf(b))
		}
	}
	ending := earlyEnd(a.run, run)
	a.failure = cmp.Or(failure, a.failure) // a later failure is of a smaller group
	if errors.Is(ending, ErrCancelled) {
		open, a.batches = nil, nil
	}
	if len(open) == 0 {
		a.failure = cmp.Or(a.failure, ending)
	}
	a.report(open, bar)
	return open, abandoned, nil
}

func (a *awaited) read(ctx context.Context, db tables.DB) ([]tables.Batch, error) {
	if a.run == 0 {
		return tables.Batches(ctx, db, a.batches, true)
	}
	return tables.BatchesOfRun(ctx, db, a.batches, a.run)
}

// failureOf returns why a batch was abandoned, or that its survey has contradicted another. It is nil
// for a batch that was only withdrawn with its run.
func failureOf(b tables.Batch) error {
	switch {
	case b.Reason == "":
		return nil
	case b.Refused:
		return input.Errorf("%s", b.Reason)
	}
	return errors.New(b.Reason)
}

// earlyEnd tells an import why its run will not store all that it asked for, or returns nil.
func earlyEnd(id int32, run tables.Run) error {
	switch {
	case run.Status == "removed":
		return fmt.Errorf("run %d %w and removed", id, ErrCancelled)
	case run.Status == "cancelled":
		return fmt.Errorf("run %d %w; 'cgtdb status' shows what is kept", id, ErrCancelled)
	case run.Status == "failed":
		return errors.New(run.Error)
	case run.Error != "":
		return fmt.Errorf("run %d %w in part: %s; 'cgtdb worker --until-done' finishes its smaller sizes", id, ErrCancelled, run.Error)
	}
	return nil
}

func (a *awaited) report(open []tables.Batch, bar *progress.Bar) {
	loaded, total := a.finished, a.finished
	for _, b := range open {
		loaded += b.Positions
		total += b.Total()
	}
	if len(open) > 0 {
		firstLoading := slices.IndexFunc(open, func(b tables.Batch) bool { return !b.IsLoaded() })
		b := open[max(firstLoading, 0)]
		bar.SetLabel(activity(b) + " " + b.String())
	}
	bar.SetTotal(total)
	if a.reported {
		bar.Add(loaded - a.loaded)
	} else {
		bar.Skip(loaded)
	}
	a.loaded, a.reported = loaded, true
}

func activity(b tables.Batch) string {
	switch {
	case b.IsSurvey && b.IsLoaded():
		return "adding up"
	case b.IsSurvey:
		return "surveying"
	case b.IsLoaded():
		return "indexing"
	}
	return "importing"
}
