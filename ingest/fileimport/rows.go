package fileimport

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/internal/typed"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// An importer takes the rows of one source.
type importer struct {
	Options
	alphabet alphabet // of the ruleset of the rows that name none
	stage    *ingest.Stage
	summary  Summary
	recent   recentRows
	fallback string // the name of Options.Ruleset

	impartial impartialRulesets
}

func newImporter(options Options) *importer {
	return &importer{Options: options, stage: ingest.NewStage(options.Rulesets, options.Limits), fallback: options.Ruleset.Info().Name}
}

// takeSource takes all the rows of a source, and says whether they may be stored.
func (i *importer) takeSource(ctx context.Context, source Source) error {
	i.alphabet = alphabetOf(ctx, i.Ruleset)
	if err := input.Catch(func() error { return source.feed(ctx, i) }); err != nil {
		return err
	}
	switch {
	case i.summary.Bad > 0 && (!i.SkipBad || i.summary.Good == 0):
		return ErrBadRows
	case i.summary.Good > 0:
		err := i.stage.Flush(ctx)
		i.summary.Notes = i.stage.Notes
		return err
	case i.summary.Stop != "":
		return input.Errorf("its first member is past a limit, so there is nothing to store")
	}
	return ErrNoRows
}

func (i *importer) read(ctx context.Context, reader *files.Reader) error {
	// Reading stays on this goroutine, since nothing can stop a read that waits on a pipe.
	batches := make(chan []parsedRow, 4)
	solving, untilFailure := errgroup.WithContext(ctx)
	solving.Go(func() error {
		return input.Catch(func() error { return i.takeAll(ctx, batches) })
	})
	ahead := lookahead{i.Rulesets, i.Ruleset, i.Limits, map[string]*solver.Solver{}}
	readErr := input.Catch(func() error { return ahead.read(untilFailure, reader, batches) })
	close(batches)
	if err := cmp.Or(solving.Wait(), readErr); err != nil {
		return err
	}
	i.summary.Drawn = int64(reader.Drawn())
	return nil
}

// notations has those of other rulesets too, so that a board of the wrong game is one bad row.
// Their stones and scripts are left out, since letters would make a board of a list of words.
func (i *importer) notations() (notations []picture.Notation) {
	_, onBoard := i.Ruleset.(solver.BoardGame)
	if !onBoard && i.Ruleset.Info().Script != "" { // it might read lines that were joined as a board
		return nil
	}
	for _, r := range append(i.Rulesets.All(), i.Ruleset) {
		game, ok := r.(solver.BoardGame)
		if ok && (r.Info() == i.Ruleset.Info() || game.Notation().Stones == nil && r.Info().Script == "") {
			notations = append(notations, game.Notation())
		}
	}
	return notations
}

// positionTest has a solver of its own, since the reader runs beside the solving.
// A text that is past a limit is well formed as far as it was read.
func (i *importer) positionTest(ctx context.Context) func(string) bool {
	s := solver.New(i.Ruleset, i.Limits)
	return func(text string) bool {
		s.Trim()
		p, err := s.Parse(ctx, text)
		_, pastLimit := errors.AsType[*input.LimitError](err)
		return err == nil && i.alphabet.admits(p) || pastLimit
	}
}

// A verdict is what a solver makes of a row. It holds nothing of the solver, so it can leave its goroutine.
type verdict struct {
	err error // if set, the rest is not

	ruleset     solver.Ruleset
	name        string // the ruleset's
	spelling    string
	size        int
	strange     bool // as in [Summary]
	doubts      []string
	unconfirmed []Unconfirmed
}

// judge solves a row and checks what it states. It changes nothing but s, so rows can be judged side by side.
func (i *importer) judge(ctx context.Context, s *ingest.StageSolver, row *parsedRow) verdict {
	if row.Err != nil {
		return verdict{err: row.Err}
	}
	own, err := s.Use(cmp.Or(row.Ruleset, i.fallback))
	p := row.position
	if err == nil && p == nil {
		p, err = s.Parse(ctx, row.Position)
	}
	if err != nil {
		return verdict{err: err}
	}
	result, err := s.Add(ctx, p, i.OutcomeOnly)
	if err != nil {
		return verdict{err: err}
	}
	v := verdict{ruleset: own.Ruleset(), name: own.Info().Name, spelling: p.String(), size: p.Size()}
	v.strange = v.name == i.fallback && !i.alphabet.admits(p)
	v.doubts = typed.Notes(ctx, own, row.Position)
	if statesResult(row.Stated) {
		solved := solvedRow{solver: own, text: row.Position, position: p, result: result, outcomeOnly: i.OutcomeOnly, impartial: &i.impartial}
		v.unconfirmed, err = solved.check(ctx, row.Stated)
		if err != nil {
			return verdict{err: err}
		}
	}
	return v
}

func statesResult(stated files.Stated) bool {
	return stated != files.Stated{Convention: stated.Convention}
}

// record counts a row, and then reports it if it is bad, or else keeps it.
func (i *importer) record(row files.Row, v *verdict, parameters []int64) error {
	i.Bar.Add(1)
	if v.err != nil {
		if !input.IsBad(v.err) {
			return v.err
		}
		i.summary.Bad++
		if !i.SkipBad {
			i.stage.Abandon()
		}
		row.Err = v.err
		return i.Bad(row)
	}
	i.summary.Good++
	i.stage.Sample(v.ruleset, row.Position, v.size)
	row.Ruleset, row.Position = v.name, v.spelling
	if v.strange {
		i.summary.Strange++
		i.summary.FirstStrange = cmp.Or(i.summary.FirstStrange, row.Position)
	}
	for _, note := range v.doubts {
		i.summary.Doubts++
		if i.summary.Doubts <= doubtsKept {
			i.summary.FirstDoubts = append(i.summary.FirstDoubts, Doubt{row.Line, note})
		}
	}
	stated := row.Stated
	stored := tables.FileRow{
		Line: int64(row.Line), Ruleset: row.Ruleset, Position: row.Position, Label: row.Label, Convention: stated.Convention,
		Outcome: stated.Outcome, Birthday: stated.Birthday, Value: claimedValue(stated), Temperature: stated.Temperature, Parameters: parameters,
	}
	if statesResult(stated) {
		if err := i.recordStated(row, v.unconfirmed, &stored); err != nil {
			return err
		}
	}
	i.stage.AddFileRow(&stored)
	return nil
}

// claimedValue keeps a nim value as the value that it claims, since file_rows has no column for it.
func claimedValue(stated files.Stated) string {
	if stated.Value != "" {
		return stated.Value
	}
	n, ok := readNimValue(stated.Grundy)
	if !ok {
		return stated.Grundy
	}
	return nimberText(n)
}

// recordStated reports what is not confirmed, and notes in the stored row whether the solver agrees.
func (i *importer) recordStated(row files.Row, unconfirmed []Unconfirmed, stored *tables.FileRow) error {
	var disagreements []string
	for _, u := range unconfirmed {
		if err := i.Unconfirmed(row, u); err != nil {
			return err
		}
		if u.Unchecked == nil {
			disagreements = append(disagreements, u.Column+" is "+u.Found)
		}
	}
	switch {
	case len(unconfirmed) == 0:
		stored.Agrees = true
		i.summary.Agree++
	case len(disagreements) > 0:
		stored.Disagreement = strings.Join(disagreements, "; ")
		i.summary.Disagree++
	default:
		i.summary.Unchecked++
	}
	return nil
}
