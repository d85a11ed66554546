package reach

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query"
)

// stored has Rhombination to size 6 with two components, and Domineering to size 5 with one.
func stored(t *testing.T) *store.Store {
	t.Helper()
	db := testdb.Open(t)
	for name, plan := range map[string]ingest.Plan{"rhombination": {MaxSize: 6, Components: 2}, "domineering": {MaxSize: 5, Components: 1}} {
		plan.Ruleset = abort.Must(db.Rulesets.Lookup(name))
		abort.Must(ingest.Import(t.Context(), db, plan, ingest.WorkOptions{}))
	}
	return db
}

func reportOn(t *testing.T, db *store.Store, sql string) Report {
	t.Helper()
	conn := abort.Must(db.Pool.Acquire(t.Context()))
	defer conn.Release()
	database := Database{DB: db.Pool, Rulesets: db.Rulesets, Stored: abort.Must(query.Reaches(t.Context(), db.Pool))}
	return abort.Must(database.Report(t.Context(), Read(t.Context(), conn.Conn().PgConn(), sql), ""))
}

const (
	boards   = "rhombination is complete up to size 6 with 1 to 2 components"
	dominoes = "domineering is complete up to size 5 with 1 component"
)

func TestTheNotesNameOnlyWhatIsRead(t *testing.T) {
	t.Parallel()
	db := stored(t)
	testdb.Exec(t, db, `CREATE VIEW mine AS SELECT * FROM public.positions WHERE ruleset = 'domineering'; 
		CREATE TABLE seen AS SELECT '..' AS g`)
	const seen = "the table seen is taken as it stands, and limits what is joined with it"
	for sql, want := range map[string][]string{
		`SELECT 1`: nil,
		`SELECT 'FROM positions' -- ruleset = 'nim'`: nil,
		`TABLE runs`:                                 nil,
		`CREATE TABLE t (n int)`:                     nil,
		`TABLE seen`:                                 {seen},
		`CREATE TABLE t AS TABLE mine`:               {dominoes},
		`SELECT FROM mine JOIN seen ON g = position`: {"the database has the 1 position that the query lists", seen},
		`SELECT FROM mine JOIN forms USING (form_id) WHERE position = '..'`:                                                                        {"the database has the 1 position that the query lists"},
		`SELECT FROM (SELECT * FROM mine ORDER BY birthday DESC LIMIT 1) latest WHERE birthday > size`:                                             {dominoes},
		`SELECT FROM counterexamples c JOIN positions p ON (p.ruleset, position) = (c.ruleset, g)`:                                                 {dominoes, boards},
		`SELECT FROM mine JOIN options o USING (form_id) JOIN forms f ON f.form_id = o.option_id`:                                                  {dominoes},
		`SELECT FROM positions p JOIN positions q ON q.position = turn(p.position, 60) AND q.ruleset = p.ruleset WHERE p.ruleset = 'rhombination'`: {boards},
		`WITH p AS MATERIALIZED (SELECT * FROM mine WHERE position = '..') SELECT FROM p a, p b`:                                                   {"the database has the 1 position that the query lists"},
		`TABLE positions`:          {dominoes, boards},
		`TABLE sums`:               {"rhombination is complete up to size 6 with 2 components"},
		`SELECT FROM mine`:         {dominoes},
		`SELECT FROM public.mine;`: {dominoes},

		`SELECT FROM positions WHERE ruleset IN ('domineering')`:                          {dominoes},
		`SELECT FROM positions WHERE 'domineering' <> ruleset`:                            {boards},
		`SELECT FROM positions WHERE ruleset = 'domi' || 'neering' OR size = 1`:           {dominoes, boards},
		`SELECT FROM positions WHERE outcome = 'LRC'`:                                     {boards},
		`SELECT FROM positions WHERE value LIKE '1%'`:                                     {dominoes},
		`SELECT FROM positions WHERE coalesce(value, '1') LIKE '1%'`:                      {dominoes, boards},
		`SELECT FROM forms WHERE temperature > 1`:                                         {dominoes},
		`SELECT FROM positions JOIN forms USING (form_id) WHERE ruleset = 'rhombination'`: {boards},
		`WITH positions AS (SELECT 1) TABLE positions`:                                    nil,
		`WITH p AS MATERIALIZED (TABLE mine) SELECT FROM p WHERE size > 1`:                {dominoes},
		`SELECT FROM mine WHERE value = '+-1' AND outcome = 'N'`:                          {dominoes},
	} {
		got := reportOn(t, db, sql).Notes()
		if !slices.Equal(got, want) {
			t.Errorf("%s\ngot  %q\nwant %q", sql, got, want)
		}
	}
}

func TestWhatKeepsAnEmptyResultFromProvingAnything(t *testing.T) {
	t.Parallel()
	db := stored(t)
	testdb.Exec(t, db, `CREATE TABLE seen AS SELECT '<>/></<>/></<>' AS g, 'N' AS o;
		CREATE MATERIALIZED VIEW copied AS TABLE positions;
		CREATE FUNCTION heaps() RETURNS bigint LANGUAGE plpgsql AS 'BEGIN RETURN (SELECT count(*) FROM positions); END'`)
	const board, domino = `SELECT FROM positions p WHERE ruleset = 'rhombination' AND `, `SELECT FROM positions WHERE ruleset = 'domineering' AND `
	for sql, want := range map[string]string{
		board + `outcome = 'N'`:                       "outcome = 'N' matches no row: rhombination stores it as 'LCR'",
		board + `outcome <> 'N'`:                      "stores it as 'LCR'",
		board + `outcome IN ('LLL', 'lrc')`:           "stores it as 'LRC'",
		board + `CASE outcome WHEN 'N' THEN true END`: "stores it as 'LCR'",
		board + `outcome IN (VALUES ('N'), ('LLL'))`:  "stores it as 'LCR'",
		board + `value = '1'`:                         "rhombination has no values",
		board + `position = '<<'`:                     "no such position",
		board + `convention = 'cincotti'`:             "only in the view outcomes",
		domino + `value = '{1|-1}'`:                   "value = '{1|-1}' matches no row: domineering stores it as '+-1'",
		domino + `position = '2x3'`:                   "position = '2x3' matches no row: domineering stores it as '.../...'",
		`SELECT FROM census WHERE ruleset = 'chess'`:  "unknown ruleset",
		`SELECT FROM census WHERE ruleset = 'nim:3'`:  "stored as 'nim'",
		`SELECT FROM options WHERE player = 'l'`:      "stores it as 'L'",

		board + `size = 9`:              "run 'cgtdb import --ruleset rhombination --max-size 9'",
		domino + `components = 2`:       "run 'cgtdb import --ruleset domineering --max-size 6 --components 2'",
		domino + `position = '.../...'`: "looks up '.../...', which the database lacks",
		board + `position = '0'`:        "looks up '0'",
		`TABLE file_rows`:               "run 'cgtdb import FILE'",
		`TABLE value_order`:             "run 'cgtdb analyze --ruleset domineering --max-size 5'",
		`TABLE outcomes`:                "lacks its rows under cincotti and lattice: run 'cgtdb analyze --ruleset rhombination",

		`SELECT FROM lookalikes WHERE ruleset = 'rhombination' AND max_size = 4`:                    "nothing of rhombination that the query asks for is analysed",
		`SELECT FROM positions JOIN coalition_values USING (form_id) WHERE ruleset = 'domineering'`: "leave coalition_values no row",

		board + `length(value) > 3`: "value is NULL in every row of rhombination",
		`SELECT FROM census WHERE ruleset = 'monotonic' AND birthday > size`:                            "birthday is NULL in every row of monotonic",
		`SELECT FROM positions p JOIN positions q USING (ruleset, form_id) WHERE ruleset = 'monotonic'`: "form_id is NULL",

		board + `ruleset = 'domineering'`:                                                            "contradict",
		board + `outcome IN (SELECT o FROM seen)`:                                                    "stores it as 'LCR'",
		board + `position IN (VALUES ('<>'), ('<>/></<>/></<>'))`:                                    "which the database lacks",
		board + `position IN (SELECT '<' || repeat('><', n) FROM generate_series(1, 3) n)`:           "a spelling that it builds",
		board + `EXISTS (SELECT FROM positions q WHERE q.position = normalise(p.position || '+<>'))`: "a spelling that it builds",
		board + `form_id IN (SELECT option_id FROM options)`:                                         "joins option_id with positions",
		`WITH RECURSIVE sub (id) AS (SELECT form_id FROM positions UNION SELECT option_id FROM options JOIN sub ON form_id = id)
		 SELECT FROM sub JOIN positions ON form_id = id`: "joins option_id with positions",
		board + `position IN (SELECT g FROM seen)`:               "which the database lacks",
		board + `heaps() > 0`:                                    "calls heaps",
		board + `random() < 0.1`:                                 "calls random",
		`TABLE copied`:                                           "materialized view copied",
		`TABLE cgt_position`:                                     "tables behind the views",
		`SELECT FROM positions WHERE ruleset LIKE 'cut%'`:        "cannot tell which rulesets",
		`SELECT FROM (TABLE positions LIMIT 5) p WHERE size > 1`: "LIMIT inside",
		`SELECT FROM positions a JOIN positions b ON b.position = a.position || '+<'`: "a spelling that it builds",
	} {
		got := reportOn(t, db, sql).Lacks()
		if len(got) == 0 || !strings.Contains(got[0], want) {
			t.Errorf("%s\ngot  %q\nwant %q", sql, got, want)
		}
	}
}

// A view that is added must be described here, and be given the triggers that keep it from being changed.
func TestEveryPublicViewIsKnownAndReadOnly(t *testing.T) {
	t.Parallel()
	db := stored(t)
	public := testdb.Lines(t, db, `SELECT viewname FROM pg_views WHERE schemaname = 'public' AND viewname NOT LIKE 'cgt\_%' ORDER BY 1`)
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(views)), func(name string) bool { return strings.HasPrefix(name, "cgtdb_") })
	if !slices.Equal(public, known) {
		t.Fatalf("the schema has %s, but reach knows %s", public, known)
	}
	for _, name := range public {
		first := testdb.Lines(t, db, `SELECT attname FROM pg_attribute WHERE attnum = 1 AND attrelid = '`+name+`'::regclass`)[0]
		for _, change := range []string{"DELETE FROM " + name, "UPDATE " + name + " SET " + first + " = NULL", "INSERT INTO " + name + " DEFAULT VALUES"} {
			_, err := db.Pool.Exec(t.Context(), change)
			if err == nil || !strings.Contains(err.Error(), "the view "+name+" cannot be changed") {
				t.Errorf("%s: %v", change, err)
			}
		}
	}
}
