package reach

import (
	"slices"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

func TestTheNotesOnSurveys(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	want := func(sql string, notes ...string) {
		t.Helper()
		got := reportOn(t, db, sql).Notes()
		if !slices.Equal(got, notes) {
			t.Errorf("%s\ngot  %q\nwant %q", sql, got, notes)
		}
	}
	want(`TABLE surveys`, "nothing is surveyed: see 'cgtdb survey --help'")

	rhombination, nogo := abort.Must(db.Rulesets.Lookup("rhombination")), abort.Must(db.Rulesets.Lookup("nogo"))
	abort.Must(ingest.Import(t.Context(), db, ingest.Plan{Ruleset: rhombination, MaxSize: 3, Components: 1}, ingest.WorkOptions{}))
	abort.Must(ingest.Survey(t.Context(), db, ingest.SurveyPlan{Ruleset: rhombination, MaxSize: 8}, ingest.WorkOptions{}))
	abort.Must(ingest.Survey(t.Context(), db, ingest.SurveyPlan{Ruleset: nogo, MaxSize: 2}, ingest.WorkOptions{}))
	const (
		board    = `SELECT FROM surveys s WHERE ruleset = 'rhombination' AND `
		joined   = `SELECT FROM surveys s JOIN positions p ON (p.ruleset, position) = (s.ruleset, example) WHERE s.ruleset = 'rhombination'`
		complete = "rhombination is complete up to size 3 with 1 component"
		surveyed = "rhombination is surveyed up to size 8"
		asFarAs  = "rhombination is surveyed up to size 3, as far as the stored rows that it is joined with go"
		example  = "only one example of each class is tested, and its other positions may differ"
		tooLarge = "nothing of rhombination that the query asks for is surveyed: run 'cgtdb survey --ruleset rhombination --max-size 9'"
	)
	want(`TABLE positions`, complete)
	want(`TABLE surveys`, "nogo is surveyed for "+nogo.Info().Listed+", up to size 2", surveyed)
	want(board+`size > 5`, surveyed)
	want(board+`size > 8`, surveyed, tooLarge)
	want(`WITH s AS MATERIALIZED (SELECT size FROM surveys WHERE ruleset = 'rhombination') SELECT FROM s WHERE size = 7`, surveyed)
	want(`WITH s AS MATERIALIZED (SELECT size FROM surveys WHERE ruleset = 'rhombination') SELECT FROM s WHERE size = 9`, surveyed, tooLarge)
	want(board+`example LIKE '<%'`, surveyed, example)
	want(`SELECT FROM surveys, regexp_split_to_table(example, '/') strip WHERE ruleset = 'rhombination' AND strip = '<>'`, surveyed, example)
	want(board+`outcome = 'N'`, "outcome = 'N' matches no row: rhombination stores it as 'LCR'")
	want(board+`temperature > 0`, "temperature is NULL in every row of rhombination, so no condition on it is met")
	want(`SELECT FROM surveys WHERE ruleset = 'cram'`,
		"nothing of cram that the query asks for is surveyed: run 'cgtdb survey --ruleset cram --max-size 6'")
	want(`SELECT size FROM positions UNION SELECT size FROM surveys WHERE ruleset <> 'nogo'`, complete, surveyed)
	want(joined, complete, asFarAs, example)
	want(joined+` AND s.size = 7`, complete, asFarAs, example, "surveys is joined with stored rows of rhombination, "+
		"which are not complete at the sizes that the query asks for: run 'cgtdb import --ruleset rhombination --max-size 7'")

	testdb.Exec(t, db, `DELETE FROM cgt_surveyed_size WHERE size = 4; UPDATE cgt_surveyed_size SET solved_here = false WHERE size > 6`)
	const (
		withGap = "rhombination is surveyed up to size 3 and at sizes 5 to 6"
		copied  = "the survey of rhombination at sizes 7 to 8 was copied from a dataset, and not solved here"
		again   = "run 'cgtdb survey --ruleset rhombination --max-size 8'"
	)
	want(board+`size < 7`, withGap)
	want(board+`solved_here`, withGap)
	want(board+`size > 5`, copied, withGap)
	want(board+`size > 6`, copied, withGap, "nothing of rhombination that the query asks for was solved here: "+again)
	want(board+`size = 4`, withGap, "nothing of rhombination that the query asks for is surveyed: run 'cgtdb survey --ruleset rhombination --max-size 4'")
	want(`SELECT WHERE NOT EXISTS (`+board+`outcome = 'LRC')`, copied, withGap,
		"a copied row of surveys may keep a row out of the result: add the condition solved_here, or "+again)

	testdb.Exec(t, db, `ALTER VIEW surveys RENAME TO cgtdb_surveys; CREATE VIEW surveys AS TABLE positions`)
	want(`TABLE surveys`, complete)
	want(`SELECT FROM cgtdb_surveys WHERE ruleset = 'rhombination' AND size = 5`, withGap)
}
