package ingest

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver/input"
)

// ErrCancelled is wrapped by the error of an import whose run was cancelled.
var ErrCancelled = errors.New("was cancelled")

// Cancelled tells what [Cancel] did.
type Cancelled struct {
	Source   string
	Kept     int64 // the positions that the run had published
	Requeued int   // how many of its groups other runs have taken over
}

// Cancel takes an unfinished run out of the queue, and keeps what it has published.
func Cancel(ctx context.Context, db *store.Store, id int32) (c Cancelled, err error) {
	err = change(ctx, db, func(tx pgx.Tx) (err error) {
		c, err = cancel(ctx, tx, id)
		return err
	})
	return c, err
}

func cancel(ctx context.Context, tx pgx.Tx, id int32) (Cancelled, error) {
	before, err := tables.ReadRun(ctx, tx, id)
	if errors.Is(err, pgx.ErrNoRows) {
		return Cancelled{}, input.Errorf("there is no run %d; 'cgtdb status' lists the unfinished runs", id)
	} else if err != nil {
		return Cancelled{}, err
	}
	withdrawn, err := tables.CancelRuns(ctx, tx, []int32{id})
	if err != nil {
		return Cancelled{}, err
	}
	run, err := tables.ReadRun(ctx, tx, id) // its last group may have been published meanwhile
	if err != nil {
		return Cancelled{}, err
	}
	isStopped := len(withdrawn) > 0 || before.IsUnfinished() && run.Status == "cancelled"
	if run.Status == "removed" {
		return Cancelled{}, input.Errorf("run %d has been removed already", id)
	}
	if !isStopped {
		return Cancelled{}, input.Errorf("run %d has ended already, with the status %s; 'cgtdb remove --run %[1]d' removes what it stored", id, run.Status)
	}
	requeued, err := requeueNeeded(ctx, tx, withdrawn)
	return Cancelled{Source: run.Source, Kept: run.Added, Requeued: requeued}, err
}

// CancelRuns cancels those of the runs that are unfinished, and queues again what other runs need
// of them. tx must hold store.LockQueue, and may hold store.LockPublish. Workers stop when it
// commits; call [DropAbandoned] then, and not before, since they hold the staging tables.
func CancelRuns(ctx context.Context, tx pgx.Tx, runs ...int32) error {
	withdrawn, err := tables.CancelRuns(ctx, tx, runs)
	if err == nil {
		_, err = requeueNeeded(ctx, tx, withdrawn)
	}
	return err
}

// cancelRunsWithGaps cancels the runs that could never finish, because a group below one of theirs
// is neither complete nor queued.
func cancelRunsWithGaps(ctx context.Context, tx pgx.Tx) error {
	runs, err := tables.RunsWithGaps(ctx, tx)
	if err != nil {
		return err
	}
	return CancelRuns(ctx, tx, runs...)
}

// abandon gives up a batch that cannot be finished, and fails the runs that need it.
func abandon(ctx context.Context, db *store.Store, h *hopelessError) error {
	return change(ctx, db, func(tx pgx.Tx) error {
		givenUp, err := h.batch.Abandon(ctx, tx, h.Error(), input.IsBad(h.cause))
		if err == nil {
			_, err = requeueNeeded(ctx, tx, givenUp)
		}
		return err
	})
}

// change gives up batches, and clears up after them. The lock keeps another from being queued
// above them unnoticed.
func change(ctx context.Context, db *store.Store, giveUp func(pgx.Tx) error) error {
	if err := db.WithLock(ctx, store.LockQueue, giveUp); err != nil {
		return err
	}
	return DropAbandoned(ctx, db)
}

// requeueNeeded queues each given-up group again for the first run that waits for it, if there is one.
// It begins afresh, since the rows that are loaded bear the number of the run that gave it up.
func requeueNeeded(ctx context.Context, tx pgx.Tx, givenUp []int32) (requeued int, err error) {
	batches, err := tables.Batches(ctx, tx, givenUp, false)
	if err != nil {
		return 0, err
	}
	waiting, err := tables.WaitingRuns(ctx, tx, batches)
	if err != nil {
		return 0, err
	}
	queues := map[string]string{} // one for each set of runs: see newQueue
	for _, b := range batches {
		runs := waiting[b.ID]
		if len(runs) == 0 {
			continue
		}
		set := fmt.Sprint(runs)
		if queues[set] == "" {
			queues[set] = newQueue()
		}
		b.RunID, b.Queue = runs[0], queues[set]
		successor, err := addBatch(ctx, tx, b)
		if err == nil && b.IsSurvey {
			err = b.PassSurveyNeedsOn(ctx, tx, successor)
		}
		if err != nil {
			return 0, err
		}
		requeued++
	}
	return requeued, nil
}

// DropAbandoned removes the jobs and staging tables that abandoned batches have left. If it is cut
// off, the next worker does the rest.
func DropAbandoned(ctx context.Context, db *store.Store) error {
	batches, err := tables.BatchesToDrop(ctx, db.Pool, shardArgs{}.Kind())
	if err != nil || len(batches) == 0 {
		return err
	}
	if err := deleteJobs(ctx, db.Pool, batches...); err != nil {
		return err
	}
	for _, b := range batches {
		if err := b.Drop(ctx, db.Pool); err != nil {
			return err
		}
	}
	return nil
}
