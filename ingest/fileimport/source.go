package fileimport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/ingest/family"
	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Source is where the rows of one run come from.
type Source struct {
	Name string // short enough for messages

	recorded string // as the view runs shows it
	feed     func(context.Context, *importer) error
}

// File returns the rows of a file in any format.
func File(name string, content io.Reader) Source {
	return Source{Name: name, recorded: name, feed: func(ctx context.Context, i *importer) error {
		reader, err := files.Open(ctx, content, files.Options{
			Column: i.Column, Sheet: i.Sheet, Layout: i.Layout, GridRuleset: i.GridRuleset,
			MaxLength: i.Limits.Length, Notations: i.notations(), IsPosition: i.positionTest(ctx),
		})
		if err != nil {
			return cmp.Or(ctx.Err(), err)
		}
		defer func() { _ = reader.Close() }()
		return i.read(ctx, reader)
	}}
}

// Query returns the rows of the result of some SQL. It is read to its end before anything is published.
func Query(sql string, result files.Result) Source {
	return Source{Name: "query", recorded: "query " + sql, feed: func(ctx context.Context, i *importer) error {
		reader, err := files.OpenResult(result, files.Options{Column: i.Column})
		if err != nil {
			return err
		}
		return i.read(ctx, reader)
	}}
}

// Family returns the members of a family that come before the first one past a limit.
// Those after it are likely to be larger still, and each would spend a whole budget to say so.
func Family(f family.Family) Source {
	return Source{Name: "family", recorded: "family " + f.String(), feed: func(ctx context.Context, i *importer) error {
		i.Bar.SetTotal(f.Size())
		s := ingest.NewStageSolver(i.Rulesets, i.Limits)
		number := 0
		for member := range f.Members() {
			number++
			row := files.Row{Line: number, Position: member.Text, Label: member.Text}
			v := i.judge(ctx, s, &parsedRow{Row: row})
			if _, pastLimit := errors.AsType[*input.LimitError](v.err); pastLimit {
				i.summary.Stop = fmt.Sprintf("the family stops at member %s of %s, %q: %v",
					humanize.Comma(int64(number)), humanize.Comma(f.Size()), files.Excerpt(member.Text), v.err)
				return nil
			}
			if err := i.record(row, &v, member.Parameters); err != nil {
				return err
			}
			if err := i.stage.Keep(ctx, s.Take()); err != nil {
				return err
			}
		}
		return nil
	}}
}
