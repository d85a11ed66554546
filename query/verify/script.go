package verify

import (
	"context"
	"errors"
	"iter"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A scriptWalker lets the plain solver follow a script's moves. Its solver only runs the script.
type scriptWalker struct {
	naive.Walker[solver.Position]
	solver *solver.Solver
}

// A scriptPosition charges the script's steps to a solver.
type scriptPosition interface {
	OptionsIn(s *solver.Solver, player int) iter.Seq[solver.Position]
}

func newScriptWalker(t *naive.Table, script solver.Ruleset, limits input.Limits) *scriptWalker {
	s := solver.New(script, limits)
	moves := func(term solver.Position, player int, reach func(solver.Position)) {
		for option := range term.(scriptPosition).OptionsIn(s, player) {
			reach(option)
		}
	}
	return &scriptWalker{naive.Walker[solver.Position]{Table: t, Moves: moves}, s}
}

// treeByScript gives the script as many steps as the plain solver, since a move may cost it far more.
func (c *positionChecker) treeByScript(ctx context.Context, t *naive.Table, script solver.Ruleset, spelling string) (g *naive.Game, err error) {
	if c.plain.script == nil {
		limits := c.fast.Budget().Limits()
		limits.Work = c.Steps
		c.plain.script = newScriptWalker(t, script, limits)
	}
	w := c.plain.script
	w.solver.Trim()
	p, err := w.solver.Parse(ctx, spelling)
	if err == nil {
		err = w.solver.Budget().Run(ctx, func() { g = w.Walk(p) })
	}
	if errors.As(err, new(*input.LimitError)) {
		return nil, naive.ErrTooLarge
	}
	return g, err
}
