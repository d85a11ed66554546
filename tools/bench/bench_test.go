package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/internal/abort"
)

func TestUsage(t *testing.T) {
	for _, c := range []struct {
		args, says string
		status     int
	}{
		{"-list -only ^size18", "size18/import\nsize18/queries\n", 0},
		{"-list -only nothing", `no benchmark matches "nothing"`, 2},
		{"-list -only (", "-only: error parsing regexp", 2},
		{"-only size16 -baseline absent", "-baseline must name the baseline program", 2},
	} {
		var out strings.Builder
		if status := run(t.Context(), strings.Fields(c.args), &out, &out); status != c.status || !strings.Contains(out.String(), c.says) {
			t.Errorf("%s: exit status %d and %q, want %d and %q", c.args, status, &out, c.status, c.says)
		}
	}
}

func TestOnlyAMetTargetPasses(t *testing.T) {
	under := func(l *lab, took time.Duration) { l.reportUnder("work", took, time.Second) }
	slowest := func(l *lab, took time.Duration) {
		l.reportSlowest("work", []cost{{wall: took}, {wall: 1}, {wall: 2}}, time.Second)
	}
	faster := func(l *lab, took time.Duration) { l.reportFaster("work", took, 2, "a rival", 2*time.Second) }
	scaled := func(l *lab, took time.Duration) { // on a machine half as fast as the peer's
		l.baselineTimes = map[int]time.Duration{15: 2 * peerBaseline}
		l.reportAgainst("work", took, 4, peer{"a peer", 2 * time.Second})
	}
	for _, report := range []func(*lab, time.Duration){under, slowest, faster, scaled} {
		for took, want := range map[time.Duration]bool{999 * time.Millisecond: true, 1001 * time.Millisecond: false} {
			var out strings.Builder
			l := &lab{ctx: t.Context(), out: &out}
			passed := l.runAll([]benchmark{{"one", func(l *lab) { report(l, took) }}})
			if passed != want || strings.Contains(out.String(), "MISSED") == want {
				t.Errorf("%s: passed is %t:\n%s", took, passed, &out)
			}
		}
	}
}

func TestAFailedBenchmarkFailsTheRunButNotTheOthers(t *testing.T) {
	var out strings.Builder
	l := &lab{ctx: t.Context(), out: &out}
	passed := l.runAll([]benchmark{
		{"first", func(*lab) { failf("no such board") }},
		{"second", func(l *lab) { l.reportMemory("work", mebibyte, gibibyte) }},
	})
	if passed || !strings.Contains(out.String(), "FAILED  no such board") || l.met != 1 {
		t.Errorf("passed is %t:\n%s", passed, &out)
	}
}

func TestLabChecksAnswersAndLeavesNothing(t *testing.T) {
	// If this reached cgtdb, it would fail to open the directory and not make a database.
	t.Setenv("CGTDB_DATABASE_URL", "postgres:///cgtdb?host="+filepath.Join(t.TempDir(), "absent"))
	l, err := newLab(t.Context(), "", new(strings.Builder))
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		l.close()
		if !errors.Is(os.Remove(l.dir), os.ErrNotExist) {
			t.Errorf("%s is left behind", l.dir)
		}
	}()
	if err := abort.Catch(func() { l.solve(row{"value": "+-2"}, "--ruleset", "domineering", "2x2") }); err == nil || !strings.Contains(err.Error(), `is "+-1"`) {
		t.Errorf("a wrong answer gives %v", err)
	}
	if err := abort.Catch(func() { l.solve(nil, "--ruleset", "domineering", "../.") }); err == nil || !strings.Contains(err.Error(), "ragged") {
		t.Errorf("a refused board gives %v", err)
	}
	if err := abort.Catch(func() { l.baselineTime(5) }); err != nil {
		t.Errorf("the default baseline gives %v", err)
	}
	db := l.database("small")
	var stored int64
	err = abort.Catch(func() {
		db.cgtdb("import", "--max-size", "5")
		stored = db.count("SELECT count(*) FROM positions")
	})
	if err != nil || stored != 2+3+6+14+36 {
		t.Errorf("%d boards are stored: %v", stored, err)
	}
}

func TestSamplesAreFixedAndDistinct(t *testing.T) {
	sample := sampleBoards(8, 50)
	if !slices.Equal(sample, sampleBoards(8, 50)) || len(slices.Compact(slices.Sorted(slices.Values(sample)))) != 50 {
		t.Errorf("got %v", sample)
	}
}
