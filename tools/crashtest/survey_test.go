//go:build unix

package crashtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/internal/testdb"
)

// TestKilledSurveyors kills two workers again and again, at random moments after a further shard has
// come in, and the server once. The cap of --where cuts through several shards' positions.
func TestKilledSurveyors(t *testing.T) {
	const rows = `SELECT s::text FROM surveys s UNION ALL SELECT concat_ws(' ', position, form_id) FROM positions
		UNION ALL SELECT form_id::text FROM forms ORDER BY 1`
	surveys := [][]string{
		{"survey", "--max-size", fmt.Sprint(*size + 2), "--where", "outcome = 'LRC'", "--max-stored", "12"},
		{"survey", "--ruleset", "domineering", "--max-size", fmt.Sprint(*size - 1)},
	}
	undisturbed := newDatabase(t, server)
	for _, command := range surveys {
		undisturbed.run(command...)
	}
	want := undisturbed.lines(rows)

	d := newDatabase(t, server)
	for _, command := range surveys {
		d.run(append(command, "--queue")...)
	}
	random := rand.New(rand.NewPCG(*seed, 0))
	for round := range 2 * *rounds {
		shards := d.lines(`SELECT count(*) FROM cgt_shard`)[0]
		workers := []*process{d.start("worker", "--workers", "1"), d.start("worker", "--workers", "2")}
		testdb.Await(t, d.reader, `SELECT 1 FROM cgt_shard HAVING NOT EXISTS (TABLE river_job) OR count(*) > `+shards)
		for _, p := range workers {
			time.Sleep(time.Duration(random.IntN(60)) * time.Millisecond)
			p.kill()
		}
		if round == 1 {
			killServer(d, nil, catch{})
		}
		partial := d.lines(`SELECT size FROM surveys JOIN cgt_batch USING (ruleset, size) GROUP BY ruleset, size, expected HAVING sum(positions) <> expected`)
		if len(partial) > 0 {
			t.Fatalf("the sizes %q are neither whole nor absent", partial)
		}
	}
	d.run("worker", "--until-done")
	got := d.lines(rows)
	if !slices.Equal(got, want) {
		t.Errorf("the %d rows are not the %d of an undisturbed survey", len(got), len(want))
	}
}
