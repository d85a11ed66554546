package store_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

// Real processes are frozen in tools/crashtest.

// waitForClaims waits for a lock in the background, as impatiently as it can.
func waitForClaims(t *testing.T, url string) (notes chan string, done chan error) {
	notes, done = make(chan string, 16), make(chan error, 1)
	db, err := store.Connect(t.Context(), store.Config{
		URL: url, FrozenAfter: store.LeastFrozenAfter, Notify: func(note string) { notes <- note },
	})
	must(t, err)
	t.Cleanup(db.Close)
	go func() { done <- db.WithLock(t.Context(), store.LockClaims, func(pgx.Tx) error { return nil }) }()
	return notes, done
}

func wantNote(t *testing.T, notes chan string, want string) {
	t.Helper()
	select {
	case note := <-notes:
		if !strings.Contains(note, want) {
			t.Errorf("the note is %q, want %q", note, want)
		}
	case <-time.After(time.Minute):
		t.Fatalf("no note says %q", want)
	}
}

// frozenAfter runs sql in a session that outlives its store, and so has no watch, like those of a frozen process.
func frozenAfter(t *testing.T, url, sql string) *pgx.Conn {
	t.Helper()
	db := connect(t, url)
	conn, err := db.OwnConn(t.Context())
	must(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	db.Close()
	_, err = conn.Exec(t.Context(), sql)
	must(t, err)
	return conn
}

func TestWorkerDropsOnlyFrozenProcessesThatMayHoldJobs(t *testing.T) {
	t.Parallel()
	url := testdb.URL(t)
	testdb.Exec(t, connect(t, url), `CREATE TABLE river_job (id integer); CREATE TABLE other (id integer)`)
	work := func(key int) string { return fmt.Sprintf(`SELECT pg_advisory_lock(%d, %d)`, store.LockWorker, key) }
	bystander := frozenAfter(t, url, `BEGIN; INSERT INTO other VALUES (1); TABLE river_job; SELECT pg_advisory_lock(1)`)
	frozenAfter(t, url, `BEGIN; DELETE FROM river_job`)
	frozenAfter(t, url, work(1))

	notes := make(chan string, 16)
	worker, err := store.Connect(t.Context(), store.Config{
		URL: url, FrozenAfter: store.LeastFrozenAfter, Notify: func(note string) { notes <- note },
	})
	must(t, err)
	defer worker.Close()
	testdb.Exec(t, worker, work(2))
	wantNote(t, notes, "ended the sessions of")
	wantNote(t, notes, "ended the sessions of")
	time.Sleep(100 * time.Millisecond) // for the rest of the same look
	_, err = bystander.Exec(t.Context(), `COMMIT`)
	must(t, err)
}

func TestProcessWithNoRoomForAWatchIsSpared(t *testing.T) {
	t.Parallel()
	admin := connect(t, testdb.URL(t))
	role, url := testdb.Login(t, admin)
	testdb.Exec(t, admin, "ALTER ROLE "+role+" CONNECTION LIMIT 1")
	var done chan error
	must(t, connect(t, url).WithLock(t.Context(), store.LockClaims, func(pgx.Tx) error {
		var notes chan string
		notes, done = waitForClaims(t, admin.URL)
		wantNote(t, notes, "waiting for a lock held by cgtdb (process ")
		time.Sleep(store.LeastFrozenAfter)
		return nil
	}))
	must(t, <-done)
}

func TestLoginThatMayNotDropAFrozenProcessSaysSo(t *testing.T) {
	t.Parallel()
	admin := connect(t, testdb.URL(t))
	_, url := testdb.Login(t, admin)
	conn := frozenAfter(t, admin.URL, fmt.Sprintf(`SELECT pg_advisory_lock(%d)`, store.LockClaims))

	notes, done := waitForClaims(t, url)
	wantNote(t, notes, "waiting for a lock held by cgtdb (process ")
	wantNote(t, notes, "this login may not end its sessions")
	must(t, conn.Close(t.Context()))
	must(t, <-done)
}

func TestProcessThatKeepsTryingALockSaysForWhomItWaits(t *testing.T) {
	t.Parallel()
	ctx, holder := t.Context(), connect(t, testdb.URL(t))
	notes := make(chan string, 16)
	waiter, err := store.Connect(ctx, store.Config{URL: holder.URL, Notify: func(note string) { notes <- note }})
	must(t, err)
	defer waiter.Close()
	try := func(tx pgx.Tx) error {
		taken, err := waiter.TryLock(ctx, tx, store.LockBatch, 1)
		if taken {
			t.Error("the lock was taken twice")
		}
		return err
	}
	must(t, pgx.BeginFunc(ctx, holder.Pool, func(tx pgx.Tx) error {
		_, err := holder.TryLock(ctx, tx, store.LockBatch, 1)
		must(t, err)
		for deadline := time.Now().Add(time.Minute); len(notes) == 0 && time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
			must(t, pgx.BeginFunc(ctx, waiter.Pool, try))
		}
		wantNote(t, notes, "waiting for a lock held by cgtdb (process ")
		return nil
	}))
}
