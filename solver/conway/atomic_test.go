package conway_test

import (
	"math/rand/v2"
	"testing"

	"github.com/cgtdb/cgtdb/internal/expected"
	"github.com/cgtdb/cgtdb/solver/conway"
)

func TestPublishedAtomicWeights(t *testing.T) {
	table := conway.NewTable(nil)
	for _, row := range expected.Rows(t, "atomic-weights.tsv") {
		g := parse(t, table, row["game"])
		want := row["atomic_weight"]
		weight, ok := table.AtomicWeight(g)
		if ok != (want != "undefined") || ok != table.IsAllSmall(g) || ok && weight != parse(t, table, want) {
			t.Errorf("%s has atomic weight %s (%t), want %s", row["game"], table.Text(weight), ok, want)
		}
	}
}

// The all-small values born by days 0 to 3 number 1, 2, 7 and 67.
func TestAllSmallValuesBornByDayThree(t *testing.T) {
	table := conway.NewTable(nil)
	count := 0
	for _, row := range expected.Rows(t, "born-by-day-3.tsv") {
		if table.IsAllSmall(parse(t, table, row["plain"])) {
			count++
		}
	}
	if count != 67 {
		t.Errorf("%d values are all-small, want 67", count)
	}
}

func randomAllSmall(table *conway.Table, random *rand.Rand, height int) conway.Value {
	if height == 0 || random.IntN(6) == 0 {
		return table.Nimber(random.Int64N(4))
	}
	var sides [2][]conway.Value
	for side := range sides {
		for range 1 + random.IntN(2) {
			sides[side] = append(sides[side], randomAllSmall(table, random, height-1))
		}
	}
	return table.Make(sides[0], sides[1])
}

func TestAtomicWeightsAddAndTwoAheadWins(t *testing.T) {
	table, random := conway.NewTable(nil), rand.New(rand.NewPCG(1, 13))
	weigh := func(g conway.Value) conway.Value {
		weight, ok := table.AtomicWeight(g)
		if !ok {
			t.Fatalf("%s is not all-small", table.Text(g))
		}
		return weight
	}
	for range 2000 {
		g, h := randomAllSmall(table, random, 4), randomAllSmall(table, random, 4)
		difference := table.Add(g, table.Neg(h))
		weight := weigh(difference)
		if weight != table.Add(weigh(g), table.Neg(weigh(h))) {
			t.Fatalf("%s minus %s weighs %s", table.Text(g), table.Text(h), table.Text(weight))
		}
		if table.LessEq(table.Integer(2), weight) && table.Outcome(difference) != "L" {
			t.Fatalf("%s is two ahead, but not positive", table.Text(difference))
		}
	}
}
