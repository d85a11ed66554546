package conway_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
)

// eval reads an expression in which each %s is one of the values.
func (l *lab) eval(t *testing.T, format string, values ...conway.Value) conway.Value {
	t.Helper()
	texts := make([]any, len(values))
	for i, g := range values {
		texts[i] = "(" + l.Plain(g) + ")"
	}
	return parse(t, l.Table, fmt.Sprintf(format, texts...))
}

// laws checks equations, with $G, $H, $S and $T standing for the values.
func (l *lab) laws(t *testing.T, laws []string, g, h, s, u conway.Value) {
	t.Helper()
	names := strings.NewReplacer("$G", "%[1]s", "$H", "%[2]s", "$S", "%[3]s", "$T", "%[4]s")
	for _, law := range laws {
		left, right, _ := strings.Cut(names.Replace(law), " = ")
		if l.eval(t, left, g, h, s, u) != l.eval(t, right, g, h, s, u) {
			t.Fatalf("%s fails for G = %s, H = %s, S = %s, T = %s", law, l.Text(g), l.Text(h), l.Text(s), l.Text(u))
		}
	}
}

func (l *lab) pick(t *testing.T, texts ...string) conway.Value {
	return parse(t, l.Table, texts[l.random.IntN(len(texts))])
}

func TestEveryListedOperationIsDefined(t *testing.T) {
	for _, operation := range scan.Operations {
		operation.Parameters = slices.Repeat([]string{"1"}, len(operation.Parameters))
		parse(t, conway.NewTable(nil), "^."+operation.Usage())
	}
}

func TestCoolingIsAHomomorphismThatFollowsTheThermograph(t *testing.T) {
	l := newLab(11)
	for range 300 {
		g, h := l.draw(t, 3).value, l.draw(t, 2).value
		s, tax := l.pick(t, "0", "1/4", "1", "3/2"), l.pick(t, "-7/8", "-1/2", "-1/8", "0", "1/4", "1/2", "1", "2")
		l.laws(t, []string{"($G-$H).Cool($T) = $G.Cool($T)-$H.Cool($T)", "$G.Cool($T).Cool($S) = $G.Cool($T+$S)"}, g, h, s, tax)

		heat := new(big.Rat).Sub(l.Temperature(g), l.Mean(s))
		cooled := l.eval(t, "%s.Cool(%s)", g, s)
		if l.Mean(cooled).Cmp(l.Mean(g)) != 0 || l.IsNumber(cooled) != (heat.Sign() < 0) ||
			heat.Sign() >= 0 && l.Temperature(cooled).Cmp(heat) != 0 {
			t.Fatalf("%s cooled by %s is %s", l.Text(g), l.Text(s), l.Text(cooled))
		}
		frozen := l.eval(t, "%s.Freeze", g)
		left, right := l.Stops(frozen)
		if left.Cmp(l.Mean(g)) != 0 || right.Cmp(left) != 0 || l.IsNumber(frozen) != l.IsNumber(g) {
			t.Fatalf("%s freezes to %s", l.Text(g), l.Text(frozen))
		}
	}
}

func TestCoolingUndoesHeating(t *testing.T) {
	l := newLab(12)
	for range 300 {
		l.laws(t, []string{"$G.Heat($T).Cool($T) = $G", "(-$G).Heat($H) = -$G.Heat($H)"},
			l.draw(t, 3).value, l.draw(t, 1).value, 0, l.pick(t, "0", "1/4", "1", "3"))
	}
}

func TestNortonProductsAreLinear(t *testing.T) {
	l := newLab(13)
	for range 150 {
		g, h := l.draw(t, 2).value, l.draw(t, 1).value
		l.laws(t, []string{
			"($G-$H).NortonProduct($S) = $G.NortonProduct($S)-$H.NortonProduct($S)",
			"$G.NortonProduct(1) = $G",
			"$G.NortonProduct(^).AtomicWeight = $G",
			"$G.NortonProduct(1*) = $G.Overheat(1*,1)",
		}, g, h, l.pick(t, "^", "1/2", "2", "1*", "{2|1}", "^^*"), 0)
	}
}

// The one game in a class that has no option dominated or reversible up to an infinitesimal
// is its reduced canonical form.
func TestReducedFormsHaveNothingLeftToReduce(t *testing.T) {
	l := newLab(14)
	nearlyAtMost := func(g, h conway.Value) bool {
		left, _ := l.Stops(l.Add(g, l.Neg(h)))
		return left.Sign() <= 0
	}
	var isReduced func(g conway.Value) bool
	isReduced = func(g conway.Value) bool {
		leftStop, rightStop := l.Stops(g)
		if leftStop.Cmp(rightStop) == 0 {
			return l.IsNumber(g)
		}
		for _, game := range []conway.Value{g, l.Neg(g)} {
			options, _ := l.Options(game)
			for _, option := range options {
				_, replies := l.Options(option)
				dominates := func(rival conway.Value) bool { return rival != option && nearlyAtMost(option, rival) }
				reverses := func(reply conway.Value) bool { return nearlyAtMost(reply, game) }
				if slices.ContainsFunc(options, dominates) || slices.ContainsFunc(replies, reverses) || !isReduced(option) {
					return false
				}
			}
		}
		return true
	}
	for range 500 {
		g := l.Add(l.grow(t, 3, leaves[2], 1).value, l.draw(t, 2).value)
		reduced := l.eval(t, "%s.ReducedCanonicalForm", g)
		if !nearlyAtMost(g, reduced) || !nearlyAtMost(reduced, g) || !isReduced(reduced) {
			t.Fatalf("%s reduces to %s", l.Text(g), l.Text(reduced))
		}
	}
}

func TestOrdinalSumsAgreeWithTheirDefinition(t *testing.T) {
	l := newLab(15)
	var ordinalSum func(g, h *naive.Game) *naive.Game
	ordinalSum = func(g, h *naive.Game) *naive.Game {
		options := make([][]*naive.Game, 2)
		for player := range options {
			options[player] = slices.Clone(g.Options[player])
			for _, option := range h.Options[player] {
				options[player] = append(options[player], ordinalSum(g, option))
			}
		}
		return l.plain.Make(options)
	}
	for range 600 {
		// Only the base must be in canonical form.
		g, h := l.draw(t, l.random.IntN(3)).value, l.draw(t, l.random.IntN(3))
		l.check(t, specimen{ordinalSum(l.tree(g), h.tree), l.eval(t, "%s:%s", g, h.value)})
	}
}
