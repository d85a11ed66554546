// Package fileimport solves the positions of a file, a query or a family, checks what is stated about
// them, and stores them in one transaction. It is not public API.
package fileimport

import (
	"context"

	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Options say how to read a source and whom to tell about its rows.
type Options struct {
	Rulesets    solver.Registry
	Ruleset     solver.Ruleset // of the rows that name none
	Limits      input.Limits
	OutcomeOnly bool
	SkipBad     bool // store the good rows of a file that has bad ones

	// As in [files.Options].
	Column, Sheet, GridRuleset string
	Layout                     files.Layout

	// Bad is told of each bad row, and Unconfirmed of each stated result that is not confirmed.
	// Both must be set. An error from either stops the import.
	Bad         func(row files.Row) error
	Unconfirmed func(row files.Row, u Unconfirmed) error
	Bar         *progress.Bar // counts rows
}

// A Summary counts the rows of a source.
type Summary struct {
	Good, Bad int64
	Drawn     int64 // boards drawn over several lines
	// Strange counts the good rows with a symbol that the script's own small positions lack.
	Strange      int64
	FirstStrange string
	Notes        []string // on how far scripts were checked
	// Doubts counts the notes on spellings that are probably mistakes, of which the first few are kept.
	Doubts      int64
	FirstDoubts []Doubt
	// Stop says at which member a family stopped, and why. It is empty if none was past a limit.
	Stop string
	// Of the good rows that state a result:
	Agree, Disagree, Unchecked int64

	RunID int32 // 0 if nothing was stored
	Added int64 // positions that were not stored before
}

// A Doubt is a note on a row whose position may not be the one that its writer meant.
type Doubt struct {
	Line int
	Note string
}

// doubtsKept are enough to show a mistake that a file makes on every line.
const doubtsKept = 10

// The errors of a source that is refused for its bad rows, or has no rows at all.
var (
	ErrBadRows = input.Errorf("it has bad rows")
	ErrNoRows  = input.Errorf("it holds no positions")
)

// Check reads and solves a source, and stores nothing.
func Check(ctx context.Context, source Source, options Options) (Summary, error) {
	i := newImporter(options)
	err := i.takeSource(ctx, source)
	return i.summary, err
}

// Import stores a source as one run, whole or not at all. It reads to the end even
// after a bad row, so that one try reports them all.
func Import(ctx context.Context, db *store.Store, source Source, options Options) (Summary, error) {
	i := newImporter(options)
	defer i.stage.Close(ctx)
	if err := i.stage.Begin(ctx, db, source.recorded); err != nil {
		return Summary{}, err
	}
	if err := i.takeSource(ctx, source); err != nil {
		return i.summary, err
	}
	if i.summary.Stop != "" {
		if err := tables.NoteStop(ctx, i.stage.Tx, i.stage.Tables.RunID, i.summary.Stop); err != nil {
			return i.summary, err
		}
	}
	options.Bar.SetLabel("storing " + source.Name)
	added, err := i.stage.Commit(ctx, nil)
	if err == nil {
		i.summary.RunID, i.summary.Added = i.stage.Tables.RunID, added
	}
	return i.summary, err
}
