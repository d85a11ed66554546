package conway_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
)

// readsBack also checks that a table with another history prints the same text.
func readsBack(t *testing.T, table *conway.Table, g conway.Value) {
	t.Helper()
	for _, text := range []string{table.Text(g), table.Plain(g)} {
		if h := parse(t, table, text); h != g {
			t.Fatalf("%s reads back as %s", text, table.Plain(h))
		}
		fresh := conway.NewTable(nil)
		if again := fresh.Text(parse(t, fresh, text)); again != table.Text(g) {
			t.Fatalf("one table prints %s and another %s", table.Text(g), again)
		}
	}
}

var spellings = []struct{ read, printed string }{
	{"{|}", "0"}, {"*0", "0"}, {"-0", "0"}, {"*1", "*"}, {"6/8", "3/4"}, {"3/6", "1/2"}, {"{-1|0}", "-1/2"},
	{"{0,*|0,*}", "*2"}, {"2*2", "2*2"}, {"*5+*6", "*3"}, {"{1|1}", "1*"},
	{"{0|*}", "^"}, {"^2", "^^"}, {"^^^", "^3"}, {"↑*", "^*"}, {"↓↓", "vv"}, {"v+v+v", "v3"},
	{"-1v*", "-1v*"}, {"0-1v*", "-1^*"}, {"73/16v9*8", "73/16v9*8"},

	{"{1|-1}", "+-1"}, {"±1/2", "+-1/2"}, {"{1*|-1*}", "+-(1*)"}, {"{3|1||-1|-3}", "+-{3|1}"},
	{"{1,1*|-1,-1*}", "+-{1,1*}"}, {"3+-1", "{4|2}"}, {"3 + -1", "2"}, {"+-1+-1", "0"}, {"3±1", "{4|2}"},

	{"{0||0|-2}", "Tiny(2)"}, {"{1/4|0||0}", "Miny(1/4)"}, {"{2||2|0}", "2Tiny(2)"}, {"{0|||0||-1|-3}", "Tiny({3|1})"},
	{"-Tiny(2)", "Miny(2)"}, {"Tiny(0)", "^"},
	{"{0|v*}", "^<2>"}, {"{^|*}", "^[2]"}, {"^+^<2>+^<3>", "^[3]"}, {"^[3]-^[2]", "^<3>"}, {"1-^<2>+*", "1v<2>*"},

	{"{{3|2}|1}", "{3|2||1}"}, {"{ {3 | 2} | {1 | 0} }", "{3|2||1|0}"}, {"{3|{2|1}}", "{3||2|1}"},
	{"{{{{6|5}|4}|3}|2}", "{6|5||4|||3||||2}"}, {"{{{{{6|5}|4}|3}|2}|1}", "{{6|5||4|||3||||2}|1}"},
	{"{1+1,*|-(1+*)}", "{2|-1*}"}, {"2-(1-{1|0})", "{2|1}"},

	{"-1823437481924", "-1823437481924"}, {"{99999999999999999999|}", "100000000000000000000"},
	{"{0|1/18446744073709551616}", "1/36893488147419103232"},
	{"*1000000000000+*1", "*1000000000001"}, {"^1000000000000+v", "^999999999999"},

	{"{2|-1}.Cool(1)", "{1|0}"}, {"{2|-1} . Cool( 1/2 ) .Cool(1/2)", "{1|0}"}, {"*.Cool(-1)", "+-1"}, {"{4|0}.Freeze.Heat(2)", "{4|0}"},
	{"{*.Heat(3).LeftStop|1:1}", "{3|2}"}, {"*.Heat({2|1}.RightStop)", "+-1"}, {"1/2.Overheat(1*,1)", "{1|*}"},
	{"3.NortonProduct(v)", "v3"}, {"^^*.AtomicWeight", "2"}, {"{1*|^}.ReducedCanonicalForm", "{1|0}"},
	{"1+*.Heat(1)", "{2|0}"}, {"-{2|1}.LeftStop", "-2"}, {"+-1.Cool(2)", "+-1"}, {"+-{3|1}.LeftStop", "+-3"},
	{"-1:1", "-1/2"}, {"0-1:1", "-2"}, {"1+1:-1", "3/2"}, {"1:-1:1", "3/4"}, {"*:{1|0}.LeftStop", "^*"},
	{"0+-1:1", "+-2"}, {"+-1:*", "+-{1,+-1}"}, {"1:+-1", "{2|1/2}"},
}

func TestSpellings(t *testing.T) {
	for _, c := range spellings {
		table := conway.NewTable(nil)
		g := parse(t, table, c.read)
		if got := table.Text(g); got != c.printed {
			t.Errorf("%s prints as %s, want %s", c.read, got, c.printed)
		}
		readsBack(t, table, g)
	}
}

var refusals = []struct{ text, message string }{
	{"", "column 1: expected a game, but the text ends"},
	{"1/3", "column 3: 1/3 is not a short game"},
	{"1/0", "column 3: the denominator is zero"},
	{"1/", "column 3: expected a denominator"},
	{"0.5", "column 2: write a fraction"},
	{"{3|2|1}", "column 5: ambiguous bars"},
	{"{1,2}", `column 5: expected "|"`},
	{"{1|0", `column 5: expected ",", "|" or "}", but the text ends`},
	{"{1,|0}", "column 4: expected a game, not '|'"},
	{"1|0", "column 2: '|' is outside braces"},
	{"(1", `column 3: expected ")"`},
	{"↑ x", "column 3: expected +, - or the end, not 'x'"},
	{"**", "column 2: a second star"},
	{"*9999999999999999999", "column 2: a nimber must be below 2^63"},
	{"^<0>", "column 3: the exponent must be at least 1"},
	{"Tiny2", `column 5: expected "("`},
	{"{1|\n?}", "line 2, column 1: expected a game"},

	{"*.Cool(*)", "column 8: a game is cooled by a number"},
	{"*.Cool(-9/8)", "column 8: a game cannot be cooled by less than -1"},
	{"*.NortonProduct(v)", "column 17: the unit of a Norton product cannot be 0 or negative"},
	{"1/2.NortonProduct(0)", "column 19: the unit of a Norton product cannot be 0 or negative"},
	{"Tiny(2).AtomicWeight", "column 9: only an all-small value has an atomic weight"},
	{"1.cool(1)", `column 3: "cool" is not an operation: they are Cool(t), Heat(t), Overheat(s,t), Freeze,`},
	{"*.", "column 3: expected an operation"},
	{"*.Cool", "column 7: Cool lacks its argument t: write Cool(t)"},
	{"*.Heat()", "column 8: Heat lacks its argument t"},
	{"*.Overheat(1)", "column 13: Overheat lacks its argument t: write Overheat(s,t)"},
	{"*.Cool(1,2)", "column 9: one argument too many for Cool(t)"},
	{"*.Cool(1", `column 9: expected ")"`},
	{"*.Freeze()", "column 9: Freeze takes no arguments"},
	{"+-{1,1*}.Freeze", "column 9: a list of options is not a game"},
	{"1:", "column 3: expected a game"},
}

func TestBadTextIsRefusedWithPlaceAndCause(t *testing.T) {
	for _, c := range refusals {
		if _, err := conway.NewTable(nil).Parse(c.text); !input.IsBad(err) || !strings.HasPrefix(err.Error(), c.message) {
			t.Errorf("%q: got %v, want %s", c.text, err, c.message)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range spellings {
		f.Add(c.read)
	}
	for _, c := range refusals {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		budget := input.NewBudget(input.Limits{Work: 50_000, Depth: 200})
		table := conway.NewTable(budget)
		var (
			g   conway.Value
			err error
		)
		stopped := budget.Run(context.Background(), func() {
			g, err = table.Parse(text)
			if err == nil {
				_, _, _ = table.Text(g), table.Plain(g), table.Thermograph(g)
				if table.Add(g, table.Neg(g)) != 0 {
					t.Errorf("%q less itself is not 0", text)
				}
			}
		})
		err = errors.Join(err, stopped)
		if err == nil {
			readsBack(t, table, g)
		} else if !input.IsBad(err) {
			t.Errorf("%q: %v does not blame the input", text, err)
		}
	})
}
