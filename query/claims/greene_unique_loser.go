package claims

import (
	"math"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/compare"
)

// Greene's P is the class of 0. Under unique-loser that is CR/LR/LC: whoever starts, the other two are safe.

// greeneUnderUniqueLoser returns two of her conjectures, read under a rule that she did not consider.
func greeneUnderUniqueLoser() []Claim {
	claim := func(number, statement string, search func(*Search)) Claim {
		c := greeneThesis.at(", Conjecture "+number+", as cgtdb reads it under unique-loser").claim(
			"unique-loser-conjecture-"+number, "Under unique-loser, "+statement, search)
		c.Needs = hexagon
		return c
	}
	return []Claim{
		claim("1", "adding a game that is in the class of 0, CR/LR/LC, changes no game's class.", classOfZeroIsZero),
		claim("3", "a board plus its turns by 60 and 120 degrees is in the class of 0, CR/LR/LC.", turnsCancelForUniqueLoser),
	}
}

func classOfZeroIsZero(s *Search) {
	const largestWitness = 8 // among boards; small literal games are tried next
	s.convention = solver.UniqueLoser
	options := compare.Options{Convention: s.convention, MaxSize: largestWitness}
	classOfZero := s.byForm(s.Sum(), s.convention)
	s.Each(solvedAgain, math.MaxInt32, func(g solver.Position, _ string) {
		if s.byForm(g, s.convention) != classOfZero {
			return
		}
		v := abort.Must(compare.Games(s.ctx, s.Solver, g, s.Sum(), options))
		if v.Witness != "" {
			s.Refute(g.String(), v.Witness, "g is in the class of 0, yet x is in %s and g+x in %s", v.HOutcome, v.GOutcome)
		}
	})
}

func turnsCancelForUniqueLoser(s *Search) {
	s.convention = solver.UniqueLoser
	turnsCancel(s)
}
