package solver

import (
	"context"

	"github.com/cgtdb/cgtdb/solver/input"
)

// Two players' forms and literal games are values in normal play, which say nothing under any other convention.

// HasForms reports whether, under c, a game of so many players has a form that decides its outcome.
// If it has none, as in misère play for two, an outcome belongs to a position, and literal games are refused.
func (c Convention) HasForms(players int) bool { return players > 2 || c.row().normalPlay }

func literalError(c Convention) error {
	return input.Errorf("convention %s needs a game's whole tree, but a literal value is reduced as it is read", c)
}

// ParseUnder is [Solver.Parse] for a game that will be judged under a convention, or under the default
// if that is empty. Use it wherever c may lack [Convention.HasForms]: Parse drops literal values that
// add up to 0, as in 2x2+*2+*2, and leaves [Solver.Solve] nothing to refuse.
func (s *Solver) ParseUnder(ctx context.Context, text string, c Convention) (Position, error) {
	game, err := s.readInBudget(ctx, text)
	if err != nil {
		return nil, err
	}
	c, err = ParseConvention(s.ruleset, string(c))
	if err != nil {
		return nil, err
	}
	if !c.HasForms(s.info.Players) && (!game.isRulesetOwn || s.info.Literal) {
		return nil, literalError(c)
	}
	return game.position, nil
}
