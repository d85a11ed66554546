package ingest

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"golang.org/x/sync/semaphore"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
)

// keptFromShards is how many of the pool's connections are left for publishing and for the queue,
// however many workers there are. A shard that is sent in parts holds its connection for long.
const keptFromShards = 3

// A session works shards for as long as it holds its lock and nothing fails. The jobs that
// it has taken bear its key, and are anyone's once the lock is free.
type session struct {
	db *store.Store
	WorkOptions

	ctx      context.Context
	stop     context.CancelCauseFunc
	key      int32
	lockConn *pgx.Conn

	client  *river.Client[pgx.Tx] // nil between two queues
	queue   string                // the one that the client serves; empty while it finishes its last shards
	solvers solvers
	working working
	storing *semaphore.Weighted // the connections that shards may hold
	changed chan struct{}

	publishing atomic.Bool
	publisher  sync.WaitGroup
}

func openSession(ctx context.Context, db *store.Store, options WorkOptions) (*session, error) {
	conn, err := db.OwnConn(ctx)
	if err != nil {
		return nil, err
	}
	s := &session{
		db: db, WorkOptions: options, lockConn: conn, solvers: solvers{rulesets: db.Rulesets, heavy: semaphore.NewWeighted(1)},
		changed: make(chan struct{}, 1),
		storing: semaphore.NewWeighted(max(int64(db.Pool.Config().MaxConns)-keptFromShards, 1)),
	}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	s.solvers.ctx = s.ctx
	// The lock is lost only with the process, or when another finds it frozen.
	_, err = s.lockConn.Exec(ctx, `SET idle_session_timeout = 0`)
	for locked := false; err == nil && !locked; {
		s.key = rand.Int32()
		err = s.lockConn.QueryRow(ctx, `SELECT pg_try_advisory_lock($1, $2)`, store.LockWorker, s.key).Scan(&locked)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// serve takes the jobs of one queue from now on, once those in hand from another are finished.
// One at a time, the session never holds a job that it has no room to begin.
func (s *session) serve(queue string) error {
	if queue == s.queue {
		return nil
	}
	if s.client != nil {
		if s.queue != "" {
			s.queue = ""
			go s.finish(s.client)
		}
		select {
		case <-s.client.Stopped():
			s.client = nil
		default:
			return nil
		}
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(s.workJob))
	client, err := river.NewClient(riverpgxv5.New(s.db.Pool), &river.Config{
		ID: strconv.Itoa(int(s.key)), Workers: workers, Queues: map[string]river.QueueConfig{queue: {MaxWorkers: s.Workers}},
		FetchCooldown: river.FetchCooldownMin, FetchPollInterval: 250 * time.Millisecond, PollOnly: true,
		// Locks tell dead workers better than timeouts do, and publishing removes finished jobs.
		JobTimeout: -1, LeaderElectionDisabled: true,
		Logger: slog.New(slog.DiscardHandler),
	})
	if err == nil {
		err = client.Start(s.ctx)
	}
	if err == nil {
		s.client, s.queue = client, queue
	}
	return err
}

func (s *session) finish(client *river.Client[pgx.Tx]) {
	_ = client.Stop(s.ctx) // it fails only if the session has ended
	s.wake()
}

// serveSmallest turns to the queue with the fewest positions left, of those that have a job free.
// One whose next job has seen its worker die comes after the others.
func (s *session) serveSmallest(batches []tables.Batch) error {
	left := map[string]int64{}
	for _, b := range batches {
		if !b.IsLoaded() {
			left[b.Queue] += b.Total() - b.Positions
		}
	}
	queues := slices.SortedFunc(maps.Keys(left), func(a, b string) int { return cmp.Or(cmp.Compare(left[a], left[b]), cmp.Compare(a, b)) })
	switch len(queues) {
	case 0:
		return nil
	case 1:
		return s.serve(queues[0])
	}
	var queue string
	err := s.lockConn.QueryRow(s.ctx, `
		SELECT name FROM unnest($1::text[]) WITH ORDINALITY q (name, place), LATERAL (
			SELECT attempt FROM river_job WHERE state = 'available' AND queue = name ORDER BY priority, scheduled_at, id LIMIT 1) next
		ORDER BY attempt, place LIMIT 1`, queues).Scan(&queue)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	return s.serve(queue)
}

// requeueJobsOfDead frees the jobs of dead sessions.
func (s *session) requeueJobsOfDead() error {
	tag, err := s.lockConn.Exec(s.ctx, `
		UPDATE river_job SET state = 'available', finalized_at = NULL WHERE id IN (
			SELECT id FROM river_job
			WHERE kind = $1 AND CASE
				WHEN kind <> $1 OR state IN ('available', 'completed') THEN false
				WHEN state <> 'running' THEN true
				WHEN attempted_by[cardinality(attempted_by)]::integer = $3 THEN false
				ELSE pg_try_advisory_xact_lock_shared($2, attempted_by[cardinality(attempted_by)]::integer) END
			FOR UPDATE SKIP LOCKED)`, shardArgs{}.Kind(), store.LockWorker, s.key)
	if n := tag.RowsAffected(); n > 0 {
		s.Logger.Info("took up the shards of a stopped worker", "shards", n)
	}
	return err
}

func (s *session) wake() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// close does not wait long for River, since the lock's end frees any job still marked as ours.
func (s *session) close() {
	s.stop(context.Canceled)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), 2*time.Second)
	defer cancel()
	if s.client != nil {
		_ = s.client.StopAndCancel(ctx)
	}
	_ = s.lockConn.Close(ctx)
	s.publisher.Wait()
}
