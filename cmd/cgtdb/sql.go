package main

import (
	"bytes"
	"io"
	"os"

	"github.com/urfave/cli/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver/input"
)

func sqlCommand() *cli.Command {
	return &cli.Command{
		Name:      "sql",
		Usage:     "run SQL on the database",
		ArgsUsage: "QUERY | -f FILE",
		Description: describe(`The views are positions, outcomes, forms, options, equivalences, sums, census, coverage and
more: see docs/schema.md. A note on standard error says how far all that the query reads is
complete, since an empty result proves nothing beyond that, and names any literal that cannot match.`,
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
	if !writesFile(c) {
		return destination{format: outputFormat(c)}.answer(c, sql)
	}
	if c.IsSet("format") {
		return errFormatOfFile
	}
	to, err := fileDestination(c, c.String("out"))
	if err != nil {
		return err
	}
	return to.answer(c, sql)
}

func sqlText(c *cli.Context) (string, error) {
	switch {
	case c.IsSet("file") == (c.NArg() > 0):
		return "", input.Errorf("give either a query or -f FILE; see 'cgtdb sql --help'")
	case c.NArg() > 1:
		return "", input.Errorf("the query must be one argument, not %d: put it in quotes", c.NArg())
	case c.Args().First() == "-":
		return readSQLFile(c, "-")
	case c.NArg() == 1:
		return c.Args().First(), nil
	}
	return readSQLFile(c, c.String("file"))
}

// readSQLFile reads a file, or standard input for "-".
func readSQLFile(c *cli.Context, path string) (string, error) {
	if path == "-" {
		return readText(interruptible(c.Context, c.App.Reader))
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return "", input.Errorf("%w", err)
	}
	return readText(bytes.NewReader(content))
}

// readText heeds a byte-order mark, since PowerShell saves UTF-16.
func readText(content io.Reader) (string, error) {
	text, err := io.ReadAll(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
	return string(text), err
}
