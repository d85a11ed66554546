package heaps

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
)

// NamedMoves names a move in one heap by the counters that it takes, as in take3.
func (r *rules) NamedMoves(p solver.Position, player int) iter.Seq2[string, []solver.Position] {
	return func(yield func(string, []solver.Position) bool) {
		before := heapsOf(p)
		r.moves(before, player, func(after []int64) bool {
			return yield("take"+strconv.FormatInt(before[0]-after[0], 10), r.pieces(after))
		})
	}
}

// NamedMoves names a move of Moore's game by each heap's place and loss, as in heap1-2,heap3-1.
func (n nim) NamedMoves(p solver.Position, player int) iter.Seq2[string, []solver.Position] {
	if n.span == 1 {
		return n.rules.NamedMoves(p, player)
	}
	return func(yield func(string, []solver.Position) bool) {
		before := heapsOf(p)
		move := func(after []int64) bool { return yield(losses(before, after), n.pieces(after)) }
		// Permutations among equal heaps can far outnumber the options, so they come last.
		wantsMore := reduce(before, slices.Clone(before), 0, n.span, ascending, move)
		if !wantsMore {
			return
		}
		reduce(before, slices.Clone(before), 0, n.span, anyOrder, func(after []int64) bool {
			return keepsOrder(before, after) || move(after)
		})
	}
}

func (r *rules) pieces(heaps []int64) []solver.Position {
	return r.position(slices.Clone(heaps)).Parts()
}

func losses(before, after []int64) string {
	var names []string
	for i := range before {
		if after[i] < before[i] {
			names = append(names, "heap"+strconv.Itoa(i+1)+"-"+strconv.FormatInt(before[i]-after[i], 10))
		}
	}
	return strings.Join(names, ",")
}

// keepsOrder reports whether equal heaps are left in ascending order.
func keepsOrder(before, after []int64) bool {
	for i := 1; i < len(before); i++ {
		if before[i] == before[i-1] && after[i] < after[i-1] {
			return false
		}
	}
	return true
}
