package conway

import "fmt"

// upSum returns ↑ + ↑² + ... + ↑ⁿ, which is {upSum(n-1) | *}.
func (t *Table) upSum(n int64) (g Value) {
	t.budget.Height(int(min(n, maxNodes)))
	for range n {
		g = t.Make([]Value{g}, []Value{t.Nimber(1)})
	}
	return g
}

// upPower returns ↑ⁿ, which is {0 | * - upSum(n-1)}.
func (t *Table) upPower(n int64) Value {
	return t.Make([]Value{0}, []Value{t.Add(t.Nimber(1), t.Neg(t.upSum(n-1)))})
}

// An uptimal is a value x + u + *star that has a name, where x is its stop and u is ↑ⁿ or ↑ + ... + ↑ⁿ.
type uptimal struct {
	n     int64 // 0 if the value is no such thing
	star  int64
	power bool
}

// asUpSum recognises x + ↑ + ... + ↑ⁿ + *k. Right's option is x + *k + *, and Left's is the sum
// with one term fewer, and also x if k is 1.
func (t *Table) asUpSum(g Value) uptimal {
	x := t.leftSection(g).number
	for n := int64(1); ; n++ {
		t.budget.Spend(1)
		if s, ok := t.asSymbol(g); ok {
			if s.ups != 1 {
				return uptimal{}
			}
			return uptimal{n: n, star: s.star}
		}
		left, right := t.Options(g)
		r, ok := t.asSymbol(right[0])
		if len(right) != 1 || !ok || r.ups != 0 || t.leftSection(right[0]).number != x {
			return uptimal{}
		}
		switch {
		case r.star != 0 && len(left) == 1:
			g = left[0]
		case r.star == 0 && len(left) == 2 && left[0] == x:
			g = left[1]
		default:
			return uptimal{}
		}
		// The shorter sum has the same stop and the same Right option.
		if s, ok := t.asSymbol(g); ok {
			if t.leftSection(g).number != x || s.star != r.star^1 {
				return uptimal{}
			}
		} else if _, next := t.Options(g); next[0] != right[0] {
			return uptimal{}
		}
	}
}

// asUptimal also recognises x + ↑ⁿ + *k, which is {x, x*, ..., x*k | x - ↑ - ... - ↑ⁿ⁻¹ + *k + *}.
// The stops of g must be equal.
func (t *Table) asUptimal(g Value) uptimal {
	if u := t.asUpSum(g); u.n > 0 {
		return u
	}
	x := t.leftSection(g).number
	left, right := t.Options(g)
	if len(right) != 1 || !t.areNimbers(left, x) ||
		t.leftSection(right[0]).number != x || t.rightSection(right[0]).number != x {
		return uptimal{}
	}
	star := int64(len(left) - 1)
	if u := t.asUpSum(t.Neg(right[0])); u.n > 0 && u.star == star^1 {
		return uptimal{n: u.n + 1, star: star, power: true}
	}
	return uptimal{}
}

// text writes what follows the arrow.
func (u uptimal) text() string {
	brackets := "[%d]%s"
	if u.power {
		brackets = "<%d>%s"
	}
	return fmt.Sprintf(brackets, u.n, counted("*", u.star))
}

// asTiny returns h if g is a number plus {0||0|-h}, where the mean of h is positive.
func (t *Table) asTiny(g Value) (h Value, ok bool) {
	left, right := t.Options(g)
	if len(left) != 1 || len(right) != 1 || !t.IsNumber(left[0]) || t.nodes[right[0]].symbol != 0 {
		return 0, false
	}
	x := left[0]
	left, right = t.Options(right[0])
	if len(left) != 1 || len(right) != 1 || left[0] != x ||
		t.mast(right[0]).x.compare(t.numberPart(x)) >= 0 {
		return 0, false
	}
	return t.Add(x, t.Neg(right[0])), true
}
