package ingest

import (
	"context"
	"math"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Rows solves positions and buffers their rows, with those of all the forms that they reach.
// It writes a form once, so everything that it buffers must go to one [Stage].
// It is not safe for concurrent use.
type Rows struct {
	tables.Buffer
	solver  *solver.Solver
	written *writtenIn
	batch   int32  // what it marks forms with
	below   []bool // by mark: whether that batch's group is below this one
}

// NewRows returns an empty buffer for a solver's positions.
func NewRows(s *solver.Solver) *Rows { return &Rows{solver: s, written: new(writtenIn), batch: 1} }

// Add solves a position under the default convention and buffers it. The result's form is valid
// until the next Add, which may trim the solver. The buffer stays usable after an error.
func (r *Rows) Add(ctx context.Context, p solver.Position, outcomeOnly bool) (solver.Result, error) {
	s := r.solver
	if p.Size() >= math.MaxInt32 {
		return solver.Result{}, input.Errorf("a stored position's size must be under %d", math.MaxInt32)
	}
	r.trim()
	request := solver.Request{OutcomeOnly: outcomeOnly}
	result, err := s.Solve(ctx, p, request)
	if err != nil {
		return solver.Result{}, err
	}
	parts := p.Parts()
	row := tables.Position{
		Ruleset: s.Info().Name, Spelling: p.String(), Size: p.Size(), Components: len(parts),
		Result: result, Details: detailsOf(s.Ruleset(), result),
	}
	if len(parts) == 2 {
		for i, part := range parts {
			alone, err := s.Solve(ctx, part, request)
			if err != nil {
				return solver.Result{}, err
			}
			row.Parts[i], row.PartOutcomes[i] = part.String(), alone.Outcome
		}
	}
	if err := r.addForms(ctx, result); err != nil {
		return solver.Result{}, err
	}
	r.AddPosition(&row)
	return result, nil
}

func (r *Rows) trim() {
	if r.solver.Trim() {
		*r.written = nil
	}
}

func (r *Rows) addForms(ctx context.Context, result solver.Result) error {
	if result.ID.IsZero() {
		return nil
	}
	before := r.Buffer
	err := r.solver.Budget().Run(ctx, func() {
		if info := r.solver.Info(); info.Convention.Reduces(info.Players) {
			r.writeValue(result.Conway)
		} else {
			r.writeForm(result.Form)
		}
	})
	if err != nil { // keep no form that no position reaches
		r.Buffer, *r.written = before, nil
	}
	return err
}

// detailsOf names those of an evaluation's further fields that are not empty.
func detailsOf(r solver.Ruleset, result solver.Result) map[string]string {
	evaluator, ok := r.(solver.Evaluator)
	if !ok {
		return nil
	}
	details := map[string]string{}
	for i, name := range evaluator.Fields() {
		if i < len(result.Fields) && result.Fields[i] != "" {
			details[name] = result.Fields[i]
		}
	}
	return details
}
