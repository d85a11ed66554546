package conway

import "slices"

// The operations here are defined in chapter II of Siegel, Combinatorial Game Theory.
// Each is applied to the canonical form.

// shifted returns the image of g under the map f(G) = {f(G^L) + s | f(G^R) - s}, where s runs over
// the shifts. The recursion ends at each game whose image base reports.
func (t *Table) shifted(g Value, shifts []Value, base func(Value) (Value, bool)) Value {
	negatives := make([]Value, len(shifts))
	for i, shift := range shifts {
		negatives[i] = t.Neg(shift)
	}
	return t.recurse(g, base, func(left, right []Value) Value {
		return t.Make(t.allSums(left, shifts), t.allSums(right, negatives))
	})
}

// recurse returns the image of g under a map that base gives for some games, and that step makes
// from the images of the options for all others. It visits each follower once.
func (t *Table) recurse(g Value, base func(Value) (Value, bool), step func(left, right []Value) Value) Value {
	known := map[Value]Value{}
	var imageOf func(g Value) Value
	imageOf = func(g Value) Value {
		image, ok := known[g]
		if ok {
			return image
		}
		image, ok = base(g)
		if !ok {
			left, right := t.Options(g)
			t.budget.Spend(factCost + len(left) + len(right))
			t.budget.Enter()
			images := slices.Concat(left, right)
			for i, option := range images {
				images[i] = imageOf(option)
			}
			t.budget.Leave()
			image = step(images[:len(left)], images[len(left):])
		}
		known[g] = image
		return image
	}
	return imageOf(g)
}

func (t *Table) allSums(gs, hs []Value) (sums []Value) {
	for _, g := range gs {
		t.budget.Spend(len(hs))
		for _, h := range hs {
			sums = append(sums, t.Add(g, h))
		}
	}
	return sums
}

// cool taxes each move of g. Past its temperature a game is its mean. The tax must be at least -1.
func (t *Table) cool(g Value, tax dyadic) Value {
	if tax.sign() == 0 {
		return g
	}
	shift := t.symbolic(symbol{number: tax.neg()})
	return t.shifted(g, []Value{shift}, func(g Value) (Value, bool) {
		if t.isInteger(g) {
			return g, true
		}
		foot := t.mast(g)
		t.budget.Spend(foot.t.words() + tax.words())
		if foot.t.compare(tax) < 0 {
			return t.symbolic(symbol{number: foot.x}), true
		}
		return 0, false
	})
}

// freeze cools g by its temperature. As in CGSuite, a number stays as it is.
func (t *Table) freeze(g Value) Value {
	if t.IsNumber(g) {
		return g
	}
	return t.cool(g, t.mast(g).t)
}

// heat pays a bonus for each move until a number is reached.
func (t *Table) heat(g, bonus Value) Value {
	return t.shifted(g, []Value{bonus}, func(g Value) (Value, bool) { return g, t.IsNumber(g) })
}

// overheat pays one of the bonuses for each move until an integer is reached, which counts units.
func (t *Table) overheat(g, unit Value, bonuses ...Value) Value {
	return t.shifted(g, bonuses, func(g Value) (Value, bool) {
		if !t.isInteger(g) {
			return 0, false
		}
		return t.multiple(t.numberPart(g), unit), true
	})
}

// nortonProduct returns g copies of a unit. Its bonuses are the unit plus each of its incentives.
func (t *Table) nortonProduct(g, unit Value) Value {
	if t.isInteger(g) {
		return t.multiple(t.numberPart(g), unit)
	}
	left, right := t.Options(unit)
	t.budget.Spend(len(left) + len(right))
	bonuses := slices.Clone(left)
	for _, option := range right {
		incentive := t.Add(unit, t.Neg(option))
		bonuses = append(bonuses, t.Add(unit, incentive))
	}
	return t.overheat(g, unit, bonuses...)
}

// multiple adds up an integer number of copies of g, by doubling.
func (t *Table) multiple(n dyadic, g Value) (sum Value) {
	if n.sign() < 0 {
		n, g = n.neg(), t.Neg(g)
	}
	digits := n.bigScaled(0)
	t.budget.Spend(digits.BitLen())
	for i := digits.BitLen() - 1; i >= 0; i-- {
		sum = t.Add(sum, sum)
		if digits.Bit(i) == 1 {
			sum = t.Add(sum, g)
		}
	}
	return sum
}

// reduced returns the simplest game infinitesimally close to g. The construction is Calistrate's,
// proved by Grossman and Siegel in Reductions of partizan games: heat by *, and drop the stars.
// Dropping infinitesimals first changes nothing, and spares heating them.
func (t *Table) reduced(g Value) Value {
	heated := t.heat(t.withoutInfinitesimals(g), t.Nimber(1))
	return t.withoutInfinitesimals(heated)
}

// withoutInfinitesimals puts a number in place of each follower that is infinitesimally close to one.
func (t *Table) withoutInfinitesimals(g Value) Value {
	closeNumber := func(g Value) (Value, bool) {
		stop := t.leftSection(g).number
		return stop, stop == t.rightSection(g).number
	}
	return t.recurse(g, closeNumber, t.Make)
}

// OrdinalSum returns g:h, in which a move in g wipes out h.
func (t *Table) OrdinalSum(g, h Value) Value {
	if g == 0 {
		return h
	}
	bySymbols := func(h Value) (Value, bool) { return t.symbolicOrdinalSum(g, h) }
	return t.recurse(h, bySymbols, func(left, right []Value) Value {
		gLeft, gRight := t.Options(g)
		return t.Make(slices.Concat(gLeft, left), slices.Concat(gRight, right))
	})
}

// symbolicOrdinalSum knows the ordinal sums that only lengthen a stalk of Hackenbush in one colour.
func (t *Table) symbolicOrdinalSum(g, h Value) (Value, bool) {
	x, gSymbolic := t.asSymbol(g)
	y, hSymbolic := t.asSymbol(h)
	switch {
	case h == 0:
		return g, true
	case !gSymbolic || !hSymbolic:
		return 0, false
	case x.ups == 0 && y.isNimber():
		return t.symbolic(symbol{x.number, 0, t.addCounts(x.star, y.star)}), true
	case t.isInteger(g) && t.isInteger(h) && x.number.sign() == y.number.sign():
		return t.Add(g, h), true
	}
	return 0, false
}
