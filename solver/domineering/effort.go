package domineering

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// The cost of a canonical form depends less on a piece's size than on its squares, the free 2x2
// blocks: where there are none, every move cuts the piece apart.

// Most pieces within both bounds have their form in some milliseconds.
const (
	easyCells   = 32
	easySquares = 12
)

// A search of up to so many cells is quick, so the value of such a position gets only a few milliseconds' work.
const (
	quickCells = 49
	quickWork  = 1 << 15
)

// hasValueAtHand finds the value of a position whose pieces look easy, and reports whether they were.
func hasValueAtHand(s *solver.Solver, p solver.Position) bool {
	if slices.ContainsFunc(p.Parts(), func(piece solver.Position) bool { return !isEasy(piece) }) {
		return false
	}
	allowance := s.Budget().Limits().Work
	if p.Size() <= quickCells {
		allowance = quickWork
	}
	_, err := s.Budget().Apart(allowance, func() { s.Value(p) })
	return err == nil
}

// isEasy guesses whether finding a piece's form is quicker than setting up a search.
func isEasy(piece solver.Position) bool {
	if size := piece.Size(); size <= easySquares || size > easyCells {
		return size <= easySquares
	}
	g, squares := grid(piece.String()), 0
	for top, bottom := range g.moves(left) {
		if bottom+1 < len(g) && g[top+1] == free && g[bottom+1] == free {
			squares++
		}
	}
	return squares <= easySquares
}

// refuseHopeless spends the budget at once on a piece whose form would exhaust it in the end.
// A form visits every position that play can reach, and a free rectangle of three or more rows and
// columns with n squares takes over 2^n steps. That is a measurement: see TestRectanglesCostMoreThanTheirBound.
func refuseHopeless(piece solver.Position, budget *input.Budget) {
	if piece.Size() <= easyCells {
		return
	}
	if least := int64(1) << min(grid(piece.String()).widestOpening(), 62); least > budget.Limits().Work {
		budget.Spend(int(least))
	}
}

// widestOpening returns the most squares in a free rectangle of 3 to 8 rows and 3 or more columns,
// or the other way round.
func (g grid) widestOpening() (squares int) {
	for _, g := range [2]grid{g, g.transposed()} {
		_, width := g.extent()
		above := make([]int, width+1) // the run of free cells that ends in this row, in each column
		var columns [side + 1]int     // for each height, the run of columns that reach it
		for i := range len(g) {
			run := &above[i%(width+1)]
			*run++
			if g[i] != free {
				*run = 0
			}
			for rows := 3; rows <= side; rows++ {
				columns[rows]++
				if *run < rows {
					columns[rows] = 0
				} else if columns[rows] >= 3 {
					squares = max(squares, (rows-1)*(columns[rows]-1))
				}
			}
		}
	}
	return squares
}
