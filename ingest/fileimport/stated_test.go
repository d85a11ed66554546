package fileimport

import (
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/expected"
)

func TestStatedResults(t *testing.T) {
	const agrees, unchecked = "", "unchecked"
	for _, c := range []struct{ ruleset, position, convention, column, stated, found string }{
		{"rhombination", ">/<", "", "outcome", "LLC", agrees},
		{"rhombination", ">/<", "", "outcome", "l, l, c", agrees},
		{"rhombination", ">/<", "", "outcome", "LLC.", agrees},
		{"rhombination", ">/<", "", "outcome", "L", "LLC"},
		{"rhombination", ">/<", "", "outcome", "banana", "LLC"},
		{"rhombination", ">", "", "outcome", "P", agrees},
		{"rhombination", ">/<", "", "birthday", "1.0", agrees},
		{"rhombination", ">/<", "", "birthday", "2", "1"},
		{"rhombination", ">/<", "", "birthday", "one", unchecked},
		{"rhombination", ">/<", "", "value", "{0||}", agrees},
		{"rhombination", ">/<", "", "value", "bd63dcb3-769e-125d-52ee-9a5282ca85e8", agrees},
		{"rhombination", ">/<", "", "value", "1_C", "the form bd63dcb3-769e-125d-52ee-9a5282ca85e8"},
		{"rhombination", ">/<", "", "temperature", "0", unchecked},
		{"rhombination", ">/<", "normal", "outcome", "LLC", unchecked},
		{"rhombination", ">/<", "cincotti", "outcome", "><<", agrees},
		{"rhombination", ">/<", "cincotti", "outcome", "><<:game", "><<:number"},
		{"nim", "1,2", "Straffin", "outcome", "lcr", agrees},
		{"nim", "1,2", "straffin", "outcome", "LCR", "lcr"},
		{"nim", "1,2", "straffin", "outcome", "N", "lcr"},
		{"nim", "1,2,2", "last-move", "outcome", "Q", agrees},
		{"cutblock", "1x2x3", "lattice", "outcome", "(0, 2, 2)", agrees},
		{"domineering", "2x2", "", "outcome", "first", agrees},
		{"domineering", "2x2", "", "outcome", "P", "N"},
		{"domineering", "2x2", "podium", "outcome", "N", agrees},
		{"domineering", "2x2", "", "value", "{1,0|-1}", agrees},
		{"domineering", "2x2", "", "value", "±1", agrees},
		{"domineering", "2x2", "", "value", "1", "+-1"},
		{"domineering", "2x2", "", "value", "{1|", unchecked},
		{"domineering", "2x2", "", "temperature", "1", agrees},
		{"domineering", "2x2", "", "temperature", "1/2", "1"},
		{"nim:2", "1,1", "misere", "outcome", "first", agrees},
		{"nim:2", "2,2", "misere", "outcome", "N", "P"},
		{"nim:2", "1+*2+*2", "misere", "outcome", "P", unchecked},
		{"nim:2", "1,1", "misere", "value", "0", unchecked},
		{"nim:2", "1,1", "misere", "temperature", "-1", unchecked},
		{"tree:2", "0", "misere", "outcome", "N", unchecked},
		{"rhombination", ">", "unique-loser", "outcome", "rc/rl/cl", agrees},
		{"rhombination", ">", "unique-loser", "outcome", "P", "CR/LR/LC"},
		{"tree:2", "-3/2", "", "value", "-1,5", agrees},
		{"tree:2", "-3/2", "", "value", "-1 1/2", agrees},
		{"tree:2", "1/2", "", "temperature", "(0.5)", unchecked},
		{"tree:2", "1/2", "", "temperature", "0.5-", unchecked},
		{"tree:2", "1/8", "", "value", "0.13", "1/8"},
		{"tree:2", "1/8", "", "temperature", "-1.25E-01", agrees},
		{"hackenbush", "AB@CA@", "", "value", "10/12, 0, 1/3", agrees},
		{"hackenbush", "AB@CA@", "", "value", "1,0,1/2", "5/6,0,1/3"},
		{"hackenbush", "AB@CB@", "", "outcome", "A, C", agrees},
		{"hackenbush:2", "AA<B@", "normal", "value", "1", agrees},
		{"monotonic", "m=1 n=1", "", "outcome", "b", agrees},
		{"monotonic", "m=1 n=1", "", "birthday", "2", unchecked},
	} {
		text := fmt.Sprintf("position\tconvention\t%s\n%s\t%s\t%s\n", c.column, c.position, c.convention, c.stated)
		options, told := recording(t, c.ruleset)
		summary, err := Check(t.Context(), File("file", strings.NewReader(text)), options)
		want := Summary{Good: 1, Disagree: 1}
		switch c.found {
		case agrees:
			want = Summary{Good: 1, Agree: 1}
		case unchecked:
			want = Summary{Good: 1, Unchecked: 1}
		}
		if err != nil || !reflect.DeepEqual(summary, want) || want.Disagree > 0 && told.unconfirmed[0].Found != c.found {
			t.Errorf("%+v: got %+v, %+v, %v", c, summary, told, err)
		}
	}
}

func TestOutcomeOnlyLeavesTheFormsResultsUnchecked(t *testing.T) {
	options, told := recording(t, "domineering")
	options.OutcomeOnly = true
	summary, err := Check(t.Context(), File("file", strings.NewReader("board,outcome,birthday,value,temperature\n2x2,N,2,+-1,1\n")), options)
	if err != nil || summary.Unchecked != 1 || len(told.unconfirmed) != 3 {
		t.Errorf("got %+v, %+v, %v", summary, told, err)
	}
}

func TestCGSuitesTableIsConfirmed(t *testing.T) {
	text, rows := "game\toutcome\tbirthday\ttemperature\tvalue\n", expected.Rows(t, "born-by-day-3.tsv")
	for _, row := range rows {
		text += strings.Join([]string{row["plain"], row["outcome"], row["birthday"], row["temperature"], row["cgsuite"]}, "\t") + "\n"
	}
	options, told := recording(t, "tree:2")
	if summary, err := Check(t.Context(), File("file", strings.NewReader(text)), options); err != nil || summary.Agree != 1474 {
		t.Errorf("got %+v, %+v, %v", summary, told, err)
	}
}

func FuzzReadNumber(f *testing.F) {
	for _, seed := range []string{"3/2", "-1 1/2", "1,5", ".5", "1.5E+00", "1/0", "010/08", "1e999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		x, ok := readNumber(text)
		if !ok || len(x.RatString()) > maxNumberLength {
			return
		}
		if again, ok := readNumber(x.RatString()); !ok || again.Cmp(x) != 0 {
			t.Errorf("%q is %v, which reads back as %v", text, x, again)
		}
		if negative := x.Cmp(new(big.Rat)) < 0; negative && text[0] != '-' {
			t.Errorf("%q is %v", text, x)
		}
	})
}
