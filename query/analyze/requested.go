package analyze

import (
	"context"
	"fmt"
	"slices"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

func (a *analysis) requested() tables.Requested {
	return tables.Requested{Ruleset: a.s.Info().Name, Convention: a.Convention}
}

// requestedOutcomes stores the outcome of every position up to the size, sums included, smallest first.
func (a *analysis) requestedOutcomes(ctx context.Context) error {
	groups, err := a.requested().Groups(ctx, a.conn)
	if err != nil {
		return err
	}
	var lacking []solver.Group
	var positions int64
	for _, g := range groups {
		if g.Size > a.MaxSize {
			break
		}
		positions += g.Positions
		a.Outcomes += g.Outcomes
		if g.Outcomes < g.Positions {
			lacking = append(lacking, g.Group)
		}
	}
	if positions == 0 {
		return input.Errorf("no position of %s up to size %d is stored: see 'cgtdb import --help'", a.s.Info().Name, a.MaxSize)
	}
	if len(lacking) == 0 {
		return nil
	}
	bar := progress.Start(a.progress, "outcomes under "+string(a.Convention), "positions", positions-a.Outcomes)
	defer bar.Done()
	for _, g := range lacking {
		if err := a.fillGroup(ctx, g, bar); err != nil {
			return err
		}
	}
	return tables.AnalyzeRequested(ctx, a.conn)
}

func (a *analysis) fillGroup(ctx context.Context, g solver.Group, bar *progress.Bar) error {
	spellings, err := a.requested().Lacking(ctx, a.conn, g)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(spellings, batchForms) {
		rows := make([]tables.PositionOutcome, len(batch))
		for i, spelling := range batch {
			rows[i].Position = spelling
			rows[i].Outcome, err = a.outcomeOf(ctx, spelling)
			if err != nil {
				return fmt.Errorf("%.60s: %w", spelling, err)
			}
			bar.Add(1)
		}
		if err := a.requested().Add(ctx, a.conn, g, rows); err != nil {
			return err
		}
		a.Outcomes += int64(len(rows))
	}
	return nil
}

func (a *analysis) outcomeOf(ctx context.Context, spelling string) (string, error) {
	a.s.Trim()
	p, err := a.s.Parse(ctx, spelling)
	if err != nil {
		return "", err
	}
	return query.Outcome(ctx, a.s, p, a.Convention)
}
