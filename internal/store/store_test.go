package store_test

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver/input"
)

const secret = "hunter2"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connect(t *testing.T, url string) *store.Store {
	t.Helper()
	db, err := store.Connect(t.Context(), store.Config{URL: url})
	must(t, err)
	t.Cleanup(db.Close)
	return db
}

// open opens and closes a database, and returns the notes that this gave.
func open(t *testing.T, url string) (notes string, err error) {
	db, err := store.Open(t.Context(), store.Config{URL: url, Notify: func(note string) { notes += note }})
	if err == nil {
		db.Close()
	}
	return notes, err
}

func wantLine(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), secret) {
		t.Errorf("got the error %q, want one line with %q and no password", err, part)
	}
}

func TestUnreachableServer(t *testing.T) {
	_, err := open(t, "user=me password="+secret+" host="+t.TempDir())
	wantLine(t, err, "no such file or directory")

	// It accepts connections and never answers.
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	url := fmt.Sprintf("postgres://me:%s@%s/games?connect_timeout=1&sslmode=disable", secret, silent.Addr())
	_, err = open(t, url)
	wantLine(t, err, fmt.Sprintf("cannot reach PostgreSQL at %s: no answer in time", silent.Addr()))

	must(t, silent.Close())
	_, err = open(t, url)
	wantLine(t, err, fmt.Sprintf("cannot reach PostgreSQL at %s: connection refused", silent.Addr()))
}

func TestRefusedLogin(t *testing.T) {
	url := testdb.URL(t)
	_, err := open(t, testdb.With(url, "password", secret))
	wantLine(t, err, "wrong password")
	_, err = open(t, testdb.With(url, "dbname", "no_such_database"))
	wantLine(t, err, `database "no_such_database" does not exist`)
}

// These are only parsed: a URL that is misread could name any host.
func TestMalformedURLIsNotRepeated(t *testing.T) {
	for _, url := range []string{
		"postgres://me:" + secret + "@db:port/games",
		"postgres://me:%zz" + secret + "@db/games",
		"postgres://me:a/" + secret + "@db/games",
		"postgres://me:12/" + secret + "@db/games",
		"postgres://me:12?" + secret + "@db/games",
		"postgres://me:12#" + secret + "@db/games",
		"postgres://me:a@" + secret + "@db/games",
		"me:" + secret + "@db/games",
		"mysql://me:" + secret + "@db/games?a=b",
		"host=db password='" + secret,
		"host=db password=a " + secret,
	} {
		config, err := store.PoolConfig(url)
		if err == nil {
			if !strings.Contains(config.ConnConfig.Password, secret) || config.ConnConfig.Host != "db" {
				t.Errorf("%s is misread, with host %q", url, config.ConnConfig.Host)
			}
			continue
		}
		wantLine(t, err, "malformed")
		if !input.IsBad(err) {
			t.Errorf("%s: not reported as bad input", url)
		}
	}
}

func TestExplain(t *testing.T) {
	full := &pgconn.PgError{Code: "53100", Message: "could not extend file: No space left on device"}
	explained := store.Explain(fmt.Errorf("shard 3: %w", full))
	wantLine(t, explained, "disk is full")
	if !errors.Is(explained, full) {
		t.Error("the cause is lost")
	}
	for _, err := range []error{nil, context.Canceled, io.ErrUnexpectedEOF, &pgconn.PgError{Code: "42601"}, explained} {
		if got := store.Explain(err); got != err { //nolint:errorlint // the very same error is wanted
			t.Errorf("%v became %v", err, got)
		}
	}

	wantLine(t, store.Explain(fmt.Errorf("cannot migrate: %w", driver.ErrBadConn)), "lost the connection")
	_, err := connect(t, testdb.URL(t)).Pool.Exec(t.Context(), `SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(5)`)
	wantLine(t, store.Explain(err), "lost the connection")
}
