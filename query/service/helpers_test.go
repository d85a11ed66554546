package service_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/query/service/servicetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// linked returns an empty database with a solver service.
func linked(t *testing.T) *store.Store {
	t.Helper()
	db := testdb.Open(t)
	servicetest.Link(t, db, service.DefaultLimits())
	return db
}

// A session is one connection to the database, and so has one to the service.
type session struct {
	*pgx.Conn
	t *testing.T
}

func connect(t *testing.T, url string) session {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close(t.Context()) })
	return session{conn, t}
}

// try returns the last result of some statements, with a line for each row and a space between cells.
func (s session) try(sql string) (string, error) {
	results, err := s.PgConn().Exec(s.t.Context(), sql).ReadAll()
	if err != nil {
		return "", err
	}
	var lines []string
	for _, row := range results[len(results)-1].Rows {
		for i := range row {
			if row[i] == nil {
				row[i] = []byte("NULL")
			}
		}
		lines = append(lines, string(bytes.Join(row, []byte(" "))))
	}
	return strings.Join(lines, "\n"), nil
}

func (s session) gives(sql, want string) {
	s.t.Helper()
	got, err := s.try(sql)
	if err != nil || got != want {
		s.t.Errorf("%s\ngives %q, %v\nwant  %q", sql, got, err, want)
	}
}

// fails wants an error whose code, message and detail together have each of some texts.
func (s session) fails(sql string, texts ...string) {
	s.t.Helper()
	got, err := s.try(sql)
	failure, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		s.t.Errorf("%s\ngives %q, %v, and should fail", sql, got, err)
		return
	}
	said := failure.Code + " " + failure.Message + " " + failure.Detail
	for _, text := range texts {
		if !strings.Contains(said, text) {
			s.t.Errorf("%s\nfails with %q\nwant %q", sql, said, text)
		}
	}
}
