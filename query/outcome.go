package query

import (
	"context"
	"errors"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Outcome solves one of many games. It tries the form before a search, since the forms of its parts then serve the next games.
func Outcome(ctx context.Context, s *solver.Solver, p solver.Position, c solver.Convention) (string, error) {
	result, err := s.Solve(ctx, p, solver.Request{Convention: c})
	limit, isPastLimit := errors.AsType[*input.LimitError](err)
	if isPastLimit && limit.Hint != "" { // the hint is to skip the form
		result, err = s.Solve(ctx, p, solver.Request{Convention: c, OutcomeOnly: true})
	}
	return result.Outcome, err
}
