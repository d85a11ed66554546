package rhombination_test

import (
	"context"
	"fmt"
	"maps"
	"strconv"
	"sync"
	"testing"

	"github.com/cgtdb/cgtdb/internal/expected"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rhombination"
)

func newSolver(t testing.TB) *solver.Solver {
	t.Helper()
	r, err := rhombination.New("")
	if err != nil {
		t.Fatal(err)
	}
	return solver.New(r, input.Limits{})
}

func solve(t testing.TB, s *solver.Solver, text string) (solver.Position, solver.Result) {
	t.Helper()
	p, err := s.Parse(t.Context(), text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	result, err := s.Solve(t.Context(), p, solver.Request{})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p, result
}

func TestSampleGames(t *testing.T) {
	s := newSolver(t)
	for _, row := range expected.Rows(t, "rhombination-games.tsv") {
		_, r := solve(t, s, row["game"])
		if got, want := fmt.Sprint(r.Outcome, r.Birthday, r.ID), row["outcome"]+row["birthday"]+" "+row["form_id"]; got != want {
			t.Errorf("%s: got %s, want %s", row["game"], got, want)
		}
		for player, text := range []string{row["left_value"], row["center_value"], row["right_value"]} {
			want, err := s.Values().Parse(text)
			if got := s.Coalition(r.Form, player); err != nil || got != want {
				t.Errorf("%s: player %d's coalition value is %s, want %s (%v)", row["game"], player, s.Values().Text(got), text, err)
			}
		}
	}
}

func expectedCensus(t *testing.T, size int) map[solver.Class]int64 {
	t.Helper()
	counts := map[solver.Class]int64{}
	for _, row := range expected.Rows(t, "rhombination-census.csv") {
		if row["size"] == strconv.Itoa(size) {
			birthday, _ := strconv.ParseInt(row["birthday"], 10, 64)
			counts[solver.Class{Outcome: row["outcome"], Birthday: birthday}], _ = strconv.ParseInt(row["boards"], 10, 64)
		}
	}
	return counts
}

func TestCensus(t *testing.T) {
	census := solver.NewCensus(newSolver(t).Ruleset(), input.Limits{})
	for size := 1; size <= 14; size++ {
		got, err := census.Count(t.Context(), solver.Group{Size: size, Components: 1})
		if want := expectedCensus(t, size); err != nil || !maps.Equal(got, want) {
			t.Errorf("size %d: got %v, want %v (%v)", size, got, want, err)
		}
	}
}

// A collector keeps the id that a bulk solver gives each spelling.
type collector struct {
	ids     map[string]form.ID
	repeats int
}

func (*collector) Smaller(form.Form)   {}
func (*collector) Options([]form.Form) {}

func (c *collector) Positions(d *form.Draft, spellings [][]byte) bool {
	for _, spelling := range spellings {
		if _, ok := c.ids[string(spelling)]; ok {
			c.repeats++
		}
		if c.ids != nil {
			c.ids[string(spelling)] = d.ID()
		} else {
			d.ID()
		}
	}
	return true
}

func TestBulkAgreesWithOneByOne(t *testing.T) {
	const shards = 3
	bulk, single := newSolver(t), newSolver(t)
	for _, row := range expected.Rows(t, "rhombination-counts.csv")[:12] {
		size, _ := strconv.Atoi(row["size"])
		sink := collector{ids: map[string]form.ID{}}
		for i := range shards {
			bulk.Ruleset().(solver.BulkSolver).SolveShard(bulk, new(sync.Mutex), size, solver.Shard{Index: i, Count: shards}, &sink)
		}
		boards, forms := 0, map[form.ID]bool{}
		for i := range shards {
			for p, err := range single.Enumerate(t.Context(), solver.Group{Size: size, Components: 1}, solver.Shard{Index: i, Count: shards}) {
				if err != nil {
					t.Fatal(err)
				}
				id := single.Forms().ID(single.Form(p))
				if sink.ids[p.String()] != id {
					t.Fatalf("%s is %s in bulk and %s alone", p, sink.ids[p.String()], id)
				}
				boards, forms[id] = boards+1, true
			}
		}
		if got := fmt.Sprint(boards, len(sink.ids), sink.repeats, len(forms)); got != fmt.Sprint(row["boards"], " ", row["boards"], " 0 ", row["forms"]) {
			t.Errorf("size %d: boards, boards in bulk, repeats and forms are %s; want %v", size, got, row)
		}
	}
}

func TestCountsOfSums(t *testing.T) {
	s := newSolver(t)
	for i, want := range []int{0, 0, 0, 6, 18, 63, 192, 603, 1818, 5507} {
		group := solver.Group{Size: i + 1, Components: 2}
		listed, distinct := 0, map[string]bool{}
		for shard := range 2 {
			for p, err := range s.Enumerate(t.Context(), group, solver.Shard{Index: shard, Count: 2}) {
				if err != nil {
					t.Fatal(err)
				}
				listed, distinct[p.String()] = listed+1, true
			}
		}
		if estimate, _ := solver.Count(s.Ruleset(), group); listed != want || len(distinct) != want || estimate != int64(want) {
			t.Errorf("size %d: %d sums, %d distinct, %d estimated; want %d", group.Size, listed, len(distinct), estimate, want)
		}
	}
}

func BenchmarkCensus(b *testing.B) {
	for b.Loop() {
		census := solver.NewCensus(newSolver(b).Ruleset(), input.Limits{})
		if _, err := census.Count(context.Background(), solver.Group{Size: 16, Components: 1}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkBulk(b *testing.B) {
	for b.Loop() {
		s := newSolver(b)
		for size := 1; size <= 16; size++ {
			s.Ruleset().(solver.BulkSolver).SolveShard(s, new(sync.Mutex), size, solver.Shard{}, &collector{})
		}
	}
}
