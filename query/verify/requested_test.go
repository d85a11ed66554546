package verify_test

import (
	"io"
	"regexp"
	"slices"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/analyze"
	"github.com/cgtdb/cgtdb/query/verify"
	"github.com/cgtdb/cgtdb/solver"
)

// Cutcake has blocks whose canonical forms are in other misère classes than they are.
func TestOutcomesOnRequestAreSolvedAgain(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	for name, c := range map[string]solver.Convention{"cutcake": solver.Misere, "nim": solver.UniqueLoser} {
		enumerate(t, db, lookup(t, name), 12, 1)
		plan := analyze.Plan{Ruleset: lookup(t, name), Convention: c, MaxSize: 12, TestSize: 1, Components: 1}
		abort.Must(analyze.Run(t.Context(), db, plan, io.Discard))
	}
	add(t, db, lookup(t, "domineering"), true, "2x2+1x2")
	abort.Must(analyze.Run(t.Context(), db, analyze.Plan{Ruleset: lookup(t, "domineering"), Convention: solver.Misere, MaxSize: 6}, io.Discard))
	summary, faults := run(t, db, verify.Options{})
	if len(faults) > 0 || summary.Requested != (verify.Tally{Stored: 48, Plain: 48}) {
		t.Fatalf("before any damage: %q, %+v", faults, summary)
	}

	testdb.Exec(t, db, `
		UPDATE cgt_requested_outcome SET outcome = 'P' WHERE position = '2x2';
		UPDATE cgt_requested_outcome SET outcome = '-/-/-' WHERE position = '1';
		UPDATE cgt_requested_outcome SET size = 9 WHERE position = '1x2';
		UPDATE cgt_requested_outcome SET convention = 'podium' WHERE position = '2';
		INSERT INTO cgt_requested_outcome SELECT * FROM cgt_requested_outcome WHERE position = '3'`)
	wanted := []string{
		`2x2: the outcome under misere is P, but should be N`, ` 1: the outcome under unique-loser is -/-/-, but should be LR/LC/CR`,
		`1x2: its row under misere is repeated, or is of no stored position`, ` 3: its row under unique-loser is repeated`, `gives rows under podium`,
	}
	for _, steps := range []int64{0, 1} { // one step leaves everything to the fast solver
		_, faults = run(t, db, verify.Options{Steps: steps})
		for _, want := range wanted {
			if !slices.ContainsFunc(faults, regexp.MustCompile(want).MatchString) {
				t.Errorf("within %d steps no fault matches %s: %q", steps, want, faults)
			}
		}
	}
}
