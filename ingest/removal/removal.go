// Package removal takes positions out of the database, with all that rests on them, in one
// transaction. It is not public API.
package removal

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
)

// ErrChanged means that the plan that was shown is no longer what would go.
var ErrChanged = errors.New("the database has changed since the removal was planned")

// Preview works out a removal, and changes nothing. Imports wait to publish meanwhile.
func Preview(ctx context.Context, db *store.Store, target Target) (Plan, error) {
	for {
		plan, err := preview(ctx, db, target)
		if !tables.IsBusy(err) {
			return plan, err
		}
	}
}

func preview(ctx context.Context, db *store.Store, target Target) (Plan, error) {
	tx, err := db.Pool.Begin(ctx)
	if err != nil {
		return Plan{}, err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock_shared($1)`, store.LockPublish); err != nil {
		return Plan{}, err
	}
	plan, _, err := newPlan(ctx, tx, db.Rulesets, target)
	return plan, err
}

// Remove removes the target whole or not at all, and returns what went. Unless shown is nil, that
// must be the plan that the user has agreed to; else it returns [ErrChanged], and what would go now.
func Remove(ctx context.Context, db *store.Store, target Target, shown *Plan) (Plan, error) {
	patience := newPatience(db)
	for {
		var plan Plan
		err := patience.try(ctx, func(tx pgx.Tx, wait tables.Wait) (err error) {
			plan, err = remove(ctx, tx, db, target, shown, wait)
			return err
		})
		if err == nil {
			return plan, clearUp(ctx, db, plan)
		}
		if !tables.IsBusy(err) {
			return plan, err
		}
		// A file's import holds the tables before it asks for the publishing lock, so the wait must hold no lock.
		if err := patience.awaitNextTry(ctx); err != nil {
			return Plan{}, err
		}
	}
}

func remove(ctx context.Context, tx pgx.Tx, db *store.Store, target Target, shown *Plan, wait tables.Wait) (Plan, error) {
	// Whoever holds two of these takes them in this order.
	for _, key := range []int64{store.LockAnalyze, store.LockClaims, store.LockQueue, store.LockPublish} {
		if err := store.Lock(ctx, tx, key); err != nil {
			return Plan{}, err
		}
	}
	plan, cuts, err := newPlan(ctx, tx, db.Rulesets, target)
	if err != nil || plan.IsEmpty() {
		return plan, err
	}
	if shown != nil && !plan.takesTheSameAs(*shown) {
		return plan, ErrChanged
	}
	if target.Run != 0 {
		if err := ingest.CancelRuns(ctx, tx, target.Run); err != nil {
			return plan, err
		}
	}
	if err := cuts.Record(ctx); err != nil {
		return plan, err
	}
	return plan, cuts.Apply(ctx, wait)
}

// clearUp comes after the commit, since workers hold their staging tables until they see it.
func clearUp(ctx context.Context, db *store.Store, plan Plan) error {
	err := ingest.DropAbandoned(ctx, db)
	if err == nil && !plan.IsEmpty() {
		err = tables.AnalyzeParents(ctx, db.Pool)
	}
	if tables.IsBusy(err) { // a worker may lock the same jobs in another order
		return clearUp(ctx, db, plan)
	}
	if err != nil {
		return fmt.Errorf("the rows are removed, but clearing up after them failed: %w", store.Explain(err))
	}
	return nil
}
