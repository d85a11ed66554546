package query

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

func runOn(ctx context.Context, t *testing.T, db *store.Store, sql string, out Output) error {
	t.Helper()
	conn, err := db.Pool.Acquire(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Release()
	_, err = Run(ctx, conn.Conn().PgConn(), sql, out)
	return err
}

func TestRun(t *testing.T) {
	db := testdb.Open(t)
	discard := Output{To: io.Discard, Script: true}

	t.Run("CSV is that of COPY", func(t *testing.T) {
		const sql = `SELECT n, nullif(repeat('a,"', n % 3), 'a,"') AS text, n / 8.0 AS ratio, E'two\nlines' AS lines
			FROM generate_series(1, 5000) n`
		var got, want strings.Builder
		if err := runOn(t.Context(), t, db, sql, Output{To: &got, Format: Format{Syntax: CSV}}); err != nil {
			t.Fatal(err)
		}
		conn, err := db.Pool.Acquire(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Release()
		if _, err := conn.Conn().PgConn().CopyTo(t.Context(), &want, `COPY (`+sql+`) TO STDOUT (FORMAT csv, HEADER)`); err != nil || got.String() != want.String() {
			t.Errorf("got %.200q, want %.200q, %v", got.String(), want.String(), err)
		}
	})

	t.Run("a result without columns", func(t *testing.T) {
		for _, syntax := range []Syntax{Table, CSV, JSONLines, GzipCSV, Parquet, XLSX, TeX} {
			if err := runOn(t.Context(), t, db, `SELECT`, Output{To: io.Discard, Format: Format{Syntax: syntax}}); !input.IsBad(err) {
				t.Errorf("%s: got %v", syntax, err)
			}
		}
	})

	t.Run("mistakes are bad input", func(t *testing.T) {
		for sql, want := range map[string]string{
			"SELECT '±',\n  nothing":    `line 2, column 3: column "nothing" does not exist`,
			"SELECT turn('<>', 45)":     "multiple of 60",
			"COPY (SELECT 1) TO STDOUT": "COPY cannot use standard input or output",
			"COPY cgt_run FROM STDIN":   "COPY cannot use standard input or output",
			"S\x00E\x00":                "save it as UTF-8",
			"SELECT '\xff'":             "invalid byte sequence",
			"-- nothing":                "no statement",
		} {
			if err := runOn(t.Context(), t, db, sql, discard); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", sql, err, want)
			}
		}
	})

	t.Run("a statement that is rolled back is not reported", func(t *testing.T) {
		out := discard
		out.Notify = func(note string) { t.Errorf("got the note %q", note) }
		if err := runOn(t.Context(), t, db, `CREATE TABLE mine (); SELECT 1/0`, out); err == nil {
			t.Error("no error")
		}
	})

	t.Run("a lost connection is not a short result", func(t *testing.T) {
		const sql = `SELECT n < 1000 OR pg_terminate_backend(pg_backend_pid()) FROM generate_series(1, 100000) n`
		if err := runOn(t.Context(), t, db, sql, discard); err == nil || input.IsBad(err) {
			t.Errorf("got %v", err)
		}
	})

	t.Run("an interruption stops the server too", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		out := discard
		out.Notify = func(string) { cancel() }
		if err := runOn(ctx, t, db, `DO $$BEGIN RAISE NOTICE 'begun'; PERFORM pg_sleep(600); END$$`, out); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		testdb.Await(t, db, `SELECT 1 WHERE NOT EXISTS (
			SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep')`)
	})
}

func TestReachEndsAtTheFirstGap(t *testing.T) {
	db := testdb.Open(t)
	testdb.Exec(t, db, `
		INSERT INTO cgt_ruleset VALUES ('gap', 3, 'podium'), ('part', 3, 'podium'), ('whole', 3, 'podium');
		INSERT INTO cgt_coverage (ruleset, size, components, positions, listed)
		SELECT 'whole', size, k, 1, 1 FROM generate_series(1, 3) k, generate_series(k, CASE k WHEN 1 THEN 6 ELSE 4 END) size;
		INSERT INTO cgt_coverage (ruleset, size, components, positions, listed)
		VALUES ('gap', 1, 1, 2, 2), ('gap', 2, 1, 1, NULL), ('gap', 3, 1, 6, 6), ('part', 5, 1, 1, NULL)`)
	reaches, err := Reaches(t.Context(), db.Pool)
	want := []string{
		"gap is complete up to size 1 with 1 component, and stored in part beyond that",
		"part is stored only in part",
		"whole is complete up to size 6 with 1 component, up to size 4 with 2 to 3 components",
	}
	var got []string
	for _, ruleset := range []string{"gap", "part", "whole"} {
		got = append(got, ruleset+" is "+DescribeReach(reaches, solver.Info{Name: ruleset}))
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
