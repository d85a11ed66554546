package ingest

import (
	"context"
	"fmt"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Load is a group on its way in.
type Load struct {
	RunID   int32
	Ruleset string
	solver.Group
	Shards, ShardsDone  int
	Positions, Expected int64   // Expected may be an estimate
	Rate                float64 // positions a second over the last minute; 0 if idle
}

type batch struct {
	Load
	id      int32
	exact   bool
	state   string
	added   int64
	failure error // why it was abandoned
}

const (
	loading   = "loading"
	abandoned = "abandoned"
)

func (b batch) tables() tables { return childTables(strconv.Itoa(int(b.id))) }

func (b batch) String() string {
	if b.Components == 1 {
		return fmt.Sprintf("%s size %d", b.Ruleset, b.Size)
	}
	return fmt.Sprintf("%s size %d in %d components", b.Ruleset, b.Size, b.Components)
}

// readBatches returns the batches that meet a condition, in order.
func readBatches(ctx context.Context, db querier, condition string, args ...any) ([]batch, error) {
	rows, _ := db.Query(ctx, `
		SELECT batch_id, run_id, ruleset, size, components, shards, expected, exact, state, added,
			coalesce(error, ''), refused, s.done, s.positions, s.rate
		FROM cgt_batch b, LATERAL (
			SELECT count(*) AS done, coalesce(sum(positions), 0)::bigint AS positions,
				coalesce(sum(positions) FILTER (WHERE recent)
					/ greatest(extract(epoch FROM clock_timestamp() - min(loaded_at) FILTER (WHERE recent)), 1), 0)::float8 AS rate
			FROM (SELECT *, loaded_at > now() - interval '1 minute' AS recent FROM cgt_shard WHERE batch_id = b.batch_id) s
		) s
		WHERE `+condition+` ORDER BY batch_id`, args...)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (b batch, err error) {
		var (
			reason  string
			refused bool
		)
		err = row.Scan(&b.id, &b.RunID, &b.Ruleset, &b.Size, &b.Components, &b.Shards, &b.Expected, &b.exact, &b.state, &b.added,
			&reason, &refused, &b.ShardsDone, &b.Positions, &b.Rate)
		if refused {
			b.failure = input.Errorf("%s", reason)
		} else if reason != "" {
			b.failure = fmt.Errorf("%s", reason)
		}
		return b, err
	})
}

// Loading lists the groups that are queued or being loaded, in order.
func Loading(ctx context.Context, db *store.Store) ([]Load, error) {
	batches, err := readBatches(ctx, db.Pool, `state = 'loading'`)
	loads := make([]Load, len(batches))
	for i, b := range batches {
		loads[i] = b.Load
	}
	return loads, store.Explain(err)
}

// abandon gives up a batch that cannot be finished, and the ruleset's later ones, which count on its forms.
func abandon(ctx context.Context, db *store.Store, failed batch, cause error) error {
	reason := fmt.Sprintf("%s cannot be stored: %v", failed, cause)
	err := pgx.BeginFunc(ctx, db.Pool, func(tx pgx.Tx) error {
		if err := lockQueue(ctx, tx); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `
			WITH given_up AS (
				UPDATE cgt_batch SET state = 'abandoned', error = $3, refused = $4
				WHERE ruleset = $1 AND batch_id >= $2 AND state = 'loading'
					AND EXISTS (SELECT FROM cgt_batch WHERE batch_id = $2 AND state = 'loading')
				RETURNING run_id)
			UPDATE cgt_run SET status = 'failed', finished_at = clock_timestamp(), error = $3
			WHERE run_id IN (SELECT run_id FROM given_up)`, failed.Ruleset, failed.id, reason, input.IsBad(cause))
		return err
	})
	if err != nil {
		return err
	}
	return sweep(ctx, db)
}

// sweep removes the tables and jobs that abandoned batches left.
func sweep(ctx context.Context, db *store.Store) error {
	batches, err := readBatches(ctx, db.Pool, `state = 'abandoned' AND (to_regclass('cgt_position_' || batch_id) IS NOT NULL
		OR batch_id IN (SELECT (args ->> 'batch')::integer FROM river_job WHERE kind = $1))`, shardArgs{}.Kind())
	for _, b := range batches {
		err := pgx.BeginFunc(ctx, db.Pool, func(tx pgx.Tx) error {
			if err := b.tables().drop(ctx, tx); err != nil {
				return err
			}
			return deleteJobs(ctx, tx, b)
		})
		if err != nil {
			return err
		}
	}
	return err
}
