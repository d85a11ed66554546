package dataset

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// ImportOptions say how to import a dataset.
type ImportOptions struct {
	Limits   input.Limits
	DryRun   bool      // check everything, and store nothing
	Progress io.Writer // may be nil
	// Trust is asked before a script is run that the database does not have. An error refuses it.
	Trust func(file, source string) error
}

// Imported says what an import found and did.
type Imported struct {
	Positions      int64 // in the dataset
	Added          int64 // of those, not stored before
	CompleteGroups int
	Surveys        ImportedSurveys
	RunID          int32 // 0 after a dry run
}

// Import stores a dataset, whole or not at all. It solves every position again, requires the results to spell
// the same files, and enumerates each group that is said to be complete. It believes only the labels, and
// those counts of a survey that nothing at hand contradicts.
func Import(ctx context.Context, db *store.Store, dir string, options ImportOptions) (Imported, error) {
	m, err := readManifest(dir)
	if err != nil {
		return Imported{}, err
	}
	if err := checkSums(ctx, dir, m); err != nil {
		return Imported{}, err
	}
	i := &importer{ImportOptions: options, db: db, dir: dir, manifest: m, stage: ingest.NewStage(db.Rulesets, options.Limits)}
	if err := i.takeScripts(ctx); err != nil {
		return Imported{}, err
	}
	if options.Progress != nil { // no sooner, or it would draw over the question of trust
		i.bar = progress.Start(options.Progress, "checking", "positions", 0)
		defer i.bar.Done()
	}
	defer i.stage.Close(ctx)
	if err := i.stage.Begin(ctx, db, "dataset "+dir); err != nil {
		return Imported{}, err
	}
	if err := i.solve(ctx); err != nil {
		return Imported{}, err
	}
	if m.sum(labelsTable) != "" {
		if err := i.takeLabels(ctx); err != nil {
			return Imported{}, err
		}
	}
	if err := i.compare(ctx); err != nil {
		return Imported{}, err
	}
	if err := i.takeSurveys(ctx); err != nil {
		return Imported{}, err
	}
	for _, note := range i.stage.Notes {
		db.Note(note)
	}
	imported := Imported{Positions: i.groups.Positions(), CompleteGroups: len(i.complete), Surveys: i.surveys.ImportedSurveys}
	if options.DryRun {
		return imported, nil
	}
	i.bar.SetLabel("storing")
	added, err := i.stage.Commit(ctx, i.complete)
	if err != nil {
		return Imported{}, err
	}
	imported.RunID, imported.Added = i.stage.Tables.RunID, added
	return imported, nil
}

type importer struct {
	ImportOptions
	db       *store.Store
	dir      string
	manifest manifest
	scripted map[string]bool // the rulesets that it has scripts of
	bar      *progress.Bar
	stage    *ingest.Stage
	groups   Coverage
	complete []tables.CompleteGroup
	surveys  surveyImport
}

// The places of the columns of positions.csv that decide how a row is solved.
const (
	rulesetColumn, positionColumn, sizeColumn, componentsColumn = 0, 1, 2, 3
	formColumn, birthdayColumn, valueColumn, detailsColumn      = 4, 5, 8, 13
	firstPartColumn, secondPartColumn                           = 9, 10
)

func (i *importer) solve(ctx context.Context) error {
	coverage, err := openRegular(filepath.Join(i.dir, coverageTable.file()))
	if err != nil {
		return err
	}
	defer func() { _ = coverage.Close() }()
	i.groups, err = readCoverage(coverage, i.db.Rulesets)
	if err != nil {
		return err
	}
	if err := i.readSurveySizes(); err != nil {
		return err
	}
	if len(i.groups) == 0 && len(i.surveys.sizes) == 0 {
		return coverageTable.place(2, input.Errorf("the dataset is empty"))
	}
	if err := i.checkScripts(ctx); err != nil {
		return err
	}
	i.bar.SetTotal(i.groups.Positions())
	positions, err := openRegular(filepath.Join(i.dir, positionsTable.file()))
	if err != nil {
		return err
	}
	defer func() { _ = positions.Close() }()
	rows, err := readRecords(positions, positionsTable)
	if err != nil {
		return err
	}
	for _, g := range i.groups {
		if err := i.solveGroup(ctx, g, rows); err != nil {
			return err
		}
	}
	if record, err := rows.next(); err != nil {
		return err
	} else if record != nil {
		return rows.errorf("%s does not count this row", coverageTable.file())
	}
	return i.stage.Flush(ctx)
}

func (i *importer) solveGroup(ctx context.Context, g group, rows *records) error {
	s, err := i.stage.Use(g.Ruleset)
	if err != nil {
		return err
	}
	var solved []uint64 // the hashes of the fully solved positions
	var previous string
	size, components := strconv.Itoa(g.Size), strconv.Itoa(g.Components)
	for n := range g.Positions {
		record, err := rows.next()
		if record != nil && i.scripted[g.Ruleset] {
			record[positionColumn] = unguard(record[positionColumn])
		}
		switch {
		case err != nil:
			return err
		case record == nil || record[rulesetColumn] != g.Ruleset || record[sizeColumn] != size || record[componentsColumn] != components:
			return rows.errorf("%s counts %d positions of %v, but they end here after %d", coverageTable.file(), g.Positions, g, n)
		case n > 0 && record[positionColumn] <= previous:
			return rows.errorf("the row is repeated or out of order")
		}
		previous = record[positionColumn]
		full, err := i.solveRow(ctx, s, record, g.Complete)
		if err != nil {
			return rows.place(err)
		}
		if full && g.Complete {
			solved = append(solved, hashOf(previous))
		}
		i.bar.Add(1)
	}
	if !g.Complete {
		return nil
	}
	for least := range solver.Groups(s.Ruleset(), 0, 1) {
		if g.Size == 0 {
			g.Group = least // format 1 names it otherwise, if it is the empty position's
		}
	}
	listed, err := checkComplete(ctx, s, g, solved)
	if input.IsBad(err) {
		return fmt.Errorf("%s says that %v is complete, but %w", coverageTable.file(), g, err)
	}
	i.complete = append(i.complete, tables.CompleteGroup{Ruleset: s.Info(), Group: g.Group, Listed: listed})
	return err
}

// solveRow solves as far as the row was solved: a position that was imported with --outcome-only
// may be far too large for its form.
func (i *importer) solveRow(ctx context.Context, s *solver.Solver, record []string, complete bool) (full bool, err error) {
	p, err := i.stage.Parse(ctx, record[positionColumn])
	if err != nil {
		return false, err
	}
	if p.String() != record[positionColumn] {
		return false, input.Errorf("the stored spelling of %.80q is %.80q", record[positionColumn], p)
	}
	_, hasOwnValue := s.Ruleset().(solver.Evaluator)
	full = record[formColumn] != "" || record[birthdayColumn] != "" || record[valueColumn] != "" && !hasOwnValue
	if s.Info().Formless {
		full = hasFullDetails(ctx, s, p, record[detailsColumn], complete)
	}
	if !complete { // or else it is checked with the enumeration
		i.stage.Sample(s.Ruleset(), p.String(), p.Size())
	}
	_, err = i.stage.Add(ctx, p, !full)
	return full, err
}

// hasFullDetails tells how far a position without a form was solved. A detail may be absent
// because it was skipped or because there is none, so that takes a trial. An error in the row
// or the trial is left to the solving and the comparison that follow.
func hasFullDetails(ctx context.Context, s *solver.Solver, p solver.Position, details string, complete bool) bool {
	var stated map[string]string
	_ = json.Unmarshal([]byte(details), &stated)
	trial, err := s.Solve(ctx, p, solver.Request{OutcomeOnly: !complete})
	found := len(slices.DeleteFunc(trial.Fields, func(field string) bool { return field == "" }))
	return err == nil && (found < len(stated) || complete && found == len(stated))
}

// compare exports what was solved, and holds it against the dataset.
func (i *importer) compare(ctx context.Context) error {
	i.bar.SetLabel("comparing")
	if _, err := i.stage.Tx.Exec(ctx, tuneForSorting); err != nil {
		return err
	}
	w := tableWriter{scripted: i.scripted, create: func(name string) (io.WriteCloser, error) { return compareWith(i.dir, name) }}
	leastComponents := 0
	if i.manifest.Version == 1 {
		leastComponents = 1
	}
	if err := w.positions(i.stage.Tables.ExportPositions(ctx, i.stage.Tx, i.stage.Rulesets, leastComponents)); err != nil {
		return err
	}
	return w.forms(i.stage.Tables.ExportForms(ctx, i.stage.Tx))
}
