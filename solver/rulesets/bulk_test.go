package rulesets_test

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// These checks of TestConformance hold the ways to solve a whole shard to solving one by one.

const bulkShards = 3

// eachHandledSize calls check for the small groups of connected positions. Check reports whether
// the ruleset handles the size, and it must handle some.
func eachHandledSize(t *testing.T, s *solver.Solver, check func(size int, group []solver.Position) bool) {
	compared := 0
	for _, g := range smallGroups(s.Ruleset()) {
		if g.Components != 1 {
			continue
		}
		group := list(t, s, g, solver.Shard{})
		if check(g.Size, group) {
			compared += len(group)
		}
	}
	if compared == 0 {
		t.Error("it handles no small size, so nothing was compared")
	}
}

func checkCounter(t *testing.T, s *solver.Solver, _ []solver.Position) {
	counter, ok := s.Ruleset().(solver.Counter)
	if !ok {
		return
	}
	counting := solver.New(s.Ruleset(), input.Limits{})
	eachHandledSize(t, s, func(size int, group []solver.Position) bool {
		got, want := map[solver.Class]int64{}, map[solver.Class]int64{}
		for index := range bulkShards {
			if !counter.Census(counting, size, solver.Shard{Index: index, Count: bulkShards}, got) {
				if len(got) > 0 {
					t.Errorf("it declines size %d after counting %v", size, got)
				}
				return false
			}
		}
		for _, p := range group {
			result := solve(t, s, p, solver.Request{})
			want[solver.Class{Outcome: result.Outcome, Birthday: result.Birthday}]++
		}
		if !maps.Equal(got, want) {
			t.Errorf("its census of size %d is %v, want %v", size, got, want)
		}
		return true
	})
}

// checkSurveyor goes past the small groups, to the first Domineering boards that no bitboard holds.
func checkSurveyor(t *testing.T, s *solver.Solver, _ []solver.Position) {
	surveyor, ok := s.Ruleset().(solver.Surveyor)
	if !ok {
		return
	}
	classOf := func(r solver.Result) string { return fmt.Sprint(r.Outcome, r.Birthday, r.Value) }
	surveying := solver.New(s.Ruleset(), input.Limits{})
	survey := func(size int, keep func(class, spelling string)) map[string]*solver.Tally {
		tallies := map[string]*solver.Tally{}
		tallyOf := func(r solver.Result) *solver.Tally {
			class := classOf(r)
			if tallies[class] == nil {
				tallies[class] = new(solver.Tally)
			}
			if keep != nil {
				tallies[class].Keep = func(spelling string) { keep(class, spelling) }
			}
			return tallies[class]
		}
		for index := range bulkShards {
			if err := surveyor.Survey(t.Context(), surveying, size, solver.Shard{Index: index, Count: bulkShards}, tallyOf); err != nil {
				t.Fatal(err)
			}
		}
		return tallies
	}
	for size := 1; size <= 10; size++ {
		want, kept := map[string][]string{}, map[string][]string{}
		for _, p := range list(t, s, solver.Group{Size: size, Components: 1}, solver.Shard{}) {
			class := classOf(solve(t, s, p, solver.Request{}))
			want[class] = append(want[class], p.String())
		}
		survey(size, func(class, spelling string) { kept[class] = append(kept[class], spelling) })
		tallies := survey(size, nil)
		if len(tallies) != len(want) {
			t.Fatalf("size %d has %d classes, want %d", size, len(tallies), len(want))
		}
		for class, spellings := range want {
			slices.Sort(spellings)
			slices.Sort(kept[class])
			if !slices.Equal(kept[class], spellings) {
				t.Fatalf("it keeps %q of the class %s, want %q", kept[class], class, spellings)
			}
			if got := tallies[class]; got.Positions != int64(len(spellings)) || got.Example != spellings[0] {
				t.Errorf("the class %s has %d positions from %s, want %d from %s", class, got.Positions, got.Example, len(spellings), spellings[0])
			}
		}
	}
}

// A recorder keeps all that a BulkSolver says of each spelling, so that a repeat shows.
type recorder map[string]string

func (recorder) Smaller(form.Form)   {}
func (recorder) Options([]form.Form) {}

func (r recorder) Positions(d *form.Draft, spellings [][]byte) bool {
	for _, spelling := range spellings {
		r[string(spelling)] += describeForm(d.ID(), d.Birthday(), d.AppendOutcomes(nil))
	}
	return true
}

func describeForm(id form.ID, birthday int, outcomes []byte) string {
	return fmt.Sprintf("[form %s, birthday %d, outcomes %s]", id, birthday, outcomes)
}

func checkBulkSolver(t *testing.T, s *solver.Solver, _ []solver.Position) {
	bulk, ok := s.Ruleset().(solver.BulkSolver)
	if !ok {
		return
	}
	shared := solver.New(s.Ruleset(), input.Limits{})
	eachHandledSize(t, s, func(size int, group []solver.Position) bool {
		got := recorder{}
		for index := range bulkShards {
			if !bulk.SolveShard(shared, new(sync.Mutex), size, solver.Shard{Index: index, Count: bulkShards}, got) {
				if len(got) > 0 {
					t.Errorf("it declines size %d after solving %d positions", size, len(got))
				}
				return false
			}
		}
		if len(got) != len(group) {
			t.Errorf("it solves %d positions of size %d, and lists %d", len(got), size, len(group))
		}
		for _, p := range group {
			g, forms := s.Form(p), s.Forms()
			want := describeForm(forms.ID(g), forms.Birthday(g), forms.AppendOutcomes(nil, g))
			if got[p.String()] != want {
				t.Errorf("%s is %q in bulk, want %q", p, got[p.String()], want)
			}
		}
		return true
	})
}
