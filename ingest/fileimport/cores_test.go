package fileimport

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// importOn imports a text with --skip-bad into a new database, and returns all that a user could see of that.
func importOn(t *testing.T, cores int, options Options, text string) (seen []string) {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	options.SkipBad = true
	options.Bad = func(row files.Row) error {
		seen = append(seen, fmt.Sprintf("bad %d %s: %v", row.Line, row.Position, row.Err))
		return nil
	}
	options.Unconfirmed = func(row files.Row, u Unconfirmed) error {
		seen = append(seen, fmt.Sprintf("unconfirmed %d %s: %v", row.Line, row.Position, u))
		return nil
	}
	db := testdb.Open(t)
	summary, err := Import(t.Context(), db, File("t", strings.NewReader(text)), options)
	if err != nil {
		t.Fatal(err)
	}
	requireLines(t, db, `SELECT option_id::text FROM options UNION SELECT form_id::text FROM positions EXCEPT SELECT form_id::text FROM forms`)
	seen = append(seen, fmt.Sprintf("%+v", summary))
	for _, view := range []string{"positions", "forms", "census", "file_rows"} {
		seen = append(seen, testdb.Lines(t, db, `SELECT r::text FROM `+view+` r ORDER BY 1`)...)
	}
	return seen
}

// requireSameOnAllCores returns what was seen.
func requireSameOnAllCores(t *testing.T, options Options, text string) string {
	t.Helper()
	want, got := importOn(t, 1, options, text), importOn(t, 4, options, text)
	if !slices.Equal(got, want) {
		at := 0
		for at < min(len(got), len(want))-1 && got[at] == want[at] {
			at++
		}
		t.Errorf("four cores give %d lines and one gives %d, with\n%s\nin place of\n%s", len(got), len(want), got[at], want[at])
	}
	return strings.Join(want, "\n")
}

func TestCoresChangeNothingInAMixedFile(t *testing.T) {
	options, _ := recording(t, "rhombination")
	script, err := scripts.Open(t.Context(), "../../testdata/dataset-v3/toppling3.star", input.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	registry := scripts.New(t.Context(), options.Rulesets, input.Limits{}, func(string) {})
	if err := registry.Give(t.Context(), nil, script); err != nil {
		t.Fatal(err)
	}
	options.Rulesets = registry
	var text strings.Builder
	text.WriteString("ruleset\tposition\toutcome\tbirthday\n")
	colours := strings.NewReplacer("0", "L", "1", "CR")
	n := 0
	for board := range options.Ruleset.(solver.Enumerator).Connected(7, solver.Shard{}) {
		n++
		fmt.Fprintf(&text, "\t%s\tLLC\t3\n", board)
		fmt.Fprintf(&text, "toppling3\t%s\n", colours.Replace(fmt.Sprintf("%b", n%32)))
		fmt.Fprintf(&text, "tree:2\t{%d|-%d}\t\tsoon\n", n%7, n%5)
		fmt.Fprintf(&text, "toads\tt%sf\tN\n", strings.Repeat(".", n%6))
		fmt.Fprintf(&text, "\t<<%d\n", n)
	}
	seen := requireSameOnAllCores(t, options, text.String())
	if !strings.Contains(seen, "Good:1000 Bad:250 ") {
		t.Errorf("got %.1000s", seen[strings.Index(seen, "{Good"):])
	}
}

func TestCoresChangeNoLimit(t *testing.T) {
	// Each heap is within the limit only for a solver that remembers the one before, or nearly.
	var text strings.Builder
	for heap := 1; heap <= 300; heap++ {
		fmt.Fprintln(&text, heap)
		if heap%100 == 0 {
			fmt.Fprintln(&text, 1000*heap)
		}
	}
	for _, limits := range []input.Limits{{Work: 200}, {Work: 2000}} {
		options, _ := recording(t, "subtraction:1|2|3")
		options.Limits = limits
		seen := requireSameOnAllCores(t, options, text.String())
		if !strings.Contains(seen, "Good:300 Bad:3 ") {
			t.Errorf("got %.1000s", seen[strings.Index(seen, "{Good"):])
		}
	}
}

func TestRecentRowsAreBounded(t *testing.T) {
	for _, c := range []struct{ rows, bytes, kept int }{{maxRecentRows / 2, 1, 2}, {1, maxRecentBytes / 3, 3}} {
		var recent recentRows
		for line := 1; line <= 5; line++ {
			recent.add(slices.Repeat([]parsedRow{{Row: files.Row{Line: line}, bytes: c.bytes}}, c.rows))
		}
		if len(recent.runs) != c.kept || recent.runs[c.kept-1][0].Line != 5 {
			t.Errorf("%+v: %d runs are kept", c, len(recent.runs))
		}
	}
}

func TestALongFileIsStoredWhole(t *testing.T) {
	db := testdb.Open(t)
	options, _ := recording(t, "rhombination")
	if _, err := Import(t.Context(), db, File("t.csv", strings.NewReader(longList)), options); err != nil {
		t.Fatal(err)
	}
	requireLines(t, db, `SELECT count(DISTINCT line) FROM file_rows`, fmt.Sprint(strings.Count(longList, "\n")-1))
}
