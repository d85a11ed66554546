package main

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver/input"
)

func sqlCommand() *cli.Command {
	return &cli.Command{
		Name:      "sql",
		Usage:     "run SQL on the database",
		ArgsUsage: "QUERY | -f FILE",
		Description: describe(`The views are positions, outcomes, forms, options, equivalences, sums, census, coverage and
more: see docs/schema.md. A note on standard error says up to which size the database is
complete, since an empty result proves nothing beyond that.`,
			`cgtdb sql "SELECT position, size FROM positions WHERE outcome = 'LRC' ORDER BY size LIMIT 5"`,
			`cgtdb sql 'SELECT * FROM census' --out census.xlsx`),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "file", Aliases: []string{"f"}, Usage: "read the SQL from `FILE`, or - for standard input"},
			formatFlag(),
			&cli.StringFlag{Name: "out", Usage: "write the rows to a `FILE` that ends in " + query.Extensions},
			rawFlag(),
		},
		Action: runSQL,
	}
}

func rawFlag() cli.Flag {
	return &cli.BoolFlag{Name: "raw", Usage: "put no ' before CSV cells that a spreadsheet would run as formulas"}
}

func runSQL(c *cli.Context) error {
	sql, err := sqlText(c)
	if err != nil {
		return err
	}
	to, err := sqlDestination(c)
	if err != nil {
		return err
	}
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
	// Read before the query, so that an import meanwhile cannot make the note claim too much.
	reaches, reachErr := query.Reaches(c.Context, conn)
	if err := to.write(c, conn, sql); err != nil {
		return err
	}
	if reachErr != nil {
		note(c, "note: cannot tell how complete the database is: %v", reachErr)
	} else {
		noteReaches(c, reaches, "")
	}
	return nil
}

func sqlText(c *cli.Context) (string, error) {
	path := c.String("file")
	switch {
	case c.IsSet("file") == (c.NArg() > 0):
		return "", input.Errorf("give either a query or -f FILE; see 'cgtdb sql --help'")
	case c.NArg() > 1:
		return "", input.Errorf("the query must be one argument, not %d: put it in quotes", c.NArg())
	case c.Args().First() == "-":
		path = "-"
	case c.NArg() == 1:
		return c.Args().First(), nil
	}
	var text []byte
	var err error
	if path == "-" {
		text, err = io.ReadAll(interruptible(c.Context, c.App.Reader))
	} else if text, err = os.ReadFile(path); err != nil {
		err = input.Errorf("%w", err)
	}
	return strings.TrimPrefix(string(text), byteOrderMark), err
}

func sqlDestination(c *cli.Context) (destination, error) {
	path := c.String("out")
	if !c.IsSet("out") || path == "-" {
		return destination{format: outputFormat(c)}, nil
	}
	if c.IsSet("format") {
		return destination{}, input.Errorf("--format is for standard output: the ending of --out chooses a file's format")
	}
	return fileDestination(c, path)
}

// A destination is a file, or standard output if it has no path.
type destination struct {
	path   string
	format query.Format
}

func fileDestination(c *cli.Context, path string) (destination, error) {
	syntax, ok := query.FileSyntax(path)
	if !ok {
		return destination{}, input.Errorf("--out %q must end in %s", path, query.Extensions)
	}
	return destination{path, query.Format{Syntax: syntax, Raw: c.Bool("raw")}}, nil
}

// write runs SQL and puts its rows in the destination.
func (d destination) write(c *cli.Context, conn *pgxpool.Conn, sql string) error {
	out := query.Output{Format: d.format, Notify: func(text string) { note(c, "%s", text) }}
	if d.path == "" {
		out.To, out.Script = c.App.Writer, true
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

// noteReaches says how far one ruleset is complete, or all if it is "".
func noteReaches(c *cli.Context, reaches []query.Reach, ruleset string) {
	if ruleset != "" {
		reaches = slices.DeleteFunc(reaches, func(r query.Reach) bool { return r.Ruleset != ruleset })
	}
	for _, line := range query.DescribeReaches(reaches) {
		note(c, "note: %s", line)
	}
	switch {
	case len(reaches) > 0:
	case ruleset == "":
		note(c, "note: the database holds no positions; 'cgtdb import' stores a starter set")
	default:
		note(c, "note: the database holds no positions of %s; see 'cgtdb import --help'", ruleset)
	}
}
