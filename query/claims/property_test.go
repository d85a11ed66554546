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

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

// Everything is these rulesets up to this size with two components, all analysed.
var everyRuleset = []string{"rhombination", "domineering", "nim"}

const everySize = 6

// A draw makes random claims. Each has the columns ruleset, g and x, which name all the positions of a row.
type draw struct{ *rand.Rand }

func (d draw) oneOf(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d draw) ruleset() string { return d.oneOf(everyRuleset...) }

// rulesets returns one of the ways to choose rulesets.
func (d draw) rulesets() string {
	return d.oneOf(
		"p.ruleset = '"+d.ruleset()+"'", "'"+d.ruleset()+"' = p.ruleset", "p.ruleset IN ('"+d.ruleset()+"')",
		"p.ruleset IN ('"+d.ruleset()+"', '"+d.ruleset()+"')", "p.ruleset <> '"+d.ruleset()+"'",
		"p.ruleset LIKE '"+d.ruleset()[:3]+"%'", "(p.ruleset = '"+d.ruleset()+"' OR p.size = 1)", "true")
}

// narrowing returns a condition that keeps few rows, so that many claims hold on a part.
func (d draw) narrowing() string {
	size := 1 + d.IntN(everySize)
	return d.oneOf(
		fmt.Sprintf("p.size = %d", size), fmt.Sprintf("p.size > %d", size), fmt.Sprintf("p.size + 1 > %d", size),
		fmt.Sprintf("length(p.position) > %d", 2*size), fmt.Sprintf("p.birthday >= %d", size),
		"p.components = 2", "p.position LIKE '%+%'", fmt.Sprintf("md5(p.position) LIKE '%d%%'", size))
}

// bound limits the rows q that a claim wants to be absent.
func (d draw) bound() string {
	return d.oneOf("q.size < p.size", "q.size > p.size", "q.size = 4") + d.oneOf("", " AND q.components = 1", " AND q.components = 2")
}

func (d draw) claim() string {
	outcome := "'" + d.oneOf("LLL", "CRL", "LCR", "RLC", "P", "N", "L") + "'"
	value := "'" + d.oneOf("0", "1", "-1", "1/2", "*", "+-1", "{1|-1}") + "'"
	sameRow := "USING (ruleset, position) "
	join := d.oneOf(
		"WHERE p.outcome = "+outcome,
		"WHERE p.value = "+value,
		"JOIN outcomes o "+sameRow+"WHERE o.convention = '"+d.oneOf("cincotti", "lattice", "podium", "normal")+"'",
		"JOIN outcomes o "+sameRow+"WHERE o.outcome LIKE '"+d.oneOf(">", "<", "0,", "|")+"%'",
		"JOIN forms f USING (form_id) WHERE "+d.oneOf("f.temperature > 0", "f.birthday > 2", "f.outcome = "+outcome),
		"JOIN options o USING (form_id) WHERE o.player = '"+d.oneOf("L", "C", "R")+"'",
		"JOIN coalition_values c USING (form_id) WHERE c.left_value <> "+value,
		"WHERE p.form_id IN (SELECT form_id FROM coalition_values)",
		"WHERE (SELECT right_value FROM coalition_values c WHERE c.form_id = p.form_id) <> "+value,
		"JOIN value_order v ON v.g_id = p.form_id WHERE v.h = "+value+" AND v.relation = '"+d.oneOf("<", ">", "||")+"'",
		"JOIN lookalikes l "+sameRow+"WHERE l.test_size = 1",
		"JOIN census c USING (ruleset, size, components) WHERE c.outcome = "+outcome,
		"JOIN coverage c USING (ruleset, size, components) WHERE c.positions > 9",
		"JOIN options o USING (form_id) WHERE o.option_id IN (SELECT form_id FROM "+d.oneOf("forms", "coalition_values", "positions")+")",
		"WHERE EXISTS (SELECT FROM positions q WHERE (q.ruleset, q.position) = (p.ruleset, p.position || '+' || p.position))",
		"WHERE NOT EXISTS (SELECT FROM coalition_values c WHERE c.form_id = p.form_id)",
		"WHERE NOT EXISTS (SELECT FROM options o WHERE o."+d.oneOf("form_id", "option_id")+" = p.form_id)",
		"WHERE NOT EXISTS (SELECT FROM positions q JOIN outcomes USING (ruleset, position) WHERE q.birthday > p.birthday)",
		"WHERE NOT EXISTS (SELECT FROM positions q WHERE (q.ruleset, q.birthday) = (p.ruleset, p.birthday) AND "+d.bound()+")",
		"WHERE NOT EXISTS (SELECT FROM positions q WHERE (q.ruleset, q.form_id) = (p.ruleset, p.form_id) AND "+d.bound()+")")
	sql := "SELECT p.ruleset, p.position AS g, p.position AS x FROM positions p " + join
	switch d.IntN(8) {
	case 0:
		sql = `SELECT p.ruleset, p.position AS g, q.position AS x FROM positions p JOIN positions q USING (ruleset, form_id)
			WHERE p.position < q.position`
	case 1:
		sql = `SELECT p.ruleset, p.position AS g, s.g || '+' || s.x AS x FROM sums s JOIN positions p ON (p.ruleset, p.position) = (s.ruleset, s.g)
			WHERE s.g = s.x`
	}
	sql += " AND " + d.rulesets() + " AND " + d.narrowing()
	return fmt.Sprintf(d.oneOf("%s", "%s", "WITH found AS MATERIALIZED (%s) TABLE found", "SELECT DISTINCT * FROM (%s) found"), sql)
}

// storePart stores some of a ruleset, and analyses some of that, before or after the rest.
func (d draw) storePart(t *testing.T, db *store.Store, ruleset string) {
	t.Helper()
	for range d.IntN(3) {
		size, components := 2+d.IntN(everySize-1), 1+d.IntN(2)
		storeUpTo(t, db, ruleset, size, components)
		if d.IntN(3) > 0 {
			analyse(t, db, ruleset, 1+d.IntN(size), 1+d.IntN(2))
		}
	}
}

// A found is a row of a drawn claim, with the groups of its positions.
type found struct {
	Ruleset                                string
	GSize, GComponents, XSize, XComponents int
}

var rangePattern = regexp.MustCompile(`up to size (\d+) with (\d+)(?: to (\d+))? component`)

// isWithin reads checked as a person would. One that states no range speaks for everything.
func isWithin(checked, ruleset string, size, components int) bool {
	if !rangePattern.MatchString(checked) {
		return true
	}
	_, clause, _ := strings.Cut(checked, ruleset+" is complete")
	clause, _, _ = strings.Cut(clause, ";")
	for _, match := range rangePattern.FindAllStringSubmatch(clause, -1) {
		largest, _ := strconv.Atoi(match[1])
		fewest, _ := strconv.Atoi(match[2])
		most, _ := strconv.Atoi(match[3])
		if size <= largest && components >= fewest && components <= max(fewest, most) {
			return true
		}
	}
	return false
}

// What holds has no counterexample within its range, and evidence stays evidence.
func TestFillingInUndoesNoVerdict(t *testing.T) {
	for seed := uint64(1); seed <= 4; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			d, db := draw{rand.New(rand.NewPCG(seed, 12))}, testdb.Open(t)
			for _, ruleset := range everyRuleset {
				d.storePart(t, db, ruleset)
			}
			held, refuted := map[string]string{}, map[string][]Counterexample{}
			for range 80 {
				claim := Claim{Query: d.claim(), TimeLimit: time.Minute}
				claim.Ruleset, _ = rulesetOf(t.Context(), db, claim)
				s, err := search(t.Context(), db, claim, "")
				if err != nil {
					t.Fatalf("%s: %v", claim.Query, err)
				}
				if s.status() == Holds {
					held[claim.Query] = joinNotes(s.covered)
				}
				refuted[claim.Query] = s.evidence
			}
			for _, ruleset := range everyRuleset {
				storeUpTo(t, db, ruleset, everySize, 2)
				analyse(t, db, ruleset, everySize, 2)
			}
			for sql, evidence := range refuted {
				wantStillFound(t, db, sql, evidence)
			}
			fell := 0
			for sql, checked := range held {
				fell += min(1, wantNoneWithin(t, db, sql, checked))
			}
			t.Logf("%d claims held, and %d of them fall beyond their ranges", len(held), fell)
			if fell == 0 {
				t.Error("no claim that held has a counterexample anywhere, so no range was tested")
			}
		})
	}
}

func wantStillFound(t *testing.T, db *store.Store, sql string, evidence []Counterexample) {
	t.Helper()
	if len(evidence) == 0 {
		return
	}
	rows := testdb.Lines(t, db, `SELECT DISTINCT ruleset, g FROM (`+sql+`) c`)
	for _, e := range evidence {
		if !slices.Contains(rows, e.Ruleset+" "+e.G) {
			t.Errorf("%s\nwas refuted by %s, which filling in undoes", sql, e)
		}
	}
}

// wantNoneWithin returns the number of a claim's rows, after checking that all lie beyond its range.
func wantNoneWithin(t *testing.T, db *store.Store, sql, checked string) int {
	t.Helper()
	rows, _ := db.Pool.Query(t.Context(), `
		SELECT DISTINCT c.ruleset, g.size, g.components, x.size, x.components FROM (`+sql+`) c
		JOIN positions g ON (g.ruleset, g.position) = (c.ruleset, c.g)
		JOIN positions x ON (x.ruleset, x.position) = (c.ruleset, c.x)`)
	all, err := pgx.CollectRows(rows, pgx.RowToStructByPos[found])
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range all {
		if isWithin(checked, f.Ruleset, f.GSize, f.GComponents) && isWithin(checked, f.Ruleset, f.XSize, f.XComponents) {
			t.Errorf("%s\nheld over %s, but has the row %+v", sql, checked, f)
			break
		}
	}
	return len(all)
}
