package solver

import (
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
)

// The forms and values of connected positions, by spelling.
type (
	walkedForms  map[string]form.Form
	walkedValues map[string]conway.Value
)

// summands returns the games that p is the sum of.
func (s *Solver) summands(p Position) []Position {
	if mixed, ok := p.(*sum); ok {
		return mixed.terms
	}
	if s.info.Entangled {
		return []Position{p}
	}
	return p.Parts()
}

// walkCost is the work of making and looking up a position, which grows with its spelling.
func walkCost(spelling string) int { return 8 + len(spelling)/4 }

// Form returns the form of a position of three or more players.
func (s *Solver) Form(p Position) form.Form {
	_, mixed := p.(*sum)
	var g form.Form
	for _, part := range s.summands(p) {
		if mixed {
			g = s.forms.Add(g, s.Form(part))
		} else {
			g = s.forms.Add(g, s.partForm(part))
		}
	}
	return g
}

func (s *Solver) partForm(part Position) form.Form {
	if literal, ok := part.(*literalForm); ok {
		return literal.in(s.forms)
	}
	if fast, ok := s.ruleset.(FormSolver); ok {
		if g, ok := fast.Form(s, part); ok {
			return g
		}
	}
	known, spelling := Cache[walkedForms](s), part.String()
	s.budget.Spend(walkCost(spelling))
	if g, ok := (*known)[spelling]; ok {
		return g
	}
	s.budget.Enter()
	options := make([][]form.Form, s.info.Players)
	for player := range options {
		for option := range part.Options(player) {
			s.budget.Spend(1)
			options[player] = append(options[player], s.Form(option))
		}
	}
	s.budget.Leave()
	g := s.forms.Make(options)
	if *known == nil {
		*known = walkedForms{}
	}
	(*known)[spelling] = g
	return g
}

// Value returns the value of a two-player position.
func (s *Solver) Value(p Position) conway.Value {
	_, mixed := p.(*sum)
	var v conway.Value
	for _, part := range s.summands(p) {
		if mixed {
			v = s.Values().Add(v, s.Value(part))
		} else {
			v = s.Values().Add(v, s.partValue(part))
		}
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
	known, spelling := Cache[walkedValues](s), part.String()
	s.budget.Spend(walkCost(spelling))
	if v, ok := (*known)[spelling]; ok {
		return v
	}
	s.budget.Enter()
	var options [2][]conway.Value
	for player := range options {
		for option := range part.Options(player) {
			s.budget.Spend(1)
			options[player] = append(options[player], s.Value(option))
		}
	}
	s.budget.Leave()
	v := s.Values().Make(options[0], options[1])
	if *known == nil {
		*known = walkedValues{}
	}
	(*known)[spelling] = v
	return v
}
