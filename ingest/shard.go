package ingest

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver/input"
)

// mostDeaths is how many processes may end while they solve one shard before its batch is abandoned.
const mostDeaths = 5

// workJob never reports an error to River: a job is done, or goes back to the queue as it was.
// So its attempts count the sessions that have ended without giving it back.
func (s *session) workJob(ctx context.Context, job *river.Job[shardArgs]) error {
	ctx, done := s.working.begin(ctx, job.Args.Batch)
	defer done()
	wanted, err := tables.BatchLacking(ctx, s.db.Pool, job.Args.Batch, job.Args.Shard)
	if err != nil {
		if ctx.Err() == nil {
			s.stop(err)
		}
		return river.JobSnooze(0)
	}
	if len(wanted) == 0 {
		return nil
	}
	defer s.wake()
	if err := s.loadShard(ctx, wanted[0], job); err != nil {
		s.fail(wanted[0], err)
		return river.JobSnooze(0)
	}
	return nil
}

func (s *session) loadShard(ctx context.Context, b tables.Batch, job *river.Job[shardArgs]) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = panicError(fmt.Sprintf("shard %d failed: %v", job.Args.Shard+1, cause))
		}
	}()
	if job.Attempt > mostDeaths {
		return deathsError(job.Args.Shard)
	}
	started := time.Now()
	store := func(rows *Rows) error {
		if err := s.storeShard(ctx, b, job, rows); err != nil {
			return err
		}
		s.log.Info("shard stored", "ruleset", b.Ruleset, "size", b.Size, "components", b.Components,
			"shard", job.Args.Shard+1, "of", b.Shards, "positions", rows.Count, "took", time.Since(started).Round(time.Millisecond))
		return nil
	}
	return input.Catch(func() error { return s.solvers.solve(ctx, b, job.Args.Shard, store) })
}

// storeShard commits a shard's rows together with its job.
func (s *session) storeShard(ctx context.Context, b tables.Batch, job *river.Job[shardArgs], rows *Rows) error {
	// The shard can be solved, so it was not what ended those processes.
	if job.Attempt > 1 {
		if _, err := s.db.Pool.Exec(ctx, `UPDATE river_job SET attempt = 1 WHERE id = $1`, job.ID); err != nil {
			return err
		}
	}
	if err := b.Prepare(ctx, s.db.Pool, &rows.Buffer); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, s.db.Pool, func(tx pgx.Tx) error {
		// The commit need not wait for the disk: a shard that a crash of the server loses is lost with
		// its job's completion and is worked again, and publishing waits for all that came before it.
		if _, err := tx.Exec(ctx, `SET LOCAL synchronous_commit = off; SET LOCAL idle_in_transaction_session_timeout = `+frozenAfter); err != nil {
			return err
		}
		if err := b.AddShard(ctx, tx, job.Args.Shard, s.key, &rows.Buffer); err != nil {
			return err
		}
		_, err := river.JobCompleteTx[*riverpgxv5.Driver](ctx, tx, job)
		return err
	})
}
