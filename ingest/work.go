package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"time"

	"github.com/jackc/pgerrcode"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
)

// WorkOptions says how to work the queue.
type WorkOptions struct {
	// Workers is the number of shards worked at once. By default it is two more than the cores,
	// since a shard spends half its time waiting for the server.
	Workers int
	// UntilDone makes [Work] return once nothing is queued.
	UntilDone bool
	Logger    *slog.Logger  // may be nil
	Bar       *progress.Bar // counts positions; may be nil
	// BeforePublishing, if set, is told about how many bytes a group's indexes will add. It can
	// keep the group from being published by ending the work's context.
	BeforePublishing func(indexBytes int64)
}

// Work takes shards and publishes batches until ctx ends, and then returns its error.
// Finished shards are kept however it stops. With UntilDone it returns an error if work that it
// saw had to be abandoned. Without, it outlasts any failure of the database.
func Work(ctx context.Context, db *store.Store, options WorkOptions) error {
	return newWorker(db, options).run(ctx)
}

// Import stores what is missing of a plan, and returns the number of positions that were new.
// It shares the work with any other workers, and takes over what a killed import left.
func Import(ctx context.Context, db *store.Store, plan Plan, options WorkOptions) (added int64, err error) {
	queued, err := Enqueue(ctx, db, plan)
	if err != nil {
		return 0, err
	}
	return queued.Work(ctx, db, options)
}

// Work returns when the run has ended, with the number of positions that were new.
func (q Queued) Work(ctx context.Context, db *store.Store, options WorkOptions) (added int64, err error) {
	if len(q.batches) == 0 {
		return 0, nil
	}
	options.UntilDone = true
	w := newWorker(db, options)
	w.awaited = awaited{run: q.run, batches: q.batches}
	err = w.run(ctx)
	return w.awaited.added, err
}

type worker struct {
	WorkOptions
	db      *store.Store
	awaited awaited
	unknown map[int32]error // by run: why this program cannot solve it, or nil
}

func newWorker(db *store.Store, options WorkOptions) *worker {
	if options.Workers <= 0 {
		options.Workers = runtime.GOMAXPROCS(0) + 2
	}
	if options.Logger == nil {
		options.Logger = slog.New(slog.DiscardHandler)
	}
	return &worker{WorkOptions: options, db: db, unknown: map[int32]error{}}
}

// reconnectFor is how long a command that should end keeps trying to reconnect.
const reconnectFor = 15 * time.Second

func (w *worker) run(ctx context.Context) error {
	var (
		failingSince time.Time
		loadedThen   int64
		failures     = map[int32]int{} // by batch
	)
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, 10*time.Second) {
		started := time.Now()
		err := w.runSession(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil {
			return w.awaited.failure
		}
		if solving, ok := errors.AsType[*solvingError](err); ok {
			failures[solving.batch.ID]++
			if failures[solving.batch.ID] >= mostFailures {
				err = &hopelessError{solving.batch, solving.cause}
			}
		}
		if hopeless, ok := errors.AsType[*hopelessError](err); ok {
			w.Logger.Error("batch abandoned", "batch", hopeless.batch.String(), "error", hopeless.cause)
			err = abandon(ctx, w.db, hopeless)
			if err == nil {
				continue
			}
		}
		if failingSince.IsZero() || w.awaited.loaded != loadedThen || time.Since(started) > time.Minute {
			failingSince, loadedThen, pause = time.Now(), w.awaited.loaded, 50*time.Millisecond
		}
		if w.UntilDone {
			pause = min(pause, time.Second)
			if !isTransient(err) || time.Since(failingSince) > reconnectFor {
				return store.Explain(err)
			}
		}
		w.Logger.Warn("starting again", "error", store.Explain(err), "after", pause)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// isTransient reports whether trying again at once can help: not with a full disk, say.
func isTransient(err error) bool {
	code := store.SQLState(err)
	return code == "" || pgerrcode.IsOperatorIntervention(code) || pgerrcode.IsConnectionException(code) ||
		pgerrcode.IsTransactionRollback(code) || code == pgerrcode.IdleInTransactionSessionTimeout ||
		// A killed publisher's index build can finish beside ours.
		code == pgerrcode.UniqueViolation || code == pgerrcode.DuplicateTable
}

const pollEvery = 250 * time.Millisecond

// runSession returns nil when nothing is awaited any more. Publishing runs beside it, so that shards
// are still handed out during an index build.
func (w *worker) runSession(ctx context.Context) error {
	s, err := openSession(ctx, w.db, w.WorkOptions)
	if err != nil {
		return err
	}
	defer s.close()
	if err := DropAbandoned(s.ctx, w.db); err != nil {
		return err
	}
	for {
		done, err := w.step(s)
		if s.ctx.Err() != nil {
			return context.Cause(s.ctx)
		}
		if err != nil {
			return err
		}
		if done {
			return DropAbandoned(s.ctx, w.db) // in case whoever abandoned a batch has died
		}
		select {
		case <-s.changed:
		case <-time.After(pollEvery):
		case <-s.ctx.Done():
		}
	}
}

func (w *worker) step(s *session) (done bool, err error) {
	if err := s.requeueJobsOfDead(); err != nil {
		return false, err
	}
	idle := !s.publishing.Load() // before the poll, or a batch just published would look ready again
	open, abandoned, err := w.awaited.poll(s.ctx, s.lockConn, w.Bar)
	if err != nil {
		return false, err
	}
	for _, b := range abandoned {
		s.working.stop(b.ID)
	}
	// A name can pass to another script, but only once its batches have gone.
	if err := scripts.Refresh(s.ctx, w.db.Rulesets, s.lockConn); err != nil {
		return false, err
	}
	workable := slices.DeleteFunc(slices.Clone(open), func(b tables.Batch) bool { return w.cannotSolve(b) != nil })
	if len(workable) > 0 {
		if idle {
			s.startPublishing(workable)
		}
		return false, s.serveSmallest(workable)
	}
	s.solvers.release()
	if !idle {
		return false, nil
	}
	if len(open) > 0 && w.UntilDone {
		w.awaited.failure = cmp.Or(w.awaited.failure, w.cannotSolve(open[0]))
	}
	return w.UntilDone, w.analyze(s.ctx)
}

// cannotSolve says why a batch is left to other workers, which may be of a later release, or returns nil.
func (w *worker) cannotSolve(b tables.Batch) error {
	why, asked := w.unknown[b.RunID]
	if asked {
		return why
	}
	if _, err := w.db.Rulesets.Lookup(b.Ruleset); err != nil {
		w.Logger.Warn("leaving a ruleset to other workers", "ruleset", b.Ruleset, "run", b.RunID, "error", err)
		why = fmt.Errorf("run %d waits for a worker that knows the ruleset %s; 'cgtdb cancel %[1]d' gives it up", b.RunID, b.Ruleset)
	}
	w.unknown[b.RunID] = why
	return why
}

func (w *worker) analyze(ctx context.Context) error {
	if w.awaited.hasSurveyed {
		if err := tables.TidySurveys(ctx, w.db.Pool); err != nil {
			return err
		}
		w.awaited.hasSurveyed = false
	}
	if !w.awaited.needsAnalyze {
		return nil
	}
	w.Bar.SetLabel("analysing")
	err := tables.AnalyzeParents(ctx, w.db.Pool)
	w.awaited.needsAnalyze = err != nil
	return err
}
