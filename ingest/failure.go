package ingest

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/jackc/pgerrcode"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A panicError is a mistake in a ruleset or in this program.
type panicError string

func (p panicError) Error() string { return string(p) }

// A deathsError is the number, from 0, of a shard that no process has survived.
type deathsError int

func (d deathsError) Error() string {
	return fmt.Sprintf("%d workers in turn have died while solving shard %d, perhaps for want of memory", mostDeaths, int(d)+1)
}

// A solvingError comes from the solver, and not from the server. Unless it is hopeless it may pass,
// so a worker gives its batch up only after mostFailures of them.
type solvingError struct {
	batch tables.Batch
	cause error
}

const mostFailures = 5

func (s *solvingError) Error() string { return s.cause.Error() }
func (s *solvingError) Unwrap() error { return s.cause }

// A hopelessError ends a session at a batch that would fail in the same way each time.
type hopelessError struct {
	batch tables.Batch
	cause error
}

func (h *hopelessError) Error() string {
	if h.batch.IsSurvey {
		return fmt.Sprintf("%s cannot be surveyed: %v", h.batch, h.cause)
	}
	return fmt.Sprintf("%s cannot be stored: %v", h.batch, h.cause)
}

// isHopeless reports whether the fault is the batch's, and not the server's or the network's.
func isHopeless(err error) bool {
	code := store.SQLState(err)
	return input.IsBad(err) || errors.As(err, new(panicError)) || errors.As(err, new(deathsError)) ||
		errors.As(err, new(tables.MiscountError)) || pgerrcode.IsDataException(code) || pgerrcode.IsProgramLimitExceeded(code) ||
		code == pgerrcode.CheckViolation // a position that is not of its group
}

// fail ends the session after a failure at a batch, so that no solver that has seen it is used again.
// A batch that has been abandoned meanwhile is no loss: its work was stopped, or its tables dropped.
func (s *session) fail(b tables.Batch, cause error) {
	if isHopeless(cause) {
		s.stop(&hopelessError{b, cause})
		return
	}
	if state, _ := b.StateNow(s.ctx, s.db.Pool); state != tables.Abandoned {
		s.stop(cause)
	}
}

// working is the shards and publications in hand, so that those of an abandoned batch can be stopped.
type working struct {
	mutex sync.Mutex
	tasks map[*task]bool
}

type task struct {
	batch  int32
	cancel context.CancelFunc
}

func (w *working) begin(ctx context.Context, batch int32) (_ context.Context, done func()) {
	ctx, cancel := context.WithCancel(ctx)
	t := &task{batch, cancel}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.tasks == nil {
		w.tasks = map[*task]bool{}
	}
	w.tasks[t] = true
	return ctx, func() {
		cancel()
		w.mutex.Lock()
		defer w.mutex.Unlock()
		delete(w.tasks, t)
	}
}

func (w *working) stop(batch int32) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for t := range w.tasks {
		if t.batch == batch {
			t.cancel()
		}
	}
}
