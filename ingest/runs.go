package ingest

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/version"
	"github.com/cgtdb/cgtdb/solver"
)

// StartRun records an import that tx carries out whole.
func StartRun(ctx context.Context, tx pgx.Tx, source string) (runID int32, err error) {
	return addRun(ctx, tx, source, "running")
}

// FinishRun ends a run that [StartRun] began.
func FinishRun(ctx context.Context, tx pgx.Tx, runID int32, added int64) error {
	_, err := tx.Exec(ctx, `
		UPDATE cgt_run SET status = 'done', finished_at = clock_timestamp(), positions_added = $2 WHERE run_id = $1`, runID, added)
	return err
}

func addRun(ctx context.Context, tx pgx.Tx, source, status string) (runID int32, err error) {
	err = tx.QueryRow(ctx, `INSERT INTO cgt_run (source, status, version) VALUES ($1, $2, $3) RETURNING run_id`,
		source, status, version.String()).Scan(&runID)
	return runID, err
}

func addRuleset(ctx context.Context, tx pgx.Tx, info solver.Info) error {
	_, err := tx.Exec(ctx, `INSERT INTO cgt_ruleset VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		info.Name, info.Players, string(info.Convention))
	return err
}
