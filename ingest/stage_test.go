package ingest_test

import (
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver/input"
)

// stage stores games as one run, and returns how many were new.
func stage(t *testing.T, db *store.Store, ruleset string, outcomeOnly bool, games ...string) (added int64) {
	t.Helper()
	ctx := t.Context()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	st := ingest.NewStage(db.Rulesets, input.Limits{})
	defer st.Close(ctx)
	must(st.Begin(ctx, db, "test"))
	_, err := st.Use(ruleset)
	must(err)
	for _, game := range games {
		p, err := st.Parse(ctx, game)
		must(err)
		_, err = st.Add(ctx, p, outcomeOnly)
		must(err)
	}
	added, err = st.Commit(ctx, nil)
	must(err)
	return added
}

func TestStageStoresAPositionOnceAndFillsItIn(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	const rows = `SELECT position, run_id, coalesce(birthday, -1) FROM positions ORDER BY 1`
	if added := stage(t, db, "rhombination", true, "<>", ".<>", "</>"); added != 2 {
		t.Errorf("added %d, want 2", added)
	}
	wantLines(t, db, rows, "</> 1 -1", "<> 1 -1")
	wantSound(t, db)

	stage(t, db, "rhombination", false, "<>", ">/<")
	stage(t, db, "rhombination", true, "<>")
	wantLines(t, db, rows, "</> 1 -1", "<> 1 1", ">/< 2 1")
	wantLines(t, db, `SELECT positions, complete::text FROM coverage`, "3 false")
	wantSound(t, db)
}

// It is not parallel, because it changes the size from which a stage becomes a child.
func TestALargeStageBecomesAChild(t *testing.T) {
	ingest.SetLeastFileChild(t, 4)
	db := testdb.Open(t)
	for _, step := range []struct {
		outcomeOnly bool
		heaps       string
		added       int64
	}{
		{true, "1 2 3 4", 4},      // all new: the staging table is the child
		{false, "3 4 5 5 6 7", 3}, // some stored or repeated: the rest are copied
		{false, "1 5 6 8", 1},     // too few are new for a child
	} {
		if added := stage(t, db, "nim", step.outcomeOnly, strings.Fields(step.heaps)...); added != step.added {
			t.Errorf("%s: added %d, want %d", step.heaps, added, step.added)
		}
		wantSound(t, db)
	}
	wantLines(t, db, `SELECT position, run_id, coalesce(birthday, -1), tableoid::regclass::text FROM cgt_position ORDER BY 1`,
		"1 1 1 cgt_position_run_1", "2 1 -1 cgt_position_run_1", "3 1 3 cgt_position_run_1", "4 1 4 cgt_position_run_1",
		"5 2 5 cgt_position_run_2_new", "6 2 6 cgt_position_run_2_new", "7 2 7 cgt_position_run_2_new", "8 3 8 cgt_position")
	wantLines(t, db, `SELECT tablename::text FROM pg_tables WHERE tablename ~ 'staged|run_3'`)
}

func TestValueTooTallToHashHasNoForm(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	stage(t, db, "tree:2", false, "1000000")
	wantLines(t, db, `SELECT value, birthday, (SELECT count(*) FROM forms) FROM positions WHERE form_id IS NULL`, "1000000 1000000 0")
}

func TestLiteralIsStoredOnlyAsATree(t *testing.T) {
	db := testdb.Open(t)
	for ruleset, home := range map[string]string{"rhombination": "tree,", "domineering": "tree:2,"} {
		st := ingest.NewStage(db.Rulesets, input.Limits{})
		defer st.Close(t.Context())
		if err := st.Begin(t.Context(), db, "test"); err != nil {
			t.Fatal(err)
		}
		if _, err := st.Use(ruleset); err != nil {
			t.Fatal(err)
		}
		star, err := st.Parse(t.Context(), "*")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := st.Add(t.Context(), star, false); !input.IsBad(err) || !strings.Contains(err.Error(), "the ruleset "+home) {
			t.Errorf("%s: got %v", ruleset, err)
		}
		if _, err := st.Commit(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
	}
	if got := testdb.Lines(t, db, `SELECT (SELECT count(*) FROM positions), (SELECT count(*) FROM forms)`); got[0] != "0 0" {
		t.Errorf("the refused games leave positions and forms: %s", got[0])
	}
}
