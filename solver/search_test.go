package solver_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// randomTable has positions n1, n2, ..., whose moves lead to lower ones. A player who is stuck may move again later.
func randomTable(t *testing.T, random *rand.Rand, players, positions int) solver.Ruleset {
	var table strings.Builder
	for n := range positions {
		fmt.Fprintf(&table, `"n%d": [`, n)
		for range players {
			table.WriteString("[")
			for range min(n, random.IntN(4)) {
				fmt.Fprintf(&table, `"n%d",`, max(0, n-1-random.IntN(6)))
			}
			table.WriteString("],")
		}
		table.WriteString("],\n")
	}
	source := fmt.Sprintf("players = %d\ntable = {%s}\ndef moves(p, player): return table[p][player]", players, &table)
	r, err := rulesets.Script(t.Context(), "random.star", source, input.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTheGeneralSearchAgreesWithThePlainSolver(t *testing.T) {
	const positions = 16
	random := rand.New(rand.NewPCG(14, 1))
	searched := map[solver.Convention]map[string]bool{}
	for trial := range 120 {
		r := randomTable(t, random, []int{2, 3, 3, 4, 5}[trial%5], positions)
		s, plain := solver.New(r, input.Limits{}), naive.NewTable(r.Info().Players)
		for n := range positions {
			p := abort.Must(s.Parse(t.Context(), "n"+strconv.Itoa(n)+"+n"+strconv.Itoa(n%3)))
			g := naive.Walk(plain, p)
			for _, c := range solver.Conventions(r) {
				got, ok := s.SearchedOutcome(p, c)
				if !ok {
					continue
				}
				if want := plain.Outcome(g, string(c)); got != want {
					t.Fatalf("%s is %s under %s, want %s, in\n%s", p, got, c, want, r.Info().Script)
				}
				if searched[c] == nil {
					searched[c] = map[string]bool{}
				}
				searched[c][got] = true
			}
		}
	}
	for _, c := range []solver.Convention{
		solver.Normal, solver.Podium, solver.LastMove, solver.Elimination, solver.Straffin, solver.Revenge, solver.Misere, solver.UniqueLoser,
	} {
		if len(searched[c]) < 4 {
			t.Errorf("the games reach only %d classes under %s", len(searched[c]), c)
		}
	}
}

func TestOutcomeOnlyReachesPastTheForm(t *testing.T) {
	for _, c := range []struct{ ruleset, game string }{{"clobber", "xoxo/oxox/xoxo"}, {"clobber:3", "LCR/RLC/CRL"}, {"clobber:4", "ABCD/CDAB"}} {
		r := abort.Must(rulesets.Lookup(c.ruleset))
		roomy, tight := solver.New(r, input.Limits{}), solver.New(r, input.Limits{Work: 3_000})
		p := abort.Must(roomy.Parse(t.Context(), c.game))
		want := abort.Must(roomy.Solve(t.Context(), p, solver.Request{})).Outcome

		_, err := tight.Solve(t.Context(), p, solver.Request{})
		if err == nil || !strings.Contains(err.Error(), "--outcome-only") {
			t.Errorf("the form of %s gives %v", c.game, err)
		}
		got, err := tight.Solve(t.Context(), p, solver.Request{OutcomeOnly: true})
		if err != nil || got.Outcome != want {
			t.Errorf("%s is %q with error %v, want %s", c.game, got.Outcome, err, want)
		}
		_, err = solver.New(r, input.Limits{Work: 3_000, Search: 10}).Solve(t.Context(), p, solver.Request{OutcomeOnly: true})
		if limit, ok := errors.AsType[*input.LimitError](err); !ok || limit.Limit != "search" {
			t.Errorf("%s gives %v past the search limit", c.game, err)
		}
	}
}

// The search of so many heaps is hopeless, or too deep, while their value is a sum.
func TestOutcomeOnlyStillTakesSumsApart(t *testing.T) {
	r := abort.Must(rulesets.Script(t.Context(), "take.star", "players = 2\nboard = heaps(split=True)\nmoves = lambda heap, player: range(heap)", input.Limits{}))
	for _, limits := range []input.Limits{{Search: 20_000_000}, {Search: 10}} {
		s := solver.New(r, limits)
		p := abort.Must(s.Parse(t.Context(), "60,70,100,30"))
		got, err := s.Solve(t.Context(), p, solver.Request{OutcomeOnly: true})
		if err != nil || got.Outcome != "P" {
			t.Errorf("within %+v it is %q with error %v", limits, got.Outcome, err)
		}
	}
}

func TestABoardTooLargeForItsOwnSearchIsRefusedAtTheWorkLimit(t *testing.T) {
	s := solver.New(abort.Must(rulesets.Lookup("domineering")), input.Limits{Work: 100_000, Search: 1_000_000})
	_, err := s.Solve(t.Context(), abort.Must(s.Parse(t.Context(), "2x70")), solver.Request{OutcomeOnly: true})
	if limit, ok := errors.AsType[*input.LimitError](err); !ok || limit.Limit != "work" {
		t.Errorf("it gives %v", err)
	}
}
