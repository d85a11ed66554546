package conway

import (
	"math/big"
	"slices"
)

// A Thermograph shows the stops of a game as it is cooled. Each wall lists its corners from
// temperature -1 up to the foot of the mast, where the walls meet and go on straight up at the mean.
// Between corners a wall is vertical or at 45 degrees. An integer's walls are a single point.
type Thermograph struct {
	Left, Right []Point
}

// A Point is a corner of a wall.
type Point struct {
	Temperature, Value *big.Rat
}

// Thermograph returns the thermograph of g.
func (t *Table) Thermograph(g Value) Thermograph {
	graph := t.thermograph(g)
	points := func(w wall, sign int) []Point {
		points := make([]Point, len(w))
		for i, c := range w {
			points[i] = Point{t.rat(c.t), t.rat(c.x)}
			if sign < 0 {
				points[i].Value.Neg(points[i].Value)
			}
		}
		return points
	}
	return Thermograph{points(graph.left, 1), points(graph.right, -1)}
}

// Temperature returns how much a move in g is worth: -1 for an integer, and -1/2^k for m/2^k in lowest terms.
func (t *Table) Temperature(g Value) *big.Rat { return t.rat(t.mast(g).t) }

// Mean returns what each of many copies of g is worth.
func (t *Table) Mean(g Value) *big.Rat { return t.rat(t.mast(g).x) }

// mast returns the foot of g's mast. A symbol's is known without its walls, which for a number
// have a corner for each binary place.
func (t *Table) mast(g Value) corner {
	s, symbolic := t.asSymbol(g)
	switch {
	case !symbolic:
		left := t.thermograph(g).left
		return left[len(left)-1]
	case s.isNumber():
		return corner{t: unit(s.number.exp).neg(), x: s.number}
	}
	return corner{x: s.number}
}

// Stops returns the first number that best play reaches when Left starts, and when Right does.
func (t *Table) Stops(g Value) (left, right *big.Rat) {
	return t.rat(t.numberPart(t.leftSection(g).number)), t.rat(t.numberPart(t.rightSection(g).number))
}

func (t *Table) rat(x dyadic) *big.Rat {
	t.spendOnDigits(x.words())
	return x.rat()
}

// spendOnDigits charges for a division or a change of base, which take quadratic time.
func (t *Table) spendOnDigits(words int) {
	words = min(words, 1<<15)*(words/16) + words
	t.budget.Spend(words)
}

// A thermograph keeps its right wall negated, so that one routine serves both players.
type thermograph struct{ left, right wall }

// A wall is a piecewise linear function of the temperature, from -1 up.
type wall []corner

// A corner starts a piece of a wall, at temperature t and value x.
type corner struct {
	t, x  dyadic
	slope int
}

func (c corner) at(t dyadic) dyadic {
	switch c.slope {
	case 1:
		return c.x.add(t.sub(c.t))
	case -1:
		return c.x.sub(t.sub(c.t))
	}
	return c.x
}

// extend adds a corner at or above the last, unless the wall runs straight through it.
func (w wall) extend(c corner) wall {
	if n := len(w); n > 0 && w[n-1].t.compare(c.t) == 0 {
		w = w[:n-1]
	}
	if n := len(w); n > 0 && w[n-1].slope == c.slope {
		return w
	}
	return append(w, c)
}

// stretches calls visit for each range of temperatures on which both walls are straight, until it
// returns false. The corners are moved to the start of the range; its end is nil for the last.
func stretches(v, w wall, visit func(a, b corner, end *dyadic) bool) {
	for start := v[0].t; ; {
		var end *dyadic
		if len(v) > 1 {
			end = &v[1].t
		}
		if len(w) > 1 && (end == nil || w[1].t.compare(*end) < 0) {
			end = &w[1].t
		}
		if !visit(corner{start, v[0].at(start), v[0].slope}, corner{start, w[0].at(start), w[0].slope}, end) || end == nil {
			return
		}
		start = *end
		if len(v) > 1 && v[1].t.compare(start) == 0 {
			v = v[1:]
		}
		if len(w) > 1 && w[1].t.compare(start) == 0 {
			w = w[1:]
		}
	}
}

// upper returns the greater of two walls whose slopes are 0 and -1.
func upper(v, w wall) (result wall) {
	stretches(v, w, func(a, b corner, end *dyadic) bool {
		if a.x.compare(b.x) < 0 {
			a, b = b, a
		}
		result = result.extend(a)
		if a.slope < b.slope {
			if cross := a.t.add(a.x.sub(b.x)); end == nil || cross.compare(*end) < 0 {
				result = result.extend(corner{cross, b.x, b.slope})
			}
		}
		return true
	})
	return result
}

// scaffold returns the best of a player's options after the opponent's reply, less the tax on the move.
func (t *Table) scaffold(options []Value, forLeft bool) (best wall) {
	for _, option := range options {
		graph := t.thermograph(option)
		reply := graph.left
		if forLeft {
			reply = graph.right
		}
		taxed := make(wall, len(reply))
		for i, c := range reply {
			t.budget.Spend(2 + c.x.words() + c.t.words())
			taxed[i] = corner{c.t, c.x.neg().sub(c.t), -c.slope - 1}
		}
		if best == nil {
			best = taxed
		} else {
			t.budget.Spend(len(best))
			best = upper(best, taxed)
		}
	}
	return best
}

func (t *Table) thermograph(g Value) *thermograph {
	f := t.factsOf(g)
	if f.thermograph != nil {
		return f.thermograph
	}
	s, symbolic := t.asSymbol(g)
	if symbolic && s.isNumber() && s.number.exp == 0 {
		f.thermograph = &thermograph{wall{{integer(-1), s.number, 0}}, wall{{integer(-1), s.number.neg(), 0}}}
		return f.thermograph
	}
	if symbolic {
		// More ups, or a greater nimber, leave the walls where they are.
		small := symbol{s.number, max(-3, min(s.ups, 3)), min(s.star, 4+s.star&1)}
		if h := t.symbolic(small); h != g {
			f.thermograph = t.thermograph(h)
			return f.thermograph
		}
	}
	leftOptions, rightOptions := t.Options(g)
	t.budget.Enter()
	left, right := t.scaffold(leftOptions, true), t.scaffold(rightOptions, false)
	t.budget.Leave()
	t.budget.Spend(factCost * (len(left) + len(right)))

	// The scaffolds close in on each other, and the mast starts where they first meet.
	var foot dyadic
	stretches(left, right, func(a, b corner, end *dyadic) bool {
		gap := a.x.add(b.x)
		switch {
		case gap.sign() <= 0:
			foot = a.t
			return false
		case a.slope+b.slope == 0:
			return true
		case a.slope+b.slope == -2:
			gap = gap.half()
		}
		foot = a.t.add(gap)
		return end != nil && foot.compare(*end) > 0
	})
	f.thermograph = &thermograph{left.cut(foot), right.cut(foot)}
	return f.thermograph
}

// cut ends a scaffold with a mast at the given temperature.
func (w wall) cut(foot dyadic) wall {
	n := 1
	for n < len(w) && w[n].t.compare(foot) < 0 {
		n++
	}
	return append(slices.Clip(w[:n]), corner{foot, w[n-1].at(foot), 0})
}
