package ingest_test

import (
	"context"
	"errors"
	"iter"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/ingest/removal"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func enqueue(t *testing.T, db *store.Store, p ingest.Plan) int32 {
	t.Helper()
	queued, err := ingest.Enqueue(t.Context(), db, p)
	must(t, err)
	return queued.RunID
}

func cancel(t *testing.T, db *store.Store, run int32) {
	t.Helper()
	_, err := ingest.Cancel(t.Context(), db, run)
	must(t, err)
}

// background begins work, which a minute's deadline ends if nothing else does.
func background(t *testing.T, work func(context.Context) error) (wait func() error, stop func()) {
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	var err error
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		err = work(ctx)
	}()
	wait = func() error { <-ended; return err }
	stop = func() { interrupt(); <-ended }
	t.Cleanup(stop)
	return wait, stop
}

func startImport(t *testing.T, db *store.Store, p ingest.Plan) (wait func() error, stop func()) {
	return background(t, func(ctx context.Context) error {
		_, err := ingest.Import(ctx, db, p, ingest.WorkOptions{Workers: 2})
		return err
	})
}

func startWorker(t *testing.T, db *store.Store) (stop func()) {
	_, stop = background(t, func(ctx context.Context) error { return ingest.Work(ctx, db, ingest.WorkOptions{Workers: 1}) })
	return stop
}

// hold runs a statement that takes locks, and keeps them.
func hold(t *testing.T, db *store.Store, sql string, args ...any) (release func()) {
	t.Helper()
	tx, err := db.Pool.BeginTx(t.Context(), pgx.TxOptions{})
	must(t, err)
	release = func() { _ = tx.Rollback(context.Background()) }
	t.Cleanup(release)
	_, err = tx.Exec(t.Context(), sql, args...)
	must(t, err)
	return release
}

// replacing is a registry with another ruleset, or none, under one name.
type replacing struct {
	solver.Registry
	name    string
	ruleset solver.Ruleset
}

func (r replacing) Lookup(name string) (solver.Ruleset, error) {
	switch {
	case name != r.name:
		return r.Registry.Lookup(name)
	case r.ruleset == nil:
		return nil, input.Errorf("unknown ruleset %q", name)
	}
	return r.ruleset, nil
}

type enumerable interface {
	solver.Ruleset
	solver.Enumerator
	solver.Joiner
}

// A troubled ruleset is Domineering up to size 5. Each larger shard calls again and again without end.
type troubled struct {
	enumerable
	again func()
}

func (r troubled) Connected(size int, shard solver.Shard) iter.Seq[solver.Position] {
	if size <= 5 {
		return r.enumerable.Connected(size, shard)
	}
	return func(yield func(solver.Position) bool) {
		for first := range r.enumerable.Connected(size, solver.Shard{}) {
			for yield(first) {
				r.again()
			}
			return
		}
	}
}

func openTroubled(t *testing.T, again func()) *store.Store {
	db := testdb.Open(t)
	db.Rulesets = replacing{db.Rulesets, "domineering", troubled{plan(t, "domineering", 1, 1).Ruleset.(enumerable), again}}
	return db
}

func dawdle() { time.Sleep(5 * time.Millisecond) }

const (
	statuses     = `SELECT status FROM runs ORDER BY run_id`
	largeIsTaken = `SELECT 1 FROM river_job JOIN cgt_batch ON batch_id = (args ->> 'batch')::integer WHERE river_job.state = 'running' AND size > 5`
)

func TestSmallImportPassesAStoppedOne(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	large := enqueue(t, db, plan(t, "domineering", 13, 1))
	mustImport(t, db, plan(t, "domineering", 4, 2), 28+3)
	wantLines(t, db, `SELECT max(size) FROM cgt_batch JOIN cgt_shard USING (batch_id)`, "4")
	wantLines(t, db, statuses, "running", "done")
	cancel(t, db, large)
	wantLines(t, db, `SELECT status, positions_added, finished_at IS NOT NULL FROM runs ORDER BY run_id`, "cancelled 28 t", "done 3 t")
	wantSound(t, db)
}

func TestSmallImportPassesOneAtWorkUntilThatIsCancelled(t *testing.T) {
	t.Parallel()
	db := openTroubled(t, dawdle)
	wait, _ := startImport(t, db, plan(t, "domineering", 9, 1))
	startWorker(t, db)
	testdb.Await(t, db, largeIsTaken+` HAVING count(*) = 3`)
	testdb.Await(t, db, `SELECT 1 FROM coverage WHERE size = 5`)
	mustImport(t, db, plan(t, "domineering", 4, 2), 3)

	cancel(t, db, 1)
	if err := wait(); !errors.Is(err, ingest.ErrCancelled) || !strings.Contains(err.Error(), "run 1 was cancelled") {
		t.Errorf("the import of the cancelled run gave %v", err)
	}
	// The worker has room for one shard, so it must have dropped the endless one.
	enqueue(t, db, plan(t, "nim", 2, 1))
	testdb.Await(t, db, `SELECT 1 FROM runs WHERE run_id = 3 AND status = 'done'`)
	wantLines(t, db, statuses, "cancelled", "done", "done")
	wantSound(t, db)
}

func TestImportOutlivesTheRunThatItWaitedFor(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	large := enqueue(t, db, plan(t, "domineering", 9, 1))
	release := hold(t, db, `SELECT pg_advisory_xact_lock($1)`, store.LockPublish)
	wait, _ := startImport(t, db, plan(t, "domineering", 5, 1))
	testdb.Await(t, db, `SELECT 1 FROM cgt_shard HAVING count(*) = 5`)
	cancel(t, db, large)
	release()
	must(t, wait())
	wantLines(t, db, `SELECT run_id, count(*) FROM positions GROUP BY 1`, "2 91")
	wantLines(t, db, statuses, "cancelled", "done")
	wantSound(t, db)
}

// The same solver has written the forms of sums for batches that are never published.
func TestFormsOfOtherGroupsAreNotCountedOn(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	sums := enqueue(t, db, plan(t, "cutblock", 7, 3))
	hold(t, db, `SELECT pg_advisory_xact_lock($1, batch_id) FROM cgt_batch WHERE components > 1`, store.LockBatch)
	stop := startWorker(t, db)
	testdb.Await(t, db, `SELECT 1 FROM cgt_batch HAVING sum(shards) = (SELECT count(*) FROM cgt_shard)`)
	enqueue(t, db, plan(t, "cutblock", 9, 1))
	testdb.Await(t, db, `SELECT 1 FROM runs WHERE run_id = 2 AND status = 'done'`)
	stop()
	cancel(t, db, sums)
	wantSound(t, db)
}

// The worker's solver has written the forms that the removal takes, and lives on.
func TestSmallImportPassesALargeOneAfterARemoval(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	first := enqueue(t, db, plan(t, "cutblock", 9, 1))
	hold(t, db, `SELECT pg_advisory_xact_lock($1, batch_id) FROM cgt_batch WHERE size = 9`, store.LockBatch)
	other := enqueue(t, db, plan(t, "nim", 1, 1))
	hold(t, db, `SELECT pg_advisory_xact_lock($1, batch_id) FROM cgt_batch WHERE ruleset = 'nim'`, store.LockBatch)
	stop := startWorker(t, db)
	testdb.Await(t, db, `SELECT 1 FROM coverage WHERE size = 8`)
	testdb.Await(t, db, `SELECT 1 FROM cgt_batch HAVING sum(shards) = (SELECT count(*) FROM cgt_shard)`)
	_, err := removal.Remove(t.Context(), db, removal.Target{Run: first}, nil)
	must(t, err)
	wantLines(t, db, `SELECT count(*) FROM forms`, "0")

	enqueue(t, db, plan(t, "cutblock", 8, 1))
	testdb.Await(t, db, `SELECT 1 FROM runs WHERE run_id = 3 AND status = 'done'`)
	stop()
	large := enqueue(t, db, plan(t, "cutblock", 40, 1))
	_, err = removal.Remove(t.Context(), db, removal.Target{Run: 3}, nil)
	must(t, err)
	_, err = ingest.Import(t.Context(), db, plan(t, "cutblock", 9, 1), ingest.WorkOptions{})
	must(t, err)
	wantLines(t, db, `SELECT max(size) FROM positions`, "9")
	wantLines(t, db, statuses, "removed", "running", "removed", "running", "done")
	cancel(t, db, large)
	cancel(t, db, other)
	wantSound(t, db)
}

func TestBatchAboveAGapIsNotPublished(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	mustImport(t, db, plan(t, "nim", 3, 1), 3)
	enqueue(t, db, plan(t, "nim", 5, 1))
	testdb.Exec(t, db, `UPDATE cgt_coverage SET listed = NULL WHERE size = 2`)
	must(t, ingest.Work(t.Context(), db, ingest.WorkOptions{UntilDone: true}))
	wantLines(t, db, `SELECT max(size) FROM positions`, "3")
	wantLines(t, db, statuses, "done", "cancelled")
	wantSound(t, db)
}

func TestOthersPublishWhileALargeGroupIsIndexed(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	enqueue(t, db, plan(t, "rhombination", 12, 1))
	allowPublishing := hold(t, db, `SELECT pg_advisory_xact_lock($1, 12)`, store.LockBatch)
	wait, _ := startImport(t, db, plan(t, "rhombination", 12, 1))
	testdb.Await(t, db, `SELECT 1 FROM cgt_batch HAVING sum(shards) = (SELECT count(*) FROM cgt_shard)`)
	allowIndexing := hold(t, db, `LOCK cgt_position_12 IN ROW EXCLUSIVE MODE`)
	allowPublishing()
	testdb.Await(t, db, `SELECT 1 FROM pg_stat_activity
		WHERE datname = current_database() AND state = 'idle in transaction' AND query LIKE 'DELETE FROM cgt_form_12 %'`)
	stage(t, db, "rhombination", false, strings.Repeat("</>/", 6)) // a form that the sift has kept
	allowIndexing()
	must(t, wait())
	wantSound(t, db)

	// An import analyses only what it has changed.
	const analysed = `SELECT max(xmin::text) FROM pg_statistic WHERE starelid = 'cgt_position_12'::regclass`
	testdb.Exec(t, db, `ALTER TABLE cgt_position_12 SET (autovacuum_enabled = off)`)
	before := testdb.Lines(t, db, analysed)
	mustImport(t, db, plan(t, "nim", 1, 1), 1)
	wantLines(t, db, analysed, before...)
}

func TestLaterLimitsApply(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	usual := plan(t, "cutblock", 14, 1)
	tight := usual
	tight.Limits.Work = 300
	enqueue(t, db, tight)
	mustImport(t, db, usual, 86)

	// Only 'solve' and files can skip the form.
	tight = plan(t, "domineering", 7, 1)
	tight.Limits.Work = 10
	_, err := ingest.Import(t.Context(), db, tight, ingest.WorkOptions{})
	if !input.IsBad(err) || !strings.HasSuffix(err.Error(), "raise it with --max-work") {
		t.Errorf("got %v, want the work limit and no other advice", err)
	}
	wantSound(t, db)
}

func TestAFailedGroupFailsTheRunsThatWaitForIt(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	for _, size := range []int{9, 7, 4} {
		shallow := plan(t, "nim", size, 1)
		shallow.Limits.Depth = 5
		enqueue(t, db, shallow)
	}
	if err := ingest.Work(t.Context(), db, ingest.WorkOptions{UntilDone: true, Workers: 1}); !input.IsBad(err) {
		t.Errorf("got %v, want the depth limit", err)
	}
	wantLines(t, db, statuses, "failed", "failed", "done")
	wantLines(t, db, `SELECT max(size) FROM cgt_needed_group GROUP BY run_id ORDER BY run_id`, "5", "5", "4")
}

func TestTightLimitsDoNotFailAnotherRun(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	enqueue(t, db, plan(t, "nim", 6, 1))
	tight := plan(t, "nim", 5, 1)
	tight.Limits.Depth = 2
	enqueue(t, db, tight)
	must(t, ingest.Work(t.Context(), db, ingest.WorkOptions{UntilDone: true}))
	wantLines(t, db, statuses, "done", "done")
}

func TestRunsThatCannotBeWorkedStarveNoOther(t *testing.T) {
	t.Parallel()
	db := openTroubled(t, func() { panic("a slip in the rules") })
	enqueue(t, db, plan(t, "domineering", 7, 1))
	enqueue(t, db, plan(t, "cutcake", 3, 1))
	enqueue(t, db, plan(t, "nim", 4, 1))
	enqueue(t, db, plan(t, "rhombination", 4, 1))
	db.Rulesets = replacing{db.Rulesets, "cutcake", nil}
	// This is how the fifth worker to die at the heap of 3 leaves its job.
	testdb.Exec(t, db, `UPDATE river_job SET state = 'running', attempt = 5, attempted_by = '{12345}'
		WHERE (args ->> 'batch')::integer = (SELECT batch_id FROM cgt_batch WHERE ruleset = 'nim' AND size = 3)`)
	if err := ingest.Work(t.Context(), db, ingest.WorkOptions{UntilDone: true}); err == nil {
		t.Error("the worker reports no failure")
	}
	wantLines(t, db, `SELECT status, positions_added, error FROM runs ORDER BY run_id`,
		"failed 91 domineering size 6 cannot be stored: shard 1 failed: a slip in the rules",
		"queued 0 ",
		"failed 2 nim size 3 cannot be stored: 5 workers in turn have died while solving shard 1, perhaps for want of memory",
		"done 25 ")
	err := ingest.Work(t.Context(), db, ingest.WorkOptions{UntilDone: true})
	if err == nil || !strings.Contains(err.Error(), "run 2 waits for a worker that knows the ruleset cutcake") {
		t.Errorf("got %v", err)
	}
	cancel(t, db, 2)
	wantSound(t, db)
}

// A misplacing ruleset lists positions of size 1 under every size.
type misplacing struct{ enumerable }

func (r misplacing) Connected(_ int, shard solver.Shard) iter.Seq[solver.Position] {
	return r.enumerable.Connected(1, shard)
}

func TestRunThatKeepsFailingLeavesTheQueue(t *testing.T) {
	t.Parallel()
	db := openTroubled(t, func() { input.Fail(errors.New("no answer from the oracle")) })
	db.Rulesets = replacing{db.Rulesets, "nim", misplacing{plan(t, "nim", 1, 1).Ruleset.(enumerable)}}
	enqueue(t, db, plan(t, "domineering", 6, 1))
	enqueue(t, db, plan(t, "nim", 2, 1))
	enqueue(t, db, plan(t, "rhombination", 7, 1))
	stop := startWorker(t, db)
	testdb.Await(t, db, `SELECT 1 FROM runs HAVING count(finished_at) = 3`)
	testdb.Await(t, db, `SELECT 1 FROM river_job HAVING count(*) = 0`)
	stop()
	wantLines(t, db, `SELECT status, positions_added, error ~ 'size 6 .*oracle|size 2 .*check constraint' FROM runs ORDER BY run_id`,
		"failed 91 t", "failed 1 t", "done 405 ")
}

func TestStoppingAWorkerIsNoDeath(t *testing.T) {
	t.Parallel()
	var solving atomic.Bool
	db := openTroubled(t, func() { solving.Store(true); dawdle() })
	_, stop := startImport(t, db, plan(t, "domineering", 6, 1))
	for !solving.Load() {
		testdb.Await(t, db, largeIsTaken)
	}
	stop()
	wantLines(t, db, `SELECT attempt FROM river_job WHERE args ->> 'batch' = '6'`, "0")
}

func TestHeavyShardsGoAloneAndInParts(t *testing.T) {
	const rows = `SELECT position, outcome, form_id FROM positions ORDER BY 1`
	boxes := plan(t, "domineering3d:boxes", 16, 1)
	whole, parted := testdb.Open(t), testdb.Open(t)
	mustImport(t, whole, boxes, 110)
	ingest.SetShardBounds(t, 200, 100)
	mustImport(t, parted, boxes, 110)
	wantLines(t, parted, rows, testdb.Lines(t, whole, rows)...)
	wantSound(t, parted)

	boxes.MaxSize, boxes.Limits.Work = 60, 20_000
	_, err := ingest.Import(t.Context(), parted, boxes, ingest.WorkOptions{})
	if !input.IsBad(err) || !strings.Contains(err.Error(), "past the work limit of 20000;") {
		t.Errorf("got %v, want the import's own limit", err)
	}
	wantSound(t, parted)
}

func openWithPool(t *testing.T, url, connections string, registry solver.Registry) *store.Store {
	db, err := store.Open(t.Context(), store.Config{URL: testdb.With(url, "pool_max_conns", connections), Rulesets: registry})
	must(t, err)
	t.Cleanup(db.Close)
	return db
}

func TestOneConnectionInThePoolIsEnough(t *testing.T) {
	t.Parallel()
	db := openWithPool(t, testdb.MigratedURL(t), "1", rulesets.Builtin())
	wait, _ := startImport(t, db, plan(t, "rhombination", 12, 1))
	must(t, wait())
}

func TestLongShardsLeaveConnectionsForTheRest(t *testing.T) {
	var positions atomic.Int64
	db := openTroubled(t, func() { positions.Add(1); dawdle() })
	mustImport(t, db, plan(t, "domineering", 5, 1), 91)
	ingest.SetShardBounds(t, 1_000_000, 100)
	enqueue(t, db, plan(t, "domineering", 10, 1))
	narrow := openWithPool(t, db.URL, "4", db.Rulesets)
	background(t, func(ctx context.Context) error { return ingest.Work(ctx, narrow, ingest.WorkOptions{Workers: 8}) })
	for positions.Load() < 80 {
		testdb.Await(t, db, largeIsTaken+` HAVING count(*) = 8`)
	}
	wantLines(t, db, `SELECT count(DISTINCT pid) FROM pg_locks JOIN pg_class ON oid = relation JOIN pg_stat_activity USING (pid)
		WHERE datname = current_database() AND relname LIKE 'cgt\_position\_%' AND mode = 'RowExclusiveLock'`, "1")
}

func TestPlanningStopsWithItsContext(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	wait, _ := background(t, func(ctx context.Context) error {
		ctx, stop := context.WithTimeout(ctx, 50*time.Millisecond)
		defer stop()
		_, err := ingest.Enqueue(ctx, db, plan(t, "nim:2", 120, 80))
		return err
	})
	if err := wait(); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	wantLines(t, db, statuses)
}

// eliminating is Rhombination with another default convention.
type eliminating struct {
	enumerable
	solver.BulkSolver
}

func (r eliminating) Info() solver.Info {
	info := r.enumerable.Info()
	info.Convention = solver.Elimination
	return info
}

func TestBulkStoresTheDefaultConvention(t *testing.T) {
	t.Parallel()
	db, p := testdb.Open(t), plan(t, "rhombination", 7, 1)
	p.Ruleset = eliminating{p.Ruleset.(enumerable), p.Ruleset.(solver.BulkSolver)}
	db.Rulesets = replacing{db.Rulesets, "rhombination", p.Ruleset}
	mustImport(t, db, p, 405)
	wantLines(t, db, `
		SELECT o.convention, bool_and(o.outcome = p.outcome) FROM positions p JOIN outcomes o USING (ruleset, position)
		WHERE o.convention IN ('elimination', 'podium') GROUP BY 1 ORDER BY 1`, "elimination t", "podium f")
	wantSound(t, db)
}
