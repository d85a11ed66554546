package ingest

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// solvers are kept from shard to shard, with what they have written: see [writtenIn].
type solvers struct {
	ctx      context.Context // the session's
	rulesets solver.Registry
	mutex    sync.Mutex
	current  map[solversKey]*rulesetSolvers
	buffers  sync.Pool           // of *Rows, for shared solvers
	heavy    *semaphore.Weighted // held while a shard is solved past lightWork
}

type solversKey struct {
	ruleset solver.Info // whose digest tells two scripts of one name apart
	limits  input.Limits
}

type rulesetSolvers struct {
	ruleset solver.Ruleset
	limits  input.Limits
	// turns is set for a script, which waits little for the server. Solvers beyond one a core would only
	// find the same smaller positions again.
	turns  *semaphore.Weighted
	mutex  sync.Mutex
	idle   []*Rows // for one goroutine each
	heavy  *Rows
	shared *sharedSolver
	marked []tables.Batch // the batches that the marks stand for, from 1
	// surveying has a solver for each core, nil until it is needed. A survey hardly waits for the server.
	surveying chan *solver.Solver
}

// A sharedSolver serves all goroutines of a solver.BulkSolver.
type sharedSolver struct {
	sync.Mutex
	solver  *solver.Solver
	written writtenIn
}

// sharedSteps is the work, some 4 GB's worth, after which a shared solver is replaced.
const sharedSteps = 600_000_000

func (s *solvers) of(b tables.Batch) (*rulesetSolvers, error) {
	r, err := s.rulesets.Lookup(b.Ruleset)
	if err != nil {
		return nil, err
	}
	key := solversKey{r.Info(), b.Limits}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if found, ok := s.current[key]; ok {
		return found, nil
	}
	r, err = scripts.Within(s.ctx, r, inForce(b.Limits))
	if err != nil {
		return nil, err
	}
	// Work comes a ruleset at a time, so the others' tables would only hold memory.
	if s.current == nil || len(s.current) >= 2 {
		s.current = map[solversKey]*rulesetSolvers{}
	}
	own := &rulesetSolvers{ruleset: r, limits: inForce(key.limits), surveying: make(chan *solver.Solver, runtime.GOMAXPROCS(0))}
	for range cap(own.surveying) {
		own.surveying <- nil
	}
	if key.ruleset.Script != "" {
		own.turns = semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))
	}
	s.current[key] = own
	return own, nil
}

// release frees the solvers of a worker that has nothing to do.
func (s *solvers) release() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.current = nil
}

// A shardSink takes a shard's rows, which count only once it has been given the last of them.
type shardSink interface {
	add(ctx context.Context, rows *Rows) error
	discard(ctx context.Context)
	finish(ctx context.Context, rows *Rows) error
}

// These bound a worker's memory. Shards are solved side by side while no position takes more than
// lightWork steps, and else one at a time. Their rows go to the server every partBytes.
var (
	lightWork int64 = 3_000_000
	partBytes       = 32 << 20
)

// solve passes a shard to a sink.
func (s *solvers) solve(ctx context.Context, b tables.Batch, index int, to shardSink) error {
	own, err := s.of(b)
	if err != nil {
		return err
	}
	shard := solver.Shard{Index: index, Count: b.Shards}
	if hasBulk(own.ruleset, b.Group) {
		shared := own.sharedSolver()
		rows, ok := s.buffers.Get().(*Rows)
		if !ok {
			rows = new(Rows)
		}
		rows.solver, rows.written = shared.solver, &shared.written
		own.beginShard(rows, b)
		if rows.addInBulk(ctx, shared, b.Size, shard) {
			if err := ctx.Err(); err != nil {
				return err
			}
			defer s.buffers.Put(rows)
			return to.finish(ctx, rows)
		}
	}

	if own.turns != nil {
		if err := own.turns.Acquire(ctx, 1); err != nil {
			return err
		}
		defer own.turns.Release(1)
	}
	rows := own.take()
	own.beginShard(rows, b)
	err = rows.addShard(ctx, b, shard, to)
	if err == nil {
		own.giveBack(rows)
	}
	if limit, ok := errors.AsType[*input.LimitError](err); !ok || limit.Limit != "work" || limit.Max >= own.limits.Work {
		return err
	}
	to.discard(ctx)
	if err := s.heavy.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.heavy.Release(1)
	return own.solveHeavy(ctx, b, shard, to)
}

// solveHeavy solves within the batch's own limits. The caller holds solvers.heavy.
func (r *rulesetSolvers) solveHeavy(ctx context.Context, b tables.Batch, shard solver.Shard, to shardSink) error {
	rows := r.heavy
	r.heavy = nil // and stays so if the shard fails
	if rows == nil {
		rows = NewRows(solver.New(r.ruleset, r.limits))
	}
	r.beginShard(rows, b)
	if err := rows.addShard(ctx, b, shard, to); err != nil {
		return err
	}
	rows.Buffer = tables.Buffer{}
	r.heavy = rows
	return nil
}

// addShard solves a shard's positions one by one.
func (r *Rows) addShard(ctx context.Context, b tables.Batch, shard solver.Shard, to shardSink) error {
	for p, err := range r.solver.Enumerate(ctx, b.Group, shard) {
		if err != nil {
			return &solvingError{b, withoutHint(err)}
		}
		result, err := r.Add(ctx, p, false)
		if err != nil {
			return &solvingError{b, fmt.Errorf("%.80s: %w", p.String(), withoutHint(err))}
		}
		r.Census[solver.Class{Outcome: result.Outcome, Birthday: result.Birthday}]++
		if r.Bytes() > partBytes {
			if err := to.add(ctx, r); err != nil {
				return err
			}
			r.Reset()
		}
	}
	return to.finish(ctx, r)
}

// withoutHint drops the solver's advice to skip the form, which an enumeration cannot do.
func withoutHint(err error) error {
	if limit, ok := errors.AsType[*input.LimitError](err); ok {
		limit.Hint = ""
	}
	return err
}

// beginShard empties a buffer, and tells it which forms it may leave out.
func (r *rulesetSolvers) beginShard(rows *Rows, b tables.Batch) {
	rows.Reset()
	rows.Census = map[solver.Class]int64{}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	rows.batch, rows.below = 0, append(rows.below[:0], false)
	for i := range r.marked {
		rows.below = append(rows.below, isBelow(r.marked[i].Group, b.Group))
		if r.marked[i].ID == b.ID {
			rows.batch = int32(i + 1)
		}
	}
	if rows.batch == 0 {
		r.marked = append(r.marked, b)
		rows.batch = int32(len(r.marked))
	}
}

func (r *rulesetSolvers) take() *Rows {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.idle) == 0 {
		light := r.limits
		light.Work = min(light.Work, lightWork)
		return NewRows(solver.New(r.ruleset, light))
	}
	rows := r.idle[len(r.idle)-1]
	r.idle = r.idle[:len(r.idle)-1]
	return rows
}

func (r *rulesetSolvers) giveBack(rows *Rows) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.idle = append(r.idle, rows)
}

func (r *rulesetSolvers) sharedSolver() *sharedSolver {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.shared == nil || r.shared.full() {
		r.shared = &sharedSolver{solver: solver.New(r.ruleset, r.limits)}
	}
	return r.shared
}

func (s *sharedSolver) full() bool {
	s.Lock()
	defer s.Unlock()
	return s.solver.Budget().Spent() > sharedSteps
}
