package claims

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/analyze"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func storeUpTo(t *testing.T, db *store.Store, name string, maxSize, components int) {
	t.Helper()
	ruleset, err := rulesets.Lookup(name)
	if err == nil {
		_, err = ingest.Import(t.Context(), db, ingest.Plan{Ruleset: ruleset, MaxSize: maxSize, Components: components}, ingest.WorkOptions{})
	}
	if err != nil {
		t.Fatal(err)
	}
}

// results checks the named claims, or all, and returns them by name.
func results(t *testing.T, db *store.Store, names ...string) map[string]Record {
	t.Helper()
	if failures, err := Check(t.Context(), db, Options{Only: names}); err != nil || failures != nil {
		t.Fatal(failures, err)
	}
	records, err := List(t.Context(), db, names...)
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]Record{}
	for _, r := range records {
		byName[r.Name] = r
	}
	return byName
}

func analyse(t *testing.T, db *store.Store, name string, maxSize, components int) {
	t.Helper()
	plan := analyze.Plan{Ruleset: solverOf(t, name).Ruleset(), MaxSize: maxSize, TestSize: min(maxSize, 2), Components: components}
	if _, err := analyze.Run(t.Context(), db, plan, io.Discard); err != nil {
		t.Fatal(err)
	}
}

func added(t *testing.T, db *store.Store, claim Claim) Record {
	t.Helper()
	claim.TimeLimit = cmp.Or(claim.TimeLimit, time.Minute)
	if err := Add(t.Context(), db, claim); err != nil {
		t.Fatal(err)
	}
	return results(t, db, claim.Name)[claim.Name]
}

func TestShippedClaimsAreWellFormed(t *testing.T) {
	var names []string
	for _, c := range shipped() {
		ruleset, err := rulesets.Lookup(c.Ruleset)
		if err != nil || ruleset.Info().Name != c.Ruleset || !validName.MatchString(c.Name) || slices.Contains(names, c.Name) ||
			c.Statement == "" || c.Source == "" || (c.Query == "") == (c.Search == nil) {
			t.Errorf("%+v (%v)", c, err)
		}
		names = append(names, c.Name)
	}
	for _, name := range knownFalse {
		if !slices.Contains(names, name) {
			t.Errorf("knownFalse has %s, which is no shipped claim", name)
		}
	}
	files, _ := sqlFiles.ReadDir("sql")
	for _, file := range files {
		if !slices.Contains(names, strings.TrimSuffix(file.Name(), ".sql")) {
			t.Errorf("no claim uses sql/%s", file.Name())
		}
	}
}

func TestNothingHoldsOnTooLittleData(t *testing.T) {
	db := testdb.Open(t)
	added(t, db, Claim{Name: "mine", Query: `SELECT FROM positions WHERE birthday > size`})
	for name, r := range results(t, db) {
		if r.Status == Holds || r.Status == Unchecked && r.Note == "" {
			t.Errorf("on an empty database, %s is %s with the note %q", name, r.Status, r.Note)
		}
	}
	storeUpTo(t, db, "rhombination", 4, 1)
	for name, want := range map[string]string{
		"greene-conjecture-2": Unchecked, "greene-table-3": Unchecked, "boards-are-rigid": Unchecked,
		"greene-conjecture-3": Refuted, "mine": Holds,
	} {
		if r := results(t, db, name)[name]; r.Status != want {
			t.Errorf("up to size 4, %s is %s, want %s", name, r.Status, want)
		}
	}
	for name, sql := range map[string]string{
		"other-ruleset": `SELECT FROM positions WHERE ruleset = 'domineering'`,
		"no-sums":       `SELECT FROM sums`,
		"no-analysis":   `SELECT FROM lookalikes`,
		"no-games":      `SELECT position AS g, 'P' AS expected FROM positions WHERE size > 9`,
	} {
		if r := added(t, db, Claim{Name: name, Query: sql}); r.Status != Unchecked || r.Note == "" {
			t.Errorf("%s is %s with the note %q", name, r.Status, r.Note)
		}
	}
}

func TestAnAddedClaimFallsWhenTheDataGrows(t *testing.T) {
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 7, 1)
	r := added(t, db, Claim{Name: "no-lrc", Query: "SELECT position AS g, birthday FROM positions WHERE outcome = 'LRC' ORDER BY size DESC; -- largest first"})
	if r.Status != Holds || !strings.Contains(r.Checked, "up to size 7") {
		t.Fatalf("%+v", r)
	}
	storeUpTo(t, db, "rhombination", 10, 1)
	r = results(t, db, "no-lrc")["no-lrc"]
	first := r.Evidence[0]
	if size := strings.Count(first.G, "<") + strings.Count(first.G, ">"); r.Status != Refuted || size != 8 || first.Detail != "birthday = 4" {
		t.Errorf("%+v", r)
	}
	const fell = `SELECT refuted_at FROM claims WHERE claim = 'no-lrc'`
	before := testdb.Lines(t, db, fell)
	if again := results(t, db, "no-lrc")["no-lrc"]; !slices.Equal(again.Evidence, r.Evidence) || !slices.Equal(testdb.Lines(t, db, fell), before) {
		t.Errorf("a second check gives %+v", again)
	}
}

func TestRowsBecomeEvidence(t *testing.T) {
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 3, 1)
	for sql, want := range map[string]Counterexample{
		`SELECT`: {"rhombination", "", "", "a row of the query", "podium", ""},
		`SELECT 1 AS n, NULL AS gone, 'a''b' AS text`:  {"rhombination", "", "", "n = 1, text = a'b", "podium", ""},
		`SELECT '../<>' AS g, 'what' AS x`:             {"rhombination", "<>", "", "x = what", "podium", "RCC"},
		`SELECT 'nim:3' AS ruleset, '2,1' AS g, 3 x`:   {"nim", "1,2", "3", "a row of the query", "podium", "CRL"},
		`SELECT '<>+<>' AS g, 'P' AS expected, 2 AS n`: {"rhombination", "<>+<>", "", "g is in RCC, not RLC, n = 2", "podium", "RCC"},
		`SELECT 'nim' AS ruleset, '1,2' AS g, 'N' AS expected, 'last-move' AS convention`: {
			"nim", "1,2", "", "g is in QQQ, not LCR, convention = last-move", "last-move", "QQQ",
		},
	} {
		if r := added(t, db, Claim{Name: "mine", Query: sql}); len(r.Evidence) != 1 || r.Evidence[0] != want {
			t.Errorf("%s: got %q, want %q", sql, r.Evidence, want)
		}
		if err := Remove(t.Context(), db, "mine"); err != nil {
			t.Fatal(err)
		}
	}
	r := added(t, db, Claim{Name: "true", Query: `SELECT position AS g, outcome AS expected FROM positions, generate_series(1, 100)`})
	if r.Status != Holds || !strings.Contains(r.Checked, "1,100 games") {
		t.Errorf("%+v", r)
	}
	r = added(t, db, Claim{Name: "many", Query: `SELECT generate_series(1, 1e12) AS n`})
	if len(r.Evidence) != maxEvidence || !strings.Contains(r.Checked, "the first 1,000 rows") {
		t.Errorf("%+v", r)
	}
}

func TestABrokenQueryIsRefusedAndChangesNothing(t *testing.T) {
	db := testdb.Open(t)
	testdb.Exec(t, db, `CREATE TABLE notes AS SELECT 1 AS n;
		CREATE FUNCTION tidy() RETURNS integer LANGUAGE sql AS 'DELETE FROM notes RETURNING n'`)
	for sql, want := range map[string]string{
		``:                            "empty",
		`-- nothing`:                  "one SELECT",
		`SELECT g FROM nowhere`:       `column 15: relation "nowhere" does not exist`,
		`SELECT 1/(n-1) FROM notes`:   "division by zero",
		`SELECT $1::text`:             "parameters",
		`DELETE FROM notes`:           "one SELECT",
		`SELECT 1; DELETE FROM notes`: "multiple commands",
		`WITH gone AS (DELETE FROM notes RETURNING n) TABLE gone`: "one SELECT",
		`SELECT tidy()`:                       "read-only",
		`SELECT 'P' AS expected`:              "needs a column g",
		`SELECT '<<' AS g, 'P' AS expected`:   "not a game of rhombination",
		`SELECT '<>' AS g, 'PPP' AS expected`: "not an outcome under podium",
		`SELECT '<>' AS g, NULL AS expected`:  "not an outcome under podium",
		`SELECT 'chess' AS ruleset`:           "unknown ruleset",
		"SELECT '\x00'":                       "UTF-8",
	} {
		err := Add(t.Context(), db, Claim{Name: "broken", Query: sql, TimeLimit: time.Minute})
		if !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", sql, err, want)
		}
	}
	err := Add(t.Context(), db, Claim{Name: "broken", Query: `SELECT pg_sleep(600)`, TimeLimit: 50 * time.Millisecond})
	if !input.IsBad(err) || !strings.Contains(err.Error(), "time limit of 50ms") {
		t.Errorf("a slow query: got %v", err)
	}
	if got := testdb.Lines(t, db, `SELECT (SELECT count(*) FROM notes), count(*) FROM claims WHERE NOT shipped`); got[0] != "1 0" {
		t.Errorf("notes and added claims: %s", got[0])
	}
}

func TestAFailedCheckKeepsItsResultAndStopsNoOther(t *testing.T) {
	db := testdb.Open(t)
	testdb.Exec(t, db, `CREATE TABLE notes AS SELECT '<>' AS g`)
	added(t, db, Claim{Name: "a", Query: `TABLE notes`})
	before := added(t, db, Claim{Name: "b", Query: `SELECT 1`})
	testdb.Exec(t, db, `DROP TABLE notes`)
	failures, err := Check(t.Context(), db, Options{Only: []string{"a", "b"}, Force: true})
	if err != nil || len(failures) != 1 || failures[0].Claim != "a" {
		t.Fatal(failures, err)
	}
	records, err := List(t.Context(), db, "a", "b")
	if err != nil {
		t.Fatal(err)
	}
	if a, b := records[0], records[1]; a.Status != Refuted || len(a.Evidence) != 1 || !strings.Contains(a.Note, "notes") || !b.CheckedAt.After(*before.CheckedAt) {
		t.Errorf("%+v", records)
	}
}

func TestASlowClaimDoesNotUseUpEveryCheck(t *testing.T) {
	db := testdb.Open(t)
	testdb.Exec(t, db, `CREATE TABLE pause AS SELECT 0 AS seconds`)
	added(t, db, Claim{Name: "slow", Query: `SELECT pg_sleep(seconds) FROM pause`})
	added(t, db, Claim{Name: "a", Query: `SELECT 1`})
	testdb.Exec(t, db, `UPDATE pause SET seconds = 600`)
	wantOrder := func(want string) {
		t.Helper()
		all, err := load(t.Context(), db, []string{"a", "greene-table-3", "slow"})
		if err != nil || all[0].Name+" "+all[1].Name+" "+all[2].Name != want {
			t.Fatalf("want %s, got %+v (%v)", want, all, err)
		}
	}
	wantOrder("slow a greene-table-3")

	ctx, stop := context.WithCancel(t.Context())
	var checking sync.WaitGroup
	checking.Go(func() { _, _ = Check(ctx, db, Options{}) })
	testdb.Await(t, db, `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'`)
	stop()
	checking.Wait()
	wantOrder("a greene-table-3 slow")
}

func TestTheRangeLeavesOutPositionsPastTheLimits(t *testing.T) {
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 3, 1)
	s, err := search(t.Context(), db, Claim{Ruleset: "rhombination", Search: func(s *Search) {
		s.Each(3, 1, func(g solver.Position, _ string) {
			if g.String() == "<>/>." {
				s.Budget().Spend(1 << 30)
			}
		})
	}}, "")
	const want = "10 stored positions up to size 3 (complete up to size 2 with 1 component), leaving out 1 past the solver's limits"
	if err != nil || joinNotes(s.covered) != want {
		t.Errorf("%q, %v", s.covered, err)
	}
}

func TestAnErrorInAVisitEndsTheSearch(t *testing.T) {
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 3, 1)
	visits := 0
	visit := func(s *Search) {
		visits++
		s.outcome("<?", "")
	}
	for name, walk := range map[string]func(*Search){
		"stored": func(s *Search) { s.Each(3, 1, func(solver.Position, string) { visit(s) }) },
		"listed": func(s *Search) { s.sweep(3, 1, func(solver.Position) { visit(s) }) },
	} {
		visits = 0
		_, err := search(t.Context(), db, Claim{Ruleset: "rhombination", Search: walk}, "")
		if !input.IsBad(err) || visits != 1 || db.Pool.Stat().AcquiredConns() != 0 {
			t.Errorf("%s: %v after %d visits, with %d connections in use", name, err, visits, db.Pool.Stat().AcquiredConns())
		}
	}
}

func TestAReadOnlyLoginListsClaims(t *testing.T) {
	db := testdb.Open(t)
	added(t, db, Claim{Name: "mine", Query: `SELECT 1`})
	role, url := testdb.Login(t, db)
	testdb.Exec(t, db, `GRANT SELECT ON claims, counterexamples TO `+role)
	reader, err := store.Connect(t.Context(), store.Config{URL: url, Rulesets: rulesets.Builtin()})
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	if records, err := List(t.Context(), reader); err != nil || len(records) != len(shipped())+1 {
		t.Errorf("%d claims, %v", len(records), err)
	}
}

func FuzzFromSQL(f *testing.F) {
	f.Add("-- statement: No.\n-- needs: 6\nSELECT 1")
	f.Add("--needs:x")
	f.Fuzz(func(t *testing.T, sql string) {
		claim, err := FromSQL("name", sql)
		if err != nil && !input.IsBad(err) || err == nil && (claim.Query != sql || claim.Needs < 0 || !strings.Contains(sql, claim.Statement)) {
			t.Errorf("%+v, %v", claim, err)
		}
	})
}
