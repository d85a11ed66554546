package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest/fileimport"
	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/solver/input"
)

const stdinName = "standard input"

// fileOnlyFlags mean nothing to an enumeration. A dataset takes only the first.
var fileOnlyFlags = []string{"dry-run", "outcome-only", "skip-bad", "rejects", "column", "sheet", "layout"}

func importFileFlags() []cli.Flag {
	const category = "For files, queries and families:"
	return []cli.Flag{
		&cli.StringFlag{Name: "sql", Category: category, Usage: "store the positions that this `QUERY` returns"},
		&cli.StringFlag{Name: "family", Category: category, Usage: "store the members of a `PATTERN` with ranges {a..b} or {a..b..step}"},
		&cli.BoolFlag{Name: "dry-run", Category: category, Usage: "check the rows or the dataset, and store nothing"},
		&cli.BoolFlag{Name: "outcome-only", Category: category, Usage: "skip the forms, so that a pruned search reaches larger positions"},
		&cli.BoolFlag{Name: "skip-bad", Category: category, Usage: "store the good rows even if there are bad ones"},
		&cli.StringFlag{
			Name: "rejects", Category: category, Usage: "write the bad rows to this CSV `FILE`",
			DefaultText: "with --skip-bad, NAME.rejects.csv in the current directory",
		},
		&cli.StringFlag{Name: "column", Category: category, Usage: "the `NAME` of the column that holds the positions"},
		&cli.StringFlag{Name: "sheet", Category: category, Usage: "the `NAME` of the workbook's sheet to read"},
		&cli.StringFlag{
			Name: "layout", Category: category,
			Usage: "read adjacent lines of a text as `lines|boards|b-file`: a position each, the rows of one board, or a heap and its nim value each",
			Action: func(_ *cli.Context, layout string) error {
				if !slices.Contains([]files.Layout{files.Lines, files.Boards, files.BFile}, files.Layout(layout)) {
					return input.Errorf("--layout must be b-file, lines or boards, not %q", layout)
				}
				return nil
			},
		},
		formatFlag(),
	}
}

// importFiles is the import command when it has arguments.
func importFiles(c *cli.Context) error {
	if err := refuseFlags(c, "an enumeration, not for files", enumerationFlags...); err != nil {
		return err
	}
	if files.Layout(c.String("layout")) == files.BFile {
		if err := refuseFlags(c, "tables, not for a b-file", "column", "sheet"); err != nil {
			return err
		}
		if !c.IsSet("ruleset") {
			return input.Errorf("--layout b-file needs --ruleset, such as octal:0.77, since a b-file does not name its game")
		}
	}
	paths := c.Args().Slice()
	for i, path := range paths {
		info, err := os.Stat(path)
		switch {
		case path == "-" && slices.Contains(paths[:i], "-"):
			return input.Errorf("standard input can be read only once")
		case path == "-":
		case err != nil:
			return cannotRead(path, err)
		case info.IsDir() && len(paths) > 1:
			return input.Errorf("%s is a directory; import a dataset by itself", path)
		case info.IsDir():
			return importDataset(c, path)
		}
	}
	rules := newFinder(c)
	defer rules.close()
	job, err := newRowImport(c, rules)
	if err != nil {
		return err
	}
	if !c.Bool("dry-run") {
		job.db, err = rules.store()
		if err != nil {
			return err
		}
	}
	var refused []error
	for _, path := range paths {
		err := importFile(job, path)
		if input.IsBad(err) && !job.report.broken {
			refused = append(refused, err)
		} else if err != nil {
			return job.finish(err)
		}
	}
	if err := job.report.close(); err != nil || len(refused) == 0 {
		return err
	}
	for _, err := range refused[:len(refused)-1] {
		warn(c, "cgtdb: %v", err)
	}
	return refused[len(refused)-1]
}

// refuseFlags fails if any of the flags is set, rather than ignore it.
func refuseFlags(c *cli.Context, purpose string, names ...string) error {
	for _, name := range names {
		if c.IsSet(name) {
			return input.Errorf("--%s is for %s", name, purpose)
		}
	}
	return nil
}

func cannotRead(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return input.Errorf("cannot read %s: %w", path, err)
}

func importFile(job *rowImport, path string) error {
	name, content := stdinName, job.c.App.Reader
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return cannotRead(path, err)
		}
		defer func() { _ = file.Close() }()
		name, content = path, file
	}
	content = interruptible(job.c.Context, content) // a named pipe can wait for ever too
	source := fileimport.File(name, content)
	summary, err := job.run(source, func(line int) string { return fmt.Sprintf("%s:%d", name, line) })
	return job.conclude(source, summary, err)
}
