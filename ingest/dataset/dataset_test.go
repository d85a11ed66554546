package dataset

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// versionOne was written by the first release. It must keep opening, so never write it again.
const versionOne = "../../testdata/dataset-v1"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFiles(t testing.TB, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	contents := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		contents[entry.Name()] = string(content)
	}
	return contents
}

func writeFiles(t testing.TB, contents map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range contents {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return dir
}

func load(t *testing.T, dir string) *store.Store {
	t.Helper()
	db := testdb.Open(t)
	_, err := Import(t.Context(), db, dir, ImportOptions{})
	must(t, err)
	return db
}

func export(t *testing.T, db *store.Store, options Options) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "dataset")
	must(t, Export(t.Context(), db, dir, options))
	return dir
}

func requireSameTables(t *testing.T, got, want string) {
	t.Helper()
	gotFiles, wantFiles := readFiles(t, got), readFiles(t, want)
	for _, table := range csvFiles {
		if name := table.file(); gotFiles[name] != wantFiles[name] || gotFiles[name] == "" {
			t.Errorf("%s is\n%.2000s\nwant\n%.2000s", name, gotFiles[name], wantFiles[name])
		}
	}
}

func requireRefusal(t *testing.T, err error, pattern string) {
	t.Helper()
	if !input.IsBad(err) || !regexp.MustCompile(pattern).MatchString(err.Error()) {
		t.Errorf("error %v, want an input error that matches %s", err, pattern)
	}
}

// versionTwo returns a directory with the tables of versionOne, whose empty board has one component.
func versionTwo(t *testing.T) string {
	t.Helper()
	files := readFiles(t, versionOne)
	edit(t, files, "positions.csv", `^rhombination,0,0,1,`, "rhombination,0,0,0,")
	edit(t, files, "coverage.csv", `^rhombination,0,1,`, "rhombination,0,0,")
	return writeFiles(t, files)
}

func TestFormatVersionOneKeepsOpening(t *testing.T) {
	db := load(t, versionOne)
	requireSameTables(t, export(t, db, Options{}), versionTwo(t))

	again, err := Import(t.Context(), db, versionOne, ImportOptions{})
	if err != nil || again.Added != 0 || again.Positions == 0 {
		t.Errorf("a second import gave %+v, %v", again, err)
	}
	requireSameTables(t, export(t, db, Options{}), versionTwo(t))
}

// The enumeration of impartial lists the empty position, so its group is a complete one.
func TestOnlyTheEmptyPositionNeedsFormatTwo(t *testing.T) {
	db := load(t, versionOne)
	impartial, err := db.Rulesets.Lookup("impartial")
	must(t, err)
	_, err = ingest.Import(t.Context(), db, ingest.Plan{Ruleset: impartial, MaxSize: 1}, ingest.WorkOptions{})
	must(t, err)
	if m, err := readManifest(export(t, db, Options{Ruleset: "monotonic"})); err != nil || m.Version != 1 {
		t.Errorf("without the empty position the format is %d, %v", m.Version, err)
	}

	second := export(t, db, Options{Ruleset: "impartial"})
	original, first := readFiles(t, second), readFiles(t, second)
	edit(t, first, descriptorFile, `Version": 2`, `Version": 1`)
	_, err = Import(t.Context(), db, writeFiles(t, first), ImportOptions{})
	requireRefusal(t, err, `the components is "0"`)

	edit(t, first, "positions.csv", `^impartial,0,0,0,`, "impartial,0,0,1,")
	edit(t, first, "coverage.csv", `^impartial,0,0,1,true`, "impartial,0,1,1,true")
	for _, name := range []string{"positions.csv", "coverage.csv"} {
		edit(t, first, descriptorFile, sumOf(original[name]), sumOf(first[name]))
	}
	requireSameTables(t, export(t, load(t, writeFiles(t, first)), Options{}), second)
}

func TestAuthorsMayEditTheDescriptor(t *testing.T) {
	files := readFiles(t, versionOne)
	edit(t, files, descriptorFile, `"resources": \[`, `"licenses": [{"name": "CC0-1.0"}], $0{"path": ["a.pdf", "b.pdf"]},`)
	files[descriptorFile] = "\ufeff" + strings.ReplaceAll(files[descriptorFile], "\n", "\r\n")
	dir := writeFiles(t, files)
	m, err := readManifest(dir)
	must(t, err)
	must(t, checkSums(t.Context(), dir, m))
}

func TestEveryRulesetsEnumerationRoundTrips(t *testing.T) {
	db := testdb.Open(t)
	for _, r := range rulesets.All() {
		plan := ingest.Plan{Ruleset: r, MaxSize: 4, Components: 2}
		if solver.CanEnumerate(r, 2) != nil {
			plan.Components = 1
		}
		if n, _ := solver.Count(r, solver.Group{Size: 4, Components: 1}); n > 200 {
			plan.MaxSize = 3
		}
		if solver.CanEnumerate(r, 1) == nil {
			_, err := ingest.Import(t.Context(), db, plan, ingest.WorkOptions{})
			must(t, err)
		}
	}
	first := export(t, db, Options{})
	rebuilt := load(t, first)
	if !maps.Equal(readFiles(t, export(t, rebuilt, Options{})), readFiles(t, first)) {
		t.Error("the second export differs from the first")
	}
	for _, view := range []string{"cgt_coverage", "census", "outcomes", "sums", "details"} {
		sql := "SELECT v::text FROM " + view + " v ORDER BY 1"
		if got, want := testdb.Lines(t, rebuilt, sql), testdb.Lines(t, db, sql); !slices.Equal(got, want) || len(want) == 0 {
			t.Errorf("%s is %q, want %q", view, got, want)
		}
	}
}

func TestPartsOfADatasetAddUpToIt(t *testing.T) {
	whole, rebuilt := load(t, versionOne), testdb.Open(t)
	parts := []Options{{MaxSize: new(3)}}
	for _, ruleset := range testdb.Lines(t, whole, `SELECT DISTINCT ruleset FROM coverage ORDER BY 1 DESC`) {
		parts = append(parts, Options{Ruleset: ruleset})
	}
	for _, part := range parts {
		_, err := Import(t.Context(), rebuilt, export(t, whole, part), ImportOptions{})
		must(t, err)
	}
	requireSameTables(t, export(t, rebuilt, Options{}), versionTwo(t))
}

// edit replaces the first match of a pattern in one file.
func edit(t *testing.T, contents map[string]string, name, pattern, replacement string) {
	t.Helper()
	re, text := regexp.MustCompile("(?m)"+pattern), contents[name]
	match := re.FindStringSubmatchIndex(text)
	if match == nil {
		t.Fatalf("%s does not match %s", name, pattern)
	}
	contents[name] = text[:match[0]] + string(re.ExpandString(nil, replacement, text, match)) + text[match[1]:]
}

func sumOf(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

func TestADamagedDatasetIsRefused(t *testing.T) {
	db, original := testdb.Open(t), readFiles(t, versionOne)
	for refusal, damage := range map[string]func(files map[string]string){
		"has no datapackage.json":             func(f map[string]string) { delete(f, descriptorFile) },
		"json is damaged":                     func(f map[string]string) { f[descriptorFile] = f[descriptorFile][:100] },
		"cgtdb did not write it":              func(f map[string]string) { f[descriptorFile] = "{}" },
		"format 5.*use a newer":               func(f map[string]string) { edit(t, f, descriptorFile, `Version": 1`, `Version": 5`) },
		"no sum for forms.csv":                func(f map[string]string) { edit(t, f, descriptorFile, `"forms.csv"`, `"../forms.csv"`) },
		"options.csv is missing":              func(f map[string]string) { delete(f, "options.csv") },
		"forms.csv does not match.*cut short": func(f map[string]string) { f["forms.csv"] = f["forms.csv"][:500] },
		"coverage.csv does not match.*CRLF": func(f map[string]string) {
			f["coverage.csv"] = strings.ReplaceAll(f["coverage.csv"], "\n", "\r\n")
		},
	} {
		files := maps.Clone(original)
		damage(files)
		_, err := Import(t.Context(), db, writeFiles(t, files), ImportOptions{})
		requireRefusal(t, err, refusal)
	}
}

func TestAFalseDatasetWithRightSumsIsRefused(t *testing.T) {
	const positions, forms, options, coverage = "positions.csv", "forms.csv", "options.csv", "coverage.csv"
	const zero, oneL = "4546aae5-6f19-e1a2-c3d5-5223a8aa34f9", "bd63dcb3-769e-125d-52ee-9a5282ca85e8"
	db, original := testdb.Open(t), readFiles(t, versionOne)
	for refusal, edits := range map[string][][3]string{
		`positions.csv:\d+: the outcome is "LLL", but the solver finds "RCC"`:     {{positions, `^(rhombination,<>,.*)RCC`, "${1}LLL"}},
		`positions.csv:\d+: the form_id is`:                                       {{positions, `^(rhombination,>/<,2,1,)` + oneL, "${1}" + zero}},
		`the value is "7"`:                                                        {{positions, `,normal,N,\*,`, ",normal,N,7,"}},
		`the x_outcome is "QQQ"`:                                                  {{positions, `^(rhombination,.*\+.*,)[LCR]{3},$`, "${1}QQQ,"}},
		`the details is`:                                                          {{positions, `estimate`, "guess"}},
		`the stored spelling of "<>\." is "<>"`:                                   {{positions, `^rhombination,<>,`, "rhombination,<>.,"}},
		`positions.csv:\d+: column 2`:                                             {{positions, `^rhombination,<>,`, "rhombination,<x,"}},
		`positions.csv:\d+: the row is repeated`:                                  {{positions, `^rhombination,<>,.*\n`, "$0$0"}},
		`positions.csv:1: the header`:                                             {{positions, `size,components`, "components,size"}},
		`positions.csv:2: wrong number of fields`:                                 {{positions, `details\n`, "${0}a,b\n"}},
		`counts 3 positions of rhombination, size 2.*after 2`:                     {{positions, `^rhombination,<>,.*\n`, ""}},
		`coverage.csv does not count this row`:                                    {{coverage, `.*\n\z`, ""}},
		`forms.csv:\d+: the outcome is "LLL"`:                                     {{forms, oneL + ",3,1,LLC", oneL + ",3,1,LLL"}},
		`forms.csv:\d+: the line should read`:                                     {{forms, `.*\n\z`, ""}},
		`options.csv:\d+: the player is "C"`:                                      {{options, oneL + ",L", oneL + ",C"}},
		`options.csv:\d+: the solver finds no such row`:                           {{options, `.*\n\z`, "$0$0"}},
		`coverage.csv:\d+: the row is repeated`:                                   {{coverage, `^rhombination,2,1,.*\n`, "$0$0"}},
		`coverage.csv:\d+: expected`:                                              {{coverage, `true`, "yes"}},
		`coverage.csv:2: unknown ruleset`:                                         {{coverage, `complete\n`, "${0}chess,1,1,0,true\n"}},
		`rhombination, size 8, components 1 is complete, but positions.csv lacks`: {{coverage, `^(rhombination,8,1,\d+),false`, "$1,true"}},
		`size 2, components 1 is complete, but positions.csv lacks <>`: {
			{positions, `^rhombination,<>,.*\n`, ""}, {coverage, `^rhombination,2,1,3`, "rhombination,2,1,2"},
		},
		`lacks >/<, or has only its outcome`:                     {{positions, `^(rhombination,>/<,2,1,)[^,]*,1,`, "${1},,"}},
		`size 90, components 2 is complete, but it has far more`: {{coverage, `^rhombination,8,1,.*\n`, "${0}rhombination,90,2,0,true\n"}},
		`is complete, but ruleset tree has no enumeration`:       {{coverage, `^(tree,.*),false`, "$1,true"}},
	} {
		files := maps.Clone(original)
		for _, e := range edits {
			edit(t, files, e[0], e[1], e[2])
			edit(t, files, descriptorFile, sumOf(original[e[0]]), sumOf(files[e[0]]))
		}
		_, err := Import(t.Context(), db, writeFiles(t, files), ImportOptions{})
		requireRefusal(t, err, refusal)
	}
	_, err := Import(t.Context(), db, versionOne, ImportOptions{DryRun: true})
	must(t, err)
	const stored = `SELECT 1 FROM positions UNION ALL SELECT 1 FROM forms UNION ALL SELECT 1 FROM coverage UNION ALL SELECT 1 FROM runs`
	if rows := testdb.Lines(t, db, stored); len(rows) > 0 {
		t.Errorf("%d rows are stored", len(rows))
	}
}

func TestOnlyForceReplacesAndOnlyADataset(t *testing.T) {
	db, original := load(t, versionOne), readFiles(t, versionOne)
	withNotes := maps.Clone(original)
	withNotes["notes.txt"] = "mine"
	for _, c := range []struct {
		files   map[string]string
		force   bool
		refusal string
	}{
		{original, false, "pass --force"},
		{withNotes, true, "holds notes.txt"},
		{map[string]string{"README.md": "mine"}, true, "neither empty nor a dataset"},
	} {
		dir := writeFiles(t, c.files)
		requireRefusal(t, Export(t.Context(), db, dir, Options{Force: c.force}), c.refusal)
		if !maps.Equal(readFiles(t, dir), c.files) {
			t.Errorf("%s: the directory changed", c.refusal)
		}
	}
	dir := writeFiles(t, original)
	must(t, Export(t.Context(), db, dir, Options{Force: true, Ruleset: "nim"}))
	requireSameTables(t, dir, export(t, db, Options{Ruleset: "nim"}))
}

func TestAFailedExportLeavesTheOldDatasetAndNoDraft(t *testing.T) {
	db := load(t, versionOne)
	dir := export(t, db, Options{})
	parent := filepath.Dir(dir)
	killed := filepath.Join(parent, ".dataset.partial-killed", "new")
	must(t, os.MkdirAll(killed, 0o777))

	// The forms are read last, so the export is stopped when it has written two of its files.
	tx, err := db.Pool.Begin(t.Context())
	must(t, err)
	defer tx.Rollback(t.Context())
	_, err = tx.Exec(t.Context(), `LOCK TABLE cgt_form`)
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	failed := make(chan error, 1)
	go func() { failed <- Export(ctx, db, dir, Options{Force: true, Ruleset: "nim"}) }()
	testdb.Await(t, db, `SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`)
	requireSameTables(t, dir, versionTwo(t))
	cancel()
	if <-failed == nil {
		t.Error("the export went on")
	}
	requireSameTables(t, dir, versionTwo(t))
	if left, _ := filepath.Glob(filepath.Join(parent, "*")); !slices.Equal(left, []string{dir}) {
		t.Errorf("it left %q", left)
	}
}

func FuzzReadCoverage(f *testing.F) {
	f.Add(readFiles(f, versionOne)["coverage.csv"])
	f.Fuzz(func(t *testing.T, text string) {
		groups, err := readCoverage(strings.NewReader(text), rulesets.Builtin())
		if err != nil && !input.IsBad(err) {
			t.Errorf("the error %v does not blame the input", err)
		}
		if !slices.IsSortedFunc(groups, group.compare) || slices.ContainsFunc(groups, func(g group) bool { return g.Size < 0 || g.Positions < 0 }) {
			t.Errorf("read %v", groups)
		}
	})
}
