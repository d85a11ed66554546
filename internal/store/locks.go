package store

import (
	"context"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/migrations"
)

// Keys of the advisory locks that take one bigint, all in one place so that no two jobs share one.
// No key in this file may change, since processes of different releases can run together.
const (
	// LockMigrate is held by the session that changes the schema.
	LockMigrate int64 = lockBase + iota
	// LockPublish is held by any transaction that adds positions or forms. A
	// reader that needs one consistent snapshot takes it shared, before the snapshot.
	LockPublish
	// LockQueue is held while an enumeration is cut into shards and enqueued.
	LockQueue
	// LockNightly is held for the whole of a nightly run.
	LockNightly
	// LockAnalyze is held while the analysis tables are filled.
	LockAnalyze
	// LockClaims is held while claims are checked.
	LockClaims
	// LockExplorer is held while the explorer's read-only login is set up.
	LockExplorer
	// LockTestTemplate is held while tests build their template database.
	LockTestTemplate
	// LockLink is held while the database is linked to a solver service.
	LockLink
)

// lockBase spells "cgtd" in the high bytes, away from other programs' keys.
const lockBase = 0x63677464 << 32

// First keys of the advisory locks that take two integers.
const (
	// LockWorker, with a random second key, is held by a worker's session for as long as it lives.
	LockWorker int32 = 0x63677400 + iota
	// LockBatch, with a batch's id, is held while the batch is published.
	LockBatch
)

// Lock waits for one of these locks, and holds it until the transaction ends.
func Lock(ctx context.Context, tx pgx.Tx, key int64) error {
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, key)
	return err
}

// TryLock takes a lock of two keys until the transaction ends, unless it is held. A process that
// keeps trying counts as waiting: it says for whom, and drops a frozen holder.
func (s *Store) TryLock(ctx context.Context, tx pgx.Tx, class, id int32) (taken bool, err error) {
	err = tx.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock($1, $2)`, class, id).Scan(&taken)
	if err == nil && !taken {
		s.watch.noteTry(lockName(uint32(class), uint32(id), 2))
	}
	return taken, err
}

// WithLock runs work in a transaction that begins by taking a lock.
func (s *Store) WithLock(ctx context.Context, key int64, work func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		if err := Lock(ctx, tx, key); err != nil {
			return err
		}
		return work(tx)
	})
}

// OwnConn takes a connection out of the pool for good. Closing it releases its locks and settings.
// Config.Connections leaves room for two at once.
func (s *Store) OwnConn(ctx context.Context) (*pgx.Conn, error) {
	pooled, err := s.Pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	return pooled.Hijack(), nil
}

// Snapshot reads the database as it is between two publications, and holds the next one back
// meanwhile. Isolation alone would not do: a snapshot would see the rows of a table attached
// later, but not their coverage.
func (s *Store) Snapshot(ctx context.Context, read func(pgx.Tx) error) error {
	conn, err := s.OwnConn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(context.WithoutCancel(ctx)) }()
	if err := holdPublishing(ctx, conn); err != nil {
		return err
	}
	return pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, read)
}

// holdPublishing takes LockPublish shared. On the private server the explorer revokes the lock
// functions from PUBLIC, so the schema has one that takes this lock alone.
func holdPublishing(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, `SELECT pg_advisory_lock_shared($1)`, LockPublish)
	if SQLState(err) != pgerrcode.InsufficientPrivilege {
		return err
	}
	_, again := conn.Exec(ctx, `SELECT `+migrations.Prefix+`hold_publishing()`)
	if SQLState(again) == pgerrcode.UndefinedFunction {
		return &explained{"this login cannot hold imports back while it reads: run `cgtdb db migrate` as the database's owner", err}
	}
	return again
}
