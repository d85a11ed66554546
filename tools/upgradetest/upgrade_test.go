package upgradetest

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/claims"
	"github.com/cgtdb/cgtdb/query/verify"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func TestReleasedDatabasesKeepOpening(t *testing.T) {
	dumps, _ := filepath.Glob("../../testdata/released/*/dump.sql.gz")
	if len(dumps) == 0 {
		t.Fatal("testdata/released has no dump")
	}
	for _, dump := range dumps {
		dir := filepath.Dir(dump)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			db := restoreAndMigrate(t, dump)
			checkViews(t, db, dir)
			finishImports(t, db, dir)
			checkClaims(t, db)
			checkRows(t, db)
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// read returns the text of a file, which may be gzipped, and may not be empty.
func read(t *testing.T, path string) string {
	t.Helper()
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	var in io.Reader = file
	if filepath.Ext(path) == ".gz" {
		in, err = gzip.NewReader(file)
		must(t, err)
	}
	text, err := io.ReadAll(in)
	must(t, err)
	if len(text) == 0 {
		t.Fatalf("%s is empty, and so checks nothing", path)
	}
	return string(text)
}

func lines(text string) []string { return slices.Collect(strings.Lines(text)) }

// copyOut returns the rows of a query as the release's were recorded.
func copyOut(t *testing.T, db *store.Store, query string) []string {
	t.Helper()
	conn, err := db.Pool.Acquire(t.Context())
	must(t, err)
	defer conn.Release()
	var text strings.Builder
	_, err = conn.Conn().PgConn().CopyTo(t.Context(), &text,
		`SET TimeZone = 'UTC'; SET DateStyle = 'ISO'; SET IntervalStyle = 'postgres'; COPY (`+query+`) TO STDOUT`)
	must(t, err)
	return lines(text.String())
}

// restoreAndMigrate runs any further statements before the migration.
func restoreAndMigrate(t *testing.T, dump string, further ...string) *store.Store {
	url := testdb.URL(t)
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	defer conn.Close(t.Context())
	// From version 17 on, pg_dump sets a time-out that older servers do not know.
	sql := strings.Replace(read(t, dump), "SET transaction_timeout = 0;", "", 1)
	must(t, conn.PgConn().Exec(t.Context(), sql).Close())
	// The jobs would wait if this machine's clock were behind that of the dump.
	_, err = conn.Exec(t.Context(), `UPDATE public.river_job SET scheduled_at = now() WHERE scheduled_at > now()`)
	must(t, err)
	for _, statements := range further {
		must(t, conn.PgConn().Exec(t.Context(), "SET search_path = public;"+statements).Close())
	}

	db, err := store.Open(t.Context(), store.Config{URL: url, Rulesets: rulesets.Builtin()})
	must(t, err)
	t.Cleanup(db.Close)
	want := []string{fmt.Sprint(store.LatestVersion(), " f")}
	if got := testdb.Lines(t, db, `SELECT version, dirty FROM schema_migrations`); !slices.Equal(got, want) {
		t.Fatalf("the schema's version and dirty flag are %q, want %q", got, want)
	}
	return db
}

// byView sorts lines in the shape of columns.tsv by their first field.
func byView(columns []string) map[string][]string {
	views := map[string][]string{}
	for _, line := range columns {
		view, column, _ := strings.Cut(line, "\t")
		views[view] = append(views[view], column)
	}
	return views
}

// checkViews lets a view gain columns at its end, and change in no other way.
// The view my_boards is a user's, and calls each released function.
func checkViews(t *testing.T, db *store.Store, dir string) {
	released := byView(lines(read(t, filepath.Join(dir, "columns.tsv"))))
	current := byView(copyOut(t, db, `
		SELECT table_name, column_name, data_type, collation_name FROM information_schema.columns
		WHERE table_schema = 'public' ORDER BY table_name, ordinal_position`))
	for _, view := range slices.Sorted(maps.Keys(released)) {
		want, got := released[view], current[view]
		if len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
			t.Errorf("the columns of %s are\n%q, but must begin with\n%q", view, got, want)
			continue
		}
		var names []string
		for _, column := range want {
			name, _, _ := strings.Cut(column, "\t")
			names = append(names, pgx.Identifier{name}.Sanitize())
		}
		rows := copyOut(t, db, "SELECT "+strings.Join(names, ", ")+" FROM "+view)
		compareRows(t, view, rows, lines(read(t, filepath.Join(dir, "views", view+".tsv.gz"))))
	}
}

func compareRows(t *testing.T, view string, got, want []string) {
	slices.Sort(got)
	slices.Sort(want)
	if len(got) != len(want) {
		t.Errorf("%s has %d rows, and was released with %d", view, len(got), len(want))
	}
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Errorf("%s has the row\n%q where the release had\n%q", view, got[i], want[i])
			return
		}
	}
}

// finishImports has a worker take over the shards of the one that was killed.
func finishImports(t *testing.T, db *store.Store, dir string) {
	const completeGroups = `SELECT ruleset, size, components FROM coverage WHERE complete`
	before := copyOut(t, db, completeGroups)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	must(t, ingest.Work(ctx, db, ingest.WorkOptions{UntilDone: true}))
	after := copyOut(t, db, completeGroups)
	for _, group := range lines(read(t, filepath.Join(dir, "unfinished.tsv"))) {
		if slices.Contains(before, group) || !slices.Contains(after, group) {
			t.Errorf("the worker did not complete the group %q", group)
		}
	}
}

// checkClaims checks the user's own claims again.
func checkClaims(t *testing.T, db *store.Store) {
	const added = `SELECT claim FROM claims WHERE NOT shipped AND status = 'refuted' ORDER BY claim`
	names := testdb.Lines(t, db, added)
	if len(names) == 0 {
		t.Fatal("the dump has no added claim")
	}
	failures, err := claims.Check(t.Context(), db, claims.Options{Only: names})
	must(t, err)
	if still := testdb.Lines(t, db, added); len(failures) > 0 || !slices.Equal(still, names) {
		t.Errorf("of the refuted claims %q, a new check refutes %q and fails on %v", names, still, failures)
	}
}

// checkRows solves every position and form again.
func checkRows(t *testing.T, db *store.Store) {
	summary, err := verify.Run(t.Context(), db, verify.Options{Report: func(fault verify.Fault) error {
		return fmt.Errorf("verify finds a fault: %+v", fault)
	}})
	must(t, err)
	if summary.Positions.Plain == 0 || summary.Positions.Unsolved > 0 {
		t.Errorf("verify leaves positions unchecked: %+v", summary)
	}
}
