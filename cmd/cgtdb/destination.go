package main

import (
	"io"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/reach"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A destination is a file, or standard output if it has no path.
type destination struct {
	path   string
	format query.Format
	// readOnly keeps a statement that was given by mistake from changing anything.
	readOnly bool
}

var errFormatOfFile = input.Errorf("--format is for standard output: the ending of --out chooses a file's format")

func writesFile(c *cli.Context) bool { return c.IsSet("out") && c.String("out") != "-" }

func fileDestination(c *cli.Context, path string) (destination, error) {
	syntax, ok := query.FileSyntax(path)
	if !ok {
		return destination{}, input.Errorf("--out %q must end in %s", path, query.Extensions)
	}
	return destination{path: path, format: query.Format{Syntax: syntax, Raw: c.Bool("raw")}}, nil
}

// answer puts the rows of SQL in the destination, and notes how far what it reads is complete.
func (d destination) answer(c *cli.Context, sql string) error {
	db, err := openStore(c)
	if err != nil {
		return err
	}
	defer db.Close()
	conn, err := db.Pool.Acquire(c.Context)
	if err != nil {
		return err
	}
	defer conn.Release()
	notes := reachNotes(c, db, conn.Conn().PgConn(), sql)
	if d.readOnly {
		if _, err := conn.Exec(c.Context, `BEGIN READ ONLY`); err != nil {
			return err
		}
	}
	if err := d.write(c, conn, sql); err != nil {
		return err
	}
	for _, line := range notes() {
		note(c, "note: %s", line)
	}
	return nil
}

func (d destination) write(c *cli.Context, conn *pgxpool.Conn, sql string) error {
	out := query.Output{Format: d.format, Notify: func(text string) { note(c, "%s", text) }}
	if d.path == "" {
		out.To, out.Script = c.App.Writer, !d.readOnly
		_, err := query.Run(c.Context, conn.Conn().PgConn(), sql, out)
		return err
	}
	out.Bar = progress.Start(c.App.ErrWriter, "writing "+d.path, "rows", 0)
	var rows int64
	err := query.WriteFile(d.path, func(file io.Writer) (err error) {
		out.To = file
		rows, err = query.Run(c.Context, conn.Conn().PgConn(), sql, out)
		return err
	})
	out.Bar.Done()
	if err == nil {
		note(c, "wrote %s to %s", progress.Counted(rows, "row"), d.path)
	}
	return err
}

// reachNotes is called before some SQL runs, so that an import meanwhile cannot make the notes
// promise too much. Its result is called afterwards, since a script may make the views that it reads.
func reachNotes(c *cli.Context, db *store.Store, conn *pgconn.PgConn, sql string) func() []string {
	if c.Bool("quiet") {
		return func() []string { return nil }
	}
	stored, err := query.Reaches(c.Context, db.Pool)
	database := reach.Database{DB: db.Pool, Rulesets: db.Rulesets, Stored: stored}
	statements := reach.Statements(sql)
	if err == nil && len(statements) > 1 {
		database.Surveys = new(query.Surveys)
		*database.Surveys, err = query.ReadSurveys(c.Context, db.Pool)
	}
	notes := sync.OnceValue(func() (lines []string) {
		for _, statement := range statements {
			var report reach.Report
			if err == nil {
				report, err = database.Report(c.Context, reach.Read(c.Context, conn, statement), "")
			}
			if err != nil {
				return []string{"cannot tell how complete the database is: " + store.Explain(err).Error()}
			}
			isNoted := func(line string) bool { return slices.Contains(lines, line) }
			lines = append(lines, slices.DeleteFunc(report.Notes(), isNoted)...)
		}
		return lines
	})
	if len(statements) == 1 {
		notes()
	}
	return notes
}
