package claims

import (
	"math/big"

	"github.com/cgtdb/cgtdb/solver"
)

func berlekamp() []Claim {
	claim := fromFile("berlekamp-temperature").with(hotterThanTwo())
	claim.Confirm = confirmMazur
	return []Claim{claim}
}

// mazursBoard has 26 cells, far past any enumeration.
const mazursBoard = ".#######./.#######./....#..../###.#.###/###...###/#....####/##...####/#..######"

func confirmMazur(s *Search) {
	temperature := s.Values().Temperature(s.solve(mazursBoard, solver.Request{}).Conway)
	if temperature.Cmp(big.NewRat(2, 1)) > 0 {
		s.Refute(mazursBoard, "", "temperature %s; found by Mazur (2026, as cited by the pycgt project), and confirmed by the solver",
			temperature.RatString())
		s.Covered("one published board")
	}
}
