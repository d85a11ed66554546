package conway

import (
	"math"
	"math/big"
	"slices"
)

// A symbol is the value number + ups·↑ + *star, which is kept without its game tree.
type symbol struct {
	number dyadic
	ups    int64
	star   int64
}

type symbolKey struct {
	n, ups, star int64
	exp          int
	big          string
}

// maxUps keeps a sum of two counts from overflowing. Stars add without a carry, so any int64 will do.
const maxUps = 1<<61 - 1

func (s symbol) isNumber() bool { return s.ups == 0 && s.star == 0 }

func (s symbol) isNimber() bool { return s.ups == 0 && s.number.sign() == 0 }

func (s symbol) neg() symbol { return symbol{s.number.neg(), -s.ups, s.star} }

// Integer returns the game n.
func (t *Table) Integer(n int64) Value { return t.symbolic(symbol{number: integer(n)}) }

// Nimber returns the game *n. It panics if n is negative.
func (t *Table) Nimber(n int64) Value {
	if n < 0 {
		panic("conway: negative nimber")
	}
	return t.symbolic(symbol{star: n})
}

// Number returns the game x. It reports false unless the denominator is a power of two.
func (t *Table) Number(x *big.Rat) (Value, bool) {
	exp := x.Denom().BitLen() - 1
	if int(x.Denom().TrailingZeroBits()) != exp {
		return 0, false
	}
	return t.symbolic(symbol{number: newBigDyadic(new(big.Int).Set(x.Num()), exp)}), true
}

// addCounts adds those of two stars as integers, and refuses a nimber that is too large.
func (t *Table) addCounts(m, n int64) int64 {
	if m > math.MaxInt64-n {
		t.refuse()
	}
	return m + n
}

// IsNumber reports whether g is a number, which is then its [Table.Mean].
func (t *Table) IsNumber(g Value) bool {
	index := t.nodes[g].symbol
	return index != 0 && t.symbols[index].isNumber()
}

func (t *Table) asSymbol(g Value) (symbol, bool) {
	index := t.nodes[g].symbol
	return t.symbols[index], index != 0
}

func (t *Table) numberPart(g Value) dyadic { return t.symbols[t.nodes[g].symbol].number }

// symbolic interns a symbol.
func (t *Table) symbolic(s symbol) Value {
	key := symbolKey{n: s.number.n, ups: s.ups, star: s.star, exp: s.number.exp}
	if words := s.number.words(); words > 0 || s.number.big != nil {
		t.budget.Spend(words)
		if s.number.big != nil {
			key.n, key.big = int64(s.number.sign()), string(s.number.big.Bytes())
		}
	}
	if g, ok := t.bySymbol[key]; ok {
		return g
	}
	if max(s.ups, -s.ups) > maxUps {
		t.refuse()
	}
	t.budget.Spend(4 * nodeCost)
	stop, leftAbove, rightAbove := Value(len(t.nodes)), false, true
	if !s.isNumber() {
		stop = t.symbolic(symbol{number: s.number})
		leftAbove, rightAbove = !atLeastZero(-s.ups, s.star), atLeastZero(s.ups, s.star)
	}
	g := t.newNode(
		section{keyOf(s.number, leftAbove), stop, leftAbove},
		section{keyOf(s.number, rightAbove), stop, rightAbove},
		uint32(len(t.symbols)))
	t.symbols = append(t.symbols, s)
	t.bySymbol[key] = g
	return g
}

// atLeastZero reports whether ups·↑ + *star ≥ 0. The one surprise is that ↑* is confused with 0.
func atLeastZero(ups, star int64) bool {
	return ups > 1 || ups == 1 && star != 1 || ups == 0 && star == 0
}

// expand works out the canonical options of a symbolic value.
func (t *Table) expand(g Value) {
	s, _ := t.asSymbol(g)
	x := s.number
	at := func(x dyadic, ups, star int64) Value { return t.symbolic(symbol{x, ups, star}) }
	var left, right []Value
	switch {
	case s.isNumber():
		if x.exp > 0 || x.sign() > 0 {
			left = []Value{at(x.sub(unit(x.exp)), 0, 0)}
		}
		if x.exp > 0 || x.sign() < 0 {
			right = []Value{at(x.add(unit(x.exp)), 0, 0)}
		}
	case s.ups == 0:
		t.budget.Spend(int(min(s.star, maxNodes)))
		for star := range s.star {
			left = append(left, at(x, 0, star))
		}
		right = left
	case s.ups == 1 && s.star == 1:
		left, right = []Value{at(x, 0, 0), at(x, 0, 1)}, []Value{at(x, 0, 0)}
	case s.ups == -1 && s.star == 1:
		left, right = []Value{at(x, 0, 0)}, []Value{at(x, 0, 0), at(x, 0, 1)}
	case s.ups > 0:
		left, right = []Value{at(x, 0, 0)}, []Value{at(x, s.ups-1, s.star^1)}
	default:
		left, right = []Value{at(x, s.ups+1, s.star^1)}, []Value{at(x, 0, 0)}
	}
	t.setOptions(g, left, right)
}

// recognise returns the symbol that has these canonical options, which are not those of a number.
func (t *Table) recognise(left, right []Value) (symbol, bool) {
	hasTree := func(g Value) bool { return t.nodes[g].symbol == 0 }
	if slices.ContainsFunc(left, hasTree) || slices.ContainsFunc(right, hasTree) {
		return symbol{}, false
	}
	stop := t.leftSection(left[0]).number
	x := t.numberPart(stop)
	if t.areNimbers(left, stop) && t.areNimbers(right, stop) {
		switch {
		case len(left) == len(right):
			return symbol{x, 0, int64(len(left))}, true
		case len(left)+len(right) == 3:
			return symbol{x, int64(len(left) - len(right)), 1}, true
		}
	}
	if len(left) != 1 || len(right) != 1 || t.leftSection(right[0]).number != stop {
		return symbol{}, false
	}
	l, _ := t.asSymbol(left[0])
	r, _ := t.asSymbol(right[0])
	switch {
	case l.isNumber() && r.ups >= 0:
		return symbol{x, r.ups + 1, r.star ^ 1}, true
	case r.isNumber() && l.ups <= 0:
		return symbol{x, l.ups - 1, l.star ^ 1}, true
	}
	return symbol{}, false
}

// areNimbers reports whether distinct options are x, x*, x*2 and so on, in any order.
func (t *Table) areNimbers(options []Value, x Value) bool {
	return !slices.ContainsFunc(options, func(g Value) bool {
		s, ok := t.asSymbol(g)
		return !ok || t.leftSection(g).number != x || s.ups != 0 || s.star >= int64(len(options))
	})
}

// birthday returns the height of the canonical form.
func (s symbol) birthday() dyadic {
	x := s.number
	if x.sign() < 0 {
		x = x.neg()
	}
	if x.exp > 0 {
		x = x.floor(0).add(integer(int64(x.exp) + 1))
	}
	ups := max(s.ups, -s.ups)
	if ups == 0 {
		return x.add(integer(s.star))
	}
	// Each up peeled off toggles the star, down to a nimber or to ↑* = {0,*|0}.
	return x.add(integer(ups)).add(integer(max(1, s.star^(ups&1))))
}
