package fileimport

import (
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/internal/expected"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A claim has what the solver finds instead, or else one of these.
const agrees, unchecked = "", "unchecked"

type claim struct{ ruleset, position, convention, column, stated, found string }

func TestStatedResults(t *testing.T) {
	checkClaims(t, []claim{
		{"rhombination", ">/<", "", "outcome", "LLC", agrees},
		{"rhombination", ">/<", "", "outcome", "l, l, c", agrees},
		{"rhombination", ">/<", "", "outcome", "LLC.", agrees},
		{"rhombination", ">/<", "", "outcome", "L", "LLC"},
		{"rhombination", ">/<", "", "outcome", "banana", unchecked},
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
		{"rhombination", ">", "unique-loser", "outcome", "P", unchecked},
		{"rhombination", ">", "unique-loser", "outcome", "L/C/R", "CR/LR/LC"},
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
	})
}

func TestOutcomeWordsOfOtherTables(t *testing.T) {
	checkClaims(t, []claim{
		{"domineering", "2x1", "", "outcome", "V", agrees},
		{"domineering", "1x2", "", "outcome", "h", agrees},
		{"domineering", "1x2", "", "outcome", "Vertical wins", "R"},
		{"domineering", "2x2", "", "outcome", "1", agrees},
		{"domineering", "1x1", "", "outcome", "2", agrees},
		{"domineering", "2x2", "", "outcome", "2", "N"},
		{"domineering", "2x2", "", "outcome", "0", unchecked},
		{"domineering", "2x2", "", "outcome", "win", unchecked},
		{"domineering", "2x2", "", "outcome", "fuzzy", agrees},
		{"domineering", "2x2", "", "outcome", "|| 0", agrees},
		{"domineering", "2x2", "", "outcome", "First player wins", agrees},
		{"domineering", "2x2", "", "outcome", "𝒩-position", agrees},
		{"domineering", "2x1", "", "outcome", "positive", agrees},
		{"domineering", "2x1", "", "outcome", "negative", "L"},
		{"domineering", "1x1", "podium", "outcome", "Zero", agrees},
		{"domineering", "1x1", "misere", "outcome", "zero", unchecked},
		{"domineering", "1x1", "misere", "outcome", "1", agrees},
		{"domineering", "2x2", "", "outcome", "Left wins moving first", agrees},
		{"domineering", "2x1", "", "outcome", "Right loses moving first", agrees},
		{"domineering", "2x1", "", "outcome", "Left wins moving first, Right wins moving first", "L"},
		{"cutcake", "2x1", "", "outcome", "V", unchecked},
		{"clobber", "xxo", "", "outcome", "Black", agrees},
		{"clobber", "xxo", "", "outcome", "W", "L"},
		{"clobber", "xo", "", "outcome", "1", unchecked},
		{"amazons", "o.", "", "outcome", "White", agrees},
		{"amazons", "x.", "", "outcome", "W", unchecked},
		{"toads", "t.", "", "outcome", "toads", agrees},
		{"rgb-hackenbush", "r", "", "outcome", "Red", agrees},
		{"cram", "1x2", "", "outcome", "1", agrees},
		{"cram", "2x2", "", "outcome", "loss", agrees},
		{"cram", "2x2", "", "outcome", "W", "P"},
		{"cram", "2x2", "", "outcome", "L", unchecked},
		{"cram", "2x2", "", "outcome", "Black", unchecked},
		{"rhombination", ">/<", "", "outcome", "1", unchecked},
		{"rhombination", ">/<", "", "outcome", "fuzzy", unchecked},
		{"rhombination", ">/<", "", "outcome", "QQQ", unchecked},
		{"rhombination", ">/<", "cincotti", "outcome", "LLC", unchecked},
		{"cutblock", "1x2x3", "lattice", "outcome", "LLC", unchecked},
		{"cutblock", "1x2x3", "lattice", "outcome", "1,3,3", unchecked},
		{"cutblock", "1x2x3", "lattice", "outcome", "none", "0,2,2"},
		{"hackenbush", "AB@CB@", "", "outcome", "CA", agrees},
		{"hackenbush", "AB@CB@", "", "outcome", "B", "AC"},
		{"hackenbush", "AB@CB@", "", "outcome", "CCC", unchecked},
		{"monotonic", "m=1 n=1", "", "outcome", "Player B", agrees},
		{"monotonic", "m=1 n=1", "", "outcome", "draw", "B"},
		{"monotonic", "m=1 n=1", "", "outcome", "2", unchecked},
	})
}

func TestTypesetCells(t *testing.T) {
	checkClaims(t, []claim{
		{"rhombination", "＜＞", "", "outcome", "ＲＣＣ", agrees},
		{"tree:2", "−3/2", "", "value", "−1.5", agrees},
		{"tree:2", "1½", "", "mean", "1½", agrees},
		{"tree:2", "{0｜∗}", "", "value", "↑", agrees},
		{"tree:2", "∗", "", "outcome", "‖ 0", agrees},
		{"nim:2", "2", "", "grundy", "∗2", agrees},
	})
}

func TestMeansAndNimValues(t *testing.T) {
	checkClaims(t, []claim{
		{"domineering", "2x3", "", "mean", "0.75", agrees},
		{"domineering", "2x3", "", "Mean value", "1/2", "3/4"},
		{"domineering", "2x3", "", "mean", "hot", unchecked},
		{"rhombination", ">/<", "", "mean", "0", unchecked},
		{"octal:0.77", "4", "", "grundy", "1", agrees},
		{"octal:0.77", "5", "", "Nim value", "*4", agrees},
		{"octal:0.77", "5", "", "Sprague–Grundy", "4.0", agrees},
		{"octal:0.77", "5", "", "SG", "5", "4"},
		{"octal:0.77", "0", "", "nimber", "*", "0"},
		{"octal:0.77", "5", "", "grundy", "-1", unchecked},
		{"octal:0.77", "5", "misere", "grundy", "4", unchecked},
		{"nim", "5", "", "grundy", "5", unchecked},
		{"domineering", "2x3", "", "grundy", "1", unchecked},
		{"tree:2", "*2+*", "", "grundy", "2", "3"},

		{"octal:0.77", "7", "", "value", "2", agrees},
		{"octal:0.77", "7", "", "value", "3", "*2"},
		{"subtraction:1,2|1,2", "5", "", "value", "2", agrees},
		{"nim:2", "1000000000", "", "value", "1000000000", agrees},
		{"octal:0.77", "1000000000", "", "value", "1", agrees},
		{"octal:0.77", "1000000000", "", "grundy", "2", "1"},
		{"subtraction:1,99|1,101", "99", "", "value", "1", "*"},
		{"chomp", "2", "", "value", "1", agrees},
		{"cram", "1x4", "", "value", "2", agrees},
		{"domineering", "../.#", "", "value", "1", "*"},
		{"tree:2", "*2", "", "value", "2", "*2"},
		{"nim", "1,2", "", "value", "3", unchecked},
	})
}

func TestAClaimThatMayMeanTheTruthIsUnchecked(t *testing.T) {
	checkClaims(t, []claim{
		{"tree:2", "32769/32768", "", "value", "1.000030517578125", agrees},
		{"tree:2", "32769/32768", "", "value", "1.00003051757813", unchecked},
		{"tree:2", "32769/32768", "", "mean", "1.000030518", unchecked},
		{"tree:2", "32769/32768", "", "mean", "1.00004", "32769/32768"},
		{"tree:2", "1/8", "", "value", "1/2^3", unchecked},
		{"tree:2", "1/8", "", "value", "^3", "1/8"},
		{"tree:2", "^*", "", "value", "{0 *|0}", unchecked},
		{"tree:2", "^*", "", "value", "{0, * | 1}", "^*"},
		{"tree:2", "16", "", "value", "2*(3+5)", unchecked},
		{"tree:2", "0", "", "value", "{∅|∅}", unchecked},
		{"tree:2", "*", "", "value", "{∅|∅}", unchecked},
		{"rgb-hackenbush", "ee", "", "value", "2", unchecked},
		{"rgb-hackenbush", "ee", "", "value", "3", "*2"},
		{"toppling", "eee", "", "value", "3", unchecked},
		{"toppling", "xo", "", "value", "1", "*"},
		{"tree:2", "1000", "", "birthday", "1,000", unchecked},
		{"tree:2", "1", "wythoff", "value", "2", unchecked},
		{"hackenbush", "AB@CA@", "", "value", "0.833333333,0,1/3", unchecked},
		{"hackenbush", "AB@CA@", "", "value", "0.833333333,0,1/2", "5/6,0,1/3"},
		{"hackenbush:2", "AA<B@", "", "value", "1", unchecked},
		{"monotonic", "m=2 n=3 played=4", "", "value", "R", "P"},
		{"monotonic", "m=2 n=3 played=4", "", "value", "1", unchecked},
	})
}

func checkClaims(t *testing.T, claims []claim) {
	t.Helper()
	for _, c := range claims {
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

// Whatever is claimed, the row is good.
func FuzzClaims(f *testing.F) {
	for _, seed := range []string{"V", "first player wins", "Left wins moving first", "(0, 2, 2)", "*2", "1,000", "<<<:number", "draw"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, game := range [][3]string{{"cram", "1x4", ""}, {"hackenbush", "AB@", ""}, {"cutblock", "1x1x2", "lattice"}, {"monotonic", "m=1 n=1", ""}} {
			options, _ := recording(t, game[0])
			options.Limits = input.Limits{Work: 100_000}
			stated := files.Stated{Convention: game[2], Outcome: text, Birthday: text, Value: text, Mean: text, Grundy: text}
			row := parsedRow{Row: files.Row{Position: game[1], Stated: stated}}
			v := newImporter(options).judge(t.Context(), ingest.NewStageSolver(options.Rulesets, options.Limits), &row)
			if v.err != nil {
				t.Fatalf("the claim %q spoils %s: %v", text, game, v.err)
			}
		}
	})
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
