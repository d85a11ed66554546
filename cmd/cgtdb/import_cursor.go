package main

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver/input"
)

const (
	// fetchRows is how many rows the server computes at a time. They come to us one by one.
	fetchRows = 10_000
	// rowSlack is the room in a row for the cells beside a position of the greatest length.
	rowSlack = 16 << 20
)

// A queryResult streams the rows of a user's SELECT to an import, and ends its transaction after the last.
type queryResult struct {
	ctx    context.Context
	sql    string
	cursor store.Cursor

	columns []string
	fetch   *pgconn.ResultReader // nil between two
	rows    int64
	ended   bool
}

func (r *queryResult) open(limits input.Limits) (err error) {
	if err := r.cursor.Begin(r.ctx, 0); err != nil {
		return err
	}
	r.columns, err = query.DeclareSelect(r.ctx, r.cursor, r.sql, "--sql")
	r.cursor.Conn.Frontend().SetMaxBodyLen(limits.Length + rowSlack)
	return err
}

func (r *queryResult) Columns() []string { return r.columns }

func (r *queryResult) Next() ([][]byte, error) {
	for !r.ended {
		if r.fetch == nil {
			r.fetch = r.cursor.Fetch(r.ctx, fetchRows)
		}
		if r.fetch.NextRow() {
			r.rows++
			return r.fetch.Values(), nil
		}
		if err := r.endFetch(); err != nil {
			return nil, cmp.Or(r.ctx.Err(), r.blame(err))
		}
	}
	return nil, io.EOF
}

func (r *queryResult) endFetch() error {
	fetched, err := r.fetch.Close()
	r.fetch = nil
	if err != nil || fetched.RowsAffected() == fetchRows {
		return err
	}
	// The query's locks would be in the way of publishing.
	r.ended = true
	return r.cursor.Conn.Exec(r.ctx, `ROLLBACK`).Close()
}

func (r *queryResult) blame(err error) error {
	if long, ok := errors.AsType[*pgproto3.ExceededMaxBodyLenErr](err); ok {
		return input.Errorf("row %d is longer than %d MB; select fewer columns, or raise --max-length", r.rows+1, long.MaxExpectedBodyLen>>20)
	}
	return query.Blame(r.sql, err)
}

func (r *queryResult) close() { r.cursor.Close(!r.ended) }
