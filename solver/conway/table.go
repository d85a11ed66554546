// Package conway computes with the values of two-player games under normal play: canonical forms,
// their order and sums, thermographs, and the notation of CGSuite.
//
// A [Table] interns canonical forms, so that equal games have equal [Value] handles. Numbers and
// number-up-star values stay symbolic, and arithmetic is exact at any size.
//
// The theory is that of Conway, On Numbers and Games, and of Siegel, Combinatorial Game Theory.
package conway

import (
	"iter"
	"math"
	"slices"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

// A Value is a game in canonical form. It has meaning only in the [Table] that made it, where
// equal games have equal Values. The zero Value is the game 0.
type Value uint32

// A Table holds values and remembers results about them. It is not safe for concurrent use.
//
// Its methods charge its budget, and unwind to [input.Budget.Run] when that is spent.
// The table stays valid when they do.
type Table struct {
	budget *input.Budget

	nodes   []node
	stops   [][2]Value // the Left and Right stop of each node
	options []Value    // the option lists of all nodes, end to end
	byHash  memo.Map   // the nodes that are not symbolic, by a hash of their options

	symbols  []symbol // indexed by node.symbol; the first is unused
	bySymbol map[symbolKey]Value

	order     orderCache
	sums      memo.Map
	negatives memo.Map
	stack     []Value // option lists under construction
	draft     draft
	seen      []bool // room for finding a mex

	facts []*facts // indexed by Value, and filled on demand
}

// A node is what comparisons need to know of a value.
type node struct {
	keys
	first  uint32 // the index of its options in Table.options, or unexpanded
	lefts  uint32
	rights uint32
	symbol uint32 // an index in Table.symbols, or 0
}

// keys are those of a game's Left and Right sections.
type keys struct{ left, right sectionKey }

// unexpanded marks a symbolic value whose options nobody has asked for.
const unexpanded = ^uint32(0)

// NewTable returns a table that charges its work to a budget, which may be nil.
func NewTable(budget *input.Budget) *Table {
	t := &Table{symbols: make([]symbol, 1), bySymbol: map[symbolKey]Value{}}
	t.Integer(0)
	t.budget = budget
	return t
}

// Options returns the options of the canonical form, which the caller must not modify.
func (t *Table) Options(g Value) (left, right []Value) {
	if t.nodes[g].first == unexpanded {
		t.expand(g)
	}
	n := &t.nodes[g]
	middle := n.first + n.lefts
	end := middle + n.rights
	return t.options[n.first:middle:middle], t.options[middle:end:end]
}

// EachOption yields the options of Left, or of Right. Unlike [Table.Options] it makes those of
// a nimber one at a time, so a caller who stops early can be given *1000000000.
func (t *Table) EachOption(g Value, forLeft bool) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		s, ok := t.asSymbol(g)
		if ok && s.ups == 0 && s.star > 0 {
			for star := range s.star {
				if !yield(t.symbolic(symbol{s.number, 0, star})) {
					return
				}
			}
			return
		}
		own, _ := t.sides(g, forLeft)
		slices.Values(own)(yield)
	}
}

// sides returns the options of Left, or of Right, and then the opponent's.
func (t *Table) sides(g Value, forLeft bool) (own, opponents []Value) {
	left, right := t.Options(g)
	if forLeft {
		return left, right
	}
	return right, left
}

func (t *Table) setOptions(g Value, left, right []Value) {
	if uint64(len(t.options))+uint64(len(left)+len(right)) >= uint64(unexpanded) {
		t.refuse()
	}
	n := &t.nodes[g]
	n.first, n.lefts, n.rights = uint32(len(t.options)), uint32(len(left)), uint32(len(right))
	t.options = append(append(t.options, left...), right...)
}

// nodeCost is the work charged for the memory of a new value, besides its options.
const nodeCost = 4

func (t *Table) newNode(left, right section, symbol uint32) Value {
	if len(t.nodes) >= maxNodes {
		t.refuse()
	}
	t.nodes = append(t.nodes, node{keys: keys{left.key, right.key}, first: unexpanded, symbol: symbol})
	t.stops = append(t.stops, [2]Value{left.stop(), right.stop()})
	return Value(len(t.nodes) - 1)
}

// maxNodes leaves a spare bit in a Value, which the caches use.
const maxNodes = 1<<31 - 1

// refuse gives up on a value that cannot be represented, as on one that is too much work.
func (t *Table) refuse() {
	t.budget.Spend(math.MaxInt)
	t.budget.Spend(math.MaxInt)
	panic("conway: a value is too large to represent")
}

// intern returns the value that has these canonical options and sections, and is not symbolic.
func (t *Table) intern(left, right []Value, leftSection, rightSection section) Value {
	slices.Sort(left)
	slices.Sort(right)
	hash := uint64(len(left))
	for _, side := range [2][]Value{left, right} {
		for _, option := range side {
			hash = memo.Mix(hash + uint64(option) + 1)
		}
	}
	for ; ; hash++ {
		found, ok := t.byHash.Get(hash)
		if !ok {
			break
		}
		if l, r := t.Options(Value(found)); slices.Equal(l, left) && slices.Equal(r, right) {
			return Value(found)
		}
	}
	t.budget.Spend(nodeCost + (len(left)+len(right))/4)
	g := t.newNode(leftSection, rightSection, 0)
	t.setOptions(g, left, right)
	t.byHash.Put(hash, uint32(g))
	return g
}
