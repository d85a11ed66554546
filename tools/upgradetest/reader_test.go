package upgradetest

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/ingest/dataset"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/migrations"
	"github.com/cgtdb/cgtdb/nightly/status"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// A login that only reads cannot migrate, and may have been granted only the tables of its day.
func TestReaderKeepsWorkingBeforeAndAfterTheMigrationToSurveys(t *testing.T) {
	owner := testdb.Open(t)
	script, err := scripts.Open(t.Context(), "../../testdata/dataset-v3/toppling3.star", input.Limits{})
	must(t, err)
	must(t, scripts.Of(owner.Rulesets).Give(t.Context(), owner.Pool, script))
	_, err = ingest.Import(t.Context(), owner, ingest.Plan{Ruleset: script, MaxSize: 3, Components: 1}, ingest.WorkOptions{})
	must(t, err)
	_, err = ingest.Enqueue(t.Context(), owner, ingest.Plan{Ruleset: script, MaxSize: 4, Components: 1})
	must(t, err)
	migrateBackTo(t, owner, 15)
	role, url := testdb.Login(t, owner)
	testdb.Exec(t, owner, "REVOKE CREATE ON SCHEMA public FROM PUBLIC; GRANT SELECT ON ALL TABLES IN SCHEMA public TO "+role)

	t.Run("before", func(t *testing.T) { readEverything(t, url) })
	from, err := owner.Migrate(t.Context())
	if err != nil || from != 15 {
		t.Fatalf("the owner found version %d, %v", from, err)
	}
	t.Run("after", func(t *testing.T) { readEverything(t, url) })
}

func migrateBackTo(t *testing.T, db *store.Store, target int) {
	for version := store.LatestVersion(); version > target; version-- {
		names, err := fs.Glob(migrations.Files, fmt.Sprintf("%04d_*.down.sql", version))
		must(t, err)
		down, err := fs.ReadFile(migrations.Files, names[0])
		must(t, err)
		testdb.Exec(t, db, string(down))
	}
	testdb.Exec(t, db, `UPDATE schema_migrations SET version = $1`, target)
}

func readEverything(t *testing.T, url string) {
	registry := scripts.New(t.Context(), rulesets.Builtin(), input.Limits{}, func(string) {})
	db, err := store.Open(t.Context(), store.Config{URL: url, Rulesets: registry})
	must(t, err)
	defer db.Close()
	must(t, scripts.Refresh(t.Context(), registry, db.Pool))
	_, err = registry.Lookup("toppling3")
	must(t, err)
	state, err := status.Read(t.Context(), db, "")
	if err != nil || len(state.Runs) != 1 {
		t.Errorf("status has the runs %+v, %v", state.Runs, err)
	}
	checkRows(t, db)
	must(t, dataset.Export(t.Context(), db, filepath.Join(t.TempDir(), "dataset"), dataset.Options{}))
}
