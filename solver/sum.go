package solver

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver/internal/sums"
)

// A sum has two or more terms that no ruleset can join: literal games, and positions beside them.
type sum struct{ sums.Sum[Position] }

func (m *sum) Parts() []Position { return partsOf(m.Terms) }

type adder struct{ *Solver }

func (a adder) Join(terms []Position) Position { return a.Sum(terms...) }

func (s *Solver) newSum(terms []Position) *sum {
	return &sum{sums.Sum[Position]{Terms: terms, Joiner: adder{s}}}
}

// Sum returns the position in which the mover plays in any one of the given ones.
// Two-player literal games are added into one value.
func (s *Solver) Sum(positions ...Position) Position {
	var own, literals []Position
	for _, p := range positions {
		for _, term := range Terms(p) {
			if IsLiteral(term) {
				literals = append(literals, term.Parts()...)
			} else {
				own = append(own, term)
			}
		}
	}
	if joiner, ok := s.ruleset.(Joiner); ok && len(own) > 1 && !s.info.Entangled {
		own = []Position{joiner.Join(partsOf(own))}
	}
	if s.info.Players == 2 && len(literals) > 1 {
		literals = s.LiteralValue(s.Value(s.newSum(literals))).Parts()
	}
	if len(own)+len(literals) > 1 {
		own = slices.DeleteFunc(own, func(p Position) bool { return len(p.Parts()) == 0 })
	}
	slices.SortFunc(own, sums.Order)
	slices.SortFunc(literals, sums.Order)
	switch terms := slices.Concat(own, literals); {
	case len(terms) > 1:
		return s.newSum(terms)
	case len(terms) == 1:
		return terms[0]
	case s.info.Players == 2:
		return s.LiteralValue(0)
	}
	return s.Literal(0)
}

func partsOf(positions []Position) []Position {
	var parts []Position
	for _, p := range positions {
		parts = append(parts, p.Parts()...)
	}
	return parts
}
