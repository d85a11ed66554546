package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/compare"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func named(t *testing.T, name string) solver.Ruleset {
	t.Helper()
	r, err := rulesets.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func read(t *testing.T, s *solver.Solver, text string) solver.Position {
	t.Helper()
	p, err := s.Parse(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestSmallGamesInMiserePlay(t *testing.T) {
	for name, games := range map[string]map[string]string{
		"nim:2":   {"0": "N", "1": "P", "1,1": "N", "2,2": "P", "1,1,1": "P", "1,2,3": "P", "1,2": "N"},
		"cutcake": {"2x1": "R"},
		"nim":     {"0": "LCR", "1": "CRL"},
	} {
		s := solver.New(named(t, name), input.Limits{})
		for text, want := range games {
			for _, only := range []bool{false, true} {
				got, err := s.Solve(t.Context(), read(t, s, text), solver.Request{Convention: solver.Misere, OutcomeOnly: only})
				if err != nil || got.Outcome != want || got.Value != "" {
					t.Errorf("%s %s is %+v, %v; want %s", name, text, got, err, want)
				}
			}
		}
	}
}

func TestTwoPlayersNeedNotMeanNormalPlay(t *testing.T) {
	request := solver.Request{Convention: solver.Misere}
	s := solver.New(named(t, "nim:2"), input.Limits{})
	if normal, err := s.Solve(t.Context(), read(t, s, "1,1"), solver.Request{}); err != nil || normal.Outcome != "P" || s.Forms() != nil {
		t.Errorf("normal play gives %+v, %v, with forms %v", normal, err, s.Forms())
	}
	moves, err := s.Moves(t.Context(), read(t, s, "1,2"), request)
	for _, m := range moves {
		if m.Best != (m.To.String() == "1") {
			t.Errorf("the move to %s is best: %t", m.To, m.Best)
		}
	}
	if err != nil || len(moves) != 6 {
		t.Errorf("%d moves, %v", len(moves), err)
	}
	if _, err := s.Solve(t.Context(), read(t, s, "1+*"), request); !input.IsBad(err) {
		t.Errorf("a literal value gives %v", err)
	}
	v, err := compare.Games(t.Context(), s, read(t, s, "1,1"), read(t, s, "2,2"), compare.Options{Convention: request.Convention})
	if err != nil || v.Equal != compare.No || v.GOutcome != "N" || v.HOutcome != "P" {
		t.Errorf("1,1 against 2,2: %+v, %v", v, err)
	}
}

// A variant is a ruleset under another default convention.
type variant struct {
	listed
	convention solver.Convention
}

type listed interface {
	solver.Ruleset
	solver.Enumerator
	solver.Joiner
}

func (v variant) Info() solver.Info {
	info := v.listed.Info()
	info.Convention = v.convention
	return info
}

func TestOnlyNormalPlayLeavesOutPartsEqualToZero(t *testing.T) {
	for c, want := range map[solver.Convention]bool{solver.Normal: false, solver.Misere: true} {
		s := solver.New(variant{named(t, "cutcake").(listed), c}, input.Limits{})
		var sums []string
		for p, err := range s.Enumerate(t.Context(), solver.Group{Size: 6, Components: 2}, solver.Shard{}) {
			if err != nil {
				t.Fatal(err)
			}
			sums = append(sums, p.String())
		}
		if slices.Contains(sums, "1x2+2x2") != want {
			t.Errorf("%s lists %q", c, sums)
		}
	}
}

func TestValuesThatCancelAreStillRefusedInMiserePlay(t *testing.T) {
	s := solver.New(named(t, "nim:2"), input.Limits{})
	for text, isRefused := range map[string]bool{"1+*2+*2": true, "1+{*|*}": true, "*": true, "1+0": false, "0": false, "2+2": false} {
		_, err := s.ParseUnder(t.Context(), text, solver.Misere)
		if input.IsBad(err) != isRefused {
			t.Errorf("%s gives %v", text, err)
		}
		_, err = s.ParseUnder(t.Context(), text, "")
		if err != nil {
			t.Errorf("%s gives %v in normal play", text, err)
		}
	}
}

// The general search has a test of its own, on the same kind of game.
func TestFormsAndBestMovesAgreeWithThePlainSolverOnRequest(t *testing.T) {
	const positions = 12
	random := rand.New(rand.NewPCG(1903, 1375))
	for trial := range 40 {
		r := randomTable(t, random, 2+trial%4, positions)
		info := r.Info()
		s, plain := solver.New(r, input.Limits{}), naive.NewTable(info.Players)
		onRequest := slices.DeleteFunc(solver.Conventions(r), func(c solver.Convention) bool { return !c.Traits().OnRequest })
		for n := range positions {
			p := read(t, s, fmt.Sprintf("n%d+n%d", n, n%4))
			for _, c := range onRequest {
				got := abort.Must(s.Solve(t.Context(), p, solver.Request{Convention: c}))
				want := plain.Outcome(naive.Walk(plain, p), string(c))
				if got.Outcome != want || got.HasForm != (info.Players > 2) || got.ID.IsZero() == got.HasForm {
					t.Fatalf("%s is %+v, want %s, in\n%s", p, got, want, info.Script)
				}
				checkBestMoves(t, s, p, c, solver.Outcome(want))
			}
		}
	}
}

// checkBestMoves wants a move to be best just if it gives the mover what the position does.
func checkBestMoves(t *testing.T, s *solver.Solver, p solver.Position, c solver.Convention, outcome solver.Outcome) {
	t.Helper()
	for _, m := range abort.Must(s.Moves(t.Context(), p, solver.Request{Convention: c})) {
		result := c.Ending(s.Info(), outcome, solver.Player(m.Player)).Text
		want := m.Winner == result
		if c.Traits().SafeLists {
			mover := s.Info().Letter(solver.Player(m.Player))
			want = strings.Contains(m.Winner, mover) == strings.Contains(result, mover)
		}
		if m.Best != want {
			t.Fatalf("%s is %s under %s, but has the move %+v", p, outcome, c, m)
		}
	}
}

func TestTheFormulaForMisereNimAgreesWithThePlainSolver(t *testing.T) {
	for _, name := range []string{"nim:2", "moore:2:2", "moore:3:2"} {
		s, plain := solver.New(named(t, name), input.Limits{}), naive.NewTable(2)
		for group := range solver.Groups(s.Ruleset(), 8, 8) {
			for p, err := range s.Enumerate(t.Context(), group, solver.Shard{}) {
				abort.On(err)
				got := abort.Must(s.Solve(t.Context(), p, solver.Request{Convention: solver.Misere, OutcomeOnly: true}))
				want := plain.Outcome(abort.Must(plain.Read(name, p.String())), "misere")
				if got.Outcome != want {
					t.Errorf("%s %s is %s, want %s", name, p, got.Outcome, want)
				}
			}
		}
	}
}

func TestZeroIsAPositionInMiserePlayAndNoLiteralValue(t *testing.T) {
	for _, r := range rulesets.All() {
		if !slices.Contains(solver.Conventions(r), solver.Misere) {
			continue
		}
		s := solver.New(r, input.Limits{})
		p, err := s.ParseUnder(t.Context(), "0", solver.Misere)
		if err != nil {
			t.Fatalf("%s: %v", r.Info().Name, err)
		}
		got, err := s.Solve(t.Context(), p, solver.Request{Convention: solver.Misere})
		plain := naive.NewTable(r.Info().Players)
		want := plain.Outcome(plain.Zero(), "misere")
		if err != nil || got.Outcome != want {
			t.Errorf("0 is %q in %s, with error %v; want %s", got.Outcome, r.Info().Name, err, want)
		}
	}
}
