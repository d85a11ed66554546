package solver

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// A sum has two or more terms that no ruleset can join: literal games, and positions beside them.
type sum struct {
	solver *Solver
	terms  []Position
}

// Sum returns the position in which the mover plays in any one of the given ones.
// Two-player literal games are added into one value.
func (s *Solver) Sum(positions ...Position) Position {
	var own, literals []Position
	for _, p := range positions {
		terms := []Position{p}
		if mixed, ok := p.(*sum); ok {
			terms = mixed.terms
		}
		for _, term := range terms {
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
		literals = s.LiteralValue(s.Value(&sum{s, literals})).Parts()
	}
	if len(own)+len(literals) > 1 {
		own = slices.DeleteFunc(own, func(p Position) bool { return len(p.Parts()) == 0 })
	}
	slices.SortFunc(own, storedOrder)
	slices.SortFunc(literals, storedOrder)
	switch terms := slices.Concat(own, literals); {
	case len(terms) > 1:
		return &sum{s, terms}
	case len(terms) == 1:
		return terms[0]
	case s.info.Players == 2:
		return s.LiteralValue(0)
	}
	return s.Literal(0)
}

func storedOrder(p, q Position) int {
	return cmp.Or(cmp.Compare(p.Size(), q.Size()), strings.Compare(p.String(), q.String()))
}

func partsOf(positions []Position) []Position {
	var parts []Position
	for _, p := range positions {
		parts = append(parts, p.Parts()...)
	}
	return parts
}

func (m *sum) String() string {
	spellings := make([]string, len(m.terms))
	for i, term := range m.terms {
		spellings[i] = term.String()
		if i > 0 && strings.IndexAny(spellings[i], "+-") == 0 {
			spellings[i] = "(" + spellings[i] + ")" // or "+-1" would read as a switch
		}
	}
	return strings.Join(spellings, "+")
}

func (m *sum) Size() int {
	size := 0
	for _, term := range m.terms {
		size += term.Size()
	}
	return size
}

func (m *sum) Parts() []Position { return partsOf(m.terms) }

func (m *sum) Options(player int) iter.Seq[Position] {
	return func(yield func(Position) bool) {
		for i, term := range m.terms {
			for option := range term.Options(player) {
				after := slices.Clone(m.terms)
				after[i] = option
				if !yield(m.solver.Sum(after...)) {
					return
				}
			}
		}
	}
}
