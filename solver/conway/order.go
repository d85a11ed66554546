package conway

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

// LessEq reports whether g ≤ h: whether Left wins h-g going second.
func (t *Table) LessEq(g, h Value) bool {
	a, b := &t.nodes[g], &t.nodes[h]
	switch {
	case a.left > b.left || a.right > b.right:
		return false
	case a.left < b.right || g == h:
		return true
	}
	return t.searchLessEq(g, h)
}

// Order returns the relation of g to h: =, <, > or ||, which is confused with.
func (t *Table) Order(g, h Value) string {
	switch {
	case g == h:
		return "="
	case t.LessEq(g, h):
		return "<"
	case t.LessEq(h, g):
		return ">"
	}
	return "||"
}

// searchLessEq decides what the keys of the sections leave open.
func (t *Table) searchLessEq(g, h Value) bool {
	if t.nodes[g].symbol != 0 || t.nodes[h].symbol != 0 {
		if t.IsNumber(g) || t.IsNumber(h) {
			return t.compareSections(t.leftSection(g), t.rightSection(h)) < 0
		}
		if t.nodes[g].symbol != 0 && t.nodes[h].symbol != 0 {
			x, _ := t.asSymbol(g)
			y, _ := t.asSymbol(h)
			if a, b := t.leftSection(g), t.leftSection(h); a.number != b.number {
				return t.compareSections(a, b) < 0
			}
			return atLeastZero(y.ups-x.ups, x.star^y.star)
		}
	}
	if result, ok := t.order.get(g, h); ok {
		return result
	}
	left, _ := t.Options(g)
	_, right := t.Options(h)
	t.budget.Spend(1 + (len(left)+len(right))/4)
	t.budget.Enter()
	result := !slices.ContainsFunc(left, func(option Value) bool { return t.LessEq(h, option) }) &&
		!slices.ContainsFunc(right, func(option Value) bool { return t.LessEq(option, g) })
	t.budget.Leave()
	t.order.put(g, h, result)
	return result
}

// noBetter reports whether g is no better than h for Left, or for Right.
func (t *Table) noBetter(g, h Value, forLeft bool) bool {
	if forLeft {
		return t.LessEq(g, h)
	}
	return t.LessEq(h, g)
}

// Outcome returns who wins g: L or R whoever starts, N the starter, or P the other player.
func (t *Table) Outcome(g Value) string {
	switch n := &t.nodes[g]; {
	case g == 0:
		return "P"
	case n.right > 0:
		return "L"
	case n.left < 0:
		return "R"
	}
	return "N"
}

// An orderCache remembers recent comparisons. A new one replaces whatever held its slot,
// so its memory is bounded however many are made.
type orderCache struct {
	slots []uint64 // h in bits 0-31, g in bits 32-62, and whether g ≤ h in bit 63
	puts  int
}

const (
	minOrderSlots = 1 << 8
	maxOrderSlots = 1 << 22
	orderResult   = 1 << 63
)

func pair(g, h Value) uint64 { return uint64(g)<<32 | uint64(h) }

func (c *orderCache) slot(key uint64) *uint64 {
	return &c.slots[memo.Mix(key)>>32&uint64(len(c.slots)-1)]
}

func (c *orderCache) get(g, h Value) (result, ok bool) {
	if c.slots == nil {
		return false, false
	}
	entry := *c.slot(pair(g, h))
	return entry&orderResult != 0, entry&^orderResult == pair(g, h)
}

func (c *orderCache) put(g, h Value, result bool) {
	c.puts++
	if c.puts > len(c.slots) && len(c.slots) < maxOrderSlots {
		old := c.slots
		c.slots = make([]uint64, max(minOrderSlots, 4*len(old)))
		for _, entry := range old {
			*c.slot(entry &^ orderResult) = entry
		}
	}
	entry := pair(g, h)
	if result {
		entry |= orderResult
	}
	*c.slot(pair(g, h)) = entry
}
