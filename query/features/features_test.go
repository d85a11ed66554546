package features_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/query/features"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func open(t testing.TB, name string, limits input.Limits) *solver.Solver {
	t.Helper()
	r, err := rulesets.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return solver.New(r, limits)
}

func parse(t testing.TB, s *solver.Solver, game string) solver.Position {
	t.Helper()
	p, err := s.Parse(t.Context(), game)
	if err != nil {
		t.Fatalf("%s: %v", game, err)
	}
	return p
}

func describe(t testing.TB, s *solver.Solver, p solver.Position) []byte {
	t.Helper()
	text, err := features.Of(t.Context(), s, p)
	if err != nil {
		t.Fatalf("%s: %v", p, err)
	}
	return text
}

func TestObjects(t *testing.T) {
	const zero = `"left_stop":0,"right_stop":0,"temperature":-1,"mean":0,"is_number":true,"all_small":true,"atomic_weight":0`
	const infinitesimal = `"left_stop":0,"right_stop":0,"temperature":0,"mean":0,"is_number":false,"all_small":true`
	for _, c := range []struct{ ruleset, game, want string }{
		{"rhombination", "<>/></<>", `{"moves":{"C":2,"L":2,"R":2},"perimeter":6,"holes":0,"width":2,"height":3,"symmetries":12}`},
		{"rhombination", ">/<", `{"moves":{"C":0,"L":1,"R":0},"perimeter":4,"holes":0,"width":1,"height":2,"symmetries":4,"lattice":[1,0,0]}`},
		{"rhombination", "<>+<>", `{"moves":{"C":2,"L":0,"R":0},"perimeter":8,"holes":0,"lattice":[0,2,0]}`},
		{"rhombination", "<>+1_L", `{"moves":{"C":1,"L":1,"R":0},"lattice":[1,1,0]}`},
		{"domineering", "2x2", `{"moves":{"L":2,"R":2},"perimeter":8,"holes":0,"width":2,"height":2,"symmetries":8,` +
			`"left_stop":1,"right_stop":-1,"temperature":1,"mean":0,"is_number":false,"all_small":false}`},
		{"domineering", ".#/.#/..", `{"moves":{"L":2,"R":1},"perimeter":10,"holes":0,"width":2,"height":3,"symmetries":1,` +
			`"left_stop":0.5,"right_stop":0.5,"temperature":-0.5,"mean":0.5,"is_number":true,"all_small":false}`},
		{"domineering", ".../.#./...+.../.#./...", `{"moves":{"L":8,"R":8},"perimeter":32,"holes":2,` + zero + `}`},
		{"domineering", "0", `{"moves":{"L":0,"R":0},"perimeter":0,"holes":0,` + zero + `}`},
		{"clobber", "xxo", `{"moves":{"L":1,"R":1},"perimeter":8,"holes":0,"width":3,"height":1,"symmetries":2,` + infinitesimal + `,"atomic_weight":1}`},
		{"tree:2", "{^2|v}", `{"moves":{"L":1,"R":1},` + infinitesimal + `,"atomic_weight":0.5}`},
		{"tree:2", "{^3|v3}", `{"moves":{"L":1,"R":1},` + infinitesimal + `,"atomic_weight":"+-1"}`},
		{"cutblock", "3x1x1", `{"moves":{"C":0,"L":2,"R":0},"lattice":[2,0,0]}`},
		{"nim:4", "2,2", `{"moves":{"1":4,"2":4,"3":4,"4":4}}`},
		{"hackenbush", "AA@", `{"moves":{"A":2,"B":0,"C":0},"lattice":[2,0,0],"value":[2,0,0],"estimate":[2,0,0],"error":[0,0,0]}`},
		{"hackenbush", "1_L", `{"moves":{"C":0,"L":1,"R":0},"lattice":[1,0,0]}`},
		{"monotonic", "m=1 n=1", `{"moves":{"A":2,"B":0}}`},
	} {
		s := open(t, c.ruleset, input.Limits{})
		if got := string(describe(t, s, parse(t, s, c.game))); got != c.want {
			t.Errorf("%s in %s has\n%s, want\n%s", c.game, c.ruleset, got, c.want)
		}
	}
}

func TestEveryRulesetCountsItsLegalMoves(t *testing.T) {
	for _, r := range rulesets.All() {
		s := solver.New(r, input.Limits{})
		p := parse(t, s, s.Info().Example)
		var found struct{ Moves map[string]int }
		if err := json.Unmarshal(describe(t, s, p), &found); err != nil {
			t.Fatal(err)
		}
		moves, err := s.LegalMoves(t.Context(), p, solver.Request{})
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range moves {
			found.Moves[s.Info().Letter(solver.Player(m.Player))]--
		}
		for letter, surplus := range found.Moves {
			if surplus != 0 {
				t.Errorf("%s counts %d moves too many for %s", s.Info().Name, surplus, letter)
			}
		}
	}
}

// By Burnside's lemma, fixed animals that each count as symmetries/|group| add up to the free ones.
func TestSymmetriesAndHolesGiveThePublishedCounts(t *testing.T) {
	for _, c := range []struct {
		ruleset         string
		group           int
		free, withHoles []int // from size 1
	}{
		// OEIS A000105 and A001419.
		{"domineering", 8, []int{1, 1, 2, 5, 12, 35, 108, 369, 1285}, []int{0, 0, 0, 0, 0, 0, 1, 6, 37}},
		// OEIS A000577 and A070764.
		{"rhombination", 12, []int{1, 1, 1, 3, 4, 12, 24, 66, 160, 448, 1186}, []int{0, 0, 0, 0, 0, 0, 0, 0, 1, 4, 25}},
	} {
		s := open(t, c.ruleset, input.Limits{})
		for i := range c.free {
			all, holed := 0, 0
			for p := range s.Ruleset().(solver.Enumerator).Connected(i+1, solver.Shard{}) {
				var found struct{ Symmetries, Holes int }
				if err := json.Unmarshal(describe(t, s, p), &found); err != nil {
					t.Fatal(err)
				}
				all += found.Symmetries
				if found.Holes > 0 {
					holed += found.Symmetries
				}
			}
			if all != c.group*c.free[i] || holed != c.group*c.withHoles[i] {
				t.Errorf("%s, size %d: %d symmetries, and %d with holes; want %d times %d and %d",
					c.ruleset, i+1, all, holed, c.group, c.free[i], c.withHoles[i])
			}
		}
	}
}

func TestSymmetriesKeepTheStones(t *testing.T) {
	s := open(t, "clobber", input.Limits{})
	for game, want := range map[string]string{"xx/xx": "8", "xo/ox": "4", "xx/oo": "2", "xo/oo": "2", "xoo/ooo": "1"} {
		if got := string(describe(t, s, parse(t, s, game))); !strings.Contains(got, `"symmetries":`+want+",") {
			t.Errorf("%s has %s, want %s symmetries", game, got, want)
		}
	}
}

func TestAGamePastALimitHasNoFeatures(t *testing.T) {
	for ruleset, game := range map[string]string{"domineering": "6x6", "nim": "1000000000000", "domineering3d": "3x3x3"} {
		s := open(t, ruleset, input.Limits{Work: 10_000})
		text, err := features.Of(t.Context(), s, parse(t, s, game))
		if _, refused := errors.AsType[*input.LimitError](err); !refused || text != nil {
			t.Errorf("%s in %s has %s, with error %v", game, ruleset, text, err)
		}
	}
}

func BenchmarkOf(b *testing.B) {
	for _, name := range []string{"rhombination", "domineering"} {
		s := open(b, name, input.Limits{})
		boards := slices.Collect(s.Ruleset().(solver.Enumerator).Connected(10, solver.Shard{}))
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				describe(b, s, boards[i%len(boards)])
			}
		})
	}
}
