package dataset

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Options choose what is exported. The zero Options is everything.
type Options struct {
	Ruleset string // as it is stored; empty for all
	MaxSize *int   // nil for all
	Force   bool   // replace an earlier dataset
	Bar     *progress.Bar
}

// Export writes a dataset to dir, whole or not at all. Imports wait to publish until it ends.
func Export(ctx context.Context, db *store.Store, dir string, options Options) error {
	d, err := newDraft(dir, options.Force)
	if err != nil {
		return err
	}
	defer d.discard()
	if err := db.Snapshot(ctx, func(tx pgx.Tx) error { return write(ctx, tx, db.Rulesets, d.dir(), options) }); err != nil {
		return err
	}
	return d.publish()
}

func write(ctx context.Context, tx pgx.Tx, rulesets solver.Registry, dir string, options Options) error {
	if _, err := tx.Exec(ctx, tuneForSorting); err != nil {
		return err
	}
	chosen := tables.Selection{Ruleset: options.Ruleset, MaxSize: options.MaxSize}
	groups, err := StoredCoverage(ctx, tx, chosen)
	if err != nil {
		return err
	}
	surveyed, err := chosen.SurveyedSizes(ctx, tx)
	if err != nil {
		return err
	}
	if len(groups) == 0 && len(surveyed) == 0 {
		return input.Errorf("no stored position fits, and no survey, so there is no dataset to write; 'cgtdb status' lists what is stored")
	}
	if err := checkSurveysAgainstCensus(ctx, tx, surveyed); err != nil {
		return err
	}
	c := contents{groups: groups, surveyed: surveyed, tables: csvFiles}
	c.scripts, err = scriptsOf(ctx, tx, groups, surveyed)
	if err != nil {
		return err
	}
	sums := map[string]*checksum{} // by the file's name
	w := tableWriter{bar: options.Bar, scripted: namesOf(c.scripts), create: func(name string) (io.WriteCloser, error) {
		file, err := os.Create(filepath.Join(dir, name))
		sums[name] = newChecksum()
		return durableFile{io.MultiWriter(file, sums[name]), file}, err
	}}
	w.bar.SetTotal(groups.Positions())
	if err := w.coverage(groups); err != nil {
		return err
	}
	if err := w.positions(chosen.ExportPositions(ctx, tx)); err != nil {
		return err
	}
	w.bar.SetLabel("writing the forms of")
	if err := w.forms(chosen.ExportForms(ctx, tx)); err != nil {
		return err
	}
	if err := w.labels(chosen.ExportLabels(ctx, tx)); err != nil {
		return err
	}
	if sums[labelsTable.file()] != nil {
		c.tables = append(slices.Clip(c.tables), labelsTable)
	}
	if len(surveyed) > 0 {
		w.bar.SetLabel("writing the surveys after")
		if err := errors.Join(w.surveySizes(surveyed), w.surveys(chosen.ExportSurveys(ctx, tx))); err != nil {
			return err
		}
		c.tables = slices.Concat(c.tables, surveyFiles)
	}
	for _, s := range c.scripts {
		if err := w.script(s); err != nil {
			return err
		}
	}
	return errors.Join(
		w.file(descriptorFile, func(out *bufio.Writer) error { return writeDescriptor(out, c, sums) }),
		w.file(readmeFile, func(out *bufio.Writer) error { return writeReadme(out, c, rulesets) }))
}

// checkSurveysAgainstCensus refuses what an import of the dataset would. A size can have been completed
// since its survey was copied.
func checkSurveysAgainstCensus(ctx context.Context, tx pgx.Tx, surveyed []tables.SurveyedSize) error {
	if len(surveyed) == 0 {
		return nil
	}
	censuses, err := tables.CompleteCensuses(ctx, tx)
	if err != nil {
		return err
	}
	totals, err := tables.SurveyTotals(ctx, tx)
	if err != nil {
		return err
	}
	hasTooMany := map[tables.RulesetSize]bool{}
	for _, t := range totals {
		if t.Positions > censuses[t.RulesetSize].Positions[t.Class] {
			hasTooMany[t.RulesetSize] = true
		}
	}
	for _, s := range surveyed {
		census, isComplete := censuses[s.Key()]
		if isComplete && (census.Listed != s.Positions || hasTooMany[s.Key()]) {
			return fmt.Errorf("the survey of %s size %d disagrees with the stored positions: "+
				"'cgtdb verify' says where, and 'cgtdb survey' replaces a survey that was copied", s.Ruleset, s.Size)
		}
	}
	return nil
}

// contents are what the descriptor and the README of a dataset tell of.
type contents struct {
	groups   Coverage
	surveyed []tables.SurveyedSize
	tables   []*table
	scripts  []tables.Script
}

// format returns the earliest format that can hold them, so that most releases can read it.
func (c contents) format() int {
	switch {
	case len(c.groups) == 0: // an earlier release would call it empty
		return 4
	case len(c.scripts) > 0:
		return 3
	case slices.ContainsFunc(c.groups, func(g group) bool { return g.Components == 0 }):
		return 2
	}
	return 1
}

// A durableFile is on disk once it is closed.
type durableFile struct {
	io.Writer
	file *os.File
}

func (f durableFile) Close() error { return errors.Join(f.file.Sync(), f.file.Close()) }
