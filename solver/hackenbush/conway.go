package hackenbush

import (
	"math/big"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
)

func (ruleset) Value(s *solver.Solver, part solver.Position) (conway.Value, bool) {
	return s.Values().Number(conwayValue(s.Budget(), part.(forest)))
}

// conwayValue returns the number that a two-player forest equals, with A positive. By Conway's rule
// for trees, an edge of A under branches worth x is worth (x+n)/2^(n-1), for the least n >= 1 with x+n > 1.
func conwayValue(budget *input.Budget, f forest) *big.Rat {
	total := new(big.Rat)
	for _, t := range f {
		budget.Spend(8 + t.edges/16)
		x := conwayValue(budget, t.branches)
		if t.player == 1 {
			x.Neg(x)
		}
		floor := new(big.Int).Div(new(big.Int).Neg(x.Num()), x.Denom()) // of -x
		n := max(1, floor.Int64()+2)
		x.Add(x, big.NewRat(n, 1))
		x.Quo(x, new(big.Rat).SetInt(new(big.Int).Lsh(one, uint(n-1))))
		if t.player == 1 {
			x.Neg(x)
		}
		total.Add(total, x)
	}
	return total
}
