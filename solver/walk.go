package solver

import (
	"iter"

	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
)

// Form returns the form of a position. For two players that is its whole tree, not its [Solver.Value].
func (s *Solver) Form(p Position) form.Form {
	if s.forms == nil {
		s.forms = form.NewTable(s.info.Players, s.budget)
	}
	var g form.Form
	for _, part := range s.summands(p) {
		g = s.forms.Add(g, s.partForm(part))
	}
	return g
}

func (s *Solver) partForm(part Position) form.Form {
	if literal, ok := part.(*literalForm); ok {
		return literal.in(s.forms)
	}
	if fast, ok := s.ruleset.(FormSolver); ok && s.info.Players > 2 {
		if g, ok := fast.Form(s, part); ok {
			return g
		}
	}
	return walk(s, part, s.Form, s.forms.Make)
}

// Value returns the value of a two-player position in normal play.
func (s *Solver) Value(p Position) conway.Value {
	var v conway.Value
	for _, part := range s.summands(p) {
		v = s.Values().Add(v, s.partValue(part))
	}
	return v
}

func (s *Solver) partValue(part Position) conway.Value {
	if literal, ok := part.(*literalValue); ok {
		return literal.in(s.Values())
	}
	if fast, ok := s.ruleset.(ValueSolver); ok {
		if v, ok := fast.Value(s, part); ok {
			return v
		}
	}
	return walk(s, part, s.Value, func(options [][]conway.Value) conway.Value {
		return s.Values().Make(options[0], options[1])
	})
}

// summands returns the games that p is the sum of.
func (s *Solver) summands(p Position) []Position {
	if !s.info.Entangled {
		return p.Parts()
	}
	return Terms(p)
}

// A meteredPosition is one of a script or a kit, whose moves can cost any amount of work.
type meteredPosition interface {
	// OptionsIn is Options, charged to the solver's budget.
	OptionsIn(s *Solver, player int) iter.Seq[Position]
	// Representative returns one spelling for all the images of a part under the symmetries that keep its game.
	Representative(s *Solver) string
}

// options yields a player's options, and charges the budget for making and looking up each.
func (s *Solver) options(p Position, player int) iter.Seq[Position] {
	if metered, ok := p.(meteredPosition); ok {
		return metered.OptionsIn(s, player)
	}
	return func(yield func(Position) bool) {
		for option := range p.Options(player) {
			s.budget.Spend(1)
			if !yield(option) {
				return
			}
		}
	}
}

// walked has the forms, or the values, of connected positions by spelling.
type walked[T any] map[string]T

// walkCost is the work of making and looking up a position, which grows with its spelling.
func walkCost(spelling string) int { return 8 + len(spelling)/4 }

// walk solves each player's options in a connected position, and builds its result from theirs.
func walk[T any](s *Solver, part Position, solve func(Position) T, build func(options [][]T) T) T {
	known, spelling := Cache[walked[T]](s), part.String()
	metered, isMetered := part.(meteredPosition)
	if !isMetered {
		s.budget.Spend(walkCost(spelling))
	}
	result, ok := (*known)[spelling]
	if ok {
		return result
	}
	representative := spelling
	if isMetered {
		s.budget.Spend(2 + len(spelling)/16)
		representative = metered.Representative(s)
		result, ok = (*known)[representative]
	}
	if !ok {
		result = build(solveOptions(s, part, solve))
	}
	if *known == nil {
		*known = walked[T]{}
	}
	(*known)[spelling] = result
	(*known)[representative] = result
	return result
}

func solveOptions[T any](s *Solver, part Position, solve func(Position) T) [][]T {
	s.enter(part)
	defer s.leave()
	options := make([][]T, s.info.Players)
	for player := range options {
		for option := range s.options(part, player) {
			options[player] = append(options[player], solve(option))
		}
	}
	return options
}
