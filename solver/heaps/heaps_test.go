package heaps

import (
	"math/rand/v2"
	"testing"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

func TestRandomHeapsAgreeWithThePlainSolver(t *testing.T) {
	for _, c := range []struct {
		open           func(string) (solver.Ruleset, error)
		parameters     string
		heaps, tallest int64
	}{
		{NewNim, "", 4, 7}, {NewNim, "2", 3, 4}, {NewNim, "5", 5, 4},
		{NewMoore, "2", 5, 4}, {NewMoore, "3:2", 4, 2}, {NewMoore, "3:4", 5, 3},
		{NewSubtraction, "1,4|2,3", 2, 12}, {NewSubtraction, "100,130|110", 2, 500}, {NewSubtraction, "1,2|1,3|2,3", 3, 12},
	} {
		r, err := c.open(c.parameters)
		if err != nil {
			t.Fatal(err)
		}
		info := r.Info()
		random, s, plain := rand.New(rand.NewPCG(7, 8)), solver.New(r, input.Limits{}), naive.NewTable(info.Players)
		for range 60 {
			heaps := make([]int64, c.heaps)
			for i := range heaps {
				heaps[i] = random.Int64N(c.tallest + 1)
			}
			p, err := s.Parse(t.Context(), (&position{heaps: heaps}).String())
			if err != nil {
				t.Fatal(err)
			}
			g, err := plain.Read(info.Name, p.String())
			if err != nil {
				t.Fatal(err)
			}
			for _, outcomeOnly := range []bool{false, true} {
				got, err := s.Solve(t.Context(), p, solver.Request{OutcomeOnly: outcomeOnly})
				if want := plain.Outcome(g, string(info.Convention)); got.Outcome != want || !outcomeOnly && got.ID != plain.Form(g).ID {
					t.Errorf("%s %s is %+v with error %v, want %s and form %x", info.Name, p, got, err, want, plain.Form(g).ID)
				}
			}
		}
	}
}

func TestTwoPlayerSubtractionNeedsNoDepth(t *testing.T) {
	r, err := NewSubtraction("1,2|1,2")
	if err != nil {
		t.Fatal(err)
	}
	s := solver.New(r, input.Limits{Depth: 10})
	// Bachet's game: a heap is worth its remainder by 3.
	if got, err := s.Solve(t.Context(), r.(subtraction).position([]int64{30_002}), solver.Request{}); got.Value != "*2" {
		t.Errorf("got %q with error %v, want *2", got.Value, err)
	}
}
