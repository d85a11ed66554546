package upgradetest

import (
	"slices"
	"testing"

	"github.com/cgtdb/cgtdb/ingest/removal"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

func TestAReleasesEmptyPositionsAreMendedAndItsRunsCanBeRemoved(t *testing.T) {
	const release = "../../testdata/released/1995e34"
	db := restoreAndMigrate(t, release+"/dump.sql.gz", read(t, "testdata/size_zero.sql"))
	want := func(sql string, want ...string) {
		t.Helper()
		if got := testdb.Lines(t, db, sql); !slices.Equal(got, want) {
			t.Errorf("%s gives %q, want %q", sql, got, want)
		}
	}
	remove := func(run int32) {
		t.Helper()
		_, err := removal.Remove(t.Context(), db, removal.Target{Run: run}, nil)
		must(t, err)
	}
	remove(1) // the half-done run 10 needs its connected boards
	finishImports(t, db, release)
	const sizeZero = `SELECT ruleset, components, positions, complete FROM census WHERE size = 0 ORDER BY 1`
	want(sizeZero, "impartial 0 1 t", "monotonic 1 2 t", "rhombination 0 1 f")
	checkRows(t, db)
	remove(11)
	want(sizeZero, "impartial 0 1 t")
	want(`SELECT components, max(size), count(*) FROM coverage WHERE ruleset = 'rhombination' AND complete GROUP BY 1`, "1 10 10")
}
