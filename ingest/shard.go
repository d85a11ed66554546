package ingest

import (
	"context"
	"errors"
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

// errRetryUnlessCommitted is the ordinary answer to River for a stored shard, whose commit has completed
// the job. River records the answer a moment later, and only if the job is still running: that is, if
// the server has crashed and lost the commit. A plain success would then complete the job, and its
// batch would wait for ever.
var errRetryUnlessCommitted = errors.New("the server lost the stored shard")

// workJob reports no failure of its own to River: a job is done, or goes back to the queue as it was.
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
	return errRetryUnlessCommitted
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
	started, to := time.Now(), &shardStore{session: s, batch: b, job: job}
	defer to.discard(ctx)
	err = input.Catch(func() error {
		if b.IsSurvey {
			return s.solvers.survey(ctx, b, job.Args.Shard, to)
		}
		return s.solvers.solve(ctx, b, job.Args.Shard, to)
	})
	if err != nil {
		return err
	}
	s.Logger.Info("shard stored", "ruleset", b.Ruleset, "size", b.Size, "components", b.Components,
		"shard", job.Args.Shard+1, "of", b.Shards, "positions", to.positions, "took", time.Since(started).Round(time.Millisecond))
	return nil
}

// A shardStore commits a shard's rows together with its job. It uses one connection at a time.
type shardStore struct {
	*session
	batch     tables.Batch
	job       *river.Job[shardArgs]
	tx        pgx.Tx // nil until the first rows
	positions int64
}

func (s *shardStore) add(ctx context.Context, rows *Rows) error {
	if s.tx == nil {
		if err := s.begin(ctx, rows); err != nil {
			return err
		}
	}
	s.positions += rows.Count
	return rows.Send(ctx, s.tx, s.batch.Staging())
}

func (s *shardStore) begin(ctx context.Context, rows *Rows) error {
	if err := s.batch.Prepare(ctx, s.db.Pool, &rows.Buffer); err != nil {
		return err
	}
	if err := s.storing.Acquire(ctx, 1); err != nil {
		return err
	}
	tx, err := s.db.Pool.Begin(ctx)
	if err != nil {
		s.storing.Release(1)
		return err
	}
	s.tx = tx
	// The commit need not wait for the disk: a shard that a crash of the server loses is lost with
	// its job's completion and is worked again, and publishing waits for all that came before it.
	_, err = tx.Exec(ctx, `SET LOCAL synchronous_commit = off; SET LOCAL idle_in_transaction_session_timeout = 0`)
	return err
}

func (s *shardStore) discard(ctx context.Context) {
	if s.tx != nil {
		_ = s.tx.Rollback(ctx) // or the connection is closed
		s.positions = 0
		s.end()
	}
}

func (s *shardStore) end() {
	s.tx = nil
	s.storing.Release(1)
}

func (s *shardStore) finish(ctx context.Context, rows *Rows) error {
	if err := s.forgetDeaths(ctx); err != nil {
		return err
	}
	if err := s.add(ctx, rows); err != nil {
		return err
	}
	if err := s.batch.AddShard(ctx, s.tx, s.job.Args.Shard, s.key, rows.Census); err != nil {
		return err
	}
	return s.commit(ctx)
}

func (s *shardStore) finishSurvey(ctx context.Context, rows []tables.SurveyRow, found []string) error {
	if err := s.forgetDeaths(ctx); err != nil {
		return err
	}
	if err := s.begin(ctx, new(Rows)); err != nil {
		return err
	}
	for _, row := range rows {
		s.positions += row.Positions
	}
	if err := s.batch.AddSurveyShard(ctx, s.tx, s.job.Args.Shard, s.key, rows, found); err != nil {
		return err
	}
	return s.commit(ctx)
}

// forgetDeaths is for a shard that is solved, and so was not what ended the processes that tried it before.
func (s *shardStore) forgetDeaths(ctx context.Context) error {
	if s.job.Attempt <= 1 || s.tx != nil {
		return nil
	}
	_, err := s.db.Pool.Exec(ctx, `UPDATE river_job SET attempt = 1 WHERE id = $1`, s.job.ID)
	return err
}

func (s *shardStore) commit(ctx context.Context) error {
	if _, err := river.JobCompleteTx[*riverpgxv5.Driver](ctx, s.tx, s.job); err != nil {
		return err
	}
	if err := s.tx.Commit(ctx); err != nil {
		return err
	}
	s.end()
	return nil
}
