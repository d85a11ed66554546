package fileimport

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

type reported struct {
	bad         []string
	unconfirmed []Unconfirmed
}

// recording returns options that record what they are told.
func recording(t *testing.T, ruleset string) (Options, *reported) {
	t.Helper()
	r, err := rulesets.Lookup(ruleset)
	if err != nil {
		t.Fatal(err)
	}
	h := &reported{}
	return Options{
		Rulesets: rulesets.Builtin(),
		Ruleset:  r,
		Bad: func(row files.Row) error {
			h.bad = append(h.bad, fmt.Sprintf("%d: %v", row.Line, row.Err))
			return nil
		},
		Unconfirmed: func(_ files.Row, d Unconfirmed) error {
			h.unconfirmed = append(h.unconfirmed, d)
			return nil
		},
	}, h
}

func requireLines(t *testing.T, db *store.Store, sql string, want ...string) {
	t.Helper()
	if got := testdb.Lines(t, db, sql); !slices.Equal(got, want) {
		t.Errorf("%s\n got %q\nwant %q", sql, got, want)
	}
}

func requireEmpty(t *testing.T, db *store.Store) {
	t.Helper()
	for _, view := range []string{"positions", "forms", "coverage", "census", "runs", "file_rows"} {
		requireLines(t, db, "SELECT count(*) FROM "+view, "0")
	}
}

// longList is long enough to be sent to the server in several parts.
var longList = "position,label\n" + strings.Repeat("<>/></<>,"+strings.Repeat("x", 1000)+"\n", 2*ingest.CopyBytes/1000)

func TestRowsAreLinkedToPositionsStoredOnce(t *testing.T) {
	db := testdb.Open(t)
	options, _ := recording(t, "rhombination")
	const text = "ruleset,position,label,outcome\n,<>,a,RCC\n,../<>,'); DROP TABLE cgt_run; --,LLL\nnim:3,\"2,1\",c,\n"
	for run, added := range []int64{2, 0} {
		summary, err := Import(t.Context(), db, File("t.csv", strings.NewReader(text)), options)
		want := Summary{Good: 3, Agree: 1, Disagree: 1, RunID: int32(run + 1), Added: added}
		if err != nil || !reflect.DeepEqual(summary, want) {
			t.Fatalf("got %+v, %v, want %+v", summary, err, want)
		}
	}
	requireLines(t, db, `SELECT concat_ws(' ', source, line, label, ruleset, position, claimed_outcome, agrees, disagreement, p.run_id)
		FROM file_rows f JOIN positions p USING (ruleset, position) WHERE f.run_id = 2 ORDER BY line`,
		"t.csv 2 a rhombination <> RCC t 1",
		"t.csv 3 '); DROP TABLE cgt_run; -- rhombination <> LLL f outcome is RCC 1",
		"t.csv 4 c nim 1,2 1")
	requireLines(t, db, `SELECT outcome FROM positions WHERE position = '<>'`, "RCC")
	requireLines(t, db, `SELECT ruleset, positions, complete::text FROM coverage ORDER BY 1`, "nim 1 false", "rhombination 1 false")
	requireLines(t, db, `SELECT status, positions_added FROM runs ORDER BY run_id`, "done 2", "done 0")
	requireLines(t, db, `SELECT count(*) FROM options WHERE option_id NOT IN (SELECT form_id FROM forms)`, "0")
}

func TestBadRows(t *testing.T) {
	db := testdb.Open(t)
	text := "ruleset\tposition\n\t<>\n\t<<\n\t{0||}\nchess\te4\ndomineering\t6x6\nnim\t99999999999\ntree\t{0||}\n"
	causes := []string{"3: column 2", "4: tree", `5: unknown ruleset "chess"`, "6: work limit", "7: "}
	for _, skip := range []bool{false, true} {
		options, told := recording(t, "rhombination")
		options.SkipBad, options.Limits = skip, input.Limits{Work: 100_000}
		summary, err := Import(t.Context(), db, File("t.tsv", strings.NewReader(text)), options)
		if summary.Good != 2 || !slices.EqualFunc(told.bad, causes, func(got, want string) bool {
			return got[:2] == want[:2] && strings.Contains(got, want[3:])
		}) {
			t.Errorf("got %+v and the bad rows %q", summary, told.bad)
		}
		if skip && err != nil || !skip && !errors.Is(err, ErrBadRows) {
			t.Fatalf("with SkipBad %v: %v", skip, err)
		} else if !skip {
			requireEmpty(t, db)
		}
	}
	requireLines(t, db, `SELECT ruleset, position FROM positions ORDER BY 1`, "rhombination <>", "tree 1_L")
}

// A hook runs when a reader comes to it, and holds nothing.
type hook func()

func (h hook) Read([]byte) (int, error) {
	h()
	return 0, io.EOF
}

func TestAnImportThatStopsHalfwayLeavesNothing(t *testing.T) {
	db := testdb.Open(t)
	options, _ := recording(t, "rhombination")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, c := range []struct {
		name string
		end  io.Reader
	}{
		{"a bad last row", strings.NewReader("<<,x\n")},
		{"a failed read", iotest.ErrReader(errors.New("disk on fire"))},
		{"a lost connection", hook(func() {
			requireEmpty(t, db)
			requireLines(t, db, `SELECT pg_terminate_backend(pid, 60000)::text FROM pg_stat_activity
				WHERE datname = current_database() AND backend_xid IS NOT NULL AND backend_type = 'client backend'`, "true")
		})},
		{"an interrupt", hook(cancel)},
	} {
		if _, err := Import(ctx, db, File("t.csv", io.MultiReader(strings.NewReader(longList), c.end)), options); err == nil {
			t.Errorf("%s: no error", c.name)
		}
		requireEmpty(t, db)
	}
}

func TestARejectThatCannotBeKeptStopsTheImport(t *testing.T) {
	db := testdb.Open(t)
	options, _ := recording(t, "rhombination")
	full := errors.New("disk full")
	options.SkipBad, options.Bad = true, func(files.Row) error { return full }
	if _, err := Import(t.Context(), db, File("t", strings.NewReader(">/<\n</<\n")), options); !errors.Is(err, full) {
		t.Errorf("error %v", err)
	}
	requireEmpty(t, db)
}

func TestAFileMayNameMoreRulesetsThanAreKeptInMemory(t *testing.T) {
	db := testdb.Open(t)
	text := "ruleset\tposition\n"
	for heap := 1; heap <= 2; heap++ {
		for amount := 1; amount <= 100; amount++ {
			text += fmt.Sprintf("subtraction:1|%d\t%d\n", amount, heap)
		}
	}
	options, _ := recording(t, "rhombination")
	if _, err := Import(t.Context(), db, File("t", strings.NewReader(text)), options); err != nil {
		t.Fatal(err)
	}
	requireLines(t, db, `SELECT count(*), count(DISTINCT ruleset) FROM positions JOIN forms USING (form_id)`, "200 100")
}

func TestOutcomeOnlyRowsAreFilledInAndNeverEmptied(t *testing.T) {
	db := testdb.Open(t)
	options, _ := recording(t, "domineering")
	for _, step := range []struct {
		outcomeOnly bool
		want        string
	}{{true, "N 1"}, {false, "N +-1 2 1"}, {true, "N +-1 2 1"}} {
		options.OutcomeOnly = step.outcomeOnly
		if _, err := Import(t.Context(), db, File("t", strings.NewReader("2x2\n")), options); err != nil {
			t.Fatal(err)
		}
		requireLines(t, db, `SELECT concat_ws(' ', outcome, value, birthday, run_id) FROM positions`, step.want)
		requireLines(t, db, `SELECT birthday, positions FROM census EXCEPT SELECT birthday, count(*) FROM positions GROUP BY 1`)
	}
}

// A dataset must hold exactly the forms that its positions reach.
func TestASkippedRowLeavesNoForms(t *testing.T) {
	db := testdb.Open(t)
	options, _ := recording(t, "tree:2")
	options.SkipBad, options.Limits = true, input.Limits{Work: 500}
	// Each try at a game gets further than the last, and the last to fail does so among its forms.
	const game = "{50|-50}\n"
	tries, err := Check(t.Context(), File("file", strings.NewReader(strings.Repeat(game, 100))), options)
	if err != nil || tries.Bad == 0 {
		t.Fatalf("got %+v, %v", tries, err)
	}
	if _, err := Import(t.Context(), db, File("t", strings.NewReader(strings.Repeat(game, int(tries.Bad))+"1\n")), options); err != nil {
		t.Fatal(err)
	}
	requireLines(t, db, `SELECT value FROM forms ORDER BY 1`, "0", "1")
}
