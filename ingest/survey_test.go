package ingest_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/ingest/removal"
	"github.com/cgtdb/cgtdb/internal/expected"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver/input"
)

func surveyPlan(t *testing.T, ruleset string, size int) ingest.SurveyPlan {
	t.Helper()
	return ingest.SurveyPlan{Ruleset: plan(t, ruleset, size, 1).Ruleset, MaxSize: size}
}

func where(p ingest.SurveyPlan, condition string, most int) ingest.SurveyPlan {
	p.Filter = tables.Filter{Condition: condition, MostStored: most}
	return p
}

func mustSurvey(t *testing.T, db *store.Store, p ingest.SurveyPlan, want int64) {
	t.Helper()
	if added, err := ingest.Survey(t.Context(), db, p, ingest.WorkOptions{}); err != nil || added != want {
		t.Fatalf("%s added %d positions, want %d (%v)", p, added, want, err)
	}
}

func enqueueSurvey(t *testing.T, db *store.Store, p ingest.SurveyPlan) int32 {
	t.Helper()
	queued, err := ingest.EnqueueSurvey(t.Context(), db, p)
	must(t, err)
	return queued.RunID
}

func remove(t *testing.T, db *store.Store, target removal.Target) {
	t.Helper()
	_, err := removal.Remove(t.Context(), db, target, nil)
	must(t, err)
}

// wantNothingLeft checks that no survey has left any of its work behind.
func wantNothingLeft(t *testing.T, db *store.Store) {
	t.Helper()
	wantSound(t, db)
	wantLines(t, db, `SELECT batch_id FROM cgt_shard_class UNION SELECT batch_id FROM cgt_shard WHERE found IS NOT NULL`)
}

const surveyedSizes = `SELECT string_agg(size::text, ' ' ORDER BY size) FROM (SELECT DISTINCT size FROM surveys) s HAVING count(*) > 0`

func TestSurveyHasTheClassesOfTheStoredPositions(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	sizes := map[string]int{
		"rhombination": 9, "domineering": 7, "nim:4": 4, "cutcake": 4, "hackenbush:2": 3, "monotonic": 2, "toppling": 3, "domineering3d": 3,
	}
	for ruleset, size := range sizes {
		_, err := ingest.Import(t.Context(), db, plan(t, ruleset, size, 1), ingest.WorkOptions{})
		must(t, err)
		mustSurvey(t, db, surveyPlan(t, ruleset, size), 0)
	}
	const stored = `
		SELECT ruleset, size, p.outcome, p.birthday, p.value, f.temperature, count(*), min(position), true
		FROM positions p LEFT JOIN forms f USING (form_id) WHERE components = 1 GROUP BY 1, 2, 3, 4, 5, 6`
	wantLines(t, db, `SELECT s::text FROM ((TABLE surveys EXCEPT ALL (`+stored+`)) UNION ALL (`+stored+` EXCEPT ALL TABLE surveys)) s`)
	wantLines(t, db, `SELECT count(DISTINCT ruleset) FROM surveys`, fmt.Sprint(len(sizes)))
	wantNothingLeft(t, db)
}

func TestSurveyGivesThePublishedFigures(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	mustSurvey(t, db, surveyPlan(t, "rhombination", 14), 0)
	var census []string
	for _, row := range expected.Rows(t, "rhombination-census.csv") {
		if row["size"] == "14" {
			census = append(census, row["outcome"]+" "+row["birthday"]+" "+row["boards"])
		}
	}
	wantLines(t, db, `SELECT outcome, birthday, positions FROM surveys WHERE size = 14 ORDER BY 1, 2`, census...)

	mustSurvey(t, db, surveyPlan(t, "domineering", 11), 0)
	const ofDomineering = ` FROM surveys WHERE ruleset = 'domineering'`
	wantLines(t, db, `SELECT sum(positions) FILTER (WHERE size = 11), count(DISTINCT value)`+ofDomineering, "135268 2186")
	wantLines(t, db, `SELECT size, positions`+ofDomineering+` AND value ~ '^\*\d'`, "11 4")
	wantLines(t, db, `SELECT ruleset FROM positions UNION SELECT ruleset FROM coverage`)
	wantLines(t, db, `SELECT ruleset FROM rulesets ORDER BY 1`, "domineering", "rhombination")
}

func TestSurveyStoresWhatMeetsItsCondition(t *testing.T) {
	t.Parallel()
	db, whole := testdb.Open(t), testdb.Open(t)
	const condition = `temperature > 1 AND value <> '+-2' -- hot`
	mustImport(t, whole, plan(t, "domineering", 8, 1), 3792)
	hot := testdb.Lines(t, whole, `SELECT position, form_id FROM positions JOIN forms USING (form_id, value) WHERE `+condition+"\nORDER BY 1")
	if len(hot) == 0 {
		t.Fatal("no board is hot")
	}

	mustSurvey(t, db, surveyPlan(t, "domineering", 7), 0)
	mustSurvey(t, db, where(surveyPlan(t, "domineering", 8), condition, 1000), int64(len(hot)))
	wantLines(t, db, `SELECT position, form_id FROM positions ORDER BY 1`, hot...)
	wantLines(t, db, `SELECT size FROM coverage WHERE complete`)
	wantLines(t, db, `SELECT min(size) = (SELECT min(size) FROM positions) FROM cgt_batch WHERE run_id = 2`, "t")
	mustSurvey(t, db, where(surveyPlan(t, "domineering", 8), condition, 1000), 0)
	wantLines(t, db, statuses, "done", "done")
	wantNothingLeft(t, db)

	// The survey needs its positions, also those that another run had stored.
	mustSurvey(t, whole, where(surveyPlan(t, "domineering", 8), condition, 1000), 0)
	remove(t, whole, removal.Target{Run: 1})
	wantLines(t, whole, `SELECT position, form_id FROM positions ORDER BY 1`, hot...)
	wantNothingLeft(t, whole)
}

func TestCapKeepsTheSamePositionsInAnyOrderOfWork(t *testing.T) {
	t.Parallel()
	forwards, backwards := testdb.Open(t), testdb.Open(t)
	p := where(surveyPlan(t, "rhombination", 11), `size >= 10 AND outcome = 'LRC'`, 5)
	mustSurvey(t, forwards, p, 10)
	enqueueSurvey(t, backwards, p)
	testdb.Exec(t, backwards, `UPDATE river_job SET scheduled_at = now() - (args ->> 'shard')::integer * interval '1 minute'`)
	must(t, ingest.Work(t.Context(), backwards, ingest.WorkOptions{Workers: 1, UntilDone: true}))
	const stored = `SELECT position, outcome FROM positions ORDER BY 1`
	wantLines(t, backwards, stored, testdb.Lines(t, forwards, stored)...)
	wantNothingLeft(t, backwards)
}

func TestBadConditionIsRefused(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	testdb.Exec(t, db, `CREATE SEQUENCE mine`)
	for condition, want := range map[string]string{
		`positions < 5`:                    "a class has ruleset, size",
		`birthday >`:                       "syntax error at end of input",
		`birthday`:                         "must be type boolean",
		`true); DROP SEQUENCE mine; (`:     "--where",
		`true) UNION SELECT (5`:            `syntax error at or near ")"`,
		`true) LIMIT (1`:                   `syntax error at or near ")"`,
		`true LIMIT 1`:                     `syntax error at or near "LIMIT"`,
		`birthday = $7`:                    "parameters",
		`1 / (size - 3) > 5`:               "size 3 cannot be surveyed: --where: division by zero",
		`size = 4 AND nextval('mine') > 0`: "read-only",
	} {
		_, err := ingest.Survey(t.Context(), db, where(surveyPlan(t, "nim", 4), condition, 10), ingest.WorkOptions{})
		if !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want bad input and %q", condition, err, want)
		}
	}
	wantLines(t, db, `SELECT is_called FROM mine`, "f")
	wantLines(t, db, `SELECT run_id FROM runs WHERE status <> 'failed'`)
	wantNothingLeft(t, db)
}

func TestSurveyIsCheckedAgainstTheCountAndAnEarlierSurvey(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	enqueueSurvey(t, db, surveyPlan(t, "rhombination", 7))
	testdb.Exec(t, db, `UPDATE cgt_batch SET expected = 37 WHERE size = 5`)
	_, err := ingest.Survey(t.Context(), db, surveyPlan(t, "rhombination", 7), ingest.WorkOptions{})
	if err == nil || !strings.Contains(err.Error(), "size 5 cannot be surveyed: its shards hold 36 positions, and there are 37") {
		t.Errorf("a miscount gives %v", err)
	}
	wantLines(t, db, `SELECT DISTINCT size FROM surveys WHERE size <= 5 ORDER BY 1`, "1", "2", "3", "4")
	wantNothingLeft(t, db)

	testdb.Exec(t, db, `UPDATE cgt_surveyed_size SET solved_here = false; UPDATE cgt_surveyed_class SET birthday = 9 WHERE size = 2`)
	_, err = ingest.Survey(t.Context(), db, surveyPlan(t, "rhombination", 4), ingest.WorkOptions{})
	const warning = "the survey of rhombination size 2 has replaced an earlier one, which differed from it: " +
		"the class LLC, birthday 1 has 1 with the example >/<, and had none"
	if err == nil || !strings.Contains(err.Error(), warning) {
		t.Errorf("a wrong copy gives %v", err)
	}
	wantLines(t, db, `SELECT error FROM runs WHERE status = 'done'`, warning)
	wantLines(t, db, `SELECT max(birthday), bool_and(solved_here) FROM surveys WHERE size <= 4`, "2 t")
}

func TestSurveysShareTheirSizesAndOutlastACancel(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	large := enqueueSurvey(t, db, surveyPlan(t, "rhombination", 9))
	small := enqueueSurvey(t, db, surveyPlan(t, "rhombination", 5))
	imported := enqueue(t, db, plan(t, "rhombination", 3, 1))
	wantLines(t, db, `SELECT count(*) FROM cgt_batch WHERE state = 'surveying'`, "9")
	cancel(t, db, large)
	must(t, ingest.Work(t.Context(), db, ingest.WorkOptions{UntilDone: true}))
	wantLines(t, db, statuses, "cancelled", "done", "done")
	wantLines(t, db, surveyedSizes, "1 2 3 4 5")
	wantNothingLeft(t, db)

	mustSurvey(t, db, surveyPlan(t, "rhombination", 3), 0) // which has nothing to do, but needs its sizes
	remove(t, db, removal.Target{Run: small})
	wantLines(t, db, surveyedSizes, "1 2 3")
	wantLines(t, db, statuses, "cancelled", "removed", "done", "done")
	remove(t, db, removal.Target{Run: imported})
	wantLines(t, db, surveyedSizes, "1 2 3")
	remove(t, db, removal.Target{Ruleset: "rhombination", LeastSize: 3})
	wantLines(t, db, surveyedSizes, "1 2")
	mustSurvey(t, db, surveyPlan(t, "rhombination", 3), 0)
	wantLines(t, db, surveyedSizes, "1 2 3")
	enqueueSurvey(t, db, surveyPlan(t, "rhombination", 12))
	remove(t, db, removal.Target{Ruleset: "rhombination"})
	wantLines(t, db, `SELECT ruleset FROM surveys UNION SELECT ruleset FROM cgt_ruleset UNION SELECT status FROM runs WHERE run_id > 1`, "removed")
	wantNothingLeft(t, db)
}

func TestCancelStopsASurveyAndKeepsItsWholeSizes(t *testing.T) {
	t.Parallel()
	db := openTroubled(t, dawdle)
	wait, _ := background(t, func(ctx context.Context) error {
		_, err := ingest.Survey(ctx, db, surveyPlan(t, "domineering", 6), ingest.WorkOptions{Workers: 1})
		return err
	})
	testdb.Await(t, db, largeIsTaken)
	testdb.Await(t, db, `SELECT 1 FROM surveys HAVING count(DISTINCT size) = 5`)
	cancel(t, db, 1)
	if err := wait(); !errors.Is(err, ingest.ErrCancelled) {
		t.Errorf("the survey ends with %v", err)
	}
	wantLines(t, db, surveyedSizes, "1 2 3 4 5")
	wantNothingLeft(t, db)
}
