package claims

import (
	"slices"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func TestDeStefanosAndSagansClaims(t *testing.T) {
	db := testdb.Open(t)
	for name, size := range map[string]int{"hackenbush": 1, "hackenbush:2": 1, "monotonic": 6} {
		r, _ := rulesets.Lookup(name)
		if _, err := ingest.Import(t.Context(), db, ingest.Plan{Ruleset: r, MaxSize: size, Components: 1}, ingest.WorkOptions{}); err != nil {
			t.Fatal(err)
		}
	}
	// The other claims hold.
	counterexamples := map[string][]string{
		"destefano-conway":      {"AA<B@"},
		"destefano-gap":         {"AB@CA@"},
		"destefano-leaders":     {"AB@CB@"},
		"sagan-boolean-lattice": {"m=0 n=0 on=B1", "m=1 n=2 on=B3", "m=1 n=3 on=B4", "m=2 n=3 on=B7 played=0"},
	}
	check := func(claim Claim) {
		t.Helper()
		s, err := search(t.Context(), db, claim, "")
		if err != nil {
			t.Fatalf("%s: %v", claim.Name, err)
		}
		want := counterexamples[claim.Name]
		if (s.status() == Holds) != (want == nil) {
			t.Errorf("%s is %s, with evidence %v and needs %v", claim.Name, s.status(), s.evidence, s.lacking)
		}
		for _, game := range want {
			if !slices.ContainsFunc(s.evidence, func(e Counterexample) bool { return e.G == game }) {
				t.Errorf("the evidence against %s lacks %s: %v", claim.Name, game, s.evidence)
			}
		}
	}
	for _, claim := range slices.Concat(destefano(), sagan()) {
		check(claim)
	}

	// A stored start is evidence against a guess.
	testdb.Exec(t, db, `UPDATE cgt_position SET position = 'm=30 n=30 on=Q', outcome = 'B' WHERE position = 'm=3 n=3 on=Q'`)
	counterexamples["sagan-guess-rationals"] = []string{"m=30 n=30 on=Q"}
	check(sagan()[slices.IndexFunc(sagan(), func(c Claim) bool { return c.Name == "sagan-guess-rationals" })])
}
