package conway_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver/conway"
)

// A specimen is a game tree as it was drawn, and the value that the table gave it.
type specimen struct {
	tree  *naive.Game
	value conway.Value
}

// A lab draws games, and holds a table to the naive solver.
type lab struct {
	*conway.Table
	plain  *naive.Table
	random *rand.Rand
	trees  map[conway.Value]*naive.Game
}

func newLab(seed uint64) *lab {
	return &lab{conway.NewTable(nil), naive.NewTable(2), rand.New(rand.NewPCG(seed, 0)), map[conway.Value]*naive.Game{}}
}

// tree spells out a canonical form.
func (l *lab) tree(g conway.Value) *naive.Game {
	if l.trees[g] == nil {
		left, right := l.Options(g)
		options := make([][]*naive.Game, 2)
		for player, side := range [2][]conway.Value{left, right} {
			for _, option := range side {
				options[player] = append(options[player], l.tree(option))
			}
		}
		l.trees[g] = l.plain.Make(options)
	}
	return l.trees[g]
}

// leaves are where drawn trees end. Trees that end only in 0 are nearly all small numbers.
var leaves = [][]string{
	{"0"},
	{"0", "0", "*", "*2", "^", "v", "^*", "v*", "^^", "vv*"},
	{"0", "1", "-1", "2", "-2", "3", "-3", "1/2", "-1/2", "3/4", "-5/4", "1*", "-1*"},
}

func (l *lab) draw(t *testing.T, height int) specimen {
	return l.grow(t, height, leaves[l.random.IntN(len(leaves))], l.random.IntN(2))
}

func (l *lab) grow(t *testing.T, height int, leaves []string, fewest int) specimen {
	if height == 0 || l.random.IntN(8) == 0 {
		g := parse(t, l.Table, leaves[l.random.IntN(len(leaves))])
		return specimen{l.tree(g), g}
	}
	trees, values := make([][]*naive.Game, 2), [2][]conway.Value{}
	for player := range values {
		for range fewest + l.random.IntN(3) {
			option := l.grow(t, height-1, leaves, fewest)
			trees[player], values[player] = append(trees[player], option.tree), append(values[player], option.value)
		}
	}
	return specimen{l.plain.Make(trees), l.Make(values[0], values[1])}
}

// negative swaps the players throughout a tree.
func (l *lab) negative(g *naive.Game) *naive.Game {
	options := make([][]*naive.Game, 2)
	for player, side := range g.Options {
		for _, option := range side {
			options[1-player] = append(options[1-player], l.negative(option))
		}
	}
	return l.plain.Make(options)
}

// check compares all that the table says of a value with what the naive solver says of a tree.
func (l *lab) check(t *testing.T, s specimen) {
	t.Helper()
	form, g := l.plain.Form(s.tree), s.value
	if l.ID(g) != form.ID {
		t.Fatalf("%s is not the naive solver's canonical form", l.Plain(g))
	}
	if days, ok := l.Birthday(g); !ok || days != int64(form.Birthday) {
		t.Errorf("%s is born on day %d, want %d", l.Plain(g), days, form.Birthday)
	}
	if got, want := l.Outcome(g), l.plain.Outcome(s.tree, "normal"); got != want {
		t.Errorf("%s is in %s, want %s", l.Plain(g), got, want)
	}
	if got, want := l.Temperature(g), l.plain.Temperature(form); got.Cmp(want) != 0 {
		t.Errorf("%s has temperature %s, want %s", l.Plain(g), got, want)
	}
	if got, want := l.Mean(g), l.plain.Mean(form); got.Cmp(want) != 0 {
		t.Errorf("%s has mean %s, want %s", l.Plain(g), got, want)
	}
}

func TestValuesAgreeWithTheNaiveSolver(t *testing.T) {
	l := newLab(1)
	for range 1500 {
		l.check(t, l.draw(t, 4))
	}
}

func TestCanonicalFormEqualsItsSourceInPlay(t *testing.T) {
	l := newLab(2)
	for range 400 {
		s := l.draw(t, 3)
		difference := l.plain.Add(l.tree(s.value), l.negative(s.tree))
		if outcome := l.plain.Outcome(difference, "normal"); outcome != "P" {
			t.Fatalf("%s less its source is in %s", l.Plain(s.value), outcome)
		}
	}
}

func TestSumsAndNegativesAgreeWithTheNaiveSolver(t *testing.T) {
	l := newLab(3)
	for range 300 {
		g, h := l.draw(t, 2).value, l.draw(t, 2).value
		l.check(t, specimen{l.plain.Add(l.tree(g), l.tree(h)), l.Add(g, h)})
		l.check(t, specimen{l.negative(l.tree(g)), l.Neg(g)})
	}
}

func TestValuesAreAnOrderedGroup(t *testing.T) {
	l := newLab(4)
	for range 1000 {
		g, h, k := l.draw(t, 3).value, l.draw(t, 3).value, l.draw(t, 2).value
		for law, holds := range map[string]bool{
			"G-G = 0":                    l.Add(g, l.Neg(g)) == 0,
			"(G+H)+K = G+(H+K)":          l.Add(l.Add(g, h), k) == l.Add(g, l.Add(h, k)),
			"-(G+H) = -G-H":              l.Neg(l.Add(g, h)) == l.Add(l.Neg(g), l.Neg(h)),
			"G <= H iff G+K <= H+K":      l.LessEq(g, h) == l.LessEq(l.Add(g, k), l.Add(h, k)),
			"G <= H iff H-G is in L, P":  l.LessEq(g, h) == slices.Contains([]string{"L", "P"}, l.Outcome(l.Add(h, l.Neg(g)))),
			"means add":                  l.Mean(l.Add(g, h)).Cmp(new(big.Rat).Add(l.Mean(g), l.Mean(h))) == 0,
			"no sum is hotter than both": l.Temperature(l.Add(g, h)).Cmp(slices.MaxFunc([]*big.Rat{l.Temperature(g), l.Temperature(h)}, (*big.Rat).Cmp)) <= 0,
		} {
			if !holds {
				t.Fatalf("%s fails for G = %s, H = %s, K = %s", law, l.Text(g), l.Text(h), l.Text(k))
			}
		}
	}
}

func TestOrderIsPartialAndAgreesWithTheNaiveSolver(t *testing.T) {
	l := newLab(5)
	var games []specimen
	for range 120 {
		games = append(games, l.draw(t, 3))
	}
	for _, a := range games {
		for _, b := range games {
			g, h := a.value, b.value
			if l.LessEq(g, h) != l.plain.AtLeast(b.tree, a.tree, 0) {
				t.Fatalf("%s <= %s is wrongly %t", l.Text(g), l.Text(h), l.LessEq(g, h))
			}
			if (l.LessEq(g, h) && l.LessEq(h, g)) != (g == h) {
				t.Fatalf("the order is not reflexive and antisymmetric at %s and %s", l.Text(g), l.Text(h))
			}
			for _, c := range games {
				if l.LessEq(g, h) && l.LessEq(h, c.value) && !l.LessEq(g, c.value) {
					t.Fatalf("the order is not transitive at %s, %s and %s", l.Text(g), l.Text(h), l.Text(c.value))
				}
			}
		}
	}
}

func TestSymbolicValuesAgreeWithTheirTrees(t *testing.T) {
	l := newLab(6)
	zero := l.plain.Zero()
	nimbers := []*naive.Game{zero}
	for range 6 {
		nimbers = append(nimbers, l.plain.Make([][]*naive.Game{slices.Clone(nimbers), slices.Clone(nimbers)}))
	}
	for _, number := range []string{"0", "1", "-3/4"} {
		for _, arrow := range []struct {
			text string
			tree *naive.Game
		}{
			{"^", l.plain.Make([][]*naive.Game{{zero}, {nimbers[1]}})},
			{"v", l.plain.Make([][]*naive.Game{{nimbers[1]}, {zero}})},
		} {
			text, tree := number, l.tree(parse(t, l.Table, number))
			for range 6 {
				for star, nimber := range nimbers {
					g := l.Add(parse(t, l.Table, text), l.Nimber(int64(star)))
					l.check(t, specimen{l.plain.Add(tree, nimber), g})
					if left, right := l.Options(g); l.Make(slices.Clone(left), slices.Clone(right)) != g {
						t.Errorf("%s is not recognised from its options", l.Text(g))
					}
				}
				text, tree = text+arrow.text, l.plain.Form(l.plain.Add(tree, arrow.tree))
			}
		}
	}
}

func TestGamesWhoseOptionsAreNimbersAgreeWithTheNaiveSolver(t *testing.T) {
	l := newLab(10)
	for range 500 {
		trees, values := make([][]*naive.Game, 2), [2][]conway.Value{}
		for player := range values {
			for range l.random.IntN(8) {
				g := l.Nimber(l.random.Int64N(5))
				trees[player], values[player] = append(trees[player], l.tree(g)), append(values[player], g)
			}
		}
		l.check(t, specimen{l.plain.Make(trees), l.Make(values[0], values[1])})
	}
}

// Comparisons have a fast path for numbers of up to 30 binary places and about 29 bits before them.
func TestTranslationByAnyNumberChangesNothingElse(t *testing.T) {
	l := newLab(7)
	for _, text := range []string{
		"1/1073741824", "-1/2147483648", "536870911", "-536870912", "-1823437481924", "2305843009213693951",
		"123456789012345678901234567890", "-3/1267650600228229401496703205376",
	} {
		x := parse(t, l.Table, text)
		shift := func(options []conway.Value) (shifted []conway.Value) {
			for _, option := range options {
				shifted = append(shifted, l.Add(option, x))
			}
			return shifted
		}
		for range 150 {
			g, h := l.draw(t, 3).value, l.draw(t, 3).value
			gx, hx := l.Add(g, x), l.Add(h, x)
			if l.LessEq(g, h) != l.LessEq(gx, hx) || l.Add(gx, l.Neg(hx)) != l.Add(g, l.Neg(h)) {
				t.Fatalf("adding %s changes how %s and %s compare", text, l.Text(g), l.Text(h))
			}
			if left, right := l.Options(g); !l.IsNumber(g) &&
				(l.Make(shift(left), shift(right)) != gx || l.Temperature(gx).Cmp(l.Temperature(g)) != 0) {
				t.Fatalf("adding %s to the options of %s is not adding it to the game", text, l.Text(g))
			}
		}
	}
}

func TestWallsPassThroughTheStopsAndMeetAtTheMast(t *testing.T) {
	l := newLab(8)
	for range 1000 {
		g := l.draw(t, 4).value
		graph := l.Thermograph(g)
		left, right := l.Stops(g)
		for stop, wall := range map[*big.Rat][]conway.Point{left: graph.Left, right: graph.Right} {
			foot := wall[len(wall)-1]
			if foot.Temperature.Cmp(l.Temperature(g)) != 0 || foot.Value.Cmp(l.Mean(g)) != 0 || atZero(wall).Cmp(stop) != 0 {
				t.Fatalf("%s has stops %s and %s, but the wall %v", l.Text(g), left, right, wall)
			}
		}
	}
}

// atZero returns where a wall crosses temperature 0.
func atZero(wall []conway.Point) *big.Rat {
	for i := 1; i < len(wall); i++ {
		if below, above := wall[i-1], wall[i]; above.Temperature.Sign() >= 0 {
			x := new(big.Rat).Sub(below.Value, above.Value)
			x.Quo(x, new(big.Rat).Sub(above.Temperature, below.Temperature))
			return x.Add(x.Mul(x, above.Temperature), above.Value)
		}
	}
	return wall[len(wall)-1].Value
}

func TestPrintingReadsBackInAnyTable(t *testing.T) {
	l := newLab(9)
	for range 2000 {
		readsBack(t, l.Table, l.Add(l.draw(t, 4).value, l.draw(t, 1).value))
	}
}
