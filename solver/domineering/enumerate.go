package domineering

import (
	"iter"
	"math"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/internal/animals"
)

// fixedPolyominoes is OEIS A001168.
var fixedPolyominoes = []int64{
	0, 1, 2, 6, 19, 63, 216, 760, 2725, 9910, 36446, 135268, 505861, 1903890, 7204874, 27394666,
}

func (ruleset) Count(size int) (positions int64, exact bool) {
	last := len(fixedPolyominoes) - 1
	if size <= last {
		return fixedPolyominoes[max(size, 0)], true
	}
	// The counts grow as λⁿ/n, where λ is Klarner's constant.
	const klarner = 4.0626
	estimate := float64(fixedPolyominoes[last]) * math.Pow(klarner, float64(size-last)) * float64(last) / float64(size)
	if estimate >= math.MaxInt64 {
		return math.MaxInt64, false
	}
	return int64(estimate), false
}

func (ruleset) Connected(size int, shard solver.Shard) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		if size < 1 {
			return
		}
		// A polyomino's first cell is in the middle of the top row, with room to grow either way.
		places, neighbours := lattice(int32(size), int32(2*size-1))
		cells := make([]cell, size)
		animals.Grow(neighbours, int32(size-1), size, shard.Index, max(shard.Count, 1), func(numbers []int32) bool {
			for i, number := range numbers {
				cells[i] = places[number]
			}
			return yield(pieceOf(cells, nil))
		})
	}
}

// lattice numbers the cells of a rectangle row by row.
func lattice(height, width int32) (places []cell, neighbours [][]int32) {
	for number := range height * width {
		row, column := number/width, number%width
		var near []int32
		for _, c := range [4]cell{{row, column + 1}, {row + 1, column}, {row, column - 1}, {row - 1, column}} {
			if 0 <= c.row && c.row < height && 0 <= c.column && c.column < width {
				near = append(near, c.row*width+c.column)
			}
		}
		places, neighbours = append(places, cell{row, column}), append(neighbours, near)
	}
	return places, neighbours
}
