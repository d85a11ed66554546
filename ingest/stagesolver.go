package ingest

import (
	"context"
	"slices"
	"sync"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Each solver bounds its own cache, but a file can name any number of rulesets. All solvers
// are dropped when they are too many, or when those at rest have done too much work.
const (
	maxSolvers  = 64
	maxIdleWork = 30_000_000
)

// A StageSolver solves positions of any rulesets for a [Stage], in bounded memory. It is for one
// goroutine, and several can serve one stage.
type StageSolver struct {
	registry solver.Registry
	limits   input.Limits
	byName   map[string]*Rows // by the ruleset's name as it was spelled
	current  *Rows            // the only one that holds a buffer
	rulesets []solver.Info    // of the buffered positions
	listed   bool             // whether the current ruleset is among them
}

// Solved holds the rows of some positions, and of those of their forms that no earlier Solved of
// the same [StageSolver] has.
type Solved struct {
	buffer   *tables.Buffer
	rulesets []solver.Info
}

var spareBuffers = sync.Pool{New: func() any { return new(tables.Buffer) }}

// NewStageSolver returns one with no ruleset in use.
func NewStageSolver(registry solver.Registry, limits input.Limits) *StageSolver {
	return &StageSolver{registry: registry, limits: limits, byName: map[string]*Rows{}, current: new(Rows)}
}

// Use makes the named ruleset the one that Add takes positions of, and returns its solver.
func (s *StageSolver) Use(name string) (*solver.Solver, error) {
	next := s.byName[name]
	if next == s.current {
		return next.solver, nil
	}
	if next == nil {
		ruleset, err := s.registry.Lookup(name)
		if err != nil {
			return nil, err
		}
		next = NewRows(solver.New(ruleset, s.limits))
	}
	if s.holdsTooMuchBesides(next) {
		clear(s.byName)
	}
	next.Buffer, s.current.Buffer = s.current.Buffer, tables.Buffer{}
	s.byName[name], s.current, s.listed = next, next, false
	return next.solver, nil
}

func (s *StageSolver) holdsTooMuchBesides(next *Rows) bool {
	var idleWork int64
	for _, r := range s.byName {
		if r != next {
			idleWork += r.solver.Budget().Spent()
		}
	}
	return len(s.byName) > maxSolvers || idleWork > maxIdleWork
}

// Parse reads a position of the ruleset in use.
func (s *StageSolver) Parse(ctx context.Context, text string) (solver.Position, error) {
	s.current.trim() // texts that are refused cost work too, and never come to the trimming in Add
	return s.current.solver.Parse(ctx, text)
}

// Add solves a position and buffers it. The result's form is valid until the next call.
// After an error that blames the input, the solver can go on.
func (s *StageSolver) Add(ctx context.Context, p solver.Position, outcomeOnly bool) (solver.Result, error) {
	info := s.current.solver.Info()
	if solver.IsLiteral(p) && !info.Literal {
		home, err := s.registry.Literals(info.Players)
		if err == nil {
			err = input.Errorf("a literal game is stored only under the ruleset %s, not under %s", home.Info().Name, info.Name)
		}
		return solver.Result{}, err
	}
	result, err := s.current.Add(ctx, p, outcomeOnly)
	if err != nil {
		return solver.Result{}, err
	}
	if !s.listed && !slices.Contains(s.rulesets, info) {
		s.rulesets = append(s.rulesets, info)
	}
	s.listed = true
	return result, nil
}

// Bytes returns the size of what is buffered.
func (s *StageSolver) Bytes() int { return s.current.Bytes() }

// Take empties the buffer. If the result does not go to [Stage.Keep], no later one may.
func (s *StageSolver) Take() Solved {
	solved := Solved{spareBuffers.Get().(*tables.Buffer), s.rulesets}
	*solved.buffer, s.current.Buffer = s.current.Buffer, *solved.buffer
	s.rulesets, s.listed = nil, false
	return solved
}

// Discard drops what is buffered. The forms stay solved, and are buffered again when they are next reached.
func (s *StageSolver) Discard() {
	s.Take()
	for _, r := range s.byName {
		*r.written = nil
	}
}
