package fileimport

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/ingest/intake"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// An importer takes the rows of one file.
type importer struct {
	Options
	intake   *intake.Intake
	links    *links // nil if nothing will be stored
	summary  Summary
	fallback string // the name of Options.Ruleset
}

func (i *importer) read(ctx context.Context, source io.Reader) error {
	reader, err := files.Open(source, files.Options{
		Column: i.Column, Sheet: i.Sheet, Layout: i.Layout, GridRuleset: i.GridRuleset,
		MaxLength: i.Limits.Length, IsPosition: i.positionTest(ctx),
	})
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	defer func() { _ = reader.Close() }()
	i.fallback = i.Ruleset.Info().Name
	for {
		row, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		if err := i.take(ctx, row); err != nil {
			return err
		}
		i.Bar.Add(1)
	}
	i.summary.Drawn = int64(reader.Drawn())
	switch {
	case i.summary.Bad > 0 && (!i.SkipBad || i.summary.Good == 0):
		return ErrBadRows
	case i.summary.Good == 0:
		return input.Errorf("it holds no positions")
	}
	return nil
}

// positionTest has a solver of its own, since the reader asks between a row's other uses of one.
// A text that is past a limit is well formed as far as it was read.
func (i *importer) positionTest(ctx context.Context) func(string) bool {
	s := solver.New(i.Ruleset, i.Limits)
	return func(text string) bool {
		s.Trim()
		_, err := s.Parse(ctx, text)
		_, pastLimit := errors.AsType[*input.LimitError](err)
		return err == nil || pastLimit
	}
}

func (i *importer) take(ctx context.Context, row files.Row) error {
	var solved referee
	if row.Err == nil {
		if solved, row.Err = i.solve(ctx, row); row.Err != nil && !input.IsBad(row.Err) {
			return row.Err
		}
	}
	if row.Err != nil {
		if i.summary.Bad++; !i.SkipBad {
			i.intake.Abandon()
			i.links = nil
		}
		return i.Bad(row)
	}
	i.summary.Good++
	row.Ruleset, row.Position = solved.solver.Info().Name, solved.position.String()
	v, err := i.judge(ctx, row, &solved)
	if err != nil || i.links == nil {
		return err
	}
	return i.links.add(ctx, row, v)
}

func (i *importer) solve(ctx context.Context, row files.Row) (referee, error) {
	s, err := i.intake.Use(ctx, cmp.Or(row.Ruleset, i.fallback))
	if err != nil {
		return referee{}, err
	}
	p, err := i.intake.Parse(ctx, row.Position)
	if err != nil {
		return referee{}, err
	}
	result, err := i.intake.Add(ctx, p, i.OutcomeOnly)
	return referee{solver: s, position: p, result: result, outcomeOnly: i.OutcomeOnly}, err
}

// A verdict is what file_rows keeps of a row's claims.
type verdict struct {
	agrees       bool
	disagreement string
}

func (i *importer) judge(ctx context.Context, row files.Row, solved *referee) (verdict, error) {
	if row.Claims == (files.Claims{Convention: row.Claims.Convention}) {
		return verdict{}, nil
	}
	doubts, err := solved.doubts(ctx, row.Claims)
	if err != nil {
		return verdict{}, err
	}
	v := verdict{agrees: len(doubts) == 0}
	for _, doubt := range doubts {
		if err := i.Doubted(row, doubt); err != nil {
			return verdict{}, err
		}
		if doubt.Unchecked != nil {
			continue
		}
		if v.disagreement != "" {
			v.disagreement += "; "
		}
		v.disagreement += doubt.Column + " is " + doubt.Found
	}
	switch {
	case v.agrees:
		i.summary.Agree++
	case v.disagreement != "":
		i.summary.Disagree++
	default:
		i.summary.Unchecked++
	}
	return v, nil
}
