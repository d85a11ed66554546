// Package testdb gives each test a database of its own on a real PostgreSQL
// server. It is not public API.
//
// The server is the one that CGTDB_TEST_DATABASE_URL names, whose login must be
// able to create databases and roles. Otherwise it is a private server that all
// test processes share and leave running, in CGTDB_TEST_DATA_DIR or else
// /tmp/cgtdb-test-UID. Without a server, tests fail rather than skip.
package testdb

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/pgserver"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/migrations"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// URL returns the URL of a fresh, empty database, which is dropped when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	return create(t, "template0")
}

// MigratedURL is like URL, but the database has the schema already.
func MigratedURL(t testing.TB) string {
	t.Helper()
	name, err := template()
	if err != nil {
		t.Fatalf("cannot build the template database: %v", err)
	}
	return create(t, name)
}

// Open returns a fresh, migrated database, which is closed and dropped when the test ends.
func Open(t testing.TB) *store.Store {
	t.Helper()
	return open(t, MigratedURL(t))
}

// OpenCopy is like Open, but the database starts as a copy of the test database at url,
// to which nobody may be connected.
func OpenCopy(t testing.TB, url string) *store.Store {
	t.Helper()
	original, err := pgx.ParseConfig(url)
	if err != nil {
		t.Fatal(err)
	}
	return open(t, create(t, original.Database))
}

func open(t testing.TB, url string) *store.Store {
	t.Helper()
	registry := scripts.New(t.Context(), rulesets.Builtin(), input.Limits{}, func(string) {})
	s, err := store.Open(t.Context(), store.Config{URL: url, Rulesets: registry})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// DataDir returns an empty directory for a private server of the test's own,
// which is stopped and removed when the test ends. t.TempDir will not do for
// root, because the server's user cannot enter it.
func DataDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "cgtdb-test-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		server, err := pgserver.New(dir)
		if err == nil {
			_, err = server.Stop(context.Background())
		}
		if err == nil {
			err = os.RemoveAll(dir)
		}
		if err != nil {
			t.Errorf("cannot remove the private server: %v", err)
		}
	})
	return dir
}

// With returns url with one connection parameter, such as dbname or user, overridden.
// The value must need no escaping.
func With(url, name, value string) string {
	switch {
	case !strings.Contains(url, "://"):
		return url + " " + name + "=" + value
	case strings.Contains(url, "?"):
		return url + "&" + name + "=" + value
	default:
		return url + "?" + name + "=" + value
	}
}

var serverURL = sync.OnceValues(func() (string, error) {
	if url := os.Getenv("CGTDB_TEST_DATABASE_URL"); url != "" {
		return url, nil
	}
	dir := cmp.Or(os.Getenv("CGTDB_TEST_DATA_DIR"), fmt.Sprintf("/tmp/cgtdb-test-%d", os.Geteuid()))
	server, err := pgserver.New(dir)
	if err != nil {
		return "", err
	}
	// Nothing on this server outlives a test. The crash tests have their own, with fsync on.
	server.Settings = map[string]string{
		"fsync": "off", "full_page_writes": "off", "shared_buffers": "256MB", "max_wal_size": "512MB", "max_connections": "400",
	}
	return server.Start(context.Background())
})

// administer runs work in a session on the server's own database.
func administer(work func(ctx context.Context, conn *pgx.Conn, url string) error) error {
	url, err := serverURL()
	if err != nil {
		return err
	}
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return store.Explain(err)
	}
	defer conn.Close(ctx)
	return work(ctx, conn, url)
}

func create(t testing.TB, template string) (url string) {
	t.Helper()
	name := "cgtdb_test_" + strings.ToLower(rand.Text())
	err := administer(func(ctx context.Context, conn *pgx.Conn, server string) error {
		url = With(server, "dbname", name)
		_, err := conn.Exec(ctx, "CREATE DATABASE "+name+" TEMPLATE "+template)
		return err
	})
	if err != nil {
		t.Fatalf("cannot create a test database: %v", err)
	}
	t.Cleanup(func() {
		err := administer(func(ctx context.Context, conn *pgx.Conn, _ string) error {
			_, err := conn.Exec(ctx, "DROP DATABASE "+name+" WITH (FORCE)")
			return err
		})
		if err != nil {
			t.Errorf("cannot drop the test database: %v", err)
		}
	})
	return url
}

// template names a migrated database to copy. The name is a hash of the
// migrations, so checkouts with different ones can share a server.
var template = sync.OnceValues(func() (string, error) {
	hash := sha256.New()
	files, _ := fs.Glob(migrations.Files, "*.up.sql")
	for _, file := range files {
		text, err := migrations.Files.ReadFile(file)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(hash, "%s %d %s", file, len(text), text)
	}
	name := fmt.Sprintf("cgtdb_template_%x", hash.Sum(nil)[:8])
	return name, administer(func(ctx context.Context, conn *pgx.Conn, url string) error {
		return buildTemplate(ctx, conn, url, name)
	})
})

// buildTemplate gives the database its name only once it is whole.
func buildTemplate(ctx context.Context, conn *pgx.Conn, url, name string) error {
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock($1)`, store.LockTestTemplate); err != nil {
		return err
	}
	var exists bool
	err := conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)`, name).Scan(&exists)
	if err != nil || exists {
		return err
	}
	const draft = "cgtdb_template_draft"
	if _, err := conn.Exec(ctx, "DROP DATABASE IF EXISTS "+draft+" WITH (FORCE)"); err != nil {
		return err
	}
	if _, err := conn.Exec(ctx, "CREATE DATABASE "+draft+" TEMPLATE template0"); err != nil {
		return err
	}
	s, err := store.Open(ctx, store.Config{URL: With(url, "dbname", draft)})
	if err != nil {
		return err
	}
	s.Close()
	_, err = conn.Exec(ctx, "ALTER DATABASE "+draft+" RENAME TO "+name)
	return err
}
