package explorer_test

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/explorer"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

type table struct {
	Columns   []string
	Rows      [][]any
	Shortened bool
}

const (
	endless = `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n`
	// consoles finds the console's sessions in this database.
	consoles = `FROM pg_stat_activity WHERE datname = current_database() AND starts_with(application_name, 'cgtdb console')`
)

// contents sums up all that the console could have changed.
func contents(t *testing.T, db *store.Store) []string {
	return testdb.Lines(t, db, `
		SELECT relname || ' ' || md5(query_to_xml(format('SELECT t::text FROM %s t ORDER BY 1', oid::regclass), true, false, '')::text)
		FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
		UNION ALL SELECT count(*)::text FROM pg_largeobject_metadata
		UNION ALL SELECT last_value::text FROM pg_sequences WHERE sequencename ~ '^cgt_run'
		ORDER BY 1`)
}

func TestConsoleOnlyReads(t *testing.T) {
	db := database(t)
	fill(t, db, "rhombination", 4, 1)
	testdb.Exec(t, db, `CREATE TABLE diary (entry text); CREATE VIEW joined AS SELECT entry, size FROM diary, cgt_position`)
	s, before := serve(t, db, explorer.Config{}), contents(t, db)

	// The server's own user can read and write here, so only the console's login stands in the way.
	dir := testdb.DataDir(t)
	must(t, os.Chmod(dir, 0o777))
	file, written := filepath.Join(dir, "file"), filepath.Join(dir, "written")
	must(t, os.WriteFile(file, []byte("private"), 0o644))

	const oneQuery, denied = "runs one SELECT", "permission denied"
	owner := testdb.Lines(t, db, `SELECT current_user`)[0]
	for query, refusal := range map[string]string{
		`DELETE FROM cgt_position`:                                               oneQuery,
		` UPDATE cgt_position SET outcome = 'LLL'`:                               oneQuery,
		`DROP VIEW positions`:                                                    oneQuery,
		`CREATE TABLE added (n int)`:                                             oneQuery,
		`DO $$ BEGIN DELETE FROM cgt_run; END $$`:                                oneQuery,
		`COPY cgt_run TO '` + written + `'`:                                      oneQuery,
		`SELECT 1; SELECT 2`:                                                     oneQuery,
		`SELECT 1; COMMIT; DELETE FROM cgt_position`:                             oneQuery,
		`WITH gone AS (DELETE FROM cgt_position RETURNING 1) TABLE gone`:         "data-modifying",
		`SELECT 1 AS n INTO added`:                                               "INTO is not allowed",
		`SELECT * FROM cgt_run FOR UPDATE`:                                       "SQL",
		`SELECT nextval('cgt_run_run_id_seq')`:                                   "SQL",
		`SELECT query_to_xml('DELETE FROM cgt_run RETURNING 1', true, true, '')`: "SQL",
		`SELECT set_config('transaction_read_only', 'off', true)`:                "read-write mode",
		`SELECT set_config('role', '` + owner + `', true)`:                       denied,
		`SELECT pg_read_file('` + file + `')`:                                    denied,
		`SELECT lo_import('` + file + `')`:                                       denied,
		`SELECT pg_ls_dir('` + dir + `')`:                                        denied,
		`TABLE diary`:                                                            denied,
		`TABLE joined`:                                                           denied,
	} {
		s.want(t, at("/sql.json", "q", query), http.StatusBadRequest, refusal)
		s.want(t, at("/sql.csv", "q", query), http.StatusBadRequest, "Nothing was downloaded")
	}
	s.get(t, at("/sql.json", "q", `SELECT lo_create(0)`)) // some versions allow it, in a transaction that is never committed
	if after := contents(t, db); !slices.Equal(before, after) {
		t.Errorf("the database changed from\n%q to\n%q", before, after)
	}
	if _, err := os.Stat(written); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file was written: %v", err)
	}
	if got := testdb.Lines(t, db, `SELECT has_function_privilege('public', 'pg_advisory_lock(bigint)', 'EXECUTE')`); got[0] != "t" {
		t.Error("a right was revoked in a database that is not cgtdb's own")
	}
}

func TestConsoleStopsQueries(t *testing.T) {
	db := database(t)
	s := serve(t, db, explorer.Config{TimeLimit: 400 * time.Millisecond})
	for _, query := range []string{endless, `SELECT set_config('statement_timeout', '0', false), pg_sleep(1000)`} {
		// On a busy machine the limit may pass before the query begins, which stops it no less.
		s.want(t, at("/sql.json", "q", query), http.StatusUnprocessableEntity, "time limit of 400ms")
		testdb.Await(t, db, `SELECT 1 WHERE NOT EXISTS (SELECT `+consoles+`)`)
	}
}

func TestConsoleLimitsQueriesAtOnce(t *testing.T) {
	db := database(t)
	s := serve(t, db, explorer.Config{MaxQueries: 1, TimeLimit: time.Hour})
	start := func(query string) (leave func()) {
		ctx, cancel := context.WithCancel(t.Context())
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.root+at("/sql.json", "q", query), nil)
		must(t, err)
		go func() {
			if response, err := http.DefaultClient.Do(request); err == nil {
				_ = response.Body.Close()
			}
		}()
		return cancel
	}
	leave := start(`SELECT pg_sleep(1000)`)
	first := testdb.Await(t, db, `SELECT pid `+consoles+` AND wait_event = 'PgSleep'`)[0]
	defer start(`SELECT pg_sleep(1000)`)()
	s.want(t, at("/position", "game", hexagon), http.StatusOK) // pages do not wait for the console
	if running := testdb.Lines(t, db, `SELECT pid `+consoles); !slices.Equal(running, []string{first}) {
		t.Errorf("the sessions %v run beside %s", running, first)
	}
	// A reader who leaves stops his query, and the one that waited runs.
	leave()
	testdb.Await(t, db, `SELECT 1 `+consoles+` HAVING bool_and(pid <> `+first+` AND wait_event = 'PgSleep')`)
}

func TestConsoleResults(t *testing.T) {
	s := serve(t, database(t), explorer.Config{MaxRows: 5})
	for rows, shortened := range map[int]bool{0: false, 5: false, 6: true} {
		got := twin[table](t, s, at("/sql", "q", fmt.Sprintf("SELECT generate_series(1, %d) AS n;\n-- the end", rows)))
		if len(got.Rows) != min(rows, 5) || got.Shortened != shortened || got.Columns[0] != "n" {
			t.Errorf("%d rows gave %+v", rows, got)
		}
	}
	got := twin[table](t, s, at("/sql", "q", `SELECT 1, '1', NULL, true, 'NaN'::float8, '[1]'::jsonb`))
	if text := fmt.Sprintf("%#v", got.Rows[0]); text != `[]interface {}{1, "1", interface {}(nil), true, "NaN", []interface {}{1}}` {
		t.Errorf("the types came out as %s", text)
	}
	s.want(t, at("/sql", "q", "SELECT 1,\n nonesuch"), http.StatusBadRequest, "line 2, column 2", "SELECT 1,\n nonesuch</textarea>")
	s.want(t, at("/sql", "q", `SELECT repeat('x', 5000000)`), http.StatusBadRequest, "longer than 4 MB")

	const many = `SELECT n, '=1+' || n AS formula FROM generate_series(1, 20000) n`
	s.want(t, at("/sql", "q", many), http.StatusOK, "Shortened to the first 5 rows")
	download := s.want(t, at("/sql.csv", "q", many), http.StatusOK)
	records, err := csv.NewReader(strings.NewReader(download.body)).ReadAll()
	if err != nil || len(records) != 20001 || !slices.Equal(records[20000], []string{"20000", "'=1+20000"}) {
		t.Errorf("the download has %d records: %v", len(records), err)
	}
	if length := download.header.Get("Content-Length"); length != fmt.Sprint(len(download.body)) {
		t.Errorf("the download of %d bytes states the length %q", len(download.body), length)
	}
	for query, failure := range map[string]string{
		`SELECT 1 / (20000 - n) FROM generate_series(1, 20000) n`: "division by zero",
		`SELECT generate_series(0, 1000000)`:                      "over 1,000,000 rows",
	} {
		if r := s.want(t, at("/sql.csv", "q", query), http.StatusBadRequest, failure); r.header.Get("Content-Disposition") != "" {
			t.Errorf("%s failed, yet is offered as a file", query)
		}
	}
}

func TestConsoleSaysWhatIsNotAnalysed(t *testing.T) {
	db := database(t)
	fill(t, db, "rhombination", 4, 1)
	const lookalikes = `SELECT * FROM lookalikes WHERE ruleset = 'rhombination' AND max_size = 4`
	page := serve(t, db, explorer.Config{}).want(t, at("/sql", "q", lookalikes), http.StatusOK, "0 rows", "cgtdb analyze --ruleset rhombination --max-size 4")
	if strings.Contains(page.body, "complete up to size") {
		t.Error("the page vouches for a view that is empty")
	}
}

func TestConsoleLogins(t *testing.T) {
	db := database(t)
	login := func(grant string) (role, url string) {
		role, url = testdb.Login(t, db)
		testdb.Exec(t, db, strings.ReplaceAll("GRANT SELECT ON ALL TABLES IN SCHEMA public TO $role;"+grant, "$role", role))
		return role, url
	}
	as := func(url string) *store.Store {
		other, err := store.Open(t.Context(), store.Config{URL: url, Rulesets: rulesets.Builtin()})
		must(t, err)
		t.Cleanup(other.Close)
		return other
	}
	user := func(s site) any { return twin[table](t, s, at("/sql", "q", "SELECT current_user")).Rows[0][0] }
	wantOff := func(s site, why string) {
		t.Helper()
		s.want(t, "/sql", http.StatusOK, "console is off", why)
		s.want(t, at("/sql", "q", "SELECT 1"), http.StatusServiceUnavailable, why)
		s.want(t, "/", http.StatusOK)
	}

	reader, readerURL := login("")
	for _, s := range []site{serve(t, db, explorer.Config{ConsoleURL: readerURL}), serve(t, as(readerURL), explorer.Config{})} {
		if got := user(s); got != reader {
			t.Errorf("the console runs as %v, not as the SELECT-only login at hand", got)
		}
	}
	writer, writerURL := login("GRANT UPDATE (outcome) ON cgt_position TO $role")
	_, memberURL := login("ALTER ROLE $role NOINHERIT; GRANT " + writer + " TO $role")
	wantOff(serve(t, as(writerURL), explorer.Config{}), "cannot make one that only reads")
	wantOff(serve(t, db, explorer.Config{ConsoleURL: writerURL}), "can change cgt_position")
	wantOff(serve(t, db, explorer.Config{ConsoleURL: memberURL}), "can change cgt_position")
	// The flags are for whoever starts the explorer, and not for its pages.
	for advice, config := range map[string]explorer.Config{
		"Give cgtdb serve a SELECT-only login": {ConsoleURL: db.URL},
		"--no-console":                         {NoConsole: true},
	} {
		s := serve(t, db, config)
		wantOff(s, "console is off: ")
		wantNoFlag(t, s.get(t, at("/sql", "q", "SELECT 1")))
		if !strings.Contains(s.ConsoleStatus(), advice) {
			t.Errorf("the status %q lacks %q", s.ConsoleStatus(), advice)
		}
	}
	if made := testdb.Lines(t, db, `SELECT 1 FROM pg_database WHERE datname = current_database() AND to_regrole('cgtdb_reader_' || oid) IS NOT NULL`); len(made) > 0 {
		t.Error("a role was made without need")
	}

	// Two explorers share the login that they make, though each changes its password.
	first, second := serve(t, db, explorer.Config{}), serve(t, db, explorer.Config{})
	if a, b, again := user(first), user(second), user(first); a != b || a != again || !strings.HasPrefix(fmt.Sprint(a), "cgtdb_reader_") {
		t.Errorf("the consoles run as %v, %v and %v", a, b, again)
	}
}

// A hosted database has no superuser, and may keep cgtdb in a schema of its own.
func TestOwnerMakesTheLogin(t *testing.T) {
	admin, err := store.Connect(t.Context(), store.Config{URL: testdb.URL(t)})
	must(t, err)
	t.Cleanup(admin.Close)
	owner, url := testdb.Login(t, admin)
	dropReaderAtEnd(t, admin)
	testdb.Exec(t, admin, "ALTER ROLE "+owner+" CREATEROLE; CREATE SCHEMA AUTHORIZATION "+owner)
	db, err := store.Open(t.Context(), store.Config{URL: url, Rulesets: rulesets.Builtin()})
	must(t, err)
	t.Cleanup(db.Close)
	serve(t, db, explorer.Config{}).want(t, at("/sql.json", "q", "SELECT current_user, count(*) FROM positions"), http.StatusOK, "cgtdb_reader_")
}

func TestOwnDatabaseIsLockedDown(t *testing.T) {
	db := database(t)
	db.Private = true
	s := serve(t, db, explorer.Config{})
	for _, call := range []string{
		"set_config('work_mem', '1GB', false)", "pg_advisory_lock(1)", "pg_try_advisory_xact_lock(1, 2)", "lo_create(0)",
		"pg_logical_emit_message(false, 'a', 'b')", "pg_terminate_backend(pg_backend_pid())",
	} {
		s.want(t, at("/sql.json", "q", "SELECT "+call), http.StatusBadRequest, "permission denied for function")
	}
	s.want(t, at("/sql.json", "q", "SELECT current_setting('temp_file_limit'), turn('<>', 60)"), http.StatusOK, "1GB", "</>")
}
