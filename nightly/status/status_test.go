package status

import (
	"regexp"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

func TestRunsShowRateAndTimeLeft(t *testing.T) {
	load := func(run int32, size, shardsDone int, positions int64, rate float64) tables.Batch {
		return tables.Batch{
			RunID: run, Ruleset: "rhombination", Group: solver.Group{Size: size, Components: 1},
			Shards: 10, ShardsDone: shardsDone, Positions: positions, Expected: 10_000, Rate: rate,
		}
	}
	loads := []tables.Batch{
		load(1, 11, 10, 8_000, 500), // whole, so its estimate and its rate are past
		load(1, 12, 4, 4_000, 200),
		load(1, 13, 0, 0, 0),
		load(2, 14, 0, 0, 0),
		load(3, 15, 10, 10_000, 500),
	}
	for _, c := range []struct {
		workers int
		syntax  query.Syntax
		want    string
	}{
		{2, query.Table, `with 2 workers:\n.*\n.*\n1 +rhombination +loading +13 +1 +12,000 +28,000 +200 +1m20s\n`},
		{2, query.Table, `\n2 +rhombination +waiting .* 10,000\n3 +rhombination +publishing .* 10,000\n`},
		{2, query.CSV, `\nrun,rhombination,1,13,12000,,1,loading,28000,200,80,,,\n`},
		{0, query.CSV, `\nrun,rhombination,1,13,12000,,1,stopped,28000,,,,,\n`},
	} {
		var out strings.Builder
		err := Status{Runs: gather(loads, c.workers), Workers: c.workers}.Write(&out, query.Format{Syntax: c.syntax})
		if err != nil || !regexp.MustCompile(c.want).MatchString(out.String()) {
			t.Errorf("no %q (%v) in:\n%s", c.want, err, &out)
		}
	}
}
