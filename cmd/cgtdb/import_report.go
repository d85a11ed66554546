package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest/fileimport"
	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver/input"
)

// notesShown is how many bad rows, and how many unchecked results, of one file are named.
const notesShown = 50

// A fileReport lists disagreements on standard output, and bad rows on standard error and in
// the rejects file.
type fileReport struct {
	aboveBar      // standard output, above the bar of the file being read
	c             *cli.Context
	disagreements *query.Writer // nil until there is one
	rejects       *rejects      // nil if none are kept
	broken        bool          // the report itself failed, which is no file's fault

	// Of the file, query or family being read:
	name           string
	place          func(line int) string
	bad, unchecked int64
	namesRuleset   bool // a bad row has its own, so --ruleset would not help
}

func newFileReport(c *cli.Context, paths []string) (*fileReport, error) {
	r := &fileReport{aboveBar: aboveBar{out: c.App.Writer}, c: c}
	switch {
	case c.IsSet("rejects"):
		r.rejects = &rejects{path: c.String("rejects")}
		target, _ := os.Stat(r.rejects.path)
		for _, path := range paths {
			if source, err := os.Stat(path); err == nil && os.SameFile(source, target) {
				return nil, input.Errorf("--rejects would overwrite %s, which is being imported", path)
			}
		}
	case c.Bool("skip-bad") && !c.Bool("dry-run"):
		r.rejects = &rejects{}
	}
	return r, nil
}

func (r *fileReport) begin(name string, place func(line int) string, bar *progress.Bar) {
	r.name, r.place, r.bar = name, place, bar
	r.bad, r.unchecked, r.namesRuleset = 0, 0, false
}

// warn writes a line about a row above the bar, even under --quiet.
func (r *fileReport) warn(row files.Row, format string, args ...any) {
	_, _ = fmt.Fprintf(r.bar.Above(stderr(r.c)), "%s: %s\n", r.place(row.Line), fmt.Sprintf(format, args...))
}

func (r *fileReport) badRow(row files.Row) error {
	r.bad++
	r.namesRuleset = r.namesRuleset || row.Ruleset != ""
	if r.bad <= notesShown {
		shown := ""
		if row.Position != "" {
			shown = fmt.Sprintf("%q: ", files.Excerpt(row.Position))
		}
		r.warn(row, "%s%v", shown, row.Err)
	}
	if r.rejects == nil {
		return nil
	}
	err := r.rejects.add(r.name, row)
	r.broken = err != nil
	return err
}

func (r *fileReport) unconfirmed(row files.Row, d fileimport.Unconfirmed) error {
	if d.Unchecked != nil {
		r.unchecked++
		if r.unchecked <= notesShown {
			r.warn(row, "the claimed %s %q is not checked: %v", d.Column, files.Excerpt(d.Stated), d.Unchecked)
		}
		return nil
	}
	if r.disagreements == nil {
		r.disagreements = query.NewWriter(&r.aboveBar, outputFormat(r.c), placeColumns("label", "position", "column", "claimed", "solver"))
	}
	return r.disagreements.Text(r.name).Int(int64(row.Line)).
		TextOrNull(row.Label).Text(row.Position).Text(d.Column).Text(d.Stated).Text(d.Found).End()
}

// doubts gives the notes on spellings that are probably mistakes.
func (r *fileReport) doubts(summary fileimport.Summary) {
	for _, doubt := range summary.FirstDoubts {
		note(r.c, "%s: note: %s", r.place(doubt.Line), doubt.Note)
	}
	more := summary.Doubts - int64(len(summary.FirstDoubts))
	if more > 0 {
		note(r.c, "%s: and %s on spellings", r.name, progress.Counted(more, "more note"))
	}
}

func placeColumns(others ...string) []query.Column {
	return append([]query.Column{{Name: "file"}, {Name: "line", Kind: query.Int}}, query.TextColumns(others...)...)
}

// end says what was left unsaid about a file.
func (r *fileReport) end() {
	r.bar = nil
	if more := r.bad - notesShown; more > 0 && r.rejects == nil {
		warn(r.c, "%s: and %s more; --rejects FILE lists them all", r.name, progress.Counted(more, "bad row"))
	}
	if more := r.unchecked - notesShown; more > 0 {
		warn(r.c, "%s: and %s more", r.name, progress.Counted(more, "unchecked claim"))
	}
}

func (r *fileReport) close() (err error) {
	if r.disagreements != nil {
		err = r.disagreements.Close()
	}
	if r.rejects != nil && r.rejects.file != nil {
		warn(r.c, "wrote %s to %s", progress.Counted(r.rejects.rows.Rows(), "bad row"), r.rejects.file.Name())
		err = errors.Join(err, r.rejects.rows.Close(), r.rejects.file.Close())
	}
	return err
}

// rejects is a CSV file of bad rows that can be mended and imported. It is made at the first.
type rejects struct {
	path string // empty to choose one
	file *os.File
	rows *query.Writer
}

func (r *rejects) add(source string, row files.Row) error {
	if r.file == nil {
		if err := r.create(source); err != nil {
			return input.Errorf("cannot write the bad rows: %w; name another file with --rejects", err)
		}
		r.rows = query.NewWriter(r.file, query.Format{Syntax: query.CSV},
			placeColumns("cause", "ruleset", "position", "label", "convention", "outcome", "birthday", "value", "temperature", "mean", "grundy"))
	}
	r.rows.Text(source).Int(int64(row.Line))
	c := row.Stated
	for _, text := range []string{
		row.Err.Error(), row.Ruleset, row.Position, row.Label, c.Convention, c.Outcome, c.Birthday, c.Value, c.Temperature, c.Mean, c.Grundy,
	} {
		r.rows.TextOrNull(text)
	}
	// Each is written at once, so that no row is skipped without being kept.
	return errors.Join(r.rows.End(), r.rows.Flush())
}

// create never replaces a file that it names itself: someone may be mending an earlier one.
func (r *rejects) create(source string) (err error) {
	if r.path != "" {
		r.file, err = os.Create(r.path)
		return err
	}
	stem := "stdin"
	if source != stdinName {
		stem = strings.TrimSuffix(filepath.Base(source), ".gz")
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	}
	for n, name := 2, stem+".rejects.csv"; ; n++ {
		r.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if !errors.Is(err, fs.ErrExist) {
			return err
		}
		name = fmt.Sprintf("%s.rejects-%d.csv", stem, n)
	}
}
