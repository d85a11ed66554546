package analyze

import (
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver"
)

func TestOutcomesOnRequestAreThoseOfThePlainSolver(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	for _, c := range []struct {
		ruleset    string
		convention solver.Convention
	}{{"rhombination", solver.UniqueLoser}, {"nim:2", solver.Misere}} {
		plan := imported(t, db, c.ruleset, 4, 1, 2)
		rows := `FROM outcomes WHERE ruleset = '` + c.ruleset + `' AND convention IN ('misere', 'unique-loser')`
		run(t, db, plan)
		wantLines(t, db, `SELECT count(*) `+rows, "0")

		plan.Convention, plan.Components = c.convention, 1
		var report Report
		for _, plan.MaxSize = range []int{3, 4, 4} { // a later run adds only what is missing
			report = run(t, db, plan)
		}
		positions := testdb.Lines(t, db, `SELECT position FROM positions WHERE ruleset = '`+c.ruleset+`' ORDER BY 1`)
		if report.Outcomes != int64(len(positions)) || plan.HasLookalikes() != (len(report.Classes) > 0) {
			t.Errorf("%s has %d positions, and the report %+v", c.ruleset, len(positions), report)
		}
		plain := naive.NewTable(plan.Ruleset.Info().Players)
		var want []string
		for _, position := range positions {
			outcome := plain.Outcome(abort.Must(plain.Read(c.ruleset, position)), string(c.convention))
			want = append(want, strings.Join([]string{position, string(c.convention), outcome}, " "))
		}
		wantLines(t, db, `SELECT position, convention, outcome `+rows+` ORDER BY 1`, want...)
	}
	// One form, that of 0, has both classes.
	wantLines(t, db, `SELECT count(DISTINCT form_id), string_agg(o.outcome, '' ORDER BY position)
		FROM positions JOIN outcomes o USING (ruleset, position)
		WHERE ruleset = 'nim:2' AND position IN ('1,1', '2,2') AND o.convention = 'misere'`, "1 NP")
}
