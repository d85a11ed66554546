package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// solvers are kept from shard to shard, with what they have written: see [writtenIn].
type solvers struct {
	rulesets solver.Registry
	mutex    sync.Mutex
	current  map[solversKey]*rulesetSolvers
	buffers  sync.Pool // of *Rows, for shared solvers
}

type solversKey struct {
	ruleset string
	limits  input.Limits
}

type rulesetSolvers struct {
	ruleset solver.Ruleset
	limits  input.Limits
	mutex   sync.Mutex
	idle    []*Rows // for one goroutine each
	shared  *sharedSolver
	marked  []tables.Batch // the batches that the marks stand for, from 1
}

// A sharedSolver serves all goroutines of a solver.BulkSolver.
type sharedSolver struct {
	sync.Mutex
	solver  *solver.Solver
	written writtenIn
}

// sharedSteps is the work, some 4 GB's worth, after which a shared solver is replaced.
const sharedSteps = 600_000_000

func (s *solvers) of(key solversKey) (*rulesetSolvers, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if found, ok := s.current[key]; ok {
		return found, nil
	}
	r, err := s.rulesets.Lookup(key.ruleset)
	if err != nil {
		return nil, err
	}
	// Work comes a ruleset at a time, so the others' tables would only hold memory.
	if s.current == nil || len(s.current) >= 2 {
		s.current = map[solversKey]*rulesetSolvers{}
	}
	s.current[key] = &rulesetSolvers{ruleset: r, limits: key.limits}
	return s.current[key], nil
}

// release frees the solvers of a worker that has nothing to do.
func (s *solvers) release() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.current = nil
}

// solve buffers a shard and passes it to store.
func (s *solvers) solve(ctx context.Context, b tables.Batch, index int, store func(*Rows) error) error {
	own, err := s.of(solversKey{b.Ruleset, b.Limits})
	if err != nil {
		return err
	}
	shard, info := solver.Shard{Index: index, Count: b.Shards}, own.ruleset.Info()
	// A BulkSolver gives only forms, so it serves only if they have the default convention's outcome.
	slot := slices.Index(solver.StoredConventions(info.Players), info.Convention)
	if bulk, ok := own.ruleset.(solver.BulkSolver); ok && b.Components == 1 && slot >= 0 {
		shared := own.sharedSolver()
		rows, ok := s.buffers.Get().(*Rows)
		if !ok {
			rows = new(Rows)
		}
		rows.solver, rows.written = shared.solver, &shared.written
		own.beginShard(rows, b)
		if bulk.SolveShard(shared.solver, shared, b.Size, shard, bulkSink{rows, ctx, slot}) {
			if err := ctx.Err(); err != nil {
				return err
			}
			defer s.buffers.Put(rows)
			return store(rows)
		}
	}

	rows := own.take()
	own.beginShard(rows, b)
	for p, err := range rows.solver.Enumerate(ctx, b.Group, shard) {
		if err != nil {
			return err
		}
		result, err := rows.Add(ctx, p, false)
		if err != nil {
			return fmt.Errorf("%.80s: %w", p.String(), withoutHint(err))
		}
		rows.Census[solver.Class{Outcome: result.Outcome, Birthday: result.Birthday}]++
	}
	if err := store(rows); err != nil {
		return err
	}
	own.mutex.Lock()
	defer own.mutex.Unlock()
	own.idle = append(own.idle, rows)
	return nil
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
		return NewRows(solver.New(r.ruleset, r.limits))
	}
	rows := r.idle[len(r.idle)-1]
	r.idle = r.idle[:len(r.idle)-1]
	return rows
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
