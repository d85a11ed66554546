package service_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/pgserver"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/query/service/servicetest"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func TestWithoutAServiceTheErrorSaysWhatToDo(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	s := connect(t, db.URL)
	s.gives(`SELECT normalise('<>/..')`, "<>")
	s.fails(`SELECT outcome('0')`, "55000", "cgtdb db link-solver")

	address, stop := servicetest.Link(t, db, service.DefaultLimits())
	s.gives(`SELECT outcome('0')`, "RLC")
	address.Password = "a guess"
	if err := db.LinkSolver(t.Context(), address); err == nil || !strings.Contains(err.Error(), "wrong password") {
		t.Errorf("linking with a wrong password gives %v", err)
	}
	connect(t, db.URL).gives(`SELECT outcome('0')`, "RLC")
	testdb.Exec(t, db, `UPDATE information_schema.cgt_solver_address SET address = address || ' password=changed'`)
	connect(t, db.URL).fails(`SELECT outcome('0')`, "58000", "wrong password")

	stop()
	s.fails(`SELECT outcome('0')`, "58000", "any cgtdb command starts it again")
	servicetest.Link(t, db, service.DefaultLimits())
	s.gives(`SELECT outcome('0')`, "RLC")
}

func TestAReaderReachesOnlyTheSolver(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	reader, url := testdb.Login(t, db)
	// More than a reader should have, and given before the link is made.
	testdb.Exec(t, db, `GRANT pg_read_all_data TO `+reader+`;
		ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO `+reader+`;
		ALTER DEFAULT PRIVILEGES GRANT ALL ON FUNCTIONS TO `+reader)
	address, _ := servicetest.Link(t, db, service.DefaultLimits())

	var heard strings.Builder
	config := abort.Must(pgx.ParseConfig(url))
	config.OnNotice = func(_ *pgconn.PgConn, n *pgconn.Notice) { heard.WriteString(n.Message + n.Detail + n.Where) }
	s := session{abort.Must(pgx.ConnectConfig(t.Context(), config)), t}
	defer s.Close(t.Context())
	s.gives(`SET client_min_messages = debug5; SET debug_print_plan = on; SET debug_pretty_print = off; SELECT outcome('<>/></<>')`, "RLC")
	// A plan shows a constant as the numbers of its bytes.
	const inPlan = "112 97 115 115 119 111 114 100" // password
	if !strings.Contains(heard.String(), "PLANNEDSTMT") || strings.Contains(heard.String(), inPlan) {
		t.Error("the plans that a reader can see are missing, or hold the address")
	}

	s.gives(`TABLE information_schema.cgt_solver_address`, "")
	s.fails(`DELETE FROM information_schema.cgt_solver_address`, "permission denied")
	s.gives(`SELECT count(*), bool_or(has_function_privilege(oid, 'EXECUTE')) FROM pg_proc WHERE probin LIKE '%dblink%'`, "6 f")
	s.gives(`SELECT count(*) FROM pg_proc p WHERE strpos(p::text, '`+address.Password[:20]+`') > 0`, "0")
	s.gives(`SELECT information_schema.cgt_solver('SELECT 1', false) LIKE '%is no request%'`, "t")
}

func postgresProgram(t *testing.T, name, stdin string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), filepath.Join(abort.Must(pgserver.Installed(t.Context())), name), args...)
	var stderr strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(stdin), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v: %s", name, err, &stderr)
	}
	return string(output)
}

// ownedByALogin returns a new database, and a URL of it for its owner, who is no superuser.
func ownedByALogin(t *testing.T) (db *store.Store, ownerURL string) {
	t.Helper()
	db = abort.Must(store.Connect(t.Context(), store.Config{URL: testdb.URL(t), Rulesets: rulesets.Builtin()}))
	t.Cleanup(db.Close)
	owner, url := testdb.Login(t, db)
	testdb.Exec(t, db, `GRANT CREATE ON SCHEMA public TO `+owner)
	return db, url
}

func TestADumpHasNoTraceOfTheLink(t *testing.T) {
	t.Parallel()
	db, ownerURL := ownedByALogin(t)
	abort.Must(store.Open(t.Context(), store.Config{URL: ownerURL})).Close()
	address, _ := servicetest.Link(t, db, service.DefaultLimits())
	connect(t, ownerURL).gives(`CREATE VIEW mine AS SELECT outcome('<>'), (game('1') + game('*'))::text; TABLE mine`, "RCC 1*")

	for _, url := range []string{db.URL, ownerURL} {
		dump := postgresProgram(t, "pg_dump", "", "--no-owner", "--no-acl", url)
		for _, trace := range []string{address.Password[:20], "port='" + address.Port, "EXTENSION", "$libdir"} {
			if strings.Contains(dump, trace) {
				t.Errorf("the dump has %q", trace)
			}
		}
		restored, restoredURL := ownedByALogin(t)
		postgresProgram(t, "psql", dump, "--no-psqlrc", "--set=ON_ERROR_STOP=1", restoredURL)
		s := connect(t, restoredURL)
		s.fails(`TABLE mine`, "cgtdb db link-solver")
		servicetest.Link(t, restored, service.DefaultLimits())
		s.gives(`TABLE mine`, "RCC 1*")
	}
}

func TestAUsersOwnObjectsKeepTheirNames(t *testing.T) {
	t.Parallel()
	url := testdb.URL(t)
	s := connect(t, url)
	s.gives(`
		CREATE FUNCTION outcome(text) RETURNS text RETURN 'mine';
		CREATE FUNCTION normalise(text, text) RETURNS text RETURN 'mine';
		CREATE SCHEMA elsewhere;
		CREATE FUNCTION elsewhere.solve(integer) RETURNS text RETURN 'mine';
		CREATE TYPE game AS ENUM ('chess');
		CREATE TABLE moves AS SELECT 'mine' AS player;
		CREATE VIEW features AS SELECT 'mine' AS feature`, "")
	var notes []string
	config := store.Config{URL: url, Rulesets: rulesets.Builtin(), Notify: func(note string) { notes = append(notes, note) }}
	db := abort.Must(store.Open(t.Context(), config))
	defer db.Close()
	var want []string
	for _, name := range []string{"outcome", "solve", "normalise", "game"} {
		want = append(want, "note: this database has its own "+name+"(), which stays as it is: call the solver's as cgtdb_"+name+"()")
	}
	if !slices.Equal(notes, want) {
		t.Errorf("the notes are %q", notes)
	}

	servicetest.Link(t, db, service.DefaultLimits())
	s.gives(`SET search_path = public, elsewhere;
		SELECT outcome('0'), normalise('0', ''), solve('1'), game('chess'), player, feature FROM moves, features`, "mine mine mine chess mine mine")
	s.gives(`SELECT cgtdb_outcome('0'), cgtdb_normalise('2,1', 'nim'), (cgtdb_solve('0')).size, cgtdb_game('1') > cgtdb_game('0'),
		normalise('<>'), player, features('0') -> 'moves' -> 'L' FROM moves('<>')`, "RLC 1,2 0 t <> C 0")
}
