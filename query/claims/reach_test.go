package claims

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/ingest/fileimport"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

// want adds a claim, checks its status and that it says something, and removes it.
func want(t *testing.T, db *store.Store, sql, status, says string) {
	t.Helper()
	r := added(t, db, Claim{Name: "mine", Query: sql})
	said := fmt.Sprintf("%s | %s | %s", r.Checked, r.Note, r.Evidence)
	if r.Status != status || !strings.Contains(said, says) {
		t.Errorf("%s\nis %s: %s\nwant %s: %s", sql, r.Status, said, status, says)
	}
	if err := Remove(t.Context(), db, "mine"); err != nil {
		t.Fatal(err)
	}
}

// storeFile imports a list of good positions, one on each line.
func storeFile(t *testing.T, db *store.Store, ruleset, positions string, outcomeOnly bool) {
	t.Helper()
	options := fileimport.Options{Rulesets: db.Rulesets, Ruleset: solverOf(t, ruleset).Ruleset(), OutcomeOnly: outcomeOnly}
	if _, err := fileimport.Import(t.Context(), db, fileimport.File("mine.txt", strings.NewReader(positions)), options); err != nil {
		t.Fatal(err)
	}
}

func TestAClaimWaitsForWhatItReads(t *testing.T) {
	t.Parallel()
	const (
		cincotti   = `SELECT position AS g FROM outcomes WHERE ruleset='rhombination' AND convention='cincotti' AND outcome LIKE '>%'`
		coalitions = `SELECT position AS g FROM positions JOIN coalition_values USING (form_id) WHERE ruleset = 'rhombination' AND left_value = '5'`
		lookalikes = `SELECT position AS g FROM lookalikes WHERE ruleset = 'domineering' AND class < 0`
	)
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 6, 1)
	want(t, db, cincotti, Unchecked, "run 'cgtdb analyze --ruleset rhombination --max-size 6'")
	want(t, db, `SELECT FROM positions WHERE ruleset IN ('domineering')`, Unchecked, "run 'cgtdb import --ruleset domineering --max-size 6'")
	want(t, db, `SELECT FROM positions WHERE ruleset IN ('domineering', 'rhombination') AND birthday > size`, Unchecked, "domineering")

	storeUpTo(t, db, "nim", 4, 1)
	analyse(t, db, "nim", 4, 1)
	want(t, db, coalitions, Unchecked, "run 'cgtdb analyze --ruleset rhombination")

	storeUpTo(t, db, "domineering", 4, 1)
	analyse(t, db, "rhombination", 4, 1)
	want(t, db, lookalikes, Unchecked, "run 'cgtdb analyze --ruleset domineering")
	want(t, db, coalitions, Holds, "rhombination is complete up to size 4 with 1 component, and not analysed in full beyond that")
	want(t, db, coalitions+" AND size > 4", Unchecked, "run 'cgtdb analyze --ruleset rhombination --max-size 6'")

	analyse(t, db, "rhombination", 6, 1)
	want(t, db, cincotti, Refuted, "(rhombination under cincotti)")
}

func TestNoClaimHoldsOnALiteralThatCannotMatch(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 6, 1)
	storeUpTo(t, db, "domineering", 6, 1)
	for condition, says := range map[string]string{
		`ruleset = 'rhombination' AND outcome = 'N'`:   "'LCR'",
		`ruleset = 'domineering' AND value = '{1|-1}'`: "'+-1'",
		`ruleset = 'domineering' AND position = '2x3'`: "'.../...'",
		`ruleset = 'dominering'`:                       "unknown ruleset",
	} {
		want(t, db, "SELECT position AS g FROM positions WHERE "+condition, Unchecked, says)
	}
}

func TestEvidenceIsOfItsOwnRuleset(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 4, 1)
	storeUpTo(t, db, "domineering", 4, 1)
	want(t, db, `SELECT position AS g FROM positions WHERE value = '-2' AND size = 4`, Refuted, "g = ....  a row of the query  (domineering under normal)")

	storeUpTo(t, db, "nim", 3, 1)
	want(t, db, `SELECT FROM positions WHERE ruleset IN ('nim', 'nim:2') AND position = '3' AND birthday > 3`, Unchecked, "import FILE --ruleset nim:2")
	storeUpTo(t, db, "nim:2", 3, 1)
	want(t, db, `SELECT position AS g FROM positions WHERE position = '3'`, Unchecked, "may be of nim or nim:2: give it a column ruleset")
	want(t, db, `SELECT ruleset, position AS g FROM positions WHERE position = '3'`, Refuted, "(nim:2 under normal)")
}

func TestEvidenceDoesNotDependOnTheOrderOfRows(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 6, 1)
	const largest = `SELECT position AS g FROM positions WHERE size = 6 ORDER BY position `
	up := added(t, db, Claim{Name: "up", Query: largest + "ASC"})
	down := added(t, db, Claim{Name: "down", Query: largest + "DESC"})
	if len(up.Evidence) != maxEvidence || !slices.Equal(up.Evidence, down.Evidence) {
		t.Errorf("%s\n%s", up.Evidence, down.Evidence)
	}
}

func TestARowThatIsDueToMissingOnesRefutesNothing(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 5, 1)
	const unanalysed = `SELECT position AS g FROM positions p
		WHERE ruleset = 'rhombination' AND NOT EXISTS (SELECT FROM coalition_values c WHERE c.form_id = p.form_id)`
	want(t, db, unanalysed, Unchecked, "run 'cgtdb analyze")
	analyse(t, db, "rhombination", 3, 1)
	want(t, db, unanalysed, Holds, "beyond that range may be due only to what is not stored")
	want(t, db, strings.Replace(unanalysed, " AS g", "", 1), Unchecked, "give it a column g")

	const lrc = `SELECT WHERE NOT EXISTS (SELECT FROM positions WHERE ruleset = 'rhombination' AND outcome = 'LRC' AND %s)`
	want(t, db, fmt.Sprintf(lrc, "true"), Unchecked, "which a later import may bring")
	want(t, db, fmt.Sprintf(lrc, "size <= 5"), Unchecked, "bound their size and components")
	want(t, db, fmt.Sprintf(lrc, "size <= 5 AND components = 1"), Refuted, "a row of the query")
	const later = `SELECT outcome FROM census EXCEPT SELECT outcome FROM census WHERE components = 1 AND %s`
	want(t, db, fmt.Sprintf(later, "size < 3"), Refuted, "outcome = ")
	want(t, db, fmt.Sprintf(later, "size > 4"), Unchecked, "which a later import may bring")
	const first = `SELECT position AS g FROM positions p WHERE ruleset = 'rhombination' AND size > 3
		AND NOT EXISTS (SELECT FROM positions q WHERE (q.ruleset, q.outcome) = (p.ruleset, p.outcome) AND %s)`
	want(t, db, fmt.Sprintf(first, "q.size > p.size"), Unchecked, "which a later import may bring")
	want(t, db, fmt.Sprintf(first, "q.size < p.size"), Unchecked, "which a later import may bring")
	want(t, db, fmt.Sprintf(first, "q.size < p.size AND q.components = 1"), Refuted, "g = ")
	want(t, db, `SELECT FROM positions WHERE outcome = 'LRC' HAVING count(*) = 0`, Refuted, "a later import may undo the refutation")
}

func TestAbsentRowsMustBeBoundedFromOutside(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	storeUpTo(t, db, "domineering", 4, 1)
	analyse(t, db, "domineering", 4, 1)
	const none = `SELECT position AS g FROM positions p WHERE ruleset = 'domineering' AND NOT EXISTS (SELECT FROM %s)`
	for rows, status := range map[string]string{
		`options o WHERE o.form_id = p.form_id`:                                              Refuted,
		`options o JOIN forms f ON f.form_id = o.option_id WHERE o.form_id = p.form_id`:      Refuted,
		`value_order v WHERE v.g_id = p.form_id AND v.relation = '<' AND v.h = '0'`:          Refuted,
		`outcomes o WHERE (o.ruleset, o.position, o.outcome) = (p.ruleset, p.position, 'L')`: Refuted,
		`forms WHERE value = '1/4'`:                                                          Unchecked,
		`forms JOIN options USING (form_id) WHERE value = '1/4'`:                             Unchecked,
		`options o WHERE o.option_id = p.form_id`:                                            Unchecked,
		`value_order v WHERE v.g_id = p.form_id AND v.relation = '<'`:                        Unchecked,
		`positions q JOIN outcomes USING (ruleset, position) WHERE q.value = '1/4'`:          Unchecked,
		`positions q JOIN census USING (size, components, ruleset) WHERE q.birthday > 4`:     Unchecked,
	} {
		says := map[string]string{Refuted: "g = ", Unchecked: "its query finds"}[status]
		want(t, db, fmt.Sprintf(none, rows), status, says)
	}
}

func TestNoSizeBoundsThePositionsThatAnEnumerationLacks(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	storeUpTo(t, db, "domineering", 2, 1)
	storeUpTo(t, db, "snort", 3, 1)
	storeUpTo(t, db, "cram", 3, 1)
	const lacking = `SELECT position AS g, ruleset FROM positions p WHERE ruleset = 'domineering' AND size = 2 AND components = 1 AND NOT EXISTS (
		SELECT FROM positions t WHERE t.ruleset = '%s' AND t.form_id = p.form_id AND t.size <= 2 AND t.components = 1)`
	want(t, db, fmt.Sprintf(lacking, "cram"), Refuted, "g = ")
	want(t, db, fmt.Sprintf(lacking, "snort"), Unchecked, "snort is complete only for uncoloured graphs")
	storeFile(t, db, "snort", "0-1;1=L\n0-1;1=R\n", false)
	want(t, db, fmt.Sprintf(lacking, "snort"), Holds, "snort is complete for uncoloured graphs")
}

func TestAPositionOfOneRulesetSaysNothingOfAnother(t *testing.T) {
	t.Parallel()
	const advice = `looks up '12', which the database lacks: 'cgtdb import FILE --ruleset "subtraction:1,2|1,2"'`
	const (
		paired = `SELECT p.ruleset, g FROM pairs JOIN positions p ON (p.ruleset, position) = (pairs.ruleset, g) WHERE size = 12`
		filed  = `SELECT b.ruleset, position AS g FROM file_rows f JOIN positions b USING (position)
			WHERE f.ruleset = 'nim' AND b.ruleset = 'subtraction:1,2|1,2'`
		absent = `SELECT ruleset, position AS g FROM positions p WHERE ruleset = 'nim' AND NOT EXISTS (
			SELECT FROM positions q WHERE q.position = p.position AND %s)`
	)
	db := testdb.Open(t)
	storeUpTo(t, db, "nim", 6, 1)
	added(t, db, Claim{Name: "shared", Query: `SELECT q.ruleset, position AS g FROM positions p JOIN positions q USING (position)
		WHERE p.ruleset = 'nim' AND q.ruleset <> p.ruleset`})
	storeUpTo(t, db, "subtraction:1,2|1,2", 3, 1)
	shared := results(t, db, "shared")["shared"]
	if shared.Status != Refuted {
		t.Errorf("%+v", shared)
	}

	storeFile(t, db, "nim", "12\n", false)
	testdb.Exec(t, db, `CREATE TABLE pairs (ruleset, g) AS VALUES ('nim', '5'), ('subtraction:1,2|1,2', '12')`)
	want(t, db, paired, Unchecked, advice)
	want(t, db, filed, Unchecked, advice)
	want(t, db, fmt.Sprintf(absent, "q.ruleset = 'subtraction:1,2|1,2'"), Unchecked, "which a later import may bring")
	want(t, db, fmt.Sprintf(absent, "q.ruleset <> p.ruleset"), Unchecked, "which a later import may bring")

	storeFile(t, db, "subtraction:1,2|1,2", "12\n", false)
	want(t, db, paired, Refuted, "g = 12")
	want(t, db, filed, Refuted, "g = 12")
	want(t, db, paired+" AND birthday > size", Holds, "the database has the 2 positions that the query lists")
}

func TestNoVerdictRestsOnAFormThatWasNotComputed(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	storeUpTo(t, db, "nim", 3, 1)
	testdb.Exec(t, db, `CREATE TABLE mine (g) AS VALUES ('7'), ('8')`)
	const (
		listed     = `positions WHERE ruleset = 'nim' AND position IN (SELECT g FROM mine)`
		hasNoMoves = `NOT EXISTS (SELECT FROM options o WHERE o.form_id = p.form_id)`
	)
	withForms := map[string]string{
		`WITH t AS (SELECT * FROM ` + listed + `) SELECT a.position AS g FROM t a, t b WHERE a.birthday > b.birthday`:          Refuted,
		`WITH t AS MATERIALIZED (SELECT position AS g, birthday AS day FROM ` + listed + `) SELECT g FROM t WHERE day > 7`:     Refuted,
		`SELECT g FROM (SELECT position AS g, birthday AS day FROM ` + listed + ` ORDER BY size DESC LIMIT 1) t WHERE day > 7`: Refuted,
		`SELECT max(position) AS g FROM ` + listed + ` GROUP BY birthday HAVING max(size) = 7`:                                 Refuted,
		`SELECT position AS g FROM file_rows JOIN positions p USING (ruleset, position) WHERE ` + hasNoMoves:                   Holds,
	}
	storeFile(t, db, "nim", "7\n8\n", true)
	for sql := range withForms {
		want(t, db, sql, Unchecked, "--outcome-only")
	}
	want(t, db, `SELECT position AS g FROM positions p WHERE ruleset = 'nim' AND `+hasNoMoves, Holds, "may be due only to what is not stored")
	want(t, db, `SELECT position AS g FROM `+listed+` AND size > 8`, Holds, "the 2 positions")

	storeFile(t, db, "nim", "7\n8\n", false)
	for sql, status := range withForms {
		want(t, db, sql, status, "")
	}
}

func TestAClaimOnTheParentsOfAFormReadsEveryRuleset(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 2, 1)
	added(t, db, Claim{Name: "parents", Query: `SELECT position AS g FROM positions p
		JOIN options o ON o.option_id = p.form_id JOIN forms f ON f.form_id = o.form_id WHERE ruleset = 'rhombination' AND f.birthday > 3`})
	storeUpTo(t, db, "nim", 4, 1)
	r := results(t, db, "parents")["parents"]
	if r.Status != Refuted {
		t.Errorf("%+v", r)
	}
}

// A join with value_order passes over the values that it lacks: those born late, or stored since the analysis.
func TestAJoinWithValueOrderHoldsOnlyWhereItHasEveryValue(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	storeUpTo(t, db, "domineering", 6, 1)
	analyse(t, db, "domineering", 2, 1)
	storeUpTo(t, db, "domineering", 8, 1)
	const between = `SELECT position AS g FROM positions p
		JOIN value_order above ON above.g_id = p.form_id AND above.relation = '>' AND above.h = '0'
		JOIN value_order below ON below.g_id = p.form_id AND below.relation = '<' AND below.h = '%s'
		WHERE ruleset = 'domineering'`
	want(t, db, fmt.Sprintf(between, "1/64"), Unchecked, "value_order lacks that value")
	want(t, db, fmt.Sprintf(between, "1/2")+" AND birthday > size", Holds, "complete up to size 6 with 1 component, and not analysed in full beyond that; value_order is partial")
	fourByTwo := fmt.Sprintf(between, "1/2") + " AND position = '../../../..'"
	want(t, db, fourByTwo, Unchecked, "value_order lacks values of domineering")
	analyse(t, db, "domineering", 2, 1)
	want(t, db, fourByTwo, Refuted, "g = ../../../..")
}

func TestAClaimIsCheckedAgainOnlyIfWhatItReadsHasChanged(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 6, 1)
	storeUpTo(t, db, "nim", 3, 1)
	testdb.Exec(t, db, `CREATE TABLE notes (g text); CREATE VIEW heaps AS SELECT * FROM positions WHERE ruleset = 'nim'`)
	names := []string{"boards-are-rigid", "greene-table-3"}
	for name, sql := range map[string]string{
		"boards":   `SELECT FROM positions WHERE ruleset = 'rhombination' AND birthday > size`,
		"analysed": `SELECT FROM positions JOIN coalition_values USING (form_id) WHERE ruleset = 'rhombination' AND birthday > size`,
		"heaps":    `SELECT FROM heaps WHERE birthday > size`,
		"any":      `SELECT FROM positions WHERE birthday > size`,
		"table":    `TABLE notes`, // nothing shows when a table of the user's changes
	} {
		added(t, db, Claim{Name: name, Query: sql})
		names = append(names, name)
	}
	slices.Sort(names)
	last := results(t, db, names...)
	wantChecked := func(after, want string) {
		t.Helper()
		before := last
		last = results(t, db, names...)
		got := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return last[name].CheckedAt.Equal(*before[name].CheckedAt) })
		if strings.Join(got, " ") != want {
			t.Errorf("after %s, checked %s, want %s", after, got, want)
		}
	}
	wantChecked("nothing", "table")
	storeUpTo(t, db, "nim", 4, 1)
	wantChecked("more heaps", "any heaps table")
	storeUpTo(t, db, "cutcake", 2, 1)
	wantChecked("a new ruleset", "any table")
	analyse(t, db, "rhombination", 3, 1)
	wantChecked("an analysis", "analysed table")
	testdb.Exec(t, db, `CREATE OR REPLACE VIEW heaps AS SELECT * FROM positions WHERE ruleset = 'nim' AND size > 1`)
	wantChecked("a new definition", "heaps table")
	storeUpTo(t, db, "rhombination", 7, 1)
	wantChecked("more boards", "analysed any boards boards-are-rigid greene-table-3 table")

	var unchecked []string
	err := pgx.BeginFunc(t.Context(), db.Pool, func(tx pgx.Tx) (err error) {
		unchecked, err = tables.UncheckClaims(t.Context(), tx, []string{"nim"})
		return err
	})
	if err != nil || strings.Join(unchecked, " ") != "any heaps table" {
		t.Errorf("a removal of heaps takes back %s (%v)", unchecked, err)
	}
	wantChecked("a removal", "any heaps table")
}
