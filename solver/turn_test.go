package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// survivor follows the definition of elimination. The players who remain are listed from the mover.
func survivor(g *naive.Game, remaining []solver.Player) solver.Player {
	mover, others := remaining[0], remaining[1:]
	if len(others) == 0 {
		return mover
	}
	if len(g.Options[mover]) == 0 {
		return survivor(g, others)
	}
	var results []solver.Player
	for _, option := range g.Options[mover] {
		results = append(results, survivor(option, append(slices.Clone(others), mover)))
	}
	switch {
	case slices.Contains(results, mover):
		return mover
	case slices.Min(results) == slices.Max(results):
		return results[0]
	}
	return solver.Nobody
}

func TestTurnsAreJudgedAmongThoseWhoRemain(t *testing.T) {
	const positions = 12
	random := rand.New(rand.NewPCG(17, 1))
	for trial := range 90 {
		players := 3 + trial%3
		r := randomTable(t, random, players, positions)
		s, plain := solver.New(r, input.Limits{}), naive.NewTable(players)
		for n := range positions {
			p := abort.Must(s.Parse(t.Context(), "n"+strconv.Itoa(n)+"+n"+strconv.Itoa(n%3)))
			mover := solver.Player(random.IntN(players))
			remaining := []solver.Player{mover}
			var out []solver.Player
			for step := 1; step < players; step++ {
				player := solver.Player((int(mover) + step) % players)
				if len(out) < players-2 && random.IntN(2) == 0 {
					out = append(out, player)
				} else {
					remaining = append(remaining, player)
				}
			}
			for _, outcomeOnly := range []bool{false, true} {
				ending, moves, err := s.JudgeTurn(t.Context(), p, mover, out, solver.Request{Convention: solver.Elimination, OutcomeOnly: outcomeOnly})
				want := survivor(naive.Walk(plain, p), remaining)
				if err != nil || ending.Winner != want {
					t.Fatalf("%s among %v: %v and %v, want %d", p, remaining, ending, err, want)
				}
				for _, move := range moves {
					got := solver.Elimination.Ending(r.Info(), solver.Outcome(move.Outcome), remaining[1])
					want := survivor(naive.Walk(plain, move.To), append(slices.Clone(remaining[1:]), mover))
					if got.Winner != want || got.Text != move.Winner {
						t.Fatalf("%s among %v: the move %+v, want %d", p, remaining, move, want)
					}
				}
			}
		}
	}
}

func TestOnlyEliminationGoesOnWithoutAPlayer(t *testing.T) {
	s := solver.New(abort.Must(rulesets.Lookup("nim")), input.Limits{})
	p := abort.Must(s.Parse(t.Context(), "2"))
	for c, out := range map[solver.Convention][]solver.Player{solver.Podium: {1}, solver.Elimination: {1, 2}} {
		_, _, err := s.JudgeTurn(t.Context(), p, 0, out, solver.Request{Convention: c})
		if !input.IsBad(err) {
			t.Errorf("%s without %v: got %v", c, out, err)
		}
	}
}

func TestADrawIsBetterThanALoss(t *testing.T) {
	s := solver.New(abort.Must(rulesets.Lookup("monotonic")), input.Limits{})
	p := abort.Must(s.Parse(t.Context(), "m=2 n=2 on=4 played=2"))
	var got string
	for _, move := range abort.Must(s.Moves(t.Context(), p, solver.Request{})) {
		got += fmt.Sprintln(move.Name, move.Winner, move.Best)
	}
	if got != "play1 draw true\nplay3 A false\nplay4 draw true\n" {
		t.Errorf("got\n%s", got)
	}
}

func TestMovesAreListedWithoutBeingSolved(t *testing.T) {
	s := solver.New(abort.Must(rulesets.Lookup("domineering")), input.Limits{Work: 100_000})
	p := abort.Must(s.Parse(t.Context(), "12x12"))
	moves := abort.Must(s.ListMoves(t.Context(), p, 1))
	if len(moves) != 12*11 || moves[0].Name != "a1-b1" {
		t.Errorf("got %d moves, the first of them %+v", len(moves), moves[0])
	}
}
