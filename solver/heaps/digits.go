package heaps

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver"
)

// A digitNim is a game whose winner shows in the heaps' binary digits: any for two players, in normal
// or misère play (Bouton, Moore), and three-player Nim under the podium rule (Li).
type digitNim struct{ nim }

func (n digitNim) Search(_ *solver.Solver, p solver.Position, c solver.Convention) (string, bool) {
	heaps, players := heapsOf(p), n.info.Players
	// By Li's theorem the previous player wins exactly when nothing is left over.
	var leftOver [63]int
	for _, heap := range heaps {
		for digit := range leftOver {
			leftOver[digit] = (leftOver[digit] + int(heap>>digit&1)) % (players*n.span - n.span + 1)
		}
	}
	balanced := leftOver == [63]int{}
	// Misère play for two differs only once every heap is a single counter.
	onlySingles := len(heaps) == 0 || slices.Max(heaps) == 1
	if players == 2 && c.Traits().StuckWins && onlySingles {
		balanced = leftOver[0] == 1
	}
	switch {
	case players == 2 && balanced:
		return "P", true
	case players == 2:
		return "N", true
	case c != solver.Podium:
		return "", false
	case balanced:
		return "RLC", true
	case slices.ContainsFunc(heaps, func(heap int64) bool { return canBalance(heap, &leftOver) }):
		return "LCR", true
	}
	return "CRL", true
}

// canBalance reports whether a move in one heap makes each digit's count a multiple of three.
func canBalance(heap int64, leftOver *[63]int) bool {
	var after int64
	for digit, count := range leftOver {
		needed := (3 + heap>>digit&1 - int64(count)) % 3
		if needed == 2 {
			return false
		}
		after |= needed << digit
	}
	return after < heap
}
