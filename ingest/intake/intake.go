// Package intake solves a stream of positions of any rulesets into a stage, in bounded memory.
// File imports and dataset imports share it. It is not public API.
package intake

import (
	"context"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

const (
	// copyBytes is how much is buffered before it goes to the server.
	copyBytes = 8 << 20
	// Each solver bounds its own cache, but a file can name any number of rulesets. All solvers
	// are dropped when they are too many, or when those at rest have done too much work.
	maxSolvers  = 64
	maxIdleWork = 30_000_000
)

// An Intake keeps a solver for each ruleset that it meets.
type Intake struct {
	limits  input.Limits
	stage   *ingest.Stage
	lanes   map[string]*lane // by the ruleset's name as it was spelled
	current *lane
	bytes   int // buffered in all lanes
}

type lane struct {
	solver *solver.Solver
	rows   *ingest.Rows
}

// New returns an intake that fills a stage. With a nil stage it only solves.
func New(stage *ingest.Stage, limits input.Limits) *Intake {
	return &Intake{limits: limits, stage: stage, lanes: map[string]*lane{}}
}

// Abandon makes the intake only solve from now on.
func (in *Intake) Abandon() { in.stage = nil }

// Use makes the named ruleset the one that Add takes positions of, and returns its solver.
func (in *Intake) Use(ctx context.Context, name string) (*solver.Solver, error) {
	next := in.lanes[name]
	if next != nil && next == in.current {
		return next.solver, nil
	}
	if next == nil {
		r, err := rulesets.Lookup(name)
		if err != nil {
			return nil, err
		}
		s := solver.New(r, in.limits)
		next = &lane{s, ingest.NewRows(s)}
	}
	if in.isCrowded(next) {
		if err := in.Flush(ctx); err != nil {
			return nil, err
		}
		clear(in.lanes)
	}
	in.lanes[name], in.current = next, next
	return next.solver, nil
}

func (in *Intake) isCrowded(next *lane) bool {
	var idleWork int64
	for _, l := range in.lanes {
		if l != next {
			idleWork += l.solver.Budget().Spent()
		}
	}
	return len(in.lanes) > maxSolvers || idleWork > maxIdleWork
}

// Parse reads a position of the ruleset in use.
func (in *Intake) Parse(ctx context.Context, text string) (solver.Position, error) {
	// Texts that are refused cost work too, and never come to the trimming in Add.
	if l := in.current; l.solver.Trim() {
		if err := in.Flush(ctx); err != nil {
			return nil, err
		}
		l.rows = ingest.NewRows(l.solver)
	}
	return in.current.solver.Parse(ctx, text)
}

// Add solves a position and takes it in. The result's form is valid until the next call.
// After an error that blames the input, the intake can go on.
func (in *Intake) Add(ctx context.Context, p solver.Position, outcomeOnly bool) (solver.Result, error) {
	if in.bytes > copyBytes {
		if err := in.Flush(ctx); err != nil {
			return solver.Result{}, err
		}
	}
	rows := in.current.rows
	before := rows.Bytes()
	result, err := rows.Add(ctx, p, outcomeOnly)
	in.bytes += rows.Bytes() - before
	return result, err
}

// Flush sends what is buffered to the stage.
func (in *Intake) Flush(ctx context.Context) error {
	in.bytes = 0
	for _, l := range in.lanes {
		if in.stage == nil {
			l.rows.Reset()
		} else if err := in.stage.Copy(ctx, l.rows); err != nil {
			return err
		}
	}
	return nil
}

// Publish stores all that was taken in, and returns how many positions are new.
func (in *Intake) Publish(ctx context.Context, runID int32) (added int64, err error) {
	if err := in.Flush(ctx); err != nil {
		return 0, err
	}
	clear(in.lanes) // the server has the work from here, and can use the memory
	in.current = nil
	return in.stage.Publish(ctx, runID)
}
