package solver_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func newSolver(t testing.TB, ruleset string, limits input.Limits) *solver.Solver {
	t.Helper()
	r, err := rulesets.Lookup(ruleset)
	if err != nil {
		t.Fatal(err)
	}
	return solver.New(r, limits)
}

func attempt(ctx context.Context, s *solver.Solver, text string) (solver.Position, solver.Result, error) {
	p, err := s.Parse(ctx, text)
	if err != nil {
		return nil, solver.Result{}, err
	}
	result, err := s.Solve(ctx, p, solver.Request{})
	return p, result, err
}

var spellings = []struct{ ruleset, text, want string }{
	{"tree", " { | | } ", "0"},
	{"tree", "{0,0|0|0}", "*"},
	{"tree", "{{0||}||}", "2_L"},
	{"tree", "2 _ R + 0 + 1_C", "1_C+2_R"},
	{"tree", "( 2, 1, 0 )", "1_C+2_R+3_L"},
	{"tree", "[1_L+1_C]", "{1_C|1_L|}"},
	{"tree", "[a=1_L; b2={a|a|}; {b2||}]", "{{1_L|1_L|}||}"},
	{"tree:4", "{|0||}+*", "*+1_2"},
	{"rhombination", "{<>|>/<+>/<|}", "{1_C|2_L|}"},
	{"rhombination", "1_L+<>|>+</>", "</>+<>/>.+1_L"},
	{"tree:2", "3+-1", "{4|2}"},
	{"domineering", "1/2+2x2+1/2", "../..+1"},
	{"domineering", "2x2+-1", "../..+(+-1)"},
	{"domineering", "{1|0}", "{1|0}"},
}

func TestSpellings(t *testing.T) {
	for _, c := range spellings {
		s := newSolver(t, c.ruleset, input.Limits{})
		p, result, err := attempt(t.Context(), s, c.text)
		if err != nil || p.String() != c.want {
			t.Errorf("%s %q: got %v, want %s (%v)", c.ruleset, c.text, p, c.want, err)
			continue
		}
		if again, same, err := attempt(t.Context(), s, c.want); err != nil || again.String() != c.want || same.ID != result.ID {
			t.Errorf("%s %s reads back as %v (%v)", c.ruleset, c.want, again, err)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":              "column 1: the game is empty",
		"{0|{0||}|":     "column 1: this brace is never closed",
		"{0|0}":         "column 5: a game of 3 players has 2 bars",
		"{|||}":         "column 4: one bar too many",
		"{0,||}":        "column 4: found '|' where a game should be",
		"{0||}}":        "column 6: found '}' where + or the end",
		"{**||}":        "column 3: found '*' where a comma",
		"*+3_X":         `column 5: "X" is not a player`,
		"(1,2)":         "column 5: found ')' where the , of a number",
		"(1,-2,0)":      "column 4: found '-' where a whole number",
		"[a=0;{b||}]":   `column 7: no subgame is named "b"`,
		"[a=0;a=*;a]":   `column 6: the name "a" is given twice`,
		"[a=0;a":        "column 1: this bracket is never closed",
		"{[a=*;a]|a|}":  "column 10:",
		"{0|\n  huh |}": "line 2, column 3:",
	} {
		for _, ruleset := range []string{"tree", "rhombination"} {
			_, err := newSolver(t, ruleset, input.Limits{}).Parse(t.Context(), text)
			if !input.IsBad(err) || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%s %q: got %v, want %s", ruleset, text, err, want)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	s := newSolver(t, "tree", input.Limits{Work: 200_000})
	for _, c := range []struct{ limit, text string }{
		{"length", strings.Repeat(" ", 1<<20) + "0"},
		{"depth", strings.Repeat("{", 500_000)},
		{"depth", strings.Repeat("[", 500_000)},
		{"depth", "99999999999999999999999_L"},
		{"depth", "3000_L+3000_L"},
		{"work", "(200,200,200)"},
	} {
		_, _, err := attempt(t.Context(), s, c.text)
		if past, ok := errors.AsType[*input.LimitError](err); !ok || past.Limit != c.limit || !strings.Contains(err.Error(), "--max-"+c.limit) {
			t.Errorf("%.20s: got %v, want the %s limit", c.text, err, c.limit)
		}
	}
	// Nothing half-computed is left behind.
	_, got, err := attempt(t.Context(), s, "(3,2,1)")
	_, want, _ := attempt(t.Context(), newSolver(t, "tree", input.Limits{}), "(3,2,1)")
	if err != nil || got.ID != want.ID {
		t.Errorf("after refusals: got %v, want %v (%v)", got.ID, want.ID, err)
	}
}

func TestTallestTreeFitsTheStack(t *testing.T) {
	s := newSolver(t, "tree", input.Limits{Depth: input.MaxDepth})
	const height = input.MaxDepth - 1
	p, result, err := attempt(t.Context(), s, strings.Repeat("{", height)+"*"+strings.Repeat("||}", height))
	if err != nil || result.Birthday != height+1 || len(p.String()) < 4*height {
		t.Fatalf("got birthday %d (%v)", result.Birthday, err)
	}
}

func TestCancelledContextStopsTheSolver(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := attempt(ctx, newSolver(t, "tree", input.Limits{}), "*"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzLiteral(f *testing.F) {
	for _, c := range spellings {
		f.Add(c.text)
	}
	for _, c := range operationsBesidePositions {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, ruleset := range []string{"tree", "tree:4", "domineering"} {
			p, result, err := attempt(t.Context(), newSolver(t, ruleset, input.Limits{Work: 50_000, Depth: 50}), text)
			if err != nil {
				if !input.IsBad(err) {
					t.Fatalf("%s %q: %v does not blame the input", ruleset, text, err)
				}
				continue
			}
			again, same, err := attempt(t.Context(), newSolver(t, ruleset, input.Limits{}), p.String())
			if err != nil || same.ID != result.ID {
				t.Fatalf("%s %q is stored as %s, which reads back as %v (%v)", ruleset, text, p, again, err)
			}
		}
	})
}
