package games_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/expected"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func newSolver(t *testing.T, name string) *solver.Solver {
	t.Helper()
	r, err := rulesets.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return solver.New(r, input.Limits{})
}

func parse(t *testing.T, s *solver.Solver, text string) solver.Position {
	t.Helper()
	p, err := s.Parse(t.Context(), text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p
}

func solve(t *testing.T, s *solver.Solver, text string, request solver.Request) solver.Result {
	t.Helper()
	result, err := s.Solve(t.Context(), parse(t, s, text), request)
	if err != nil {
		t.Fatalf("%s %s: %v", s.Info().Name, text, err)
	}
	return result
}

// Each row names the project whose tests or tables it is from.
func TestAgreementWithOtherSolvers(t *testing.T) {
	t.Parallel()
	values := newSolver(t, "tree:2")
	solvers := map[string]*solver.Solver{}
	for _, row := range expected.Rows(t, "textbook.tsv") {
		name, want := row["ruleset"], row["expected"]
		if solvers[name] == nil {
			solvers[name] = newSolver(t, name)
		}
		request := solver.Request{Convention: solver.Convention(row["convention"]), OutcomeOnly: row["field"] == "outcome"}
		result := solve(t, solvers[name], row["position"], request)
		if row["field"] == "value" {
			want = solve(t, values, want, solver.Request{}).Value // in this program's order of options
		}
		got := map[string]string{"outcome": result.Outcome, "value": result.Value, "form_id": result.ID.String()}
		if got[row["field"]] != want {
			t.Errorf("%v: got %v", row, got)
		}
	}
}

func TestSpellings(t *testing.T) {
	for _, c := range []struct{ ruleset, text, want string }{
		{"clobber", "BW|.B", "xo/.x"},
		{"clobber:2", " .#XO \r\n ..#x\r\n", "xo/.x"},
		{"clobber", "xo.oxo.x + ox", "ox+xo+oxo"},
		{"clobber", "..x", "x"},
		{"clobber", "x.o", "0"},
		{"clobber:3", "lc/.r", "LC/.R"},
		{"clobber:11", "aK/B.", "AK/B."},
		{"clobber:4", "12/.4", "AB/.D"},
		{"clobber", "xo/x", "column 4: ragged rows: row 2 has length 1, but row 1 has length 2"},
		{"clobber", "xo//ox", "column 4: row 2 is empty"},
		{"clobber", "xo+xC", `column 5: 'C' is not a cell: write one of . x o`},
		{"clobber", strings.Repeat("xo", 20_001), "column 1: a board has at most 40000 cells"},
		{"amazons", "X#|#.|##|O.", "o.+x#/#."},
		{"nogo", "2x2+x.#.o", ".o+x.+../.."},
		{"nogo", "x.+ .xo |\n..x", "line 1, column 7: the group at c1 has no liberty"},
		{"nogo", ".../xx./oox", "column 9: the group at a3 has no liberty"},
		{"konane", "XO.|...", "xo./..."},
		{"cram", "2x3", ".../..."},
		{"toppling", "lr#E.XO", "xo+xoee"},
		{"toppling:3", "lcrx", `column 4: 'x' is not a cell: write one of . e L C R`},
		{"toppling:5", "E15e#", "EAEee"},
		{"toads", "TT.F", "tt.f"},
		{"push", ".XO..", ".xo"},
		{"shove", "...", "0"},
		{"col", "2-1,1-0;2=x", "0-1,1-2;2=L"},
		{"col", "0-1;0=C", "column 7: found 'C' where a player, one of LR, should be"},
		{"snort", "0-1;0-1=L", "column 5: 0-1 is an edge, and this game colours only vertices"},
		{"snort", "Bw", "0-1,0-2,1-2"},
		{"snort", "Ew", "column 3: as graph6, 'E' begins a graph of 6 vertices, which takes 4 characters and not 2"},
		{"octal:.77", "4,0+3", "3,4"},
		{"chomp", "2x3+1", "3,3"},
		{"chomp", "3 2 2 4", "column 7: row 4 is longer than the one above it"},
		{"chomp", "3,2,4", "column 5: row 3 is longer than the one above it"},
		{"chomp", "1000x1000", "column 1: a board has at most 40000 cells"},
		{"chomp", "50000", "column 1: a board has at most 40000 cells"},
		{"chomp", "2+(50000)", "2+(50000)"},
		{"snort", "0-1-2", "column 4: found '-' where a comma, a semicolon or the end should be"},
		{"snort", "0-62", "column 3: vertices are numbered from 0 to 61"},
		{"snort", "*+0-1+2-2", "column 7: the edge 2-2 is a loop"},
		{"snort", "0-1+1-1/2", "0-1+1/2"},
		{"octal:0.77", "10000000000000000000", "column 1: a heap holds at most 9223372036854775807 counters"},
		{"nim:2", "10000000000000000000+*", "column 1: a heap holds at most 9223372036854775807 counters"},
		{"nim:2", "10000000000000000000/2", "(5000000000000000000)"},
		{"rgb-hackenbush", "L(RL; E(L))+(r;e)", "e+r+l(el;rl)"},
		{"rgb-hackenbush", "l(r;)", "column 5: found ')' where an edge (l, r or e) should be"},
		{"rgb-hackenbush", "l(r)l", "column 5: found 'l' where a semicolon or the end should be"},
	} {
		p, err := newSolver(t, c.ruleset).Parse(t.Context(), c.text)
		if err != nil && err.Error() != c.want || err == nil && p.String() != c.want {
			t.Errorf("%.40q reads as %v with error %v, want %s", c.text, p, err, c.want)
		}
	}
}

// The counts are those of OEIS A006770, A001168 and A001349, or plain arithmetic.
func TestEnumerationsOfSizeFour(t *testing.T) {
	for name, want := range map[string]int{
		"amazons": 110 * (1 + 2*4 + 4*3), "clobber": 19 * 16, "nogo": 19, "cram": 19, "konane": 3 * 81,
		"toppling": 81, "toppling:3": 256, "toads": 81, "push": 54, "shove": 54, "col": 6, "snort:3": 6,
		"octal:0.77": 1, "chomp": 5, "rgb-hackenbush": 246,
	} {
		s, group, listed := newSolver(t, name), solver.Group{Size: 4, Components: 1}, 0
		for range s.Enumerate(t.Context(), group, solver.Shard{}) {
			listed++
		}
		counted, exact := solver.Count(s.Ruleset(), group)
		if listed != want || counted != int64(want) || !exact {
			t.Errorf("%s lists %d and counts %d, want %d", name, listed, counted, want)
		}
	}
}

func TestOctalNames(t *testing.T) {
	for name, want := range map[string]string{
		"octal:.770":     "octal:0.77",
		"octal:4.:2":     "octal:4.0",
		"octal:0.07:3":   "octal:0.07:3",
		"octal:0.78":     `digit 2 after the point of the octal code "0.78" is '8', which is not one of 0 to 7`,
		"octal:2.7":      `the octal code "2.7" has "2" before its point, where only 0 or 4 can be`,
		"octal:77":       `octal:CODE needs a code with a point, such as 0.77, not "77"`,
		"octal:0.00":     `the octal code "0.00" allows no move`,
		"octal:0.7:many": `octal:CODE:N needs a number of players from 2 to 26, not "many"`,
	} {
		r, err := rulesets.Lookup(name)
		if err != nil && err.Error() != want || err == nil && r.Info().Name != want {
			t.Errorf("%s gives %v with error %v, want %s", name, r, err, want)
		}
	}
}

func TestHugeOctalHeaps(t *testing.T) {
	// Guy and Smith: Kayles has period 12 from 71 on, and Dawson's Chess period 34 from 52 on.
	for _, c := range []struct{ ruleset, huge, small string }{
		{"octal:0.77", "1000000000", "76"}, {"octal:0.77", "1200000000000000087", "87"}, {"octal:0.137", "3400000066", "66"},
	} {
		got, want := solve(t, newSolver(t, c.ruleset), c.huge, solver.Request{}), solve(t, newSolver(t, c.ruleset), c.small, solver.Request{})
		if got.Value != want.Value {
			t.Errorf("%s %s is %s, want %s", c.ruleset, c.huge, got.Value, want.Value)
		}
	}
	// No period of Treblecross is known.
	s := newSolver(t, "octal:0.007")
	for _, request := range []solver.Request{{}, {OutcomeOnly: true}, {Convention: solver.Misere}} {
		result, err := s.Solve(t.Context(), parse(t, s, "1000000000"), request)
		if !errors.As(err, new(*input.LimitError)) {
			t.Errorf("a billion gives %+v with error %v", result, err)
		}
	}
}
