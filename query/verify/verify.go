// Package verify audits a database against the plain solver of package naive, and names each wrong row.
// It is not public API.
//
// Counts and the structure of forms are cheap, so they are always checked in full. Only the solving
// is sampled, and the rows that those checks cast doubt on are solved besides.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/jackc/pgx/v5"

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
	// Steps bounds the plain solver's work on one game. Zero is DefaultSteps.
	Steps int64
	// Limits bound the fast solver, which is given what is too large for the plain one.
	Limits input.Limits
	// Report is told each fault as it is found, by one goroutine at a time. An error ends the run.
	Report func(Fault) error
	// Progress, if set, begins the report of a stage. A total of 0 is unknown.
	Progress func(label, unit string, total int64) *progress.Bar
}

// A Fault is something wrong with one row of a view.
type Fault struct {
	View    string
	Ruleset string // empty for a form
	Row     string // a position, a form's id, or a group
	Problem string
}

// A Summary says how far a database was checked.
type Summary struct {
	Requested        Tally // the outcomes that are stored only on request
	Groups           int64
	Positions, Forms Tally
	Followed         int64 // the positions that the plain solver knew only by their Options
	Twinned          int64 // those that it knew by their ruleset's twin script
	Faults           int64
}

// Lines says in words what was checked, and what could not be.
func (s Summary) Lines() []string {
	lines := []string{
		fmt.Sprintf("counted %s in %s, and rehashed %s",
			progress.Counted(s.Positions.Stored, "position"), progress.Counted(s.Groups, "group"), progress.Counted(s.Forms.Stored, "form")),
		fmt.Sprintf("solved %s and %s again with the plain solver",
			progress.Counted(s.Positions.Plain, "position"), progress.Counted(s.Forms.Plain, "form")),
	}
	if s.Twinned > 0 {
		lines = append(lines, fmt.Sprintf("took the moves in %s of those from their ruleset's twin script", progress.Counted(s.Twinned, "position")))
	}
	if s.Followed > 0 {
		lines = append(lines, fmt.Sprintf("followed their ruleset's own moves in %s of those: the plain solver has no second copy of the rules",
			progress.Counted(s.Followed, "position")))
	}
	if s.Positions.Fast > 0 {
		lines = append(lines, fmt.Sprintf("solved %s only with the fast solver; the plain one needs a larger --max-steps",
			progress.Counted(s.Positions.Fast, "position")))
	}
	if s.Positions.Unsolved > 0 {
		lines = append(lines, fmt.Sprintf("did not solve %s past --max-steps, --max-work or --max-search",
			progress.Counted(s.Positions.Unsolved, "position")))
	}
	if s.Forms.Unsolved > 0 {
		lines = append(lines, fmt.Sprintf("did not solve %s past --max-steps", progress.Counted(s.Forms.Unsolved, "form")))
	}
	return append(lines, requestedLines(s.Requested)...)
}

// A Tally counts stored rows, and those of them that were taken up to be solved again.
type Tally struct {
	Stored   int64
	Plain    int64 // solved by the plain solver
	Fast     int64 // too large for that, and solved by the fast one
	Unsolved int64 // too large for either
}

type audit struct {
	Options
	rulesets solver.Registry
	tx       pgx.Tx
	stored   []*storedRuleset // found by checkCounts

	lock    sync.Mutex // guards Report and the count of faults
	summary Summary
	fail    context.CancelCauseFunc
}

// Run checks one snapshot of a database, and changes nothing. Faults are not errors.
func Run(ctx context.Context, db *store.Store, options Options) (Summary, error) {
	options.Steps = cmp.Or(options.Steps, DefaultSteps)
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	a := &audit{Options: options, rulesets: db.Rulesets, fail: fail}
	err := db.Snapshot(ctx, func(tx pgx.Tx) error {
		a.tx = tx
		for _, stage := range []func(context.Context) error{
			a.checkCounts, a.checkFormStructure, a.checkFormsOfPositions, a.checkPositions, a.checkFormResults, a.checkRequestedOutcomes,
		} {
			if err := stage(ctx); err != nil {
				return err
			}
		}
		return nil
	})
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return a.summary, err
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
	return tables.Sample{Size: min(a.Sample, rows), Of: rows}
}
