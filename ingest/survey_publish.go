package ingest

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// publishSurvey shows a size's classes together with the positions that its shards have found to store.
func publishSurvey(ctx context.Context, rulesets solver.Registry, tx pgx.Tx, b tables.Batch) error {
	found, err := b.FoundPositions(ctx, tx)
	if err == nil && len(found) > 0 {
		err = input.Catch(func() error { return stageFound(ctx, rulesets, tx, b, found) })
	}
	if err != nil {
		return err
	}
	if err := b.PublishSurvey(ctx, tx, len(found) > 0); err != nil {
		return err
	}
	return deleteJobs(ctx, tx, b)
}

func stageFound(ctx context.Context, rulesets solver.Registry, tx pgx.Tx, b tables.Batch, found []string) error {
	ruleset, err := rulesets.Lookup(b.Ruleset)
	if err != nil {
		return err
	}
	if err := b.StageFound(ctx, tx); err != nil {
		return err
	}
	rows := NewRows(solver.New(ruleset, b.Limits))
	for _, spelling := range found {
		p, err := rows.solver.Parse(ctx, spelling)
		if err == nil {
			_, err = rows.Add(ctx, p, false)
		}
		if err != nil {
			return fmt.Errorf("%.80s: %w", spelling, withoutHint(err))
		}
		if rows.Bytes() > CopyBytes {
			if err := rows.Send(ctx, tx, b.Staging()); err != nil {
				return err
			}
			rows.Reset()
		}
	}
	return rows.Send(ctx, tx, b.Staging())
}
