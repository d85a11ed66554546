package conway_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
)

// describe does all that a solver does with a text, within limits.
func describe(t *testing.T, table *conway.Table, budget *input.Budget, text string) (description string, err error) {
	err = budget.Run(context.Background(), func() {
		g := parse(t, table, text)
		days, ok := table.Birthday(g)
		description = fmt.Sprint(table.Text(g), " ", table.Temperature(g).RatString(), " ", days, ok, table.ID(g).IsZero())
	})
	return description, err
}

func TestHugeSymbolicValuesCostLittle(t *testing.T) {
	for text, want := range map[string]string{
		"-1823437481924":           "-1823437481924 -1 1823437481924 true true",
		"*1000000000":              "*1000000000 0 1000000000 true true",
		"^1000000000*":             "^1000000000* 0 1000000001 true true",
		"+-1000000000000":          "+-1000000000000 1000000000000 1000000000001 true true",
		"1000000000000+-1":         "{1000000000001|999999999999} 1 1000000000002 true true",
		"100000000000000000000000": "100000000000000000000000 -1 0 false true",

		"(1000000000).NortonProduct(^)":                  "^1000000000 0 1000000001 true true",
		"*1000000000:*1000000000":                        "*2000000000 0 2000000000 true true",
		"1000000000:1000000000":                          "2000000000 -1 2000000000 true true",
		"^1000000000.Freeze.Cool(1)":                     "0 -1 0 true false",
		"{1^1000000000|0}.ReducedCanonicalForm":          "{1|0} 1/2 2 true false",
		"{1000000000|0}.Overheat(2,1000000000).LeftStop": "3000000000 -1 3000000000 true true",
	} {
		budget := input.NewBudget(input.Limits{Work: 5_000})
		if got, err := describe(t, conway.NewTable(budget), budget, text); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestAMexCostsNoMoreThanItsOptions(t *testing.T) {
	budget := input.NewBudget(input.Limits{Work: 2_000})
	table := conway.NewTable(budget)
	options := []conway.Value{table.Nimber(1_000_000_000)}
	for n := range int64(2_000) {
		options = append(options, table.Nimber(n))
	}
	var g conway.Value
	err := budget.Run(context.Background(), func() { g = table.Make(options, options[1:]) })
	if err != nil || g != table.Nimber(2_000) {
		t.Errorf("got %s, %v", table.Text(g), err)
	}
}

func TestLongFractionsCostLittle(t *testing.T) {
	denominator := new(big.Int).Lsh(big.NewInt(1), 6000)
	number := fmt.Sprintf("%s/%s", new(big.Int).Quo(denominator, big.NewInt(3)), denominator) // 0.0101... in binary
	budget := input.NewBudget(input.Limits{Work: 50_000})
	got, err := describe(t, conway.NewTable(budget), budget, number)
	if want := fmt.Sprintf("%s -1/%s 6001 true true", number, denominator); got != want || err != nil {
		t.Errorf("got %.40q, %v", got, err)
	}
}

func TestIDsEndAtTheStatedBirthday(t *testing.T) {
	table := conway.NewTable(nil)
	if id := table.ID(0).String(); id != "4322fd2b-c0a1-37d1-375b-37b3b2e2b471" {
		t.Errorf("the id of 0 is %s", id)
	}
	if table.ID(table.Integer(conway.MaxHashedBirthday)).IsZero() || !table.ID(table.Integer(conway.MaxHashedBirthday+1)).IsZero() {
		t.Error("the last integer with an id is not MaxHashedBirthday")
	}
}

func TestCostlyGamesAreRefused(t *testing.T) {
	var switches strings.Builder
	for i := range 40 {
		fmt.Fprintf(&switches, "+-%d", 1<<i)
	}
	for _, c := range []struct{ name, text, limit string }{
		{"deep braces", strings.Repeat("{", 100_000), "depth"},
		{"deep signs", strings.Repeat("-", 100_000) + "*", "depth"},
		{"a tall uptimal", "^<1000000000>", "depth"},
		{"the options of a huge nimber", "*1000000000000+-1", "work"},
		{"a sum with 2^40 leaves", switches.String(), "work"},
		{"ups past 2^61", "^2305843009213693951+^", "work"},
		{"deep switches", strings.Repeat("1+-{", 100_000), "depth"},
		{"deep arguments", strings.Repeat("*.Heat(", 100_000), "depth"},
		{"a huge nimber under an edge", "*1000000000:1", "work"},
		{"a billion binary places", "1:-1000000000", "depth"},
		{"a billion ups, heated", "^1000000000.Heat(1)", "depth"},
		{"a large nimber, heated", "*2000.Heat(1)", "work"},
		{"a billion tinies", "1000000000.NortonProduct(Tiny(1))", "work"},
		{"a million digits", strings.Repeat("9", 1_000_000), "work"},
	} {
		budget := input.NewBudget(input.Limits{Work: 1_000_000})
		_, err := describe(t, conway.NewTable(budget), budget, c.text)
		if limit, ok := errors.AsType[*input.LimitError](err); !ok || limit.Limit != c.limit {
			t.Errorf("%s: got %v, want the %s limit", c.name, err, c.limit)
		}
	}
}

func TestTableStaysValidWhereverItsBudgetEnds(t *testing.T) {
	const text = "{3|1,*||0|-2}+Tiny(2)+{1|^*}-^<2>+{2|^}.Heat(1).Cool(1/2):*"
	want, _ := describe(t, conway.NewTable(nil), nil, text)
	for work := int64(1); ; work += 1 + work/50 {
		budget := input.NewBudget(input.Limits{Work: work})
		table := conway.NewTable(budget)
		_, err := describe(t, table, budget, text)
		if got, _ := describe(t, table, nil, text); got != want {
			t.Fatalf("after a stop at %d steps: got %s, want %s", work, got, want)
		}
		if err == nil {
			return
		}
	}
}
