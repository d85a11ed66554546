package claims

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/ingest/removal"
	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

func surveyUpTo(t *testing.T, db *store.Store, name string, maxSize int) {
	t.Helper()
	plan := ingest.SurveyPlan{Ruleset: solverOf(t, name).Ruleset(), MaxSize: maxSize}
	if _, err := ingest.Survey(t.Context(), db, plan, ingest.WorkOptions{}); err != nil {
		t.Fatal(err)
	}
}

// copyFrom marks the surveyed sizes from one on as copied, and the others as solved here.
func copyFrom(t *testing.T, db *store.Store, size int) {
	t.Helper()
	testdb.Exec(t, db, `UPDATE cgt_surveyed_size SET solved_here = size < $1`, size)
}

func wantResult(t *testing.T, r Record, status, checked, inNote string) {
	t.Helper()
	if r.Status != status || r.Checked != checked || !strings.Contains(r.Note, inNote) {
		t.Errorf("%s is %s over %q, with the note %q\nwant %s over %q, with %q", r.Name, r.Status, r.Checked, r.Note, status, checked, inNote)
	}
}

func TestAClaimOnSurveysHoldsAsFarAsTheyWereSolvedHere(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	const (
		boards = `FROM surveys WHERE ruleset = 'rhombination'`
		upTo   = "its query over the surveyed classes (rhombination is surveyed up to size %d)"
	)
	mine := func() Record { return results(t, db, "mine")["mine"] }
	claim := abort.Must(FromSQL("mine", "-- needs: 5\nSELECT example AS g "+boards+" AND outcome = 'LRC'"))
	wantResult(t, added(t, db, claim), Unchecked, "", "cgtdb survey --ruleset rhombination --max-size 5")
	surveyUpTo(t, db, "rhombination", 6)
	wantResult(t, mine(), Holds, fmt.Sprintf(upTo, 6), "")
	copyFrom(t, db, 6)
	wantResult(t, mine(), Holds, fmt.Sprintf(upTo, 5), "at size 6 was copied")

	// Only the copied size has a board in LLL.
	for name, sql := range map[string]string{
		"absent": `SELECT WHERE NOT EXISTS (SELECT ` + boards + ` AND outcome = 'LLL')`,
		"total":  `SELECT ` + boards + ` AND outcome = 'LLL' HAVING count(*) = 0`,
		"solved": `SELECT example AS g, outcome AS expected ` + boards + ` AND size = 6`,
	} {
		wantResult(t, added(t, db, Claim{Name: name, Query: sql}), Unchecked, "", "run 'cgtdb survey --ruleset rhombination --max-size 6'")
	}

	examples := Claim{Name: "examples", Query: `SELECT example AS g, outcome AS expected ` + boards + ` AND size = 2`}
	wantResult(t, added(t, db, examples), Holds, "the 3 games that its query lists (rhombination is surveyed up to size 5; "+
		"only one example of each class is tested, and its other positions may differ)", "")

	// No board up to size 6 is in LRC, but a later survey has one.
	const noLRC = `SELECT WHERE NOT EXISTS (SELECT ` + boards + ` AND outcome = 'LRC' AND solved_here`
	wantResult(t, added(t, db, Claim{Name: "unbounded", Query: noLRC + `)`}), Unchecked, "", "a later survey may bring")
	wantResult(t, added(t, db, Claim{Name: "bounded", Query: noLRC + ` AND size <= 5)`}), Refuted, fmt.Sprintf(upTo, 5), "")

	// The example of a surveyed size is absent from positions only because nothing is stored.
	storeUpTo(t, db, "rhombination", 2, 1)
	unstored := `SELECT example AS g FROM surveys s WHERE ruleset = 'rhombination' AND NOT EXISTS (
		SELECT FROM positions p WHERE (p.ruleset, p.position) = (s.ruleset, normalise(example)))`
	wantResult(t, added(t, db, Claim{Name: "unstored", Query: unstored}), Unchecked, "", "only surveyed")

	surveyUpTo(t, db, "rhombination", 8)
	refuted := mine()
	wantResult(t, refuted, Refuted, fmt.Sprintf(upTo, 8), "")
	if len(refuted.Evidence) != 1 || refuted.Evidence[0].Outcome != "LRC" {
		t.Errorf("the evidence is %v", refuted.Evidence)
	}
	abort.Must(removal.Remove(t.Context(), db, removal.Target{Ruleset: "rhombination", LeastSize: 8}, nil))
	wantResult(t, abort.Must(List(t.Context(), db, "mine"))[0], Unchecked, "", "have been removed")
	wantResult(t, mine(), Holds, fmt.Sprintf(upTo, 7), "")
}

func TestShippedClaimsGoOnThroughSurveys(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	testdb.Exec(t, db, `ALTER VIEW surveys RENAME TO cgtdb_surveys; CREATE TABLE surveys (answer text)`)
	const conjecture, table, berlekamp = "greene-conjecture-2", "greene-table-3", "berlekamp-temperature"
	result := func(name string) Record { return results(t, db, name)[name] }

	surveyUpTo(t, db, "rhombination", 7)
	wantResult(t, result(conjecture), Holds, "the connected positions surveyed up to size 7", "")
	wantResult(t, result(table), Unchecked, "the table's lower bounds, for the connected positions surveyed up to size 7", "cgtdb import")
	copyFrom(t, db, 1)
	wantResult(t, result(conjecture), Unchecked, "", "up to size 7 was copied")

	storeUpTo(t, db, "rhombination", 6, 1)
	const stored = "its query over the stored positions (rhombination is complete up to size 6 with 1 component)"
	wantResult(t, result(conjecture), Holds, stored, "at size 7 was copied")
	surveyUpTo(t, db, "rhombination", 8)
	copyFrom(t, db, 8)
	refuted := result(conjecture)
	wantResult(t, refuted, Refuted, stored+"; the connected positions surveyed at size 7; the examples of a copied survey", "at size 8 was copied")
	var outcomes []string
	for _, e := range refuted.Evidence {
		outcomes = append(outcomes, e.Outcome)
	}
	if !slices.Equal(slices.Sorted(slices.Values(outcomes)), []string{"CLR", "LRC", "RCL"}) {
		t.Errorf("the evidence is %v", refuted.Evidence)
	}

	surveyUpTo(t, db, "domineering", 6)
	wantResult(t, result(berlekamp), Refuted, "the connected positions surveyed up to size 6; one published board", "")

	// A false class breaks each claim, and its example gives it away.
	testdb.Exec(t, db, `
		UPDATE cgt_surveyed_class SET temperature = 3 WHERE ruleset = 'domineering' AND size = 6;
		UPDATE cgt_surveyed_class SET outcome = 'LRC', birthday = 3 WHERE ruleset = 'rhombination' AND size = 7`)
	for _, name := range []string{conjecture, table, berlekamp} {
		failures := abort.Must(Check(t.Context(), db, Options{Only: []string{name}, Force: true}))
		if len(failures) != 1 || !strings.Contains(failures[0].Err.Error(), "is surveyed otherwise than the solver finds it") {
			t.Errorf("%s on a false survey: %v", name, failures)
		}
	}
}

// surveyClaim has the columns ruleset, g and size, which name the row of surveys that it is about.
func (d draw) surveyClaim() string {
	size := 1 + d.IntN(everySize)
	outcome := "'" + d.oneOf("LLL", "LCR", "CCL", "P", "N", "L") + "'"
	absent := "WHERE NOT EXISTS (SELECT FROM " + d.oneOf("surveys", "surveys", "positions") + " q WHERE (q.ruleset, q.outcome) = (p.ruleset, p.outcome) AND "
	sql := "SELECT p.ruleset, p.example AS g, p.size FROM surveys p " + d.oneOf(
		"WHERE p.outcome = "+outcome,
		"WHERE p.positions > "+strconv.Itoa(size),
		"WHERE p.temperature >= 0",
		"JOIN positions q ON (q.ruleset, q.position) = (p.ruleset, p.example) WHERE q.outcome = "+outcome,
		"JOIN census c USING (ruleset, size, outcome) WHERE c.positions > 2",
		"WHERE NOT EXISTS (SELECT FROM positions q WHERE (q.ruleset, q.position) = (p.ruleset, p.example))",
		absent+d.oneOf("q.size < p.size", "q.size > p.size", "q.size = 4")+")",
		absent+d.oneOf("q.size < p.size", "q.size <= 3")+")")
	sql += " AND " + d.oneOf("p.ruleset = 'rhombination'", "p.ruleset = 'domineering'", "p.ruleset <> 'rhombination'", "true")
	sql += " AND " + d.oneOf(fmt.Sprint("p.size = ", size), fmt.Sprint("p.size > ", size), fmt.Sprint("p.size + 1 > ", size), "p.birthday > 2")
	return fmt.Sprintf(d.oneOf("%s", "WITH found AS MATERIALIZED (%s) TABLE found"), sql)
}

var sizesPattern = regexp.MustCompile(`(up to size )?(\d+)(?: to (\d+))?`)

// isSurveyedWithin reads checked as a person would. One that names no survey speaks for everything.
func isSurveyedWithin(checked, ruleset string, size int) bool {
	_, clause, _ := strings.Cut(checked, ruleset+" is surveyed")
	clause, _, _ = strings.Cut(clause, ";")
	for _, match := range sizesPattern.FindAllStringSubmatch(clause, -1) {
		first, _ := strconv.Atoi(match[2])
		last, _ := strconv.Atoi(match[3])
		if (match[1] != "" || size >= first) && size <= max(first, last) {
			return true
		}
	}
	return !strings.Contains(checked, " is surveyed")
}

// Some sizes are missing, and some are copies that lack classes. With them filled in, what held has no
// counterexample within its range, and evidence stays evidence.
func TestFillingInSurveysUndoesNoVerdict(t *testing.T) {
	t.Parallel()
	d, db := draw{rand.New(rand.NewPCG(1, 16))}, testdb.Open(t)
	rulesets := []string{"rhombination", "domineering"}
	for _, ruleset := range rulesets {
		surveyUpTo(t, db, ruleset, everySize)
	}
	storeUpTo(t, db, "rhombination", 3, 1)
	testdb.Exec(t, db, `CREATE TABLE sizes AS TABLE cgt_surveyed_size; CREATE TABLE classes AS TABLE cgt_surveyed_class`)
	const fillIn = `TRUNCATE cgt_surveyed_size, cgt_surveyed_class;
		INSERT INTO cgt_surveyed_size TABLE sizes; INSERT INTO cgt_surveyed_class TABLE classes`

	type verdict struct {
		sql string
		*Search
	}
	var verdicts []verdict
	for range 4 {
		for _, ruleset := range rulesets {
			const chosen = ` WHERE ruleset = $1 AND size = $2`
			missing, copied := 2+d.IntN(everySize-1), 2+d.IntN(everySize-1)
			testdb.Exec(t, db, `DELETE FROM cgt_surveyed_size`+chosen, ruleset, missing)
			testdb.Exec(t, db, `UPDATE cgt_surveyed_size SET solved_here = false`+chosen, ruleset, copied)
			testdb.Exec(t, db, `DELETE FROM cgt_surveyed_class`+chosen+` AND md5(example) < 'a'`, ruleset, copied)
		}
		for range 15 {
			claim := Claim{Query: d.surveyClaim(), TimeLimit: time.Minute}
			s, err := search(t.Context(), db, claim, "")
			if err != nil {
				t.Fatalf("%s: %v", claim.Query, err)
			}
			verdicts = append(verdicts, verdict{claim.Query, s})
		}
		testdb.Exec(t, db, fillIn)
	}

	for _, ruleset := range rulesets {
		storeUpTo(t, db, ruleset, everySize, 2)
	}
	rowsBeyond := 0
	for _, v := range verdicts {
		wantStillFound(t, db, v.sql, v.evidence)
		if v.status() != Holds {
			continue
		}
		for _, row := range testdb.Lines(t, db, `SELECT DISTINCT ruleset, size FROM (`+v.sql+`) c`) {
			ruleset, size, _ := strings.Cut(row, " ")
			if isSurveyedWithin(joinNotes(v.covered), ruleset, abort.Must(strconv.Atoi(size))) {
				t.Errorf("%s\nheld over %s, but has a row of %s", v.sql, v.covered, row)
			}
			rowsBeyond++
		}
	}
	if rowsBeyond == 0 {
		t.Error("no claim that held has a counterexample anywhere, so no range was tested")
	}
}
