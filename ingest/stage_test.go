package ingest_test

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// stage stores games as one run, and returns how many were new.
func stage(t *testing.T, db *store.Store, ruleset string, outcomeOnly bool, games ...string) (added int64) {
	t.Helper()
	ctx, s := t.Context(), solver.New(plan(t, ruleset, 0, 1).Ruleset, input.Limits{})
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	rows := ingest.NewRows(s)
	for _, game := range games {
		p, err := s.Parse(ctx, game)
		must(err)
		_, err = rows.Add(ctx, p, outcomeOnly)
		must(err)
	}
	must(pgx.BeginFunc(ctx, db.Pool, func(tx pgx.Tx) error {
		runID, err := ingest.StartRun(ctx, tx, "test")
		must(err)
		st, err := ingest.NewStage(ctx, tx)
		must(err)
		must(st.Copy(ctx, rows))
		added, err = st.Publish(ctx, runID)
		must(err)
		return ingest.FinishRun(ctx, tx, runID, added)
	}))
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

func TestValueTooTallToHashHasNoForm(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	stage(t, db, "tree:2", false, "1000000")
	wantLines(t, db, `SELECT value, birthday, (SELECT count(*) FROM forms) FROM positions WHERE form_id IS NULL`, "1000000 1000000 0")
}

func TestLiteralIsStoredOnlyAsATree(t *testing.T) {
	s := solver.New(plan(t, "rhombination", 0, 1).Ruleset, input.Limits{})
	rows := ingest.NewRows(s)
	if _, err := rows.Add(t.Context(), s.Literal(s.Forms().FreeMoves(0, 1)), false); !input.IsBad(err) || rows.Bytes() > 0 {
		t.Errorf("got %v, and %d bytes", err, rows.Bytes())
	}
}
