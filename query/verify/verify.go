// Package verify audits a database against the plain solver of package naive, and names each wrong row.
// It is not public API.
//
// Counts and the structure of forms are cheap, so they are checked in full unless the run is quick.
// The solving is sampled, and the rows that those checks cast doubt on are solved besides.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// DefaultSteps lets the plain solver spend a few seconds and some 300 MB on one game.
const DefaultSteps = 5_000_000

// Options say how much to check.
type Options struct {
	// Sample is how many positions of each ruleset are solved again, and how many forms. Zero is all.
	Sample int64
	// Quick samples the other checks too, so that its time hardly grows with the database.
	Quick bool
	// Steps bounds the plain solver's work on one game. Zero is DefaultSteps.
	Steps int64
	// Limits bound the fast solver, which is given what is too large for the plain one.
	Limits input.Limits
	// Report is told each fault as it is found, by one goroutine at a time. An error ends the run.
	Report func(Fault) error
	// Progress, if set, begins the report of a stage. A total of 0 is unknown.
	Progress func(label, unit string, total int64) *progress.Bar

	bounds bounds // zero but in tests
}

// bounds keep a run's memory, and a quick run's time, from growing with the database.
type bounds struct {
	hashes     int64 // ids or spellings in memory at once
	rangePages int64 // pages of each table of forms that one statement reads
	suspects   int   // a ruleset's rows in doubt that are solved besides the sample

	// The rest are for a quick run.
	counted     int64 // positions in the groups that are counted in full
	samplePages int64 // pages that are read of the other positions, and to estimate the number of forms
	lookUps     int64 // forms, positions of each ruleset, and outcomes of each ruleset and convention
}

var (
	fullBounds  = bounds{hashes: 24_000_000, rangePages: 512, suspects: 20_000}
	quickBounds = bounds{hashes: fullBounds.hashes, suspects: 200, counted: 2_000_000, samplePages: 2_000, lookUps: 5_000}
)

// A Fault is something wrong with one row of a view.
type Fault struct {
	View    string
	Ruleset string // empty for a form
	Row     string // a position, a form's id, or a group
	Problem string
}

type audit struct {
	Options
	rulesets  solver.Registry
	snapshots []tables.Snapshot // one for each goroutine that reads
	snapshot  tables.Snapshot   // the first of them
	stored    []*storedRuleset  // found by the counts

	missingOptions namedForms

	lock    sync.Mutex // guards Report and the count of faults
	summary Summary
	fail    context.CancelCauseFunc
}

// A stage is one check, as a full run does it and as a quick one does.
type stage struct{ full, quick func(context.Context) error }

// stages lists them in order. The counts come first, since they find the rulesets.
func (a *audit) stages() []stage {
	return []stage{
		{a.checkCounts, a.sampleCounts},
		{a.scanForms, a.sampleFormStructure},
		{a.checkFormsOfPositions, a.sampleFormsOfPositions},
		{a.checkPositions, a.checkPositions},
		{a.checkFormResults, a.checkFormResults},
		{a.checkRequestedOutcomes, a.checkRequestedOutcomes},
		{a.checkSurveys, a.checkSurveys},
	}
}

// Run checks the rows that are stored when it begins, and changes nothing. Faults are not errors.
// Imports can publish meanwhile, and a removal waits.
func Run(ctx context.Context, db *store.Store, options Options) (Summary, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	a := &audit{Options: options, rulesets: db.Rulesets, fail: fail}
	a.Steps = cmp.Or(a.Steps, DefaultSteps)
	usualBounds := fullBounds
	if a.Quick {
		usualBounds, a.summary.Quick = quickBounds, &Samples{}
	}
	a.bounds = cmp.Or(a.bounds, usualBounds)
	err := tables.WithSnapshots(ctx, db, runtime.GOMAXPROCS(0), func(snapshots []tables.Snapshot) error {
		a.snapshots, a.snapshot = snapshots, snapshots[0]
		return a.runStages(ctx)
	})
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return a.summary, err
}

func (a *audit) runStages(ctx context.Context) error {
	for _, s := range a.stages() {
		check := s.full
		if a.Quick {
			check = s.quick
		}
		if err := check(ctx); err != nil {
			return err
		}
		runtime.GC() // or the heap would grow to twice the stage's tables before they were freed
	}
	return nil
}

func (a *audit) start(label, unit string, total int64) *progress.Bar {
	if a.Progress == nil {
		return nil
	}
	return a.Progress(label, unit, total)
}

// A checkedRow names the row that faults are about.
type checkedRow struct {
	audit              *audit
	view, ruleset, row string
}

func (r checkedRow) fault(format string, args ...any) {
	a := r.audit
	a.lock.Lock()
	defer a.lock.Unlock()
	a.summary.Faults++
	if err := a.Report(Fault{r.view, r.ruleset, r.row, fmt.Sprintf(format, args...)}); err != nil {
		a.fail(err)
	}
}

// expect faults a column that is not as it should be. Empty text stands for NULL.
func (r checkedRow) expect(column, stored, right string) {
	if stored != right {
		r.fault("%s is %.200s, but should be %.200s", column, orNull(stored), orNull(right))
	}
}

func orNull(text string) string {
	if text == "" {
		return "NULL"
	}
	return text
}

func (a *audit) sampleOf(rows int64) tables.Sample {
	if a.Sample == 0 {
		return tables.Sample{Size: rows, Of: rows}
	}
	return tables.Sample{Size: min(a.Sample, rows), Of: rows, FromFewPages: a.Quick}
}
