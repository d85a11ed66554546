package ingest_test

import (
	"context"
	"errors"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

// Each import takes 3 MB or more, since the growth of the catalogue varies by a few hundred kB from run to run.
func TestEstimateIsNearTheDiskThatAnImportTakes(t *testing.T) {
	t.Parallel()
	for _, p := range []ingest.Plan{plan(t, "domineering", 9, 1), plan(t, "nim:26", 30, 2), plan(t, "domineering3d:boxes", 20, 1)} {
		db := testdb.Open(t)
		used := func() (bytes int64) {
			must(t, db.Pool.QueryRow(t.Context(), `SELECT pg_database_size(current_database())`).Scan(&bytes))
			return bytes
		}
		cost, err := ingest.Cost(t.Context(), db.Pool, p)
		must(t, err)
		before := used()
		_, err = ingest.Import(t.Context(), db, p, ingest.WorkOptions{})
		must(t, err)
		if taken := used() - before; cost.Bytes < taken*2/3 || cost.Bytes > taken*3/2 {
			t.Errorf("%s: estimated %d bytes, and it took %d", p, cost.Bytes, taken)
		}
		if again, err := ingest.Cost(t.Context(), db.Pool, p); err != nil || again != (ingest.Estimate{}) {
			t.Errorf("%s: once stored it costs %v (%v)", p, again, err)
		}
	}
}

// The sample ends at size 12. A real import of size 18 takes 464 bytes a position.
func TestEstimateFollowsGrowthPastTheSample(t *testing.T) {
	t.Parallel()
	cost, err := ingest.Cost(t.Context(), testdb.Open(t).Pool, plan(t, "rhombination", 18, 1))
	must(t, err)
	if each := cost.Bytes / cost.Positions; cost.Positions != 31_961_881 || each < 420 || each > 510 {
		t.Errorf("estimated %v", cost)
	}
}

func TestSampleStopsWithItsContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	p := plan(t, "domineering", 9, 1)
	p.Ruleset = troubled{p.Ruleset.(enumerable), stop}
	if _, err := ingest.TakeSample(ctx, p); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
