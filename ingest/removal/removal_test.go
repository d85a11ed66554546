package removal_test

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/ingest/dataset"
	"github.com/cgtdb/cgtdb/ingest/removal"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/analyze"
	"github.com/cgtdb/cgtdb/solver/input"
)

const (
	statuses = `SELECT run_id, status, positions_added FROM runs ORDER BY 1`
	// The first part has the value 0, so no enumeration lists a sum with it.
	unlistedSum = ".../.#.+.."
)

func TestACompleteGroupKeepsJustWhatItLists(t *testing.T) {
	t.Parallel()
	d := open(t)
	d.importFile("domineering", false, unlistedSum, ".....+..")
	d.enumerate("domineering", 7, 2)
	d.want(`SELECT positions - listed FROM cgt_coverage WHERE size = 7 AND components = 2`, "1")
	plan := d.remove(removal.Target{Run: 1})
	const want = "Removed:\n  1 position of domineering, of size 7\n  2 rows of file_rows\n  run 1\nKept:\n  1 position that run 2 needs\n"
	if got := plan.Describe("Removed:"); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	d.want(`SELECT positions - listed FROM cgt_coverage WHERE size = 7 AND components = 2`, "0")
}

func TestARowKeepsWhatARemovedRunFilledIn(t *testing.T) {
	t.Parallel()
	d := open(t)
	d.importFile("rhombination", true, "</>/</>")
	d.importFile("rhombination", false, "</>/</>", "</>/</>/</>")
	d.remove(removal.Target{Run: 2})
	d.want(`SELECT position, run_id, birthday, form_text(form_id) IS NOT NULL FROM positions`, "</>/</> 1 2 t")
	d.remove(removal.Target{Run: 1})
	d.want(`SELECT 1 FROM forms UNION ALL SELECT 1 FROM coverage UNION ALL SELECT 1 FROM cgt_ruleset`)
}

func TestARulesetThatThisReleaseDoesNotKnow(t *testing.T) {
	t.Parallel()
	d := open(t)
	d.importFile("domineering", false, unlistedSum, "3x3")
	d.enumerate("domineering", 7, 2)
	d.queue("domineering", 8, 1)
	testdb.Exec(t, d.Store, `WITH a AS (UPDATE cgt_ruleset SET ruleset = 'gone'), b AS (UPDATE cgt_position SET ruleset = 'gone'),
		c AS (UPDATE cgt_coverage SET ruleset = 'gone'), d AS (UPDATE cgt_census SET ruleset = 'gone'), e AS (UPDATE cgt_batch SET ruleset = 'gone'),
		f AS (UPDATE cgt_needed_group SET ruleset = 'gone') UPDATE cgt_file_row SET ruleset = 'gone'`)
	// There is no telling whether the group lists the sum, so it stays.
	plan, err := removal.Remove(t.Context(), d.Store, removal.Target{Run: 1}, nil)
	if err != nil || plan.Positions() != 1 {
		t.Fatalf("got %+v, %v", plan, err)
	}
	d.remove(removal.Target{Ruleset: "Gone"})
	d.want(statuses, "1 removed 0", "2 removed 0", "3 removed 0")
	d.want(`SELECT 1 FROM positions UNION ALL SELECT 1 FROM river_job`)
}

func TestOnlyWhatWasShownIsRemoved(t *testing.T) {
	t.Parallel()
	d := open(t)
	d.enumerate("nim", 4, 1)
	target := removal.Target{Ruleset: "nim", LeastSize: 3}
	for _, meanwhile := range []func(){
		func() { d.importFile("nim", false, "9") },
		func() { d.importFile("nim", false, "9") }, // only a file row is new
		func() { d.queue("nim", 6, 1) },
	} {
		shown, err := removal.Preview(t.Context(), d.Store, target)
		must(t, err)
		meanwhile()
		if _, err := removal.Remove(t.Context(), d.Store, target, &shown); !errors.Is(err, removal.ErrChanged) {
			t.Fatalf("got %v", err)
		}
	}
	d.want(statuses, "1 done 4", "2 done 1", "3 done 0", "4 queued 0")
	shown, err := removal.Preview(t.Context(), d.Store, target)
	must(t, err)
	d.importFile("nim", false, "1+1")
	_, err = removal.Remove(t.Context(), d.Store, target, &shown)
	must(t, err)
	d.want(statuses, "1 done 2", "2 removed 0", "3 removed 0", "4 cancelled 0", "5 done 1")
}

func TestQueuedWorkGoesUnlessItIsNeeded(t *testing.T) {
	t.Parallel()
	d := open(t)
	d.enumerate("rhombination", 4, 1)
	d.queue("rhombination", 7, 1)
	d.queue("rhombination", 9, 1)
	d.queue("rhombination", 10, 1)
	d.remove(removal.Target{Run: 1})
	d.remove(removal.Target{Run: 2})
	d.remove(removal.Target{Ruleset: "rhombination", LeastSize: 9})
	d.work()
	d.want(statuses, "1 removed 0", "2 removed 0", "3 done 1080", "4 done 0")
	d.want(`SELECT error FROM runs WHERE run_id = 3`, "its positions of rhombination above size 8 were removed")
	d.remove(removal.Target{Run: 4})
	d.wantSound()

	d.queue("rhombination", 10, 1)
	d.remove(removal.Target{Run: 3})
	d.remove(removal.Target{Ruleset: "rhombination", LeastSize: 6})
	d.want(`SELECT status, positions_added, (SELECT count(*) FROM river_job) FROM runs WHERE run_id = 5`, "cancelled 61 0")
	d.remove(removal.Target{Run: 5})
	d.want(`TABLE coverage`)
}

func TestALaterImportKeepsWhatItAskedFor(t *testing.T) {
	t.Parallel()
	d := open(t)
	d.queue("nim", 9, 1)
	d.enumerate("nim", 3, 1) // works the batches of run 1
	d.queue("nim", 5, 1)
	d.queue("nim", 5, 1)
	d.queue("nim", 7, 1)
	_, err := ingest.Cancel(t.Context(), d.Store, 4)
	must(t, err)
	d.want(statuses, "1 running 3", "2 done 0", "3 queued 0", "4 cancelled 0")
	d.remove(removal.Target{Run: 1})
	d.work()
	d.want(statuses, "1 removed 0", "2 done 3", "3 done 2", "4 cancelled 0")

	// These find everything stored, so they are no row of runs until they are left something.
	d.enumerate("nim", 5, 1)
	d.enumerate("nim", 4, 1)
	d.enumerate("nim", 4, 1)
	d.want(`SELECT count(*) FROM runs`, "4")
	d.remove(removal.Target{Run: 3})
	d.want(statuses, "1 removed 0", "2 done 3", "3 removed 0", "4 cancelled 0", "5 done 1")
	d.remove(removal.Target{Run: 5})
	d.want(`SELECT max(size) FROM positions`, "3")
}

// The import cannot publish while its groups' locks are held, so all are queued at the removal.
func TestAnImportSaysWhatWasRemovedOfIt(t *testing.T) {
	for want, target := range map[string]removal.Target{
		"run 1 was cancelled and removed":                {Run: 1},
		"its positions of nim above size 2 were removed": {Ruleset: "nim", LeastSize: 3},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			d, ctx := open(t), t.Context()
			d.queue("nim", 4, 1)
			publisher, err := d.Pool.Begin(ctx)
			must(t, err)
			defer publisher.Rollback(ctx)
			_, err = publisher.Exec(ctx, `SELECT pg_advisory_xact_lock($1, batch) FROM generate_series(1, 4) batch`, store.LockBatch)
			must(t, err)
			done := make(chan error, 1)
			go func() {
				_, err := ingest.Import(ctx, d.Store, d.plan("nim", 4, 1), ingest.WorkOptions{})
				done <- err
			}()
			testdb.Await(t, d.Store, `SELECT 1 FROM cgt_shard HAVING count(*) = 4`)
			d.remove(target)
			if err := <-done; !errors.Is(err, ingest.ErrCancelled) || !strings.Contains(err.Error(), want) {
				t.Errorf("the import gave %v", err)
			}
		})
	}
}

func TestTheAnalysisLosesWhatRestedOnTheRows(t *testing.T) {
	t.Parallel()
	analyse := func(d database, size int) {
		for _, name := range []string{"rhombination", "domineering"} {
			d.enumerate(name, size, 1)
			_, err := analyze.Run(t.Context(), d.Store, analyze.Plan{Ruleset: d.ruleset(name), MaxSize: size, TestSize: 2, Components: 1}, io.Discard)
			must(t, err)
		}
	}
	d, undisturbed := open(t), open(t)
	analyse(undisturbed, 4)
	analyse(d, 4)
	analyse(d, 6)
	d.remove(removal.Target{Ruleset: "rhombination", LeastSize: 5})
	d.remove(removal.Target{Ruleset: "domineering", LeastSize: 5})
	for _, view := range []string{"lookalikes", "coalition_values", "value_order", "outcomes", "cgt_form_class"} {
		sql := `SELECT r::text FROM ` + view + ` r ORDER BY 1`
		want := undisturbed.lines(sql)
		if len(want) == 0 {
			t.Errorf("%s is empty", view)
		}
		d.want(sql, want...)
	}
}

func TestOutcomesOnRequestGoWithTheirPositions(t *testing.T) {
	t.Parallel()
	const rows = `SELECT position FROM outcomes WHERE convention = 'misere' ORDER BY 1`
	d := open(t)
	d.importFile("nim:2", false, "1", "1,1", "2,2")
	d.importFile("nim:2", false, "1,1", "5")
	d.enumerate("nim:2", 1, 1)
	_, err := analyze.Run(t.Context(), d.Store, analyze.Plan{Ruleset: d.ruleset("nim:2"), Convention: "misere", MaxSize: 5}, io.Discard)
	must(t, err)
	d.want(rows, "1", "1,1", "2,2", "5")
	d.remove(removal.Target{Run: 1})
	d.want(rows, "1", "1,1", "5")
	d.remove(removal.Target{Ruleset: "nim:2", LeastSize: 2})
	d.want(rows, "1")
}

// bytes leaves out the catalogue and the queue, whose size depends on timing: workers write them
// at once, and PostgreSQL adds 160 kB of spare pages whenever one waits for another to extend a table.
func (d database) bytes() int {
	const sql = `SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE relname NOT IN ('river_job', 'cgt_shard')`
	n, err := strconv.Atoi(d.lines(sql)[0])
	must(d.t, err)
	return n
}

// Size 12 is the least that has tables of its own.
func TestTheDiskIsGivenBack(t *testing.T) {
	t.Parallel()
	d := open(t)
	empty := d.bytes()
	d.importFile("rhombination", true, "</>/</>/</>/</>/</>/</>")
	d.enumerate("rhombination", 12, 1)
	full := d.bytes()
	d.remove(removal.Target{Run: 2})
	left, imported := d.bytes()-empty, full-empty
	if left > imported/30 {
		t.Errorf("%d bytes of %d are left", left, imported)
	}
	const children = `SELECT count(*) FROM pg_inherits WHERE inhparent IN ('cgt_position'::regclass, 'cgt_form'::regclass)`
	d.want(children, "2")
	d.work() // which must not take them for staging tables
	d.want(`SELECT position, run_id, form_text(form_id) IS NOT NULL FROM positions`, "</>/</>/</>/</>/</>/</> 1 t")
	d.remove(removal.Target{Run: 1})
	d.want(children, "0")
}

func (d database) snapshot() pgx.Tx {
	tx, err := d.Pool.BeginTx(d.t.Context(), pgx.TxOptions{IsoLevel: pgx.RepeatableRead})
	must(d.t, err)
	d.t.Cleanup(func() { _ = tx.Rollback(context.Background()) })
	_, err = tx.Exec(d.t.Context(), `SELECT 1`)
	must(d.t, err)
	return tx
}

func TestAnEarlierSnapshotFindsWhatCoveragePromises(t *testing.T) {
	t.Parallel()
	d := open(t)
	d.enumerate("rhombination", 6, 1)
	d.enumerate("cutcake", 2, 1)
	wantPromised := func(tx pgx.Tx, want int) {
		t.Helper()
		var covered, counted, found int
		must(t, tx.QueryRow(t.Context(), `
			SELECT sum(positions), (SELECT sum(positions) FROM census),
			       (SELECT count(*) FROM coverage JOIN positions USING (ruleset, size, components) JOIN forms USING (form_id))
			FROM coverage`).Scan(&covered, &counted, &found))
		if covered != want || counted != want || found != want {
			t.Errorf("coverage promises %d positions and the census %d, and it finds %d; want %d", covered, counted, found, want)
		}
		must(t, tx.Rollback(t.Context()))
	}
	const versions = `SELECT xmin::text FROM cgt_coverage WHERE ruleset = 'rhombination' ORDER BY size`
	before := d.lines(versions)

	// So few rows go that no table of positions is written anew.
	older := d.snapshot()
	d.enumerate("nim", 3, 1)
	d.remove(removal.Target{Run: 2})
	wantPromised(older, 155)
	d.want(versions, before...) // or claims about it would be checked again

	// The groups are back with the same counts, but with rows that the snapshot cannot see.
	older = d.snapshot()
	d.remove(removal.Target{Ruleset: "rhombination", LeastSize: 5})
	d.enumerate("rhombination", 6, 1)
	d.remove(removal.Target{Ruleset: "nim"})
	wantPromised(older, 25)
}

func (d database) startRemoval(target removal.Target) <-chan error {
	done := make(chan error, 1)
	go func() {
		_, err := removal.Remove(d.t.Context(), d.Store, target, nil)
		done <- err
	}()
	return done
}

func (d database) lock(tx pgx.Tx, table, mode string) {
	d.t.Helper()
	_, err := tx.Exec(d.t.Context(), `LOCK `+table+` IN `+mode+` MODE`)
	must(d.t, err)
}

const waitsForTable = `SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`

func TestARemovalOutlivesADeadlock(t *testing.T) {
	t.Parallel()
	d := open(t)
	d.importFile("nim", false, "3")
	other := d.snapshot()
	_, err := other.Exec(t.Context(), `SET LOCAL deadlock_timeout = '1min'`)
	must(t, err)
	d.lock(other, "cgt_form", "SHARE UPDATE EXCLUSIVE")
	done := d.startRemoval(removal.Target{Run: 1})
	testdb.Await(t, d.Store, waitsForTable)
	d.lock(other, "cgt_position", "ACCESS EXCLUSIVE")
	must(t, other.Rollback(t.Context()))
	must(t, <-done)
}

// A shard that is being stored holds the staged forms, and asks for the staged positions next.
func TestClearingUpDoesNotDeadlockWithAShard(t *testing.T) {
	t.Parallel()
	d := open(t)
	d.queue("nim", 1, 1)
	testdb.Exec(t, d.Store, `CREATE TABLE cgt_position_1 (); CREATE TABLE cgt_form_1 ()`)
	shard := d.snapshot()
	d.lock(shard, "cgt_form_1", "ROW EXCLUSIVE")
	done := d.startRemoval(removal.Target{Run: 1})
	testdb.Await(t, d.Store, waitsForTable)
	_, err := shard.Exec(t.Context(), `LOCK cgt_position_1 IN ROW EXCLUSIVE MODE NOWAIT`)
	must(t, err)
	must(t, shard.Rollback(t.Context()))
	must(t, <-done)
	d.want(`SELECT count(*) FROM pg_tables WHERE tablename IN ('cgt_position_1', 'cgt_form_1')`, "0")
}

func TestARemovalGetsPastReadersThatOverlap(t *testing.T) {
	t.Parallel()
	d := open(t)
	d.importFile("nim", false, "3")
	notes := make(chan string, 16)
	noting, err := store.Open(t.Context(), store.Config{URL: d.URL, Rulesets: d.Rulesets, Notify: func(note string) { notes <- note }})
	must(t, err)
	t.Cleanup(noting.Close)

	// The second reader begins before the first ends, and so outlasts every short try.
	first, second := d.snapshot(), d.snapshot()
	d.lock(first, "cgt_form", "ACCESS SHARE")
	done := database{noting, t}.startRemoval(removal.Target{Run: 1})
	for note := range notes {
		if strings.HasPrefix(note, "waiting to remove") {
			break
		}
	}
	d.lock(second, "cgt_form", "ACCESS SHARE")
	must(t, first.Rollback(t.Context()))
	testdb.Await(t, d.Store, waitsForTable+` AND clock_timestamp() - query_start > '1.1 s'`)

	// The server has looked for a deadlock on the removal's side, so it would now fail the reader.
	d.lock(second, "cgt_position", "ACCESS SHARE")
	must(t, second.Rollback(t.Context()))
	must(t, <-done)
}

// An open stage holds the tables, and will ask for the publishing lock.
func TestARemovalWaitsForAFileAndKeepsNobodyWaiting(t *testing.T) {
	t.Parallel()
	d, ctx := open(t), t.Context()
	d.importFile("nim", false, "3", "4")
	stage := ingest.NewStage(d.Rulesets, input.Limits{})
	defer stage.Close(ctx)
	must(t, stage.Begin(ctx, d.Store, "slow"))
	_, err := stage.Use("nim")
	must(t, err)
	heap, err := stage.Parse(ctx, "3")
	must(t, err)
	_, err = stage.Add(ctx, heap, false)
	must(t, err)

	done := d.startRemoval(removal.Target{Run: 1})
	testdb.Await(t, d.Store, waitsForTable)
	must(t, dataset.Export(ctx, d.Store, filepath.Join(t.TempDir(), "dataset"), dataset.Options{}))
	_, err = stage.Commit(ctx, nil)
	must(t, err)
	must(t, <-done)
	d.want(`SELECT position, run_id FROM positions`, "3 2")
	d.wantSound()
}
