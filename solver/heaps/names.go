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
		if !reduce(before, slices.Clone(before), 0, n.span, move) {
			return
		}
		reduceAnyhow(before, slices.Clone(before), 0, n.span, func(after []int64) bool {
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

// reduceAnyhow is like reduce, but leaves equal heaps in every order.
func reduceAnyhow(before, after []int64, from, span int, yield func([]int64) bool) bool {
	for i := from; i < len(before); i++ {
		for after[i] = 0; after[i] < before[i]; after[i]++ {
			if !yield(after) || span > 1 && !reduceAnyhow(before, after, i+1, span-1, yield) {
				return false
			}
		}
	}
	return true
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
