package conway

import "slices"

// Make returns the canonical form of {left|right}. It may reorder the slices, and never keeps them.
func (t *Table) Make(left, right []Value) Value {
	t.budget.Spend(1 + (len(left)+len(right))/4)
	if n, ok := t.sharedMex(left, right); ok {
		return t.Nimber(n)
	}
	l, r := t.sections(left, right)
	if len(left) == 0 || len(right) == 0 || t.compareSections(l, r) < 0 {
		return t.simplest(l, r)
	}
	d := &t.draft
	d.begin(t, l, r)
	d.left = t.undominated(d.left[:0], left, true)
	d.right = t.undominated(d.right[:0], right, false)
	d.newLeft = d.bypass(d.newLeft[:0], d.left, true)
	d.newRight = d.bypass(d.newRight[:0], d.right, false)
	if l.number == r.number {
		if s, ok := t.recognise(d.newLeft, d.newRight); ok {
			return t.symbolic(s)
		}
	}
	return t.intern(d.newLeft, d.newRight, l, r)
}

// undominated adds options to best, in which none dominates another, and keeps it so.
func (t *Table) undominated(best, options []Value, forLeft bool) []Value {
next:
	for _, option := range options {
		if slices.Contains(best, option) {
			t.budget.Spend(len(best) / 16)
			continue
		}
		t.budget.Spend(len(best) / 4)
		for _, rival := range best {
			if t.noBetter(option, rival, forLeft) {
				continue next
			}
		}
		kept := best[:0]
		for _, rival := range best {
			if !t.noBetter(rival, option, forLeft) {
				kept = append(kept, rival)
			}
		}
		best = append(kept, option)
	}
	return best
}

// A draft is a game G that is being made canonical, and so has no Value to compare others with.
type draft struct {
	t                 *Table
	left, right       []Value // options of some form of G
	keys              keys
	newLeft, newRight []Value
	pending           []Value

	// known[h] records comparisons of h with G. It is current if its high bits equal stamp.
	known []uint32
	stamp uint32
}

// The bits of draft.known:
//
//	bits  hold
//	0, 1  whether h ≤ G is known, and whether it holds
//	2, 3  the same for G ≤ h
//	4-31  the stamp
const (
	knownBelow = 1 << iota
	isBelow
	knownAbove
	isAbove
	stampStep
)

func (d *draft) begin(t *Table, l, r section) {
	d.t, d.keys = t, keys{l.key, r.key}
	d.stamp += stampStep
	if d.stamp == 0 {
		clear(d.known)
		d.stamp = stampStep
	}
}

// bypass appends to best the canonical options of one side: each reversible option gives way to the
// options of the reply that reverses it, and those may be dominated or reversible in their turn.
func (d *draft) bypass(best, options []Value, forLeft bool) []Value {
	pending := d.pending[:0]
	for _, option := range options {
		if replacements, ok := d.reverse(option, forLeft); ok {
			pending = append(pending, replacements...)
		} else {
			best = append(best, option)
		}
	}
	for i := 0; i < len(pending); i++ {
		d.t.budget.Spend(1 + i/16)
		if slices.Contains(pending[:i], pending[i]) {
			continue
		}
		if replacements, ok := d.reverse(pending[i], forLeft); ok {
			pending = append(pending, replacements...)
		} else {
			best = d.t.undominated(best, pending[i:i+1], forLeft)
		}
	}
	d.pending = pending
	return best
}

// reverse returns what replaces an option, if it is reversible.
func (d *draft) reverse(option Value, forLeft bool) (replacements []Value, ok bool) {
	own, replies := d.t.sides(option, forLeft)
	d.t.budget.Spend((len(own) + len(replies)) / 8)
	for _, reply := range replies {
		if d.noBetter(reply, forLeft) {
			replacements, _ = d.t.sides(reply, forLeft)
			return replacements, true
		}
	}
	return nil, false
}

// noBetter reports whether h is no better than G: h ≤ G for Left, and G ≤ h for Right.
func (d *draft) noBetter(h Value, forLeft bool) bool {
	t := d.t
	low, high := t.nodes[h].keys, d.keys
	opponents, known, holds := d.right, uint32(knownBelow), uint32(isBelow)
	if !forLeft {
		low, high = high, low
		opponents, known, holds = d.left, knownAbove, isAbove
	}
	switch {
	case low.left > high.left || low.right > high.right:
		return false
	case low.left < high.right:
		return true
	case d.recall(h)&known != 0:
		return d.known[h]&holds != 0
	}
	result := !slices.ContainsFunc(opponents, func(option Value) bool { return t.noBetter(option, h, forLeft) })
	// G is not a number, so a number need not be moved in.
	if result && !t.IsNumber(h) {
		own, _ := t.sides(h, forLeft)
		t.budget.Enter()
		result = !slices.ContainsFunc(own, func(option Value) bool { return d.noBetter(option, !forLeft) })
		t.budget.Leave()
	}
	t.budget.Spend(1 + (len(d.left)+len(d.right)+int(t.nodes[h].lefts+t.nodes[h].rights))/8)
	d.known[h] |= known
	if result {
		d.known[h] |= holds
	}
	return result
}

func (d *draft) recall(h Value) uint32 {
	if int(h) >= len(d.known) {
		d.known = append(d.known, make([]uint32, len(d.t.nodes)-len(d.known))...)
	}
	if d.known[h]&^(stampStep-1) != d.stamp {
		d.known[h] = d.stamp
	}
	return d.known[h]
}
