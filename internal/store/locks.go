package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Keys of the advisory locks that take one bigint, all in one place so that no
// two jobs share one. The locks that take two integers are ingest's.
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
)

// lockBase spells "cgtd" in the high bytes, away from other programs' keys.
const lockBase = 0x63677464 << 32

// Lock waits for one of these locks, and holds it until the transaction ends.
func Lock(ctx context.Context, tx pgx.Tx, key int64) error {
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, key)
	return err
}
