package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
)

// ErrHeld means that a living process holds the lock that [Store.Hold] asked for.
var ErrHeld = errors.New("the lock is held")

// Hold takes a lock until release is called, or fails with [ErrHeld]. It waits only for a holder
// that seems frozen. If the connection is lost it takes the lock again, and if another process has
// got there first it cancels the context that it returned, with that as the cause.
func (s *Store) Hold(ctx context.Context, key int64) (held context.Context, release func(), err error) {
	conn, err := s.take(ctx, key)
	if err != nil {
		return nil, nil, err
	}
	held, lose := context.WithCancelCause(ctx)
	// The work may still be clearing up after ctx has ended.
	keeping, stop := context.WithCancel(context.WithoutCancel(ctx))
	released := make(chan struct{})
	go func() {
		defer close(released)
		lose(s.keep(keeping, conn, key))
	}()
	return held, func() {
		stop()
		<-released
	}, nil
}

// keep holds the lock until ctx ends, or until it is another's.
func (s *Store) keep(ctx context.Context, conn *pgx.Conn, key int64) error {
	for {
		_, _ = conn.WaitForNotification(ctx) // none comes: it returns when ctx or the connection ends
		unlockAndClose(conn)
		var err error
		for conn = nil; conn == nil; {
			if err := sleep(ctx, lookEvery); err != nil {
				return err
			}
			conn, err = s.take(ctx, key)
			if errors.Is(err, ErrHeld) {
				return err
			}
		}
	}
}

// unlockAndClose unlocks first, since closing alone may be slower than a run that follows at once.
func unlockAndClose(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	_, _ = conn.Exec(ctx, `SELECT pg_advisory_unlock_all()`)
	_ = conn.Close(ctx)
}

func (s *Store) take(ctx context.Context, key int64) (*pgx.Conn, error) {
	conn, err := s.OwnConn(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.takeOn(ctx, conn, key); err != nil {
		unlockAndClose(conn)
		return nil, err
	}
	return conn, nil
}

func (s *Store) takeOn(ctx context.Context, conn *pgx.Conn, key int64) error {
	if _, err := conn.Exec(ctx, `SET idle_session_timeout = 0`); err != nil {
		return err
	}
	lock := lockName(uint32(key>>32), uint32(key), 1)
	// A holder that is frozen for longer than this is one that this login may not drop.
	giveUp := time.Now().Add(2 * s.watch.frozenAfter)
	for {
		var taken bool
		if err := conn.QueryRow(ctx, `SELECT pg_try_advisory_lock($1)`, key).Scan(&taken); err != nil || taken {
			return err
		}
		s.watch.noteTry(lock)
		holders, err := s.watch.processes(ctx, conn, []string{lock})
		if err != nil {
			return err
		}
		for _, p := range holders {
			if p.holdsWanted && (!p.isSilent() || time.Now().After(giveUp)) {
				return fmt.Errorf("%w by %s", ErrHeld, p.title)
			}
		}
		if err := sleep(ctx, lookEvery/5); err != nil {
			return err
		}
	}
}
