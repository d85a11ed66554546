package rhombination

import (
	"bytes"
	"cmp"

	"github.com/cgtdb/cgtdb/solver"
)

// maxOrbit is the most triangles in a census or a survey. There are 36 billion such boards.
const maxOrbit = 25

// orbits visits one board of each set of turns, with the number of different boards in the set:
// 6, or 3, 2 or 1 if a turn keeps the board. The size is at most maxOrbit.
//
// The chosen board is the turn whose rows are most skewed, a measure that sums over cells and so
// rejects most boards cheaply. [shape.compare] breaks ties.
func orbits(size int, shard solver.Shard, visit func(s *shape, boards int) bool) {
	g := newGrid(size)
	powers := make([][3]moments, len(g.cells))
	for i, c := range g.cells {
		for sixths := range powers[i] {
			powers[i][sixths] = momentsOf(c.y)
			c = c.turned()
		}
	}
	var (
		cells         []cell
		board, turned shape
	)
	g.grow(shard, func(indexes []int32) bool {
		var a, b, c moments
		for _, i := range indexes {
			p := &powers[i]
			a, b, c = a+p[0], b+p[1], c+p[2]
		}
		skew, second, third := a.skew(size), b.skew(size), c.skew(size)
		// A half-turn negates the skew.
		rival := max(-skew, second, -second, third, -third)
		if skew < rival {
			return true
		}
		cells = g.appendCells(cells[:0], indexes)
		board.set(cells)
		if skew > rival {
			return visit(&board, 6)
		}
		from := &board
		for i, other := range [...]int64{second, third, -skew, -second, -third} {
			turned.setTurned(from, from.all())
			from = &turned
			if other != skew {
				continue
			}
			order := turned.compare(&board)
			if order > 0 {
				return true
			}
			if order == 0 {
				return visit(&board, i+1)
			}
		}
		return visit(&board, 6)
	})
}

// compare orders connected boards of one size, and gives 0 if one is the other moved.
func (s *shape) compare(t *shape) int {
	if s.size <= maxKeyed {
		return cmp.Compare(s.firstPiece(s.all()).key, t.firstPiece(t.all()).key)
	}
	return bytes.Compare(appendSpelling(nil, s.cells[:s.size]), appendSpelling(nil, t.cells[:t.size]))
}

// moments packs the sums of some rows, of their squares and of their cubes.
//
//	bits   sum of
//	0-12   rows
//	13-32  squares
//	33-63  cubes
type moments uint64

func momentsOf(row int32) moments {
	y := moments(row + 64) // no turn of the grid reaches further up
	return y | y*y<<13 | y*y*y<<33
}

// skew is the third central moment of n rows, times n cubed. Moving the board keeps it.
func (m moments) skew(n int) int64 {
	count, sum, squares, cubes := int64(n), int64(m&(1<<13-1)), int64(m>>13&(1<<20-1)), int64(m>>33)
	return count*count*cubes - 3*count*sum*squares + 2*sum*sum*sum
}
