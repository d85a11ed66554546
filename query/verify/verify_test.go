package verify_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/analyze"
	"github.com/cgtdb/cgtdb/query/verify"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func lookup(t *testing.T, name string) solver.Ruleset {
	t.Helper()
	r, err := rulesets.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func enumerate(t *testing.T, db *store.Store, r solver.Ruleset, size, components int) {
	t.Helper()
	plan := ingest.Plan{Ruleset: r, MaxSize: size, Components: components}
	if _, err := ingest.Import(t.Context(), db, plan, ingest.WorkOptions{}); err != nil {
		t.Fatal(err)
	}
}

// add stores games as the import of a file does.
func add(t *testing.T, db *store.Store, r solver.Ruleset, outcomeOnly bool, games ...string) {
	t.Helper()
	ctx, stage := t.Context(), ingest.NewStage(db.Rulesets, input.Limits{})
	defer stage.Close(ctx)
	if err := stage.Begin(ctx, db, "test"); err != nil {
		t.Fatal(err)
	}
	if _, err := stage.Use(r.Info().Name); err != nil {
		t.Fatal(err)
	}
	for _, game := range games {
		p, err := stage.Parse(ctx, game)
		if err == nil {
			_, err = stage.Add(ctx, p, outcomeOnly)
		}
		if err != nil {
			t.Fatalf("%s: %v", game, err)
		}
	}
	if _, err := stage.Commit(ctx, nil); err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, db *store.Store, options verify.Options) (verify.Summary, []string) {
	t.Helper()
	var faults []string
	options.Report = func(f verify.Fault) error {
		faults = append(faults, fmt.Sprintf("%s [%s] %s: %s", f.View, f.Ruleset, f.Row, f.Problem))
		return nil
	}
	summary, err := verify.Run(t.Context(), db, options)
	if err != nil || summary.Faults != int64(len(faults)) {
		t.Fatalf("%v; counted %d faults and reported %q", err, summary.Faults, faults)
	}
	return summary, faults
}

func TestEveryRulesetVerifies(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	smaller := map[string]int{"impartial": 3, "hackenbush": 4, "amazons": 3, "konane": 4, "toppling:3": 4, "rgb-hackenbush": 4}
	for _, r := range rulesets.All() {
		size := cmp.Or(smaller[r.Info().Name], 5)
		switch {
		case solver.CanEnumerate(r, 2) == nil:
			enumerate(t, db, r, size, 2)
		case solver.CanEnumerate(r, 1) == nil:
			enumerate(t, db, r, size, 1)
		}
		add(t, db, r, false, r.Info().Example)
	}
	add(t, db, lookup(t, "tree:2"), false, "0", "1500", "-73/16v3*2", "+-{1,1*}", "Tiny(2)")
	add(t, db, lookup(t, "tree:4"), false, "2_1+*")
	add(t, db, lookup(t, "rhombination"), false, "<+>", "<>+<>+<>")
	add(t, db, lookup(t, "hackenbush:5"), false, "@", "ABCDE@EA@")
	add(t, db, lookup(t, "monotonic"), false, "m=2 n=2 on=B2", "m=1 n=1 played=1,2", "m=4 n=4 on=Q played=1/2,-3")
	for ruleset, game := range map[string]string{
		"rhombination": "<>./><>/<><", "domineering": "3x4", "domineering3d": "2x3x2", "cutblock": "2x2x3", "cutcake": "4x7",
		"nim": "2,4,7", "hackenbush:2": "A@BA<BAB@", "monotonic": "m=3 n=3 played=5",
	} {
		add(t, db, lookup(t, ruleset), true, game)
	}

	summary, faults := run(t, db, verify.Options{})
	if len(faults) > 0 {
		t.Errorf("faults in a sound database:\n%s", strings.Join(faults, "\n"))
	}
	stored := testdb.Lines(t, db, `SELECT (SELECT count(*) FROM positions), (SELECT count(*) FROM forms)`)[0]
	if solved := fmt.Sprint(summary.Positions.Plain, summary.Forms.Plain); solved != stored {
		t.Errorf("%s positions and forms are stored, but the summary is %+v", stored, summary)
	}
	inGo := testdb.Lines(t, db, `SELECT count(*) FROM positions WHERE ruleset IN
		('amazons', 'clobber', 'clobber:3', 'nogo', 'cram', 'toads', 'octal:0.77', 'chomp', 'rgb-hackenbush')`)[0]
	if fmt.Sprint(summary.Twinned) != inGo {
		t.Errorf("%d positions were checked by a twin script, want %s", summary.Twinned, inGo)
	}
}

const (
	leftsMove = `'bd63dcb3-769e-125d-52ee-9a5282ca85e8'` // the form of >/<
	star      = `'0cda0bd8-08ad-84ef-ea01-e9b6cd7a3123'`
	strip     = `position = '>/</>/<' AND ruleset = 'rhombination'`
)

var damages = []struct {
	name, sql string
	want      string // a fault, as a regular expression
	sampled   bool   // a sample of one finds it too
}{
	{"changed outcome", `UPDATE cgt_position SET outcome = 'CRL' WHERE ` + strip,
		`positions \[rhombination\] >/</>/<: outcome is CRL, but should be LLR`, true},
	{"changed option", `UPDATE cgt_form SET options = set_byte(options, 5, 0) WHERE form_id = ` + leftsMove,
		`options \[\] bd63dcb3-.*: its options hash to`, true},
	{"option given to another player", `UPDATE cgt_form SET options = set_byte(options, 0, 1) WHERE form_id = ` + leftsMove,
		`options \[\] bd63dcb3-.*: its options hash to 958f2c70`, true},
	{"option that is its own form", `UPDATE cgt_form SET options = '\x00'::bytea || uuid_send(form_id) WHERE form_id = ` + leftsMove,
		`options \[\] bd63dcb3-.*: its options hash to`, true},
	{"truncated options", `UPDATE cgt_form SET options = '\x09' WHERE form_id = ` + leftsMove, `bd63dcb3-.*malformed`, true},
	{"repeated option", `UPDATE cgt_form SET options = options || options WHERE form_id = ` + leftsMove, `bd63dcb3-.*repeated`, true},
	{"deleted position", `DELETE FROM cgt_position WHERE ` + strip, `positions \[rhombination\] >/</>/<: it is missing`, true},
	{"deleted sum", `DELETE FROM cgt_position WHERE position = '<>+<>'`, `positions \[rhombination\] <>\+<>: it is missing`, true},
	{"deleted option's form", `DELETE FROM cgt_form WHERE form_id = ` + leftsMove, `forms \[\] bd63dcb3-.*: it is missing, though it is an option`, true},
	{"deleted position's form", `DELETE FROM cgt_form WHERE form_id = (SELECT form_id FROM cgt_position WHERE ` + strip + `)`,
		`it is missing, though it is the form of`, true},
	{"deleted coverage", `DELETE FROM cgt_census WHERE size = 2; DELETE FROM cgt_coverage WHERE size = 2`,
		`coverage \[rhombination\] size 2, components 1: it counts 0, but the stored positions number 3`, true},
	{"deletion covered up", `DELETE FROM cgt_position WHERE position = '>/<';
		DELETE FROM cgt_census WHERE (ruleset, size, outcome) = ('rhombination', 2, 'LLC');
		UPDATE cgt_coverage SET positions = 2, listed = 2 WHERE (ruleset, size, components) = ('rhombination', 2, 1)`,
		`size 2, components 1: it is marked complete with 2 positions, but the known count is 3`, true},
	{"false completeness", `INSERT INTO cgt_coverage VALUES ('rhombination', 60, 1, 0, 0)`, `size 60, components 1: it is marked complete`, true},
	{"repeated position", `INSERT INTO cgt_position SELECT * FROM cgt_position WHERE ` + strip, `>/</>/<: it is stored 2 times`, true},
	{"changed census", `UPDATE cgt_census SET positions = 7 WHERE (ruleset, size) = ('rhombination', 1)`,
		`census \[rhombination\] size 1, components 1, outcome RLC, birthday 0: it counts 7, but the stored positions number 2`, true},
	{"changed birthday", `UPDATE cgt_position SET birthday = 9 WHERE ` + strip, `>/</>/<: birthday is 9, but should be 2`, true},
	{"changed size", `UPDATE cgt_position SET size = 5 WHERE ` + strip, `>/</>/<: size is 5, but should be 4`, true},
	{"changed form", `UPDATE cgt_position SET form_id = ` + star + ` WHERE ` + strip, `>/</>/<: form_id is 0cda0bd8`, true},
	{"lost form", `UPDATE cgt_position SET form_id = NULL WHERE ` + strip, `>/</>/<: form_id is NULL`, false},
	{"respelled position", `UPDATE cgt_position SET position = '<>.' WHERE position = '<>'`, `<>\.: position is <>\., but should be <>`, false},
	{"unreadable position", `UPDATE cgt_position SET position = 'what' WHERE ` + strip, `what: it cannot be read: column 1`, false},
	{"unknown ruleset", `UPDATE cgt_position SET ruleset = 'chess' WHERE ` + strip, `\[chess\] all: .* does not know the ruleset`, true},
	{"changed convention", `UPDATE cgt_ruleset SET convention = 'revenge' WHERE ruleset = 'rhombination'`, `convention is revenge`, true},
	{"changed part", `UPDATE cgt_position SET first_outcome = 'LLL' WHERE position = '<>+<>'`, `sums .* <>\+<>: g_outcome is LLL, but should be RCC`, false},
	{"changed form birthday", `UPDATE cgt_form SET birthday = 3 WHERE form_id = ` + leftsMove, `bd63dcb3-.*: birthday is 3`, true},
	{"changed form outcome", `UPDATE cgt_form SET outcomes = overlay(outcomes PLACING 'Q' FROM 15) WHERE form_id = ` + leftsMove,
		`bd63dcb3-.*: the outcome under revenge is LLQ, but should be LLC`, false},
	{"changed lattice", `UPDATE cgt_form_class SET lattice = 'none' WHERE form_id = ` + leftsMove, `lattice is none, but should be 1,0,0`, false},
	{"changed coalition", `UPDATE cgt_coalition SET left_value = '2' WHERE form_id = ` + leftsMove, `left_value is 2, but should be 1`, false},
	{"changed value", `UPDATE cgt_position SET value = '{0|0}' WHERE position = '../.#'`, `\.\./\.#: value is \{0\|0\}, but should be \*`, true},
	{"changed form value", `UPDATE cgt_form SET value = NULL WHERE value = '*'`, `forms .*: value is NULL, but should be \*`, false},
	{"changed temperature", `UPDATE cgt_form SET temperature = 0.5 WHERE value = '*'`, `temperature is 1/2, but should be 0`, false},
	{"changed leaders", `UPDATE cgt_position SET outcome = 'ABC' WHERE position = 'AB@'`, `AB@: outcome is ABC, but should be A$`, true},
	{"changed estimate", `UPDATE cgt_position SET details = details || '{"estimate": 1}' WHERE position = 'AB@'`,
		`details \[hackenbush\] AB@: estimate is 1, but should be 1,1/2,0`, false},
	{"changed best moves", `UPDATE cgt_position SET details = '{"to_move": "A", "best_moves": "1"}' WHERE position = 'm=1 n=2'`,
		`m=1 n=2: best_moves is 1, but should be 3`, false},
}

func TestDamageIsNamed(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	enumerate(t, db, lookup(t, "rhombination"), 5, 2)
	enumerate(t, db, lookup(t, "domineering"), 3, 1)
	enumerate(t, db, lookup(t, "hackenbush"), 2, 1)
	enumerate(t, db, lookup(t, "monotonic"), 3, 1)
	plan := analyze.Plan{Ruleset: lookup(t, "rhombination"), MaxSize: 4, TestSize: 2, Components: 1}
	if _, err := analyze.Run(t.Context(), db, plan, io.Discard); err != nil {
		t.Fatal(err)
	}
	if summary, faults := run(t, db, verify.Options{}); len(faults) > 0 {
		t.Fatalf("faults before any damage: %q, %+v", faults, summary)
	}
	var empty, restore string
	for _, table := range []string{"ruleset", "coverage", "census", "position", "form", "form_class", "coalition"} {
		testdb.Exec(t, db, fmt.Sprintf(`CREATE TABLE sound_%s AS TABLE cgt_%[1]s`, table))
		if table != "ruleset" {
			empty = fmt.Sprintf(`DELETE FROM cgt_%s;`, table) + empty
			restore += fmt.Sprintf(`INSERT INTO cgt_%s TABLE sound_%[1]s;`, table)
		}
	}
	restore += `UPDATE cgt_ruleset r SET convention = s.convention FROM sound_ruleset s WHERE s.ruleset = r.ruleset`

	for _, damage := range damages {
		t.Run(damage.name, func(t *testing.T) {
			testdb.Exec(t, db, empty+restore)
			testdb.Exec(t, db, damage.sql)
			samples := []int64{0}
			if damage.sampled {
				samples = append(samples, 1)
			}
			for _, sample := range samples {
				if _, faults := run(t, db, verify.Options{Sample: sample}); !slices.ContainsFunc(faults, regexp.MustCompile(damage.want).MatchString) {
					t.Errorf("with a sample of %d no fault matches %s:\n%s", sample, damage.want, strings.Join(faults, "\n"))
				}
			}
		})
	}
}

func TestSummarySaysHowFarItGot(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	enumerate(t, db, lookup(t, "rhombination"), 6, 1)
	summary, faults := run(t, db, verify.Options{Sample: 10})
	if want := (verify.Tally{Stored: 155, Plain: 10}); len(faults) > 0 || summary.Positions != want || summary.Forms.Plain != 10 {
		t.Errorf("a sample of 10: %+v, %q", summary, faults)
	}

	add(t, db, lookup(t, "monotonic"), true, "m=4 n=5")
	testdb.Exec(t, db, `UPDATE cgt_position SET outcome = 'B' WHERE ruleset = 'monotonic'; UPDATE cgt_census SET outcome = 'B' WHERE ruleset = 'monotonic'`)
	summary, faults = run(t, db, verify.Options{Steps: 10_000})
	if want := []string{"positions [monotonic] m=4 n=5: outcome is B, but should be A"}; summary.Positions.Fast != 1 || !slices.Equal(faults, want) {
		t.Errorf("past the plain solver: %+v, %q", summary, faults)
	}
	summary, faults = run(t, db, verify.Options{Steps: 10_000, Limits: input.Limits{Search: 100}})
	if summary.Positions.Unsolved != 1 || len(faults) > 0 || !strings.Contains(strings.Join(summary.Lines(), "\n"), "did not solve 1 position") {
		t.Errorf("past both solvers: %q, %q", summary.Lines(), faults)
	}
}

func TestHugeValuesArePastThePlainSolver(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	games := []string{"*1000000000", "1/2*1000000000", "^*1000000000", "^1000000000", "1000000000"}
	add(t, db, lookup(t, "tree:2"), false, games...)
	add(t, db, lookup(t, "nim:2"), false, "1000000000")
	summary, faults := run(t, db, verify.Options{Steps: 10_000})
	if len(faults) > 0 || summary.Positions != (verify.Tally{Stored: 6, Fast: 6}) {
		t.Errorf("%+v, %q", summary, faults)
	}
}

func TestAFailedReportEndsTheRun(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	add(t, db, lookup(t, "rhombination"), false, "<>")
	testdb.Exec(t, db, `UPDATE cgt_position SET value = '1'`)
	full := errors.New("the disk is full")
	if _, err := verify.Run(t.Context(), db, verify.Options{Report: func(verify.Fault) error { return full }}); !errors.Is(err, full) {
		t.Errorf("got %v, want the report's error", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := verify.Run(ctx, db, verify.Options{Report: func(verify.Fault) error { cancel(); return nil }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want Canceled", err)
	}
}
