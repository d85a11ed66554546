package rulesets_test

import (
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// fuzzText reads a text and, if it is small enough, solves it with and without its form.
func fuzzText(t *testing.T, r solver.Ruleset, text string) {
	s := solver.New(r, input.Limits{Length: 2000, Depth: 60, Work: 30_000, Search: 10_000})
	p := checkText(t, s, text)
	if p == nil {
		return
	}
	var outcomes []string
	for _, outcomeOnly := range []bool{false, true} {
		if result, err := s.Solve(t.Context(), p, solver.Request{OutcomeOnly: outcomeOnly}); err == nil {
			outcomes = append(outcomes, result.Outcome)
		} else if !input.IsBad(err) {
			t.Errorf("%q fails with %v, which is no limit", text, err)
		}
	}
	if len(outcomes) == 2 && outcomes[0] != outcomes[1] {
		t.Errorf("%q is %s, but %s without the form", text, outcomes[0], outcomes[1])
	}
}

func fuzz(f *testing.F, ruleset string, seeds ...string) {
	r := lookup(f, ruleset)
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { fuzzText(t, r, text) })
}

func FuzzEveryRuleset(f *testing.F) {
	all := rulesets.All()
	for i, r := range all {
		f.Add(uint8(i), r.Info().Example)
	}
	f.Fuzz(func(t *testing.T, i uint8, text string) { fuzzText(t, all[int(i)%len(all)], text) })
}

func FuzzLookup(f *testing.F) {
	for _, name := range []string{"nim:03", "moore:1:2", "Moore:2:4", "subtraction:4,1,1|3, 2", "domineering3d:boxes", "nim:"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		r, err := rulesets.Lookup(name)
		if err == nil {
			checkName(t, solver.New(r, input.Limits{}), nil)
		} else if !input.IsBad(err) {
			t.Errorf("%q fails with %v, want bad input", name, err)
		}
	})
}

func FuzzHeaps(f *testing.F) {
	fuzz(f, "nim", "0", "2, 1,0+3", "9223372036854775807,9223372036854775807", "1,2+{1|2|}")
}

func FuzzImpartial(f *testing.F) { fuzz(f, "impartial", "{}", "{{0},0,0}+*3", "{*,{*2}}+{0||}") }

func FuzzCutblock(f *testing.F) {
	fuzz(f, "cutblock", "1x1x1", "2 X 2×3+0+1x1x4", "2147483647x2147483647x2147483647", "{1x2x2||}")
}

func FuzzDomineering3D(f *testing.F) {
	fuzz(f, "domineering3d", "2x2x2+1x1x1", "#", ".#./###|#../.#.", "..|.#+{..||}", "1x1x70")
}
