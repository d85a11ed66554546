// Package nightly grows a database by a plan for a limited time, by imports and surveys, then analyses it, checks its
// claims, publishes a dataset and reports. It is not public API.
//
// A night keeps no state of its own: what to do next follows from coverage, and an import
// that was cut off resumes from its queue.
package nightly

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/nightly/status"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Options are what may differ between nights with one plan.
type Options struct {
	// TimeLimit bounds the whole night.
	TimeLimit time.Duration
	// Disk is a directory on the server's disk; empty for the private server's, or unknown.
	Disk    string
	Workers int
	Limits  input.Limits
	// Notes receives progress.
	Notes io.Writer
}

// ErrBusy means that another night is under way on the same database.
var ErrBusy = errors.New("another nightly run is at work on this database")

type night struct {
	db   *store.Store
	plan Plan
	Options
}

// Run carries out one night. A part that fails does not hold up the others: the error
// joins their failures, and the report, unless nil, tells of everything that was done.
func Run(ctx context.Context, db *store.Store, plan Plan, options Options) (*Report, error) {
	ctx, unlock, err := db.Hold(ctx, store.LockNightly)
	if errors.Is(err, store.ErrHeld) {
		return nil, fmt.Errorf("%w: %w", ErrBusy, err)
	}
	if err != nil {
		return nil, err
	}
	defer unlock()
	n := &night{db, plan, options}
	began := time.Now()
	report := &Report{budget: plan.DiskBudget}
	report.disk, err = status.ReadDisk(ctx, db, n.Disk)
	if err != nil {
		return nil, err
	}
	steps := []func(limited context.Context){func(limited context.Context) {
		report.growths = n.grow(ctx, limited)
		report.surveys = n.surveyAll(ctx, limited, report.growths)
	}}
	if len(plan.Analyses) > 0 {
		steps = append(steps, func(limited context.Context) { report.analyses = n.analyzeAll(limited) })
	}
	steps = append(steps, func(limited context.Context) {
		report.claims = n.checkClaims(limited)
		report.claims.err = unlessOutOfTime(limited, report.claims.err)
	})
	if plan.Dataset != nil {
		steps = append(steps, func(limited context.Context) {
			report.dataset = n.publish(limited)
			report.dataset.err = unlessOutOfTime(limited, report.dataset.err)
		})
	}
	for i, step := range steps {
		// A tenth of the time is kept for each later step, or imports would take every night whole.
		kept := time.Duration(len(steps)-1-i) * (n.TimeLimit / 10)
		limited, cancel := context.WithDeadline(ctx, began.Add(n.TimeLimit-kept))
		step(limited)
		cancel()
	}
	if disk, err := status.ReadDisk(context.WithoutCancel(ctx), db, n.Disk); err == nil {
		report.disk = disk
	}
	report.took = time.Since(began)
	if lost := context.Cause(ctx); errors.Is(lost, store.ErrHeld) {
		return report, fmt.Errorf("this night lost its connection, and another has taken over: %w", lost)
	}
	if ctx.Err() != nil {
		return report, ctx.Err()
	}
	return report, report.failure()
}

// unlessOutOfTime goes by the context, since a statement that is cut off can fail in many ways.
func unlessOutOfTime(limited context.Context, err error) error {
	if err != nil && errors.Is(limited.Err(), context.DeadlineExceeded) {
		return errOutOfTime
	}
	return err
}
