package testdb

import (
	"bytes"
	"context"
	"crypto/rand"
	"strings"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/internal/store"
)

// Exec runs statements, and fails the test if they fail.
func Exec(t testing.TB, db *store.Store, sql string, args ...any) {
	t.Helper()
	// Not the test's context, which has ended by the time of its clean-up.
	if _, err := db.Pool.Exec(context.Background(), sql, args...); err != nil {
		t.Fatalf("%s: %v", sql, err)
	}
}

// Lines returns the rows of a query, each as the text of its cells with spaces between.
func Lines(t testing.TB, db *store.Store, sql string) []string {
	t.Helper()
	conn, err := db.Pool.Acquire(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Release()
	result := conn.Conn().PgConn().ExecParams(t.Context(), sql, nil, nil, nil, nil).Read()
	if result.Err != nil {
		t.Fatalf("%s: %v", sql, result.Err)
	}
	lines := make([]string, len(result.Rows))
	for i, row := range result.Rows {
		lines[i] = string(bytes.Join(row, []byte(" ")))
	}
	return lines
}

// Await returns the rows of a query as soon as it has some, and fails the test after a minute.
func Await(t testing.TB, db *store.Store, sql string) []string {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if lines := Lines(t, db, sql); len(lines) > 0 {
			return lines
		}
	}
	t.Fatalf("still no row from %s", sql)
	return nil
}

// Login creates a role with no rights, and returns its name and a URL that reaches db
// as it. The role and what it owns are dropped when the test ends.
func Login(t testing.TB, db *store.Store) (role, url string) {
	t.Helper()
	role, password := "cgtdb_test_"+strings.ToLower(rand.Text()), rand.Text()
	Exec(t, db, "CREATE ROLE "+role+" LOGIN PASSWORD '"+password+"' ROLE CURRENT_USER")
	t.Cleanup(func() { Exec(t, db, "DROP OWNED BY "+role+" CASCADE; DROP ROLE "+role) })
	return role, With(With(db.URL, "user", role), "password", password)
}
