package ingest

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
)

// leastChild is the size from which a batch stays a table of its own. Every child slows every
// look-up a little, but adding rows to an indexed table costs three times as much.
const leastChild = 32_768

// A miscount means that the shards do not add up to their group.
type miscount struct{ error }

// publish shows a loaded batch to readers, unless another worker is doing so.
// It can be killed at any point and run again.
func publish(ctx context.Context, db *store.Store, b batch) (published bool, err error) {
	err = pgx.BeginFunc(ctx, db.Pool, func(tx pgx.Tx) error {
		// An index build can outlast any timeout, so a dead publisher is told by this lock.
		var mine bool
		if err := tx.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock($1, $2)`, lockBatch, b.id).Scan(&mine); err != nil || !mine {
			return err
		}
		err := tx.QueryRow(ctx, `SELECT state = 'loading' FROM cgt_batch WHERE batch_id = $1`, b.id).Scan(&published)
		if err != nil || !published {
			return err
		}
		if b.exact && b.Positions != b.Expected {
			return miscount{fmt.Errorf("its shards hold %d positions, and there are %d", b.Positions, b.Expected)}
		}
		if b.Positions < leastChild {
			return publishSmall(ctx, tx, b)
		}
		return publishLarge(ctx, db, tx, b)
	})
	if cause, ok := errors.AsType[miscount](err); ok {
		return false, abandon(ctx, db, b, cause)
	}
	return published && err == nil, err
}

func publishSmall(ctx context.Context, tx pgx.Tx, b batch) error {
	if err := lockPublishing(ctx, tx); err != nil {
		return err
	}
	var added int64
	if b.Positions > 0 {
		var distinct int64
		err := tx.QueryRow(ctx, `SELECT count(DISTINCT position) FROM `+b.tables().positions, pgx.QueryExecModeExec).Scan(&distinct)
		if err != nil {
			return err
		}
		if distinct != b.Positions {
			return miscount{fmt.Errorf("only %d of its %d positions differ", distinct, b.Positions)}
		}
		if added, err = merge(ctx, tx, b.tables(), b.RunID); err != nil {
			return err
		}
		if err := b.tables().drop(ctx, tx); err != nil {
			return err
		}
	}
	return finish(ctx, tx, b, added)
}

func publishLarge(ctx context.Context, db *store.Store, tx pgx.Tx, b batch) error {
	if _, err := tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = 0`); err != nil {
		return err
	}
	staged := b.tables()
	// The forms are ready first, and are sifted while the positions are still being indexed.
	err := index(ctx, db, b, func(ctx context.Context) error {
		if err := lockPublishing(ctx, tx); err != nil {
			return err
		}
		return staged.exec(ctx, tx, dropStoredForms)
	})
	if err != nil {
		return err
	}
	// Rows that files brought give way to the child's, which take their run ids.
	replaced, err := tx.Exec(ctx, staged.sql(`
		WITH old AS (
			DELETE FROM cgt_position p WHERE ruleset = $1 AND size = $2 AND components = $3
				AND EXISTS (SELECT FROM %[1]s new WHERE new.position = p.position)
			RETURNING position, run_id)
		UPDATE %[1]s new SET run_id = old.run_id FROM old WHERE new.position = old.position`),
		pgx.QueryExecModeExec, b.Ruleset, b.Size, b.Components)
	if err != nil {
		return err
	}
	if err := recount(ctx, tx, b); err != nil {
		return err
	}
	if err := finish(ctx, tx, b, b.Positions-replaced.RowsAffected()); err != nil {
		return err
	}
	return staged.attach(ctx, tx)
}

// finish records that a group is complete.
func finish(ctx context.Context, tx pgx.Tx, b batch, added int64) error {
	tag, err := tx.Exec(ctx, `UPDATE cgt_batch SET state = 'published', added = $2 WHERE batch_id = $1 AND state = 'loading'`, b.id, added)
	if err != nil {
		return err
	}
	if tag.RowsAffected() == 0 {
		return errOvertaken
	}
	_, err = tx.Exec(ctx, `
		INSERT INTO cgt_coverage VALUES ($1, $2, $3, $4, $4)
		ON CONFLICT (ruleset, size, components) DO UPDATE SET listed = excluded.listed`, b.Ruleset, b.Size, b.Components, b.Positions)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		UPDATE cgt_run SET positions_added = positions_added + $2,
			status = CASE WHEN whole THEN 'done' ELSE status END,
			finished_at = CASE WHEN whole THEN clock_timestamp() ELSE finished_at END
		FROM (SELECT bool_and(state = 'published') AS whole FROM cgt_batch WHERE run_id = $1) b
		WHERE run_id = $1`, b.RunID, added)
	if err != nil {
		return err
	}
	return deleteJobs(ctx, tx, b)
}
