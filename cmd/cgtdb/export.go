package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest/dataset"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver/input"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:  "export",
		Usage: "write a ruleset's positions, or the rows of a query, to a file, or a dataset to a directory",
		Description: describe(`The ending of --out chooses the format: `+query.Extensions+`.
The file appears only when it is whole, and replaces any of that name. See docs/exporting.md.

A name without such an ending is a directory, which gets a dataset: all that is stored or surveyed, or
only --ruleset and --max-size, as CSV files that 'cgtdb import' reads back. See docs/exporting.md.`,
			`cgtdb export --out dataset`,
			`cgtdb export --out boards.csv --max-size 8`,
			`cgtdb export --out census.tex --sql 'SELECT size, sum(positions) FROM census GROUP BY 1 ORDER BY 1'`),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Required: true, Usage: "write to this `PATH`, or - for CSV on standard output"},
			rulesetFlag(),
			withLeast(0, cli.IntFlag{Name: "max-size", DefaultText: "all", Usage: "only positions of size up to `N`"}),
			&cli.StringFlag{Name: "sql", Usage: "write the rows of this `QUERY` instead"},
			rawFlag(),
			&cli.BoolFlag{Name: "force", Usage: "replace the dataset that is in the directory"},
		},
		Action: export,
	}
}

func export(c *cli.Context) error {
	if namesDataset(c.String("out")) {
		return exportDataset(c, c.String("out"))
	}
	if c.IsSet("sql") && (c.IsSet("ruleset") || c.IsSet("max-size")) {
		return input.Errorf("--sql chooses its own rows: put the ruleset and the size in its WHERE clause")
	}
	to := destination{format: query.Format{Syntax: query.CSV, Raw: c.Bool("raw")}}
	if writesFile(c) {
		var err error
		to, err = fileDestination(c, c.String("out"))
		if err != nil {
			return err
		}
	}
	to.readOnly = true
	if c.IsSet("sql") {
		return to.answer(c, c.String("sql"))
	}
	name, err := chosenName(c)
	if err != nil {
		return err
	}
	// The rows come as they are stored: sorting millions would take longer than writing them.
	sql := "SELECT * FROM positions WHERE ruleset = '" + strings.ReplaceAll(name, "'", "''") + "'"
	if c.IsSet("max-size") {
		sql += fmt.Sprintf(" AND size <= %d", c.Int("max-size"))
	}
	return to.answer(c, sql)
}

// fileEnding matches rows.json and rows.7z, but not release-1.2.
var fileEnding = regexp.MustCompile(`[^.]\.\d?[A-Za-z]+$`)

// namesDataset holds for a directory, and for a new name that is not meant for a file.
func namesDataset(path string) bool {
	if path == "" || path == "-" {
		return false
	}
	return isDirectory(path) || os.IsPathSeparator(path[len(path)-1]) || !fileEnding.MatchString(filepath.Base(path))
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func exportDataset(c *cli.Context, dir string) error {
	if c.IsSet("sql") {
		return input.Errorf("--sql writes one file, so --out %q must end in %s", dir, query.Extensions)
	}
	options := dataset.Options{Force: c.Bool("force")}
	if c.IsSet("ruleset") {
		name, err := chosenName(c)
		if err != nil {
			return err
		}
		options.Ruleset = name
	}
	if c.IsSet("max-size") {
		options.MaxSize = new(c.Int("max-size"))
	}
	db, err := openStore(c)
	if err != nil {
		return err
	}
	defer db.Close()
	options.Bar = progress.Start(c.App.ErrWriter, "writing", "positions", 0)
	err = dataset.Export(c.Context, db, dir, options)
	options.Bar.Done()
	if err == nil {
		note(c, "wrote a dataset to %s; its README.md says what is complete", dir)
	}
	return err
}
