package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Snapshot reads the database as it is between two publications, and holds the next one back
// meanwhile. Isolation alone would not do: a snapshot would see the rows of a table attached
// later, but not their coverage.
func (s *Store) Snapshot(ctx context.Context, read func(pgx.Tx) error) error {
	pooled, err := s.Pool.Acquire(ctx)
	if err != nil {
		return err
	}
	conn := pooled.Hijack()
	defer func() { _ = conn.Close(context.WithoutCancel(ctx)) }() // which releases the lock
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock_shared($1)`, LockPublish); err != nil {
		return err
	}
	return pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, read)
}
