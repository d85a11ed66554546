package games

import (
	"math"
	"math/bits"
	"slices"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A nimSequence has the nim values of an octal game's heaps, from the empty one up.
type nimSequence struct {
	code   octalCode
	budget *input.Budget
	values []int32
	// splits has, for each of the latest totals, the nim-sums of two heaps with that total. Every digit that splits shares them.
	splits map[int]nimberSet
	bound  int // a power of two above every value
	// If period is set, the values repeat for ever from the heap start on.
	start, period int
}

const (
	// sumsPerStep nim-sums take about as long as a step of work.
	sumsPerStep = 128
	// heapsForPeriod is how far a period is looked for, when the heap itself is out of reach. It takes a fifth of a second.
	heapsForPeriod = 1 << 14
)

func (q *nimSequence) at(heap int64) int32 {
	for q.period == 0 && int64(len(q.values)) <= heap {
		if len(q.values) >= heapsForPeriod && q.workUpTo(heap) > float64(q.budget.Limits().Work) {
			q.budget.Spend(math.MaxInt)
		}
		q.extend()
	}
	if heap >= int64(len(q.values)) {
		heap = int64(q.start) + (heap-int64(q.start))%int64(q.period)
	}
	return q.values[heap]
}

func (q *nimSequence) canSplit() bool {
	return slices.ContainsFunc(q.code, func(digit byte) bool { return digit&leavesTwo != 0 })
}

// workUpTo is the least that extend will charge on the way to a heap.
func (q *nimSequence) workUpTo(heap int64) float64 {
	from, to := float64(len(q.values)), float64(heap)
	if q.canSplit() {
		return (to*to - from*from) / 4 / sumsPerStep
	}
	return to - from
}

// extend adds the next heap's value, and looks for a period whenever the sequence has doubled.
func (q *nimSequence) extend() {
	heap := len(q.values)
	q.bound = max(q.bound, 1)
	q.budget.Spend(1 + len(q.code)*q.bound/64/sumsPerStep)
	if q.canSplit() {
		q.addSplits(heap)
	}
	reached := q.newSet()
	for taken, digit := range q.code[:min(len(q.code), heap+1)] {
		left := heap - taken
		if digit&leavesNothing != 0 && left == 0 || digit&leavesOne != 0 && left > 0 {
			reached.add(q.values[left])
		}
		if digit&leavesTwo != 0 {
			reached.addAll(q.splits[left])
		}
	}
	mex := reached.mex()
	q.values = append(q.values, int32(mex))
	if mex == q.bound {
		q.bound *= 2
	}
	if heap&(heap-1) == 0 {
		q.findPeriod()
	}
}

func (q *nimSequence) addSplits(total int) {
	q.budget.Look(total / 2 / sumsPerStep)
	sums := q.newSet()
	for small := 1; small <= total/2; small++ {
		sums.add(q.values[small] ^ q.values[total-small])
	}
	if q.splits == nil {
		q.splits = map[int]nimberSet{}
	}
	q.splits[total] = sums
	delete(q.splits, total-len(q.code))
}

// findPeriod applies the theorem of Guy and Smith. If at most k counters are taken, and G(n+p) = G(n)
// whenever 1 <= s <= n < 2s+p+k, then that holds for every n from s on.
func (q *nimSequence) findPeriod() {
	heaps, k := len(q.values), len(q.code)-1
	for p := 1; 2+2*p+k <= heaps; p++ {
		s := heaps - p
		for s > 1 && q.values[s-1] == q.values[s-1+p] {
			s--
		}
		q.budget.Look((heaps - p - s) / sumsPerStep)
		if 2*s+2*p+k <= heaps {
			q.start, q.period = s, p
			return
		}
	}
}

// A nimberSet has a bit for each nimber, and room for one more than can be added.
type nimberSet []uint64

func (q *nimSequence) newSet() nimberSet { return make(nimberSet, q.bound/64+1) }

func (s nimberSet) add(n int32) { s[n>>6] |= 1 << (n & 63) }

func (s nimberSet) addAll(other nimberSet) {
	for i, word := range other {
		s[i] |= word
	}
}

func (s nimberSet) mex() int {
	i := slices.IndexFunc(s, func(word uint64) bool { return word != math.MaxUint64 })
	return 64*i + bits.TrailingZeros64(^s[i])
}
