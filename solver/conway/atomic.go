package conway

import "slices"

// A weighing is the atomic weight of an all-small value.
type weighing struct {
	weight Value
	// remote is larger than the n of any *n that play can reach.
	remote int64
}

// IsAllSmall reports whether g is all-small, or dicotic: wherever play goes in its canonical form,
// both players can move or neither can.
func (t *Table) IsAllSmall(g Value) bool {
	s, symbolic := t.asSymbol(g)
	if symbolic {
		return s.number.sign() == 0
	}
	// Only an infinitesimal can be all-small.
	if t.leftSection(g).number != 0 || t.rightSection(g).number != 0 {
		return false
	}
	f := t.factsOf(g)
	if f.allSmall == nil {
		options := slices.Concat(t.Options(g))
		t.budget.Spend(1 + len(options))
		t.budget.Enter()
		allSmall := !slices.ContainsFunc(options, func(option Value) bool { return !t.IsAllSmall(option) })
		t.budget.Leave()
		f.allSmall = &allSmall
	}
	return *f.allSmall
}

// AtomicWeight returns the number of ups that g is worth beside a remote star, which may be any
// game. It reports false unless g is all-small.
func (t *Table) AtomicWeight(g Value) (Value, bool) {
	if !t.IsAllSmall(g) {
		return 0, false
	}
	return t.weigh(g).weight, true
}

// weigh follows the atomic weight calculus of Winning Ways: the weight is
// {weights of Left's options - 2 | weights of Right's + 2}, unless that is an integer.
func (t *Table) weigh(g Value) weighing {
	if s, ok := t.asSymbol(g); ok {
		// Taking off an up toggles the last bit of the star.
		return weighing{t.Integer(s.ups), t.addCounts(s.star|1, 1)}
	}
	f := t.factsOf(g)
	if f.weighing != nil {
		return *f.weighing
	}
	var w weighing
	shiftedWeights := func(options []Value, shift int64) (weights []Value) {
		for _, option := range options {
			known := t.weigh(option)
			w.remote = max(w.remote, known.remote)
			weights = append(weights, t.Add(known.weight, t.Integer(shift)))
		}
		return weights
	}
	leftOptions, rightOptions := t.Options(g)
	t.budget.Spend(factCost + len(leftOptions) + len(rightOptions))
	t.budget.Enter()
	left := shiftedWeights(leftOptions, -2)
	right := shiftedWeights(rightOptions, 2)
	t.budget.Leave()
	w.weight = t.Make(left, right)
	if t.isInteger(w.weight) {
		w.weight = t.integerWeight(g, t.Nimber(w.remote), left, right)
	}
	f.weighing = &w
	return w
}

func (t *Table) isInteger(g Value) bool { return t.IsNumber(g) && t.numberPart(g).exp == 0 }

// integerWeight picks among the integers that fit between the shifted weights of g's options:
// the greatest if g exceeds a remote star, the least if it falls short, and else 0.
func (t *Table) integerWeight(g, remoteStar Value, left, right []Value) Value {
	switch {
	case t.LessEq(remoteStar, g):
		return t.greatestFit(right)
	case t.LessEq(g, remoteStar):
		negatives := make([]Value, len(left))
		for i, bound := range left {
			negatives[i] = t.Neg(bound)
		}
		return t.Neg(t.greatestFit(negatives))
	}
	return 0
}

// greatestFit returns the greatest integer that is less than or confused with each of the bounds.
func (t *Table) greatestFit(bounds []Value) Value {
	fits := make([]dyadic, len(bounds))
	for i, bound := range bounds {
		leftStop := t.numberPart(t.leftSection(bound).number)
		fits[i] = leftStop.floor(0)
		if t.LessEq(bound, t.symbolic(symbol{number: fits[i]})) {
			fits[i] = fits[i].sub(integer(1))
		}
	}
	return t.symbolic(symbol{number: slices.MinFunc(fits, dyadic.compare)})
}
