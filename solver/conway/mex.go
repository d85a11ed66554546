package conway

import "slices"

// sharedMex returns the least n for which *n is not an option, if every option is a nimber and
// n is the same for both players. The game is then *n, and no two options need be compared.
func (t *Table) sharedMex(left, right []Value) (n int64, ok bool) {
	if !t.onlyNimbers(left) || !t.onlyNimbers(right) {
		return 0, false
	}
	n = t.mex(left)
	return n, n == t.mex(right)
}

func (t *Table) onlyNimbers(options []Value) bool {
	for _, g := range options {
		index := t.nodes[g].symbol
		if index == 0 || !t.symbols[index].isNimber() {
			return false
		}
	}
	return true
}

func (t *Table) mex(nimbers []Value) int64 {
	// Among k options, one of the first k+1 nimbers is missing.
	size := len(nimbers) + 1
	t.seen = slices.Grow(t.seen[:0], size)[:size]
	clear(t.seen)
	for _, g := range nimbers {
		star := t.symbols[t.nodes[g].symbol].star
		if star < int64(size) {
			t.seen[star] = true
		}
	}
	return int64(slices.Index(t.seen, false))
}
