package ingest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/cgtdb/cgtdb/solver/input"
)

// workJob never reports an error to River: a job is done, or goes back to the queue as it was.
func (s *session) workJob(ctx context.Context, job *river.Job[shardArgs]) error {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
	}
	if s.ctx.Err() != nil || ctx.Err() != nil {
		return river.JobSnooze(0)
	}
	if err := s.loadShard(ctx, job); err != nil {
		s.stop(err)
		return river.JobSnooze(0)
	}
	s.wake()
	return nil
}

func (s *session) loadShard(ctx context.Context, job *river.Job[shardArgs]) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("shard %d of batch %d failed: %v", job.Args.Shard, job.Args.Batch, cause)
		}
	}()
	// The window is read first: a batch abandoned later takes this one with it.
	w := window{current: job.Args.Batch}
	err = s.db.Pool.QueryRow(ctx, `
		SELECT coalesce(max(batch_id), 0) FROM cgt_batch
		WHERE state = 'abandoned' AND batch_id < $1 AND ruleset = (SELECT ruleset FROM cgt_batch WHERE batch_id = $1)`,
		w.current).Scan(&w.abandoned)
	if err != nil {
		return err
	}
	wanted, err := readBatches(ctx, s.db.Pool, `batch_id = $1 AND state = 'loading'
		AND NOT EXISTS (SELECT FROM cgt_shard WHERE batch_id = $1 AND shard = $2)`, job.Args.Batch, job.Args.Shard)
	if err != nil || len(wanted) == 0 {
		return err
	}
	b, started := wanted[0], time.Now()
	err = s.engines.solve(ctx, b, job.Args, w, func(rows *Rows) error {
		if err := s.storeShard(ctx, b, job, rows); err != nil {
			return err
		}
		s.log.Info("shard stored", "ruleset", b.Ruleset, "size", b.Size, "components", b.Components,
			"shard", job.Args.Shard+1, "of", b.Shards, "positions", rows.count, "took", time.Since(started).Round(time.Millisecond))
		return nil
	})
	if input.IsBad(err) {
		s.log.Error("batch abandoned", "batch", b.String(), "error", err)
		return abandon(ctx, s.db, b, err)
	}
	if err != nil && s.isAbandoned(ctx, b) {
		return nil // its tables were dropped under us
	}
	return err
}

func (s *session) isAbandoned(ctx context.Context, b batch) bool {
	found, err := readBatches(ctx, s.db.Pool, `batch_id = $1 AND state = 'abandoned'`, b.id)
	return err == nil && len(found) > 0
}

var errOvertaken = errors.New("this worker was taken for dead, and its shard given to another")

// storeShard commits a shard's rows together with its job.
func (s *session) storeShard(ctx context.Context, b batch, job *river.Job[shardArgs], rows *Rows) error {
	if err := s.prepare(ctx, b, rows.Bytes() > 0); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, s.db.Pool, func(tx pgx.Tx) error {
		// The commit need not wait for the disk: a shard that a crash of the server loses is lost with
		// its job's completion and is worked again, and publishing waits for all that came before it.
		if _, err := tx.Exec(ctx, `SET LOCAL synchronous_commit = off; SET LOCAL idle_in_transaction_session_timeout = `+silence); err != nil {
			return err
		}
		tag, err := tx.Exec(ctx, `
			INSERT INTO cgt_shard (batch_id, shard, positions, census)
			SELECT $1, $2, $3, $6::jsonb WHERE NOT pg_try_advisory_xact_lock_shared($4, $5)
			ON CONFLICT DO NOTHING`, b.id, job.Args.Shard, rows.count, lockWorker, s.key, tallies(rows))
		if err != nil {
			return err
		}
		if tag.RowsAffected() == 0 {
			return errOvertaken
		}
		if err := rows.send(ctx, tx, b.tables()); err != nil {
			return err
		}
		_, err = river.JobCompleteTx[*riverpgxv5.Driver](ctx, tx, job)
		return err
	})
}

// prepare marks the run as begun, and creates the staging tables when the first rows arrive.
func (s *session) prepare(ctx context.Context, b batch, needsTables bool) error {
	if b.Positions > 0 {
		return nil
	}
	if _, err := s.db.Pool.Exec(ctx, `UPDATE cgt_run SET status = 'running' WHERE run_id = $1 AND status = 'queued'`, b.RunID); err != nil || !needsTables {
		return err
	}
	return pgx.BeginFunc(ctx, s.db.Pool, func(tx pgx.Tx) error {
		// The checks let a query skip the child; the defaults spare each row four fields.
		var constants string
		err := tx.QueryRow(ctx, `
			SELECT format('ALTER ruleset SET DEFAULT %1$L, ALTER size SET DEFAULT %2$s, ALTER components SET DEFAULT %3$s,
				ALTER run_id SET DEFAULT %4$s, ADD CHECK (ruleset = %1$L AND size = %2$s AND components = %3$s)',
				ruleset, size, components, run_id)
			FROM cgt_batch WHERE batch_id = $1 AND state = 'loading' FOR NO KEY UPDATE`, b.id).Scan(&constants)
		if errors.Is(err, pgx.ErrNoRows) {
			return errOvertaken
		} else if err != nil {
			return err
		}
		// A new statement's snapshot sees the tables of whoever held the row lock; to_regclass may not.
		var exist bool
		err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_class WHERE relname = $1 AND pg_table_is_visible(oid))`,
			b.tables().positions).Scan(&exist)
		if err != nil || exist {
			return err
		}
		if err := b.tables().create(ctx, tx); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `ALTER TABLE `+b.tables().positions+` `+constants)
		return err
	})
}
