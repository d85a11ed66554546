// Package tables owns the cgt_ tables, which stand behind the public views and may change in any
// release. No other package names one. It is not public API.
//
// A Go file has its SQL in the .sql file of the same name. A statement there begins at a line
// "-- name: NAME". It is a text/template, which may include another, and which has {{.Positions}}
// and {{.Forms}} for the names of a [Staging]. A user's text goes only into $1, $2 and so on.
package tables

import (
	"context"
	"embed"
	"strings"
	"sync"
	"text/template"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

//go:embed *.sql
var files embed.FS

var statements = sync.OnceValue(func() *template.Template {
	all := template.New("")
	entries, _ := files.ReadDir(".") // what is embedded can be read
	for _, entry := range entries {
		text, _ := files.ReadFile(entry.Name())
		for _, statement := range strings.Split(string(text), "-- name: ")[1:] {
			name, body, _ := strings.Cut(statement, "\n")
			template.Must(all.New(name).Parse(strings.TrimSpace(body)))
		}
	}
	return all
})

// sql returns a statement that has no fields.
func sql(name string) string { return sqlWith(name, nil) }

func sqlWith(name string, fields any) string {
	var text strings.Builder
	if err := statements().ExecuteTemplate(&text, name, fields); err != nil {
		panic(err) // a mistake in this package
	}
	return text.String()
}

// A DB is a pool, a connection or a transaction.
type DB interface {
	Begin(ctx context.Context) (pgx.Tx, error)
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

// unprepared goes before a statement's arguments if it names a table that will soon be gone, or
// needs a plan for these very arguments.
const unprepared = pgx.QueryExecModeExec

func exec(ctx context.Context, db DB, sql string, args ...any) error {
	_, err := db.Exec(ctx, sql, args...)
	return err
}

// query leaves its error for the rows to report.
func query(ctx context.Context, db DB, sql string, args ...any) pgx.Rows {
	rows, _ := db.Query(ctx, sql, args...)
	return rows
}

// value reads one column of one row.
func value[T any](ctx context.Context, db DB, sql string, args ...any) (T, error) {
	return pgx.CollectOneRow(query(ctx, db, sql, args...), pgx.RowTo[T])
}

// column reads one column of any number of rows.
func column[T any](ctx context.Context, db DB, sql string, args ...any) ([]T, error) {
	return pgx.CollectRows(query(ctx, db, sql, args...), pgx.RowTo[T])
}

// list reads rows whose columns are the fields of Row, in order.
func list[Row any](ctx context.Context, db DB, sql string, args ...any) ([]Row, error) {
	return pgx.CollectRows(query(ctx, db, sql, args...), pgx.RowToStructByPos[Row])
}

func eachSpelling(rows pgx.Rows, visit func(string)) error {
	var spelling string
	_, err := pgx.ForEachRow(rows, []any{&spelling}, func() error {
		visit(spelling)
		return nil
	})
	return err
}
