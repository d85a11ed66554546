package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest/fileimport"
	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/solver/input"
)

const stdinName = "standard input"

// defaultGridRuleset reads the JSON lines of cgt-tools, which name no ruleset.
const defaultGridRuleset = "domineering"

// fileOnlyFlags mean nothing to an enumeration. A dataset takes only the first.
var fileOnlyFlags = []string{"dry-run", "outcome-only", "skip-bad", "rejects", "column", "sheet", "layout"}

func importFileFlags() []cli.Flag {
	const category = "For files:"
	return []cli.Flag{
		&cli.BoolFlag{Name: "dry-run", Category: category, Usage: "check the files or the dataset, and store nothing"},
		&cli.BoolFlag{Name: "outcome-only", Category: category, Usage: "skip the forms, so that a pruned search reaches larger positions"},
		&cli.BoolFlag{Name: "skip-bad", Category: category, Usage: "store the good rows of a file that has bad ones"},
		&cli.StringFlag{
			Name: "rejects", Category: category, Usage: "write the bad rows to this CSV `FILE`",
			DefaultText: "with --skip-bad, NAME.rejects.csv in the current directory",
		},
		&cli.StringFlag{Name: "column", Category: category, Usage: "the `NAME` of the column that holds the positions"},
		&cli.StringFlag{Name: "sheet", Category: category, Usage: "the `NAME` of the workbook's sheet to read"},
		&cli.StringFlag{
			Name: "layout", Category: category,
			Usage: "read adjacent lines of a text as `lines|boards`: a position each, or the rows of one board",
			Action: func(_ *cli.Context, layout string) error {
				if files.Layout(layout) != files.Lines && files.Layout(layout) != files.Boards {
					return input.Errorf("--layout must be lines or boards, not %q", layout)
				}
				return nil
			},
		},
		formatFlag(),
	}
}

// importFiles is the import command when it has arguments.
func importFiles(c *cli.Context) error {
	if err := refuseFlags(c, "an enumeration, not for files", "max-size", "components", "queue", "force", "disk"); err != nil {
		return err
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
	options, err := fileOptions(c)
	if err != nil {
		return err
	}
	report, err := newFileReport(c, paths)
	if err != nil {
		return err
	}
	var db *store.Store // a dry run needs none
	if !c.Bool("dry-run") {
		db, err = openStore(c)
		if err != nil {
			return err
		}
		defer db.Close()
	}
	var refused []error
	for _, path := range paths {
		err := importFile(c, db, path, options, report)
		if input.IsBad(err) && !report.broken {
			refused = append(refused, err)
		} else if err != nil {
			return errors.Join(err, report.close())
		}
	}
	if err := report.close(); err != nil || len(refused) == 0 {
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

func fileOptions(c *cli.Context) (fileimport.Options, error) {
	ruleset, err := chosenRuleset(c)
	options := fileimport.Options{
		Rulesets: registry,
		Ruleset:  ruleset, Limits: limits(c), OutcomeOnly: c.Bool("outcome-only"), SkipBad: c.Bool("skip-bad"),
		Column: c.String("column"), Sheet: c.String("sheet"), Layout: files.Layout(c.String("layout")),
	}
	if !c.IsSet("ruleset") {
		options.GridRuleset = defaultGridRuleset
	}
	return options, err
}

func importFile(c *cli.Context, db *store.Store, path string, options fileimport.Options, report *fileReport) error {
	name, source := stdinName, c.App.Reader
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return cannotRead(path, err)
		}
		defer func() { _ = file.Close() }()
		name, source = path, file
	}
	source = interruptible(c.Context, source) // a named pipe can wait for ever too
	options.Bar = progress.Start(c.App.ErrWriter, "reading "+name, "rows", 0)
	options.Bad, options.Unconfirmed = report.badRow, report.unconfirmed
	report.begin(name, options.Bar)
	var summary fileimport.Summary
	var err error
	if db == nil {
		summary, err = fileimport.Check(c.Context, source, options)
	} else {
		summary, err = fileimport.Import(c.Context, db, name, source, options)
	}
	options.Bar.Done()
	report.end()
	switch {
	case errors.Is(err, fileimport.ErrBadRows):
		return input.Errorf("%s: %s", name, describeRefusal(c, summary))
	case input.IsBad(err) && !report.broken:
		return fmt.Errorf("%s: %w", name, err)
	case err == nil:
		note(c, "%s: %s", name, describeImport(summary))
	}
	return err
}

func describeRefusal(c *cli.Context, s fileimport.Summary) string {
	text := fmt.Sprintf("%s of %s", progress.Counted(s.Bad, "bad row"), humanize.Comma(s.Good+s.Bad))
	if !c.Bool("dry-run") {
		text += ", so nothing of it is stored"
	}
	switch {
	case s.Good > 0:
		return text + "; --skip-bad stores the rest"
	case c.IsSet("ruleset"):
		return text
	}
	return text + "; if its positions are not of " + c.String("ruleset") + ", pass --ruleset"
}

func describeImport(s fileimport.Summary) string {
	parts := []string{progress.Counted(s.Good, "row")}
	if s.Drawn > 0 {
		parts[0] += fmt.Sprintf(" (%s drawn over several lines)", humanize.Comma(s.Drawn))
	}
	if s.Bad > 0 {
		parts = append(parts, progress.Counted(s.Bad, "bad row")+" skipped")
	}
	text := strings.Join(append(parts, describeStored(s.RunID, s.Added)), ", ")
	if s.Agree+s.Disagree+s.Unchecked > 0 {
		text += fmt.Sprintf("; claims: %s confirmed, %s contradicted, %s unchecked",
			progress.Counted(s.Agree, "row"), humanize.Comma(s.Disagree), humanize.Comma(s.Unchecked))
	}
	return text
}

func describeStored(runID int32, added int64) string {
	if runID == 0 {
		return "nothing stored (dry run)"
	}
	return fmt.Sprintf("%s (run %d)", progress.Counted(added, "new position"), runID)
}
