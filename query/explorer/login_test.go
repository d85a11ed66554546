package explorer_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/ingest/dataset"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/explorer"
	"github.com/cgtdb/cgtdb/query/verify"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func TestTwoExplorersNeverLockEachOtherOut(t *testing.T) {
	db := database(t)
	var clients sync.WaitGroup
	for _, s := range []site{serve(t, db, explorer.Config{}), serve(t, db, explorer.Config{})} {
		for range 3 {
			clients.Go(func() {
				for range 12 {
					s.want(t, at("/sql.json", "q", "SELECT 6 * 7"), http.StatusOK, "42")
				}
			})
		}
	}
	clients.Wait()
}

func TestReadersStillExportAndVerifyAfterTheLockDown(t *testing.T) {
	db := database(t)
	db.Private = true
	fill(t, db, "rhombination", 3, 1)
	s := serve(t, db, explorer.Config{})
	s.want(t, at("/sql.json", "q", "SELECT cgt_hold_publishing()"), http.StatusBadRequest, "permission denied")

	role, url := testdb.Login(t, db)
	testdb.Exec(t, db, "GRANT SELECT ON ALL TABLES IN SCHEMA public TO "+role)
	reader, err := store.Open(t.Context(), store.Config{URL: url, Rulesets: rulesets.Builtin()})
	must(t, err)
	defer reader.Close()
	export := func() error {
		return dataset.Export(t.Context(), reader, filepath.Join(t.TempDir(), "dataset"), dataset.Options{})
	}
	must(t, export())
	summary, err := verify.Run(t.Context(), reader, verify.Options{})
	if err != nil || summary.Positions.Plain == 0 {
		t.Errorf("verify gave %+v, %v", summary, err)
	}
	must(t, reader.Snapshot(t.Context(), func(pgx.Tx) error {
		var free bool
		must(t, db.Pool.QueryRow(t.Context(), `SELECT pg_try_advisory_xact_lock($1)`, store.LockPublish).Scan(&free))
		if free {
			t.Error("the reader does not hold publishing back")
		}
		return nil
	}))

	// As a release left it, until the owner's next command.
	testdb.Exec(t, db, `DROP FUNCTION cgt_hold_publishing`)
	if err := export(); err == nil || !strings.Contains(err.Error(), "cgtdb db migrate") {
		t.Errorf("without the function, the export gave %v", err)
	}
}
