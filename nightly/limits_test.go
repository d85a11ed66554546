package nightly

import (
	"io"
	"slices"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/nightly/status"
	"github.com/cgtdb/cgtdb/query/claims"
	"github.com/cgtdb/cgtdb/solver"
)

func used(t *testing.T, db *store.Store) int64 {
	t.Helper()
	disk, err := status.ReadDisk(t.Context(), db, "")
	must(t, err)
	return disk.Used
}

// growWithin runs a night's imports with so much room, and checks that they kept to it.
func growWithin(t *testing.T, db *store.Store, plan Plan, room int64) *Report {
	t.Helper()
	plan.DiskBudget = used(t, db) + room
	n := &night{db, plan, allNight}
	report := &Report{growths: n.grow(t.Context(), t.Context())}
	must(t, report.failure())
	if over := used(t, db) - plan.DiskBudget; over > 0 {
		t.Errorf("the budget is passed by %d bytes:\n%s", over, report)
	}
	return report
}

func wantRows(t *testing.T, db *store.Store, sql string, want ...string) {
	t.Helper()
	if got := testdb.Lines(t, db, sql); !slices.Equal(got, want) {
		t.Errorf("%s\ngot  %q\nwant %q", sql, got, want)
	}
}

func TestNightKeepsToItsPlanWhateverIsQueued(t *testing.T) {
	t.Parallel()
	db, plan := testdb.Open(t), planOf(t, entry("domineering", 5)+"components = 2\n")
	_, err := ingest.Enqueue(t.Context(), db, ingest.Plan{Ruleset: plan.Targets[0].Ruleset, MaxSize: 13})
	must(t, err)
	wantLines(t, growWithin(t, db, plan, 2e6), `^domineering with up to 2 components: complete to size 5, .* no more$`)
	wantRows(t, db, `SELECT max(size) FROM cgt_batch JOIN cgt_shard USING (batch_id)`, "5")
}

func TestBudgetHoldsForLargeForms(t *testing.T) {
	t.Parallel()
	report := growWithin(t, testdb.Open(t), planOf(t, entry("nim:26", 30)+"components = 3\n"), 4e6)
	wantLines(t, report, `^nim:26 .*: complete to size [12]\d,`, `^  size \d+ is refused: .*disk_budget`)
}

type enumerable interface {
	solver.Ruleset
	solver.Enumerator
}

// An understated ruleset owns to one position of each size.
type understated struct{ enumerable }

func (understated) Count(size int) (int64, bool) { return int64(min(size, 1)), false }

func TestBudgetHoldsWhenTheEstimateIsLow(t *testing.T) {
	t.Parallel()
	db, plan := testdb.Open(t), planOf(t, entry("domineering", 10))
	plan.Targets[0].Ruleset = understated{plan.Targets[0].Ruleset.(enumerable)}
	wantLines(t, growWithin(t, db, plan, 3e6), `^  size \d+ is refused: it was stopped at the disk_budget`)
	wantRows(t, db, `SELECT status FROM runs ORDER BY run_id DESC LIMIT 1`, "cancelled")
	wantRows(t, db, `SELECT status FROM runs WHERE status <> 'done'`, "cancelled")
}

func TestTimeLimitBoundsTheClaims(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	testdb.Exec(t, db, `CREATE VIEW slow AS SELECT '0' AS g WHERE false`)
	must(t, claims.Add(t.Context(), db, claims.Claim{Name: "slow", Query: `SELECT g FROM slow`}))
	testdb.Exec(t, db, `CREATE OR REPLACE VIEW slow AS SELECT '0' AS g FROM pg_sleep(3600)`)
	plan := planOf(t, entry("nim", 1)+"[[analyze]]\nruleset = 'nim'\nmax_size = 1\n")
	hold(t, db, store.LockAnalyze)
	report, err := Run(t.Context(), db, plan, Options{TimeLimit: 500 * time.Millisecond, Notes: io.Discard})
	must(t, err)
	wantLines(t, report, `^analysis of nim to size 1: resumes next time$`, `the time limit cut the check short`)
}
