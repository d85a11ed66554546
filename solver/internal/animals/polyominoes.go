package animals

import (
	"iter"
	"math"

	"github.com/cgtdb/cgtdb/solver/picture"
)

// fixedPolyominoes is OEIS A001168.
var fixedPolyominoes = []int64{
	0, 1, 2, 6, 19, 63, 216, 760, 2725, 9910, 36446, 135268, 505861, 1903890, 7204874, 27394666,
	104592937, 400795844, 1540820542, 5940738676,
}

// CountPolyominoes returns how many have a size, or an estimate that saturates at math.MaxInt64.
func CountPolyominoes(size int) (polyominoes int64, exact bool) {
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

// Polyominoes yields a shard of those of one size, as cells that must not be kept.
func Polyominoes(size, shard, shards int) iter.Seq[[]picture.Cell] {
	// The order of the neighbours decides what each shard holds, which a queued import relies on.
	return shapes(size, shard, shards, 1, func(c picture.Cell) []picture.Cell {
		return []picture.Cell{{Row: c.Row, Col: c.Col + 1}, {Row: c.Row + 1, Col: c.Col}, {Row: c.Row, Col: c.Col - 1}, {Row: c.Row - 1, Col: c.Col}}
	})
}
