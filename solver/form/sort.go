package form

import (
	"cmp"
	"slices"
)

// sortOptions orders options by id, and returns them without repeats.
func sortOptions(side []option) []option {
	if len(side) > 16 {
		slices.SortFunc(side, func(a, b option) int {
			return cmp.Or(cmp.Compare(a.high, b.high), cmp.Compare(a.low, b.low))
		})
		return slices.Compact(side)
	}
	// Most lists hold a handful, where a comparison function would cost more than the hash.
	for i := 1; i < len(side); i++ {
		o, j := side[i], i
		for ; j > 0 && (side[j-1].high > o.high || side[j-1].high == o.high && side[j-1].low > o.low); j-- {
			side[j] = side[j-1]
		}
		side[j] = o
	}
	return slices.Compact(side)
}
