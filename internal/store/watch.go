package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// The default and the least value of Config.FrozenAfter.
const (
	DefaultFrozenAfter = 30 * time.Second
	LeastFrozenAfter   = 3 * time.Second
)

const (
	watchLabel = "cgtdb watch"
	lookEvery  = 500 * time.Millisecond
	// A wait is reported once it has been seen so often. Some commands give up and try again,
	// so it is over only when it has not been seen for a while.
	looksToReport = 4
	looksToForget = 10
	// poolerPatience is how long a command waits for a pooler to let its watch through.
	poolerPatience = 2 * time.Second
)

var (
	errNoWatch = errors.New("the pooler has no room for a watch")
	errAlone   = errors.New("the watch is the only session of its process")
)

// A watch is a session, and a goroutine that does nothing but look at the database's locks through
// it. However busy the process is, it goes on; if the process freezes, the server ends it for being
// idle. So it is the sign of life of all the sessions that bear the same [signature].
//
// It says whom the process waits for, and ends the sessions of a process that is in the way and has
// long had no watch. It counts looks and not time, so that it accuses nobody after a freeze of its
// own or of the whole machine. A command that ends before the first look never opens the session.
//
// Others can see that the server has no room for a watch, but not that a pooler has none. So a process
// behind a pooler opens its watch before it does any work, or else takes a signature that exempts it.
type watch struct {
	signature   signature
	frozenAfter time.Duration
	pooled      bool // it connects through a pooler
	config      *pgxpool.Config
	notes       chan string
	stop        func()

	looks   int
	records map[string]*record

	mu    sync.Mutex
	tries map[string]time.Time // when each lock was last tried in vain
}

// A record is what the earlier looks have shown of another process.
type record struct {
	silent               int // looks in a row
	awaited, lastAwaited int // how many looks, and the latest
	spared               bool
}

func newWatch(config *pgxpool.Config, mine signature, frozenAfter time.Duration, pooled bool) *watch {
	return &watch{
		signature: mine, frozenAfter: frozenAfter, pooled: pooled, config: config.Copy(),
		notes: make(chan string, 16), tries: map[string]time.Time{},
	}
}

// start fails with errNoWatch if the process needs its watch at once and cannot have it.
func (w *watch) start(ctx context.Context, notify func(string)) error {
	var first *pgx.Conn
	if w.pooled && !w.signature.isExempt() {
		soon, cancel := context.WithTimeout(ctx, poolerPatience)
		defer cancel()
		conn, err := w.open(soon)
		if err != nil {
			return cmp.Or(ctx.Err(), errNoWatch)
		}
		first = conn
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		defer close(w.notes)
		var noting sync.WaitGroup
		noting.Go(func() { w.run(ctx, first) })
		noting.Go(func() { w.noticeFreezes(ctx) })
		noting.Wait()
	})
	// A pager can hold up the notes, and must not hold up the watch.
	running.Go(func() {
		for note := range w.notes {
			notify(note)
		}
	})
	w.stop = func() {
		cancel()
		running.Wait()
	}
	return nil
}

func (w *watch) note(format string, args ...any) {
	select {
	case w.notes <- fmt.Sprintf(format, args...):
	default:
	}
}

// idleLimit is the share of frozenAfter that the server waits. The rest is for a watch to come back,
// but a pooler may by then have given its place away.
func (w *watch) idleLimit() time.Duration {
	if w.pooled {
		return w.frozenAfter
	}
	return w.frozenAfter / 3
}

func (w *watch) looksToEnd() int { return int(w.frozenAfter * 2 / 3 / lookEvery) }

func (w *watch) run(ctx context.Context, first *pgx.Conn) {
	if first != nil {
		_ = sleep(ctx, lookEvery) // most commands are over by then
		w.lookThrough(ctx, first)
	}
	for sleep(ctx, lookEvery) == nil {
		if conn, err := w.open(ctx); err == nil {
			w.lookThrough(ctx, conn)
		}
	}
}

// noticeFreezes waits for nothing but the clock, so a long gap can only be a freeze.
func (w *watch) noticeFreezes(ctx context.Context) {
	last := time.Now()
	for ctx.Err() == nil {
		_ = sleep(ctx, lookEvery) // a command can fail as soon as it is resumed, and the note is still due
		now := time.Now()
		gap := now.Sub(last)
		if gap > w.frozenAfter {
			w.note("this process was frozen for %s, so another may have ended its sessions", gap.Round(time.Second))
		}
		last = now
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// open returns a session that bears the watch's name.
func (w *watch) open(ctx context.Context) (*pgx.Conn, error) {
	if err := w.config.BeforeConnect(ctx, w.config.ConnConfig); err != nil {
		return nil, err
	}
	conn, err := pgx.ConnectConfig(ctx, w.config.ConnConfig)
	if err != nil {
		return nil, err
	}
	// The name comes with the time limit, or a process that froze between the two would seem alive for ever.
	_, err = conn.Exec(ctx, `
		SELECT pg_catalog.set_config('jit', 'off', false), pg_catalog.set_config('idle_session_timeout', $1, false),
		       pg_catalog.set_config('application_name', $2, false)`,
		fmt.Sprint(w.idleLimit().Milliseconds()), w.signature.sign(watchLabel))
	if err != nil {
		_ = conn.Close(context.WithoutCancel(ctx))
		return nil, err
	}
	return conn, nil
}

// lookThrough uses a connection until it fails, and closes it.
func (w *watch) lookThrough(ctx context.Context, conn *pgx.Conn) {
	defer conn.Close(context.WithoutCancel(ctx))
	w.records = nil // the others may have lost their watches too
	for ctx.Err() == nil && w.look(ctx, conn) == nil && sleep(ctx, lookEvery) == nil {
		w.looks++
	}
}

func (w *watch) look(ctx context.Context, conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, w.frozenAfter)
	defer cancel()
	others, err := w.processes(ctx, conn, w.tried())
	if err != nil {
		return err
	}
	me := others[string(w.signature)]
	// The watch may have taken a pooler's only free place, which the work is waiting for.
	if w.signature.isExempt() && me != nil && len(me.sessions) == 1 {
		return errAlone
	}
	// A worker passes over locked jobs, so the server never sees it wait for them.
	working := me != nil && me.works
	delete(others, string(w.signature))

	records := map[string]*record{}
	for key, p := range others {
		r := w.records[key]
		if r == nil {
			r = &record{}
		}
		records[key] = r
		w.update(r, p)
		if p.awaited && r.awaited == looksToReport {
			w.note("waiting for a lock held by %s", p.title)
		}
		mayHoldJobs := p.works || p.locksJobs
		inTheWay := p.blocks || working && mayHoldJobs
		if inTheWay && r.silent > w.looksToEnd() && !r.spared {
			if err := w.drop(ctx, conn, p, r); err != nil {
				return err
			}
		}
	}
	w.records = records
	return nil
}

func (w *watch) update(r *record, p *process) {
	if p.isSilent() {
		r.silent++
	} else {
		r.silent, r.spared = 0, false
	}
	if p.awaited {
		r.awaited++
		r.lastAwaited = w.looks
	} else if w.looks-r.lastAwaited > looksToForget {
		r.awaited = 0
	}
}

func (w *watch) drop(ctx context.Context, conn *pgx.Conn, p *process, r *record) error {
	ended, err := p.endSessions(ctx, conn)
	if SQLState(err) == pgerrcode.InsufficientPrivilege {
		r.spared = true
		w.note("%s is frozen or cut off, and this login may not end its sessions: resume or kill it", p.title)
		return nil
	}
	if ended {
		r.silent = 0
		w.note("ended the sessions of %s, which is frozen or cut off", p.title)
	}
	return err
}

// noteTry makes the holder of an advisory lock count as awaited for a moment.
func (w *watch) noteTry(lock string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tries[lock] = time.Now()
}

// lockName spells an advisory lock of one key or two by its numbers in pg_locks.
func lockName(class, object uint32, keys int) string { return fmt.Sprint(class, object, keys) }

func (w *watch) tried() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.tries, func(_ string, at time.Time) bool { return time.Since(at) > 2*lookEvery })
	return slices.Collect(maps.Keys(w.tries))
}
