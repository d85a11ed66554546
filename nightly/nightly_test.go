package nightly

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/claims"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

var allNight = Options{TimeLimit: time.Hour, Notes: io.Discard}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func planOf(t *testing.T, text string) Plan {
	t.Helper()
	plan, err := parsePlan([]byte(text), rulesets.Builtin())
	must(t, err)
	return plan
}

func entry(name string, maxSize int) string {
	return fmt.Sprintf("[[ruleset]]\nname = %q\nmax_size = %d\n", name, maxSize)
}

func wantLines(t *testing.T, report *Report, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(report.String()) {
			t.Errorf("no %q in the report:\n%s", pattern, report)
		}
	}
}

// hold keeps a lock from the night. Without store.LockPublish, imports load their shards but never finish.
func hold(t *testing.T, db *store.Store, lock int64) (release func()) {
	tx, err := db.Pool.Begin(t.Context())
	must(t, err)
	release = func() { _ = tx.Rollback(context.Background()) }
	t.Cleanup(release)
	_, err = tx.Exec(t.Context(), `SELECT pg_advisory_xact_lock($1)`, lock)
	must(t, err)
	return release
}

func TestStoppedNightResumes(t *testing.T) {
	db, plan := testdb.Open(t), planOf(t, entry("cutcake", 6))
	release := hold(t, db, store.LockPublish)
	ctx, interrupt := context.WithCancel(t.Context())
	ended := make(chan error)
	var report *Report
	go func() {
		var err error
		report, err = Run(ctx, db, plan, allNight)
		ended <- err
	}()
	testdb.Await(t, db, `SELECT 1 FROM cgt_batch HAVING sum(shards) = (SELECT count(*) FROM cgt_shard)`)

	if _, err := Run(t.Context(), db, plan, allNight); !errors.Is(err, ErrBusy) {
		t.Errorf("a second night at once gave %v", err)
	}
	interrupt()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted night gave %v", err)
	}
	wantLines(t, report, `^  size 1 resumes next time: 1 of about 1 position`, `^claims: the check was interrupted`)

	// The time limit is no failure.
	report, err := Run(t.Context(), db, plan, Options{TimeLimit: 300 * time.Millisecond, Notes: io.Discard})
	must(t, err)
	wantLines(t, report, `^cutcake: no size is complete$`, `^claims: `)

	release()
	report, err = Run(t.Context(), db, plan, allNight)
	must(t, err)
	wantLines(t, report, `^cutcake: complete to size 6, up from 0; added \d+ positions; the plan asks for no more$`)
	if runs := testdb.Lines(t, db, `SELECT status FROM runs`); len(runs) != 1 || runs[0] != "done" {
		t.Errorf("the runs are %q, want the first night's, finished", runs)
	}
}

func TestSizeThatDoesNotFitIsRefused(t *testing.T) {
	db := testdb.Open(t)
	// No disk holds the cap. Sizes up to 9 take 1.3 to 2 MB, varying from run to run, and size 10
	// takes about 2 MB more. So the budget always has room for 9, and never for 10.
	plan := planOf(t, entry("rhombination", 1_000_000)+"survey_size = 0\n")
	plan.DiskBudget = used(t, db) + 2.8e6
	report, err := Run(t.Context(), db, plan, allNight)
	must(t, err)
	wantLines(t, report, `^rhombination: complete to size 9,`, `^  size 10 is refused: it needs about [12].\d MB, and .* of the disk_budget`)

	plan = planOf(t, entry("rhombination", 12))
	plan.DiskBudget = used(t, db) + 1.5e6
	report, err = Run(t.Context(), db, plan, allNight)
	must(t, err)
	wantLines(t, report, `^  size 10 is refused`, `^rhombination: surveyed to size 12, up from 0; the plan asks for no more$`)
	wantRows(t, db, `SELECT size, sum(positions) FROM surveys WHERE size > 10 GROUP BY 1 ORDER BY 1`, "11 14016", "12 39169")

	options := allNight
	options.Disk = t.TempDir()
	report, err = Run(t.Context(), db, planOf(t, "keep_free = '1EB'\n"+entry("rhombination", 10)+
		fmt.Sprintf("[dataset]\npath = %q\n", filepath.Join(options.Disk, "a", "b"))), options)
	must(t, err)
	wantLines(t, report, `^  size 10 is refused: .* keep_free at 1.0 EB$`, `^dataset .*: not written: .* keep_free`)
	if queued := testdb.Lines(t, db, `SELECT size FROM cgt_batch WHERE size > 9 AND condition IS NULL`); len(queued) > 0 {
		t.Errorf("refused sizes are queued: %q", queued)
	}
}

func TestFailuresDoNotHoldUpTheRest(t *testing.T) {
	db, dir := testdb.Open(t), t.TempDir()
	kept := filepath.Join(dir, "thesis.tex")
	must(t, os.WriteFile(kept, nil, 0o600))
	testdb.Exec(t, db, `CREATE TABLE mine (g text)`)
	must(t, claims.Add(t.Context(), db, claims.Claim{Name: "broken", Query: `SELECT g FROM mine`}))
	testdb.Exec(t, db, `DROP TABLE mine`)

	options := allNight
	options.Limits = input.Limits{Depth: 8}
	plan := planOf(t, entry("nim", 20)+entry("cutcake", 3)+fmt.Sprintf("[dataset]\npath = %q\n", dir))
	report, err := Run(t.Context(), db, plan, options)
	const want = "the import of nim and the check of claims and the dataset failed; the report says why"
	if err == nil || err.Error() != want {
		t.Errorf("the error is %v, want %q", err, want)
	}
	wantLines(t, report, `^  size \d+ failed: .*--max-depth`, `^cutcake: complete to size 3`,
		`^  the check of broken failed: .*"mine" does not exist`, `^dataset .*: failed: .* is not replaced`)
	_, err = os.Stat(kept)
	must(t, err)
}

func TestSurveysGoOnFromNightToNight(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	surveyAll := func(limited context.Context, options Options, text string) *Report {
		n := &night{db, planOf(t, text), options}
		growths := n.grow(t.Context(), t.Context())
		return &Report{surveys: n.surveyAll(t.Context(), limited, growths)}
	}
	surveyAll(t.Context(), allNight, entry("domineering", 3))
	wantRows(t, db, `SELECT size FROM surveys`) // all that the plan names is stored

	const toNine = "survey_size = 9\n"
	release := hold(t, db, store.LockPublish)
	limited, cancel := context.WithCancel(t.Context())
	ended := make(chan *Report)
	go func() { ended <- surveyAll(limited, allNight, entry("domineering", 3)+toNine) }()
	testdb.Await(t, db, `SELECT 1 FROM cgt_batch JOIN cgt_shard USING (batch_id) WHERE state = 'surveying'`)
	cancel()
	wantLines(t, <-ended, `^domineering: no size is surveyed$`, `^  the survey of size 4 goes on next time$`)
	release()
	wantLines(t, surveyAll(t.Context(), allNight, entry("domineering", 3)+toNine), `^domineering: surveyed to size 9, up from 0; .* no more$`)
	wantRows(t, db, `SELECT DISTINCT status FROM runs`, "done")

	shallow := allNight
	shallow.Limits = input.Limits{Depth: 8}
	report := surveyAll(t.Context(), shallow, entry("nim", 2)+"survey_size = 20\n")
	wantLines(t, report, `^nim: surveyed to size 8, up from 0$`, `^  the survey of size 9 failed: .*--max-depth`)
	if report.failure() == nil {
		t.Error("a failed survey is no failure of the night")
	}
}

func TestDatasetFollowsTheSurveys(t *testing.T) {
	t.Parallel()
	db, path := testdb.Open(t), filepath.Join(t.TempDir(), "dataset")
	n := &night{db, planOf(t, fmt.Sprintf("keep_free = '0'\n[dataset]\npath = %q\n", path)), allNight}
	ruleset, err := db.Rulesets.Lookup("nim")
	must(t, err)
	for _, step := range []struct {
		size    int
		written bool
	}{{2, true}, {2, false}, {3, true}} {
		_, err := ingest.Survey(t.Context(), db, ingest.SurveyPlan{Ruleset: ruleset, MaxSize: step.size}, ingest.WorkOptions{})
		must(t, err)
		got := n.publish(t.Context())
		if got.err != nil || got.written != step.written {
			t.Errorf("after a survey to size %d the dataset is %s", step.size, got.result())
		}
	}
}
