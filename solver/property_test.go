package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// randomGame builds one tree twice: as text for the solver, and in the naive table.
func randomGame(random *rand.Rand, plain *naive.Table, players, height int) (string, *naive.Game) {
	if height == 0 {
		return "0", plain.Zero()
	}
	sides, options := make([]string, players), make([][]*naive.Game, players)
	for p := range players {
		var texts []string
		for range random.IntN(3) {
			text, g := randomGame(random, plain, players, random.IntN(height))
			texts, options[p] = append(texts, text), append(options[p], g)
		}
		sides[p] = strings.Join(texts, ",")
	}
	return "{" + strings.Join(sides, "|") + "}", plain.Make(options)
}

func TestConventionsAgreeWithNaiveSolver(t *testing.T) {
	for _, players := range []int{2, 3, 4, 5} {
		s, plain := newSolver(t, fmt.Sprint("tree:", players), input.Limits{}), naive.NewTable(players)
		random := rand.New(rand.NewPCG(1978, uint64(players)))
		for range 400 {
			text, g := randomGame(random, plain, players, 4)
			other, h := randomGame(random, plain, players, random.IntN(3))
			text, g = text+"+"+other, plain.Add(g, h)
			p, err := s.Parse(t.Context(), text)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range solver.Conventions(s.Ruleset()) {
				got, err := s.Solve(t.Context(), p, solver.Request{Convention: c})
				if want := plain.Outcome(g, string(c)); err != nil || got.Outcome != want || got.ID != plain.Form(g).ID {
					t.Fatalf("%s under %s: got %+v, want %s (%v)", text, c, got, want, err)
				}
			}
		}
	}
}

func TestBestMovesGiveTheOutcome(t *testing.T) {
	s, random := newSolver(t, "tree", input.Limits{}), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		text, _ := randomGame(random, naive.NewTable(3), 3, 4)
		p, result, err := attempt(t.Context(), s, text+"+1_L")
		if err != nil {
			t.Fatal(err)
		}
		moves, err := s.Moves(t.Context(), p, solver.Request{})
		if err != nil || len(moves) == 0 {
			t.Fatalf("%s has %d moves (%v)", p, len(moves), err)
		}
		for _, m := range moves {
			if m.Best != (m.Winner == result.Outcome[m.Player:m.Player+1]) {
				t.Fatalf("%s is in %s, but has the move %+v", p, result.Outcome, m)
			}
		}
	}
}

func TestLongFormsAreNamedAndReadBack(t *testing.T) {
	s := newSolver(t, "tree", input.Limits{})
	_, result, err := attempt(t.Context(), s, "(4,3,2)+*")
	if err != nil {
		t.Fatal(err)
	}
	text := s.Forms().Text(result.Form)
	_, again, err := attempt(t.Context(), newSolver(t, "rhombination", input.Limits{}), text)
	if err != nil || again.ID != result.ID || !strings.HasPrefix(text, "[g1=") {
		t.Errorf("%.60s... reads back as %v, want %v (%v)", text, again.ID, result.ID, err)
	}
}

func TestLiteralsOutliveTrim(t *testing.T) {
	for ruleset, text := range map[string]string{"tree": "{*|2_L|}", "tree:2": "{3|^}"} {
		s := newSolver(t, ruleset, input.Limits{})
		p, before, _ := attempt(t.Context(), s, text)
		s.Budget().Spend(1 << 30)
		if !s.Trim() || s.Trim() {
			t.Fatal("Trim should empty the tables once")
		}
		if after, err := s.Solve(t.Context(), p, solver.Request{}); err != nil || after.ID != before.ID {
			t.Errorf("%s: got %v, want %v (%v)", text, after.ID, before.ID, err)
		}
	}
}

// The partitions of n into k parts are the sums of Nim heaps.
func TestSumsAreListedOnce(t *testing.T) {
	s := newSolver(t, "nim", input.Limits{})
	for components, want := range []int{1, 6, 12, 15, 13, 11, 7, 5, 3, 2, 1, 1} {
		group := solver.Group{Size: 12, Components: components + 1}
		var listed []string
		for shard := range 3 {
			for p, err := range s.Enumerate(t.Context(), group, solver.Shard{Index: shard, Count: 3}) {
				if err != nil || p.Size() != group.Size || len(p.Parts()) != group.Components {
					t.Fatalf("%v lists %v (%v)", group, p, err)
				}
				listed = append(listed, p.String())
			}
		}
		slices.Sort(listed)
		if estimate, _ := solver.Count(s.Ruleset(), group); len(listed) != want || len(slices.Compact(listed)) != want || estimate != int64(want) {
			t.Errorf("%v: %d estimated, and listed %v; want %d", group, estimate, listed, want)
		}
	}
}

func TestUnsuitableConventions(t *testing.T) {
	for _, c := range []struct{ ruleset, convention, want string }{
		{"tree", "scoring", "podium, last-move, elimination, straffin, revenge, cincotti, lattice, misere, unique-loser"},
		{"tree:2", "misere", "a literal value is reduced as it is read"},
		{"tree:2", "unique-loser", "needs 3 or more players, and tree:2 has 2"},
		{"tree", "normal", "needs 2 players, and tree has 3"},
		{"tree:4", "straffin", "needs 3 players, and tree:4 has 4"},
	} {
		_, err := solver.ParseConvention(newSolver(t, c.ruleset, input.Limits{}).Ruleset(), c.convention)
		if !input.IsBad(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s under %s: got %v, want %s", c.ruleset, c.convention, err, c.want)
		}
	}
}
