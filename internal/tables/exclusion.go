package tables

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
)

// excluding are the tables that a removal has to itself for its last step.
var excluding = slices.Concat(shrinking, []string{"cgt_removal_seen", "cgt_standing_group"})

func lockTables(mode string) string {
	return "LOCK " + strings.Join(excluding, ", ") + " IN " + mode + " MODE"
}

// ErrTablesBusy means that other sessions have transactions open on the tables.
var ErrTablesBusy = errors.New("other sessions are using the tables")

// IsBusy reports whether a removal has failed only because others were in its way.
func IsBusy(err error) bool {
	return errors.Is(err, ErrTablesBusy) || store.SQLState(err) == pgerrcode.DeadlockDetected
}

// displaceAutovacuum waits long enough for it to give way, as keepReadersOut may not. Readers go on.
func displaceAutovacuum(ctx context.Context, db DB) error {
	return exec(ctx, db, lockTables("SHARE UPDATE EXCLUSIVE"))
}

// A Wait bounds how long a removal waits for its tables, since new readers wait behind it.
type Wait struct {
	Limit time.Duration
	// Lookout is a second connection, which a limit above ShortWait needs.
	Lookout DB
}

// ShortWait ends before the server looks for a deadlock, and perhaps fails the other party to one.
const ShortWait = 500 * time.Millisecond

func (w Wait) keepReadersOut(ctx context.Context, tx pgx.Tx) error {
	ended, gaveWay := make(chan struct{}), make(chan bool)
	go func() { gaveWay <- w.giveWayToDeadlock(ctx, tx, ended) }()
	limit := fmt.Sprintf(`SET LOCAL statement_timeout = %d;`, w.Limit.Milliseconds())
	err := exec(ctx, tx, limit+lockTables("ACCESS EXCLUSIVE")+`; SET LOCAL statement_timeout = 0`)
	close(ended)
	code := store.SQLState(err)
	isBusy := <-gaveWay || code == pgerrcode.QueryCanceled || code == pgerrcode.LockNotAvailable
	if isBusy && ctx.Err() == nil {
		return ErrTablesBusy
	}
	return err
}

// giveWayToDeadlock cancels a long wait if a session in its way is itself waiting, perhaps for the removal.
func (w Wait) giveWayToDeadlock(ctx context.Context, tx pgx.Tx, ended <-chan struct{}) (cancelled bool) {
	if w.Limit <= ShortWait {
		return false
	}
	waiter := tx.Conn().PgConn()
	for {
		select {
		case <-ended:
			return false
		case <-time.After(ShortWait / 2):
		}
		mayDeadlock, err := value[bool](ctx, w.Lookout, sql("waits_for_a_waiter"), int32(waiter.PID()))
		if mayDeadlock || err != nil {
			_ = waiter.CancelRequest(ctx) // or else the limit ends the wait
			return true
		}
	}
}

// TryTablesOfRemoval returns an error for which [IsBusy] holds if a removal could not take its tables now.
func TryTablesOfRemoval(ctx context.Context, db DB) error {
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		if err := displaceAutovacuum(ctx, tx); err != nil {
			return err
		}
		return Wait{Limit: ShortWait}.keepReadersOut(ctx, tx)
	})
}

// TransactionsInTheWay names those that have used the tables of a removal, and are still open.
func TransactionsInTheWay(ctx context.Context, db DB) ([]string, error) {
	return column[string](ctx, db, sql("transactions_using_tables"), excluding)
}
