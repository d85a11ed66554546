package rulesets_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/expected"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func lookup(t testing.TB, name string) solver.Ruleset {
	t.Helper()
	r, err := rulesets.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestExpectedMultiplayerOutcomes(t *testing.T) {
	solvers := map[string]*solver.Solver{}
	for _, row := range expected.Rows(t, "multiplayer.tsv") {
		s, ok := solvers[row["ruleset"]]
		if !ok {
			s = solver.New(lookup(t, row["ruleset"]), input.Limits{})
			solvers[row["ruleset"]] = s
		}
		for _, outcomeOnly := range []bool{true, false} {
			request := solver.Request{Convention: solver.Convention(row["convention"]), OutcomeOnly: outcomeOnly}
			if got := solve(t, s, parse(t, s, row["position"]), request).Outcome; got != row["outcome"] {
				t.Errorf("%v: got %s with %+v", row, got, request)
			}
		}
	}
}

func TestShortestNames(t *testing.T) {
	for name, want := range map[string]string{
		"nim:3": "nim", "NIM:04": "nim:4", "moore:2:3": "moore:2", "moore:3:4": "moore:3:4",
		"moore:1": "nim", "moore:1:2": "nim:2", "subtraction:4,1,4|3, 2": "subtraction:1,4|2,3",
	} {
		if got := lookup(t, name).Info().Name; got != want {
			t.Errorf("%s is stored as %s, want %s", name, got, want)
		}
	}
}

func TestBadNames(t *testing.T) {
	for name, want := range map[string]string{
		"chess":               "cutblock",
		"cutcake:2":           "takes no parameters",
		"nim:":                "nim[:N]",
		"nim:1":               "from 2 to 26",
		"moore":               "as in moore:2",
		"moore:0":             "from 1 to",
		"moore:2:":            "number of players",
		"subtraction":         "two or three players",
		"subtraction:1|2|3|4": "two or three players",
		"subtraction:1|0":     `set 2 of subtraction:1|0 has "0"`,
		"subtraction:1,|2":    `set 1 of subtraction:1,|2 has ""`,
		"domineering3d:cubes": "only parameter",

		"subtraction:" + primesBelow(2000): "at most 2000 bytes",
	} {
		if _, err := rulesets.Lookup(name); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want bad input that says %q", name, err, want)
		}
	}
}

func TestStoredSpellings(t *testing.T) {
	for _, c := range []struct {
		ruleset, text, want string
		size                int
	}{
		{"nim", " 10, 0,2 + 1", "1,2,10", 13},
		{"nim", "0,0", "0", 0},
		{"nim", "9223372036854775807,1", "1,9223372036854775807", 1<<31 - 1},
		{"impartial", "{ {0}, {}, 0 }", "{0,{0}}", 2},
		{"impartial", "*2+0+*", "{0}+{0,{0}}", 3},
		{"cutblock", "1x1x1", "1x1x1", 1},
		{"cutblock", "1x1x1+1x1x1", "0", 0},
		{"cutblock", "10x1x1 + 3X2×1+1x1x1+1x2x3", "1x2x3+3x2x1+10x1x1", 22},
		{"cutcake", "02x3", "2x3", 6},
		{"domineering3d", "../..|../..|../..", "2x2x3", 12},
		{"domineering3d", "###/#..|###/#.#", "..|.#", 3},
		{"domineering3d", "..#.#...", "2x1x1+3x1x1", 5},
		{"domineering3d", "#.", "1x1x1", 1},
		{"domineering3d", ".#/#.", "0", 0},
	} {
		if p := parse(t, solver.New(lookup(t, c.ruleset), input.Limits{}), c.text); p.String() != c.want || p.Size() != c.size {
			t.Errorf("%s %q is %s of size %d, want %s of size %d", c.ruleset, c.text, p, p.Size(), c.want, c.size)
		}
	}
}

func TestSyntaxErrorsNameThePlace(t *testing.T) {
	for _, c := range [][3]string{
		{"nim", "1,-2", "column 3: found '-' where the size of a heap"},
		{"nim", "1 ;2", "column 3: found ';' where a comma"},
		{"nim", "1,99999999999999999999", "column 3: a heap holds at most"},
		{"moore:2", "1,2+3", "column 4: join heaps with commas"},
		{"impartial", "{0,{0};", "column 7: found ';' where a comma or }"},
		{"impartial", "{0,{0}", "column 7: the position ends where a comma or }"},
		{"impartial", "*17", "column 4: a heap past *16"},
		{"cutblock", "2x2x2+2x0x2", "column 9: a side is from 1 to"},
		{"cutblock", "2x2", "column 4: the position ends where an x of AxBxC"},
		{"cutcake", "2x2x2", "column 4: one side too many for AxB"},
		{"domineering3d", "../...", "column 7: this row has length 3, but the first has 2"},
		{"domineering3d", "../..|..|../..", "column 9: this layer has height 1, but the first has 2"},
		{"domineering3d", "..//..", "column 4: this row is empty"},
		{"domineering3d", ".o", "column 2: found 'o'"},
	} {
		_, err := solver.New(lookup(t, c[0]), input.Limits{}).Parse(t.Context(), c[1])
		if !input.IsBad(err) || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("%s %q gives %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

// Work stands in for time: a refusal that has spent little of it came quickly.
func TestHugePositionsAreAnsweredOrRefusedAtOnce(t *testing.T) {
	for _, c := range []struct{ ruleset, text, full, outcomeOnly string }{
		{"nim", "1000000000", "", "LCR"},
		{"nim:2", "1000000000,1000000000", "P", "P"},
		{"nim:4", "1000000000", "", ""},
		{"moore:2", "1000000000,5", "", ""},
		{"moore:2:2", "1000000000,1000000000,1000000000", "", "P"},
		{"subtraction:1,4|2,3", "1000000000", "", ""},
		{"subtraction:1|2|3", "1000000000", "", ""},
		{"subtraction:400000000|300000000", "1000000000", "R", "R"},
		{"cutcake", "1000000000x3", "L", "L"},
		{"cutblock", "1000000000x1000000000x1000000000", "", ""},
		{"domineering3d", "100x100x100", "", ""},
		{"domineering3d", "1000000000x1x1", "", ""},
	} {
		for outcomeOnly, want := range map[bool]string{false: c.full, true: c.outcomeOnly} {
			s := solver.New(lookup(t, c.ruleset), input.Limits{})
			var result solver.Result
			p, err := s.Parse(t.Context(), c.text)
			if err == nil {
				result, err = s.Solve(t.Context(), p, solver.Request{OutcomeOnly: outcomeOnly})
			}
			var limit *input.LimitError
			if result.Outcome != want || errors.As(err, &limit) != (want == "") || s.Budget().Spent() > 100_000 {
				t.Errorf("%s %s gives %q and error %v after %d steps, want %q", c.ruleset, c.text, result.Outcome, err, s.Budget().Spent(), want)
			}
		}
	}
}

func TestAnIntegerIsNotSpelledAsAHeap(t *testing.T) {
	for _, name := range []string{"nim:2", "moore:2:2", "subtraction:1,2|1,3"} {
		s := solver.New(lookup(t, name), input.Limits{})
		for text, want := range map[string]string{"4": "4", "{3|}": "(4)", "3+{3|}": "3+(4)", "{|}": "0", "3+{|-3}": "3+(-4)", "{0|1}": "1/2"} {
			if got := parse(t, s, text).String(); got != want {
				t.Errorf("%s spells %s as %s, want %s", name, text, got, want)
			}
		}
	}
	s := solver.New(lookup(t, "nim:2"), input.Limits{})
	moves, err := s.Moves(t.Context(), parse(t, s, "1+(1)"), solver.Request{})
	if err != nil || len(moves) != 3 {
		t.Errorf("Left can move in the heap or the integer, and Right in the heap, but got %+v, %v", moves, err)
	}
}
