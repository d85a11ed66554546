package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest/fileimport"
	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/internal/conformance"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/solver/input"
)

// defaultGridRuleset reads the JSON lines of cgt-tools, which name no ruleset.
const defaultGridRuleset = "domineering"

// A rowImport is what the imports of files, of a query and of a family have in common.
type rowImport struct {
	c       *cli.Context
	options fileimport.Options
	report  *fileReport
	db      *store.Store // a dry run may have none
}

func newRowImport(c *cli.Context, rules *finder) (*rowImport, error) {
	ruleset, err := rules.chosen()
	if err != nil {
		return nil, err
	}
	if err := conformance.BeforeRows(c.Context, ruleset, limits(c)); err != nil {
		return nil, err
	}
	report, err := newFileReport(c, c.Args().Slice())
	if err != nil {
		return nil, err
	}
	options := fileimport.Options{
		Rulesets: rules,
		Ruleset:  ruleset, Limits: limits(c), OutcomeOnly: c.Bool("outcome-only"), SkipBad: c.Bool("skip-bad"),
		Column: c.String("column"), Sheet: c.String("sheet"), Layout: files.Layout(c.String("layout")),
		Bad: report.badRow, Unconfirmed: report.unconfirmed,
	}
	if !c.IsSet("ruleset") {
		options.GridRuleset = defaultGridRuleset
	}
	return &rowImport{c: c, options: options, report: report}, nil
}

// run stores or checks one source. Place words where a row is.
func (job *rowImport) run(source fileimport.Source, place func(line int) string) (fileimport.Summary, error) {
	c, options := job.c, job.options
	options.Bar = progress.Start(c.App.ErrWriter, "reading "+source.Name, "rows", 0)
	job.report.begin(source.Name, place, options.Bar)
	defer job.report.end()
	defer options.Bar.Done()
	if c.Bool("dry-run") {
		return fileimport.Check(c.Context, source, options)
	}
	return fileimport.Import(c.Context, job.db, source, options)
}

// conclude prints the summary of a source, or else words its error.
func (job *rowImport) conclude(source fileimport.Source, summary fileimport.Summary, err error) error {
	job.report.doubts(summary)
	switch {
	case errors.Is(err, fileimport.ErrBadRows):
		return input.Errorf("%s: %s", source.Name, job.describeRefusal(summary))
	case input.IsBad(err) && !job.report.broken:
		return fmt.Errorf("%s: %w", source.Name, err)
	case err == nil:
		note(job.c, "%s: %s", source.Name, describeImport(summary))
	}
	for _, line := range summary.Notes {
		note(job.c, "%s", line)
	}
	if err == nil && summary.Strange > 0 {
		warn(job.c, "%s: %s, such as %.60q, with symbols that the script's small positions lack; it takes any text for a position "+
			"unless its normalise calls fail", source.Name, progress.Counted(summary.Strange, "row"), summary.FirstStrange)
	}
	return err
}

// finish completes the report, whatever the last source's error is.
func (job *rowImport) finish(err error) error { return errors.Join(err, job.report.close()) }

func (job *rowImport) describeRefusal(s fileimport.Summary) string {
	c := job.c
	text := fmt.Sprintf("%s of %s", progress.Counted(s.Bad, "bad row"), humanize.Comma(s.Good+s.Bad))
	if !c.Bool("dry-run") {
		text += ", so nothing of it is stored"
	}
	switch {
	case s.Good > 0:
		return text + "; --skip-bad stores the rest"
	case c.IsSet("ruleset"), job.report.namesRuleset:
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
