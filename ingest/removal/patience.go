package removal

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
)

const (
	longestWait = 32 * time.Second
	noteAfter   = 2 * time.Second
)

// patience decides when a removal tries again, and how long it then keeps new readers waiting.
// Only readers that overlap call for a longer wait: one long transaction is simply outlasted.
type patience struct {
	db      *store.Store
	limit   time.Duration
	started time.Time
	noted   bool
}

func newPatience(db *store.Store) *patience {
	return &patience{db: db, limit: tables.ShortWait, started: time.Now()}
}

// try runs work in a transaction.
func (p *patience) try(ctx context.Context, work func(pgx.Tx, tables.Wait) error) error {
	wait := tables.Wait{Limit: p.limit}
	if p.limit > tables.ShortWait {
		lookout, err := p.db.OwnConn(ctx)
		if err != nil {
			return err
		}
		defer lookout.Close(context.WithoutCancel(ctx))
		if _, err := lookout.Exec(ctx, `SET idle_session_timeout = 0`); err != nil {
			return err
		}
		wait.Lookout = lookout
	}
	return pgx.BeginFunc(ctx, p.db.Pool, func(tx pgx.Tx) error { return work(tx, wait) })
}

// awaitNextTry returns once the transactions that are in the way now have ended. Its short tries for
// the tables let the store's watch name those, and end any of a frozen process.
func (p *patience) awaitNextTry(ctx context.Context) error {
	p.limit = min(4*p.limit, longestWait)
	first, err := tables.TransactionsInTheWay(ctx, p.db.Pool)
	if err != nil {
		return err
	}
	for {
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := tables.TryTablesOfRemoval(ctx, p.db.Pool); !tables.IsBusy(err) {
			return err
		}
		p.noteLongWait()
		open, err := tables.TransactionsInTheWay(ctx, p.db.Pool)
		if err != nil {
			return err
		}
		first = slices.DeleteFunc(first, func(name string) bool { return !slices.Contains(open, name) })
		if len(first) == 0 {
			return nil
		}
	}
}

func (p *patience) noteLongWait() {
	if !p.noted && time.Since(p.started) >= noteAfter {
		p.db.Note("waiting to remove until other sessions end their open transactions")
		p.noted = true
	}
}
