// Package solver finds the canonical forms, birthdays and outcome classes of combinatorial games
// for 2 to 26 players.
//
// A [Ruleset] says what the positions and moves are; package rulesets lists those that exist.
// A [Solver] reads positions, solves them within [input.Limits], and remembers what it has seen.
//
// Methods that take a context enforce the limits and return an error. Those that do not are
// building blocks: call them inside s.Budget().Run to hold them to the limits.
package solver

import (
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Solver solves the positions of one ruleset. It is not safe for concurrent use.
type Solver struct {
	ruleset Ruleset
	info    Info
	budget  *input.Budget

	forms     *form.Table
	values    *conway.Table
	caches    []any      // a pointer of each type that Cache was asked for
	spentThen int64      // when the tables were made
	formWork  int64      // what a request for outcomes alone has spent on forms
	path      []Position // those being solved, each reached by a move from the one before
}

// New returns a solver. Zero limits take their defaults.
func New(ruleset Ruleset, limits input.Limits) *Solver {
	s := &Solver{ruleset: ruleset, info: ruleset.Info(), budget: input.NewBudget(limits)}
	s.forget()
	return s
}

func (s *Solver) forget() {
	s.forms, s.values, s.caches = nil, nil, nil
	if !s.info.Convention.Reduces(s.info.Players) {
		s.forms = form.NewTable(s.info.Players, s.budget)
	}
	s.spentThen = s.budget.Spent()
}

// Ruleset returns the solver's ruleset.
func (s *Solver) Ruleset() Ruleset { return s.ruleset }

// Info describes the solver's ruleset.
func (s *Solver) Info() Info { return s.info }

// Budget returns the budget that the solver's tables charge.
func (s *Solver) Budget() *input.Budget { return s.budget }

// Forms returns the table of the solver's forms. Two players have none while their games are
// reduced to values: it is nil until [Solver.Form] is called.
func (s *Solver) Forms() *form.Table { return s.forms }

// Values returns the table of the solver's two-player values, coalition values included.
func (s *Solver) Values() *conway.Table {
	if s.values == nil {
		s.values = conway.NewTable(s.budget)
	}
	return s.values
}

// cacheSteps is the work, some 300 MB's worth, after which Trim empties the tables.
const cacheSteps = 30_000_000

// Trim bounds the memory of a long run: call it between positions. If the tables have grown
// large it starts new ones and reports true, and every earlier form and value is then void.
// Positions stay valid.
func (s *Solver) Trim() bool {
	if s.budget.Spent()-s.spentThen < cacheSteps {
		return false
	}
	s.forget()
	return true
}

// Cache returns the solver's one value of type T, at first zero. A ruleset keeps its memo tables
// in a type of its own there, and they are dropped with the forms that they refer to.
func Cache[T any](s *Solver) *T {
	for _, held := range s.caches {
		if cache, ok := held.(*T); ok {
			return cache
		}
	}
	cache := new(T)
	s.caches = append(s.caches, cache)
	return cache
}
