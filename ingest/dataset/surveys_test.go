package dataset

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/ingest/removal"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// onlySurveys has Rhombination to 6 triangles, Domineering to 4 cells and the monotonic games of size 1, and no
// position. It must keep opening, so never write it again.
const onlySurveys = "../../testdata/dataset-v4"

const surveysFile, sizesFile = "surveys.csv", "survey_sizes.csv"

func runSurvey(t *testing.T, db *store.Store, ruleset string, maxSize int) {
	t.Helper()
	r, err := db.Rulesets.Lookup(ruleset)
	must(t, err)
	_, err = ingest.Survey(t.Context(), db, ingest.SurveyPlan{Ruleset: r, MaxSize: maxSize}, ingest.WorkOptions{})
	must(t, err)
}

func requireLines(t *testing.T, db *store.Store, sql string, want ...string) {
	t.Helper()
	got := testdb.Lines(t, db, sql)
	if !slices.Equal(got, want) {
		t.Errorf("%s\ngave %q, want %q", sql, got, want)
	}
}

// A change replaces the first match of a pattern in a file.
type change struct{ file, pattern, replacement string }

// changed returns a directory with the changed files, and the right sums for them.
func changed(t *testing.T, original map[string]string, changes ...change) string {
	t.Helper()
	files := maps.Clone(original)
	for _, c := range changes {
		before := sumOf(files[c.file])
		edit(t, files, c.file, c.pattern, c.replacement)
		edit(t, files, descriptorFile, before, sumOf(files[c.file]))
	}
	return writeFiles(t, files)
}

func TestSurveysAreCopiedAndStayWhileARunNeedsThem(t *testing.T) {
	t.Parallel()
	const surveyed = `SELECT ruleset, max(size), bool_and(solved_here)::text FROM surveys GROUP BY ruleset, solved_here ORDER BY 1, 2`
	db, original := testdb.Open(t), readFiles(t, onlySurveys)
	runSurvey(t, db, "domineering", 2)
	first, err := Import(t.Context(), db, onlySurveys, ImportOptions{})
	must(t, err)
	examples := int64(strings.Count(original[surveysFile], "\n") - 1)
	want := ImportedSurveys{Sizes: 12, Added: 10, Positions: 155 + 28 + 6, Examples: examples}
	if first.Surveys != want {
		t.Errorf("the import found %+v, want %+v", first.Surveys, want)
	}
	all := []string{"domineering 2 true", "domineering 4 false", "monotonic 1 false", "rhombination 6 false"}
	requireLines(t, db, surveyed, all...)

	files := readFiles(t, export(t, db, Options{}))
	if files[surveysFile] != original[surveysFile] {
		t.Errorf("the export has\n%s", files[surveysFile])
	}
	if !strings.Contains(files[readmeFile], "| `domineering` | 28 | 1-4 | 3-4 |") {
		t.Errorf("the README does not say which sizes were copied:\n%.1500s", files[readmeFile])
	}
	part := readFiles(t, export(t, db, Options{Ruleset: "domineering", MaxSize: new(3)}))
	if part[sizesFile] != "ruleset,size,positions,copied\ndomineering,1,1,false\ndomineering,2,2,false\ndomineering,3,6,true\n" {
		t.Errorf("a part has\n%s", part[sizesFile])
	}

	second, err := Import(t.Context(), db, writeFiles(t, part), ImportOptions{})
	must(t, err)
	requireLines(t, db, surveyed, all...)
	_, err = removal.Remove(t.Context(), db, removal.Target{Run: first.RunID}, nil)
	must(t, err)
	requireLines(t, db, surveyed, "domineering 2 true", "domineering 3 false")
	_, err = removal.Remove(t.Context(), db, removal.Target{Run: second.RunID}, nil)
	must(t, err)
	requireLines(t, db, surveyed, "domineering 2 true")
}

func TestADatasetLagsBehindANewSurvey(t *testing.T) {
	t.Parallel()
	db := load(t, versionOne)
	isCurrent := func(dir string, chosen tables.Selection) bool {
		groups, err := StoredCoverage(t.Context(), db.Pool, chosen)
		must(t, err)
		current, err := IsCurrent(t.Context(), db.Pool, chosen, groups, dir)
		must(t, err)
		return current
	}
	without, nim := export(t, db, Options{}), export(t, db, Options{Ruleset: "nim"})
	_, err := Import(t.Context(), db, onlySurveys, ImportOptions{})
	must(t, err)
	with := export(t, db, Options{})
	if isCurrent(without, tables.Selection{}) || !isCurrent(with, tables.Selection{}) || !isCurrent(nim, tables.Selection{Ruleset: "nim"}) {
		t.Error("just the datasets with all their surveys are current")
	}
	// Earlier releases can read it, since they pass over the added files.
	requireSameTables(t, with, without)
	m, err := readManifest(with)
	if err != nil || m.Version != 2 {
		t.Errorf("the format is %d, %v", m.Version, err)
	}
	runSurvey(t, db, "domineering", 1)
	if isCurrent(with, tables.Selection{}) {
		t.Error("it is current, though a size that it calls copied has been solved")
	}
	must(t, Export(t.Context(), db, with, Options{Force: true}))
}

func TestAFalseSurveyIsRefused(t *testing.T) {
	t.Parallel()
	const hexagon = `^rhombination,6,RLC,3,,,1,<>/></<>`
	db, original := testdb.Open(t), readFiles(t, onlySurveys)
	for refusal, c := range map[string]change{
		`survey_sizes.csv:1: the header`:                                    {sizesFile, `copied`, "solved_here"},
		`survey_sizes.csv:2: unknown ruleset`:                               {sizesFile, `^domineering`, "chess"},
		`survey_sizes.csv:2: expected`:                                      {sizesFile, `false`, "no"},
		`survey_sizes.csv:3: the row is repeated`:                           {sizesFile, `^domineering.*\n`, "$0$0"},
		`survey_sizes.csv:5: it counts 20 .* known count is 19`:             {sizesFile, `,4,19,`, ",4,20,"},
		`survey_sizes.csv:2: domineering has no connected .* size 0`:        {sizesFile, `^domineering`, "domineering,0,0,false\n$0"},
		`survey_sizes.csv:6: the size has far more than 0`:                  {sizesFile, `^monotonic`, "domineering,90,0,false\n$0"},
		`survey_sizes.csv:14: ruleset tree has no enumeration`:              {sizesFile, `\z`, "tree,1,0,false\n"},
		`coverage.csv:2: the dataset is empty`:                              {sizesFile, `\n(?s:.*)`, "\n"},
		`surveys.csv:\d+: survey_sizes.csv does not count this row`:         {sizesFile, `.*\n\z`, ""},
		`surveys.csv:\d+: .* 94 positions .* end here after 93, at the end`: {surveysFile, hexagon + `\n`, ""},
		`surveys.csv:2: .* 1 positions .* have 2 by here`:                   {surveysFile, `,1,\.$`, ",2,."},
		`surveys.csv:2: .* at a row of "domineering", size "1.0"`:           {surveysFile, `^domineering,1,`, "domineering,1.0,"},
		`surveys.csv:2: wrong number of fields`:                             {surveysFile, `,1,\.$`, ",."},
		`surveys.csv:2: the number of positions "0"`:                        {surveysFile, `,1,\.$`, ",0,."},
		`surveys.csv:2: the birthday "-1"`:                                  {surveysFile, `,P,0,`, ",P,-1,"},
		`surveys.csv:\d+: the class is repeated`:                            {surveysFile, hexagon + `\n`, "$0$0"},
		`surveys.csv:2: the outcome is "N", but the solver finds "P"`:       {surveysFile, `,P,0,`, ",N,0,"},
		`surveys.csv:2: the birthday is "", but the solver finds "0"`:       {surveysFile, `,P,0,`, ",P,,"},
		`surveys.csv:2: the value is "\*"`:                                  {surveysFile, `,P,0,0,`, ",P,0,*,"},
		`surveys.csv:2: the temperature is "NaN"`:                           {surveysFile, `,0,-1,`, ",0,NaN,"},
		`surveys.csv:2: the example: .*column 1`:                            {surveysFile, `,\.$`, ",?"},
		`surveys.csv:2: the stored spelling of "\.#" is "\."`:               {surveysFile, `,\.$`, ",.#"},
		`surveys.csv:2: the example "\.\." is not a connected .* size 1`:    {surveysFile, `,\.$`, ",.."},
		`surveys.csv:15: the example "\.\.\+\.\." is not a connected`:       {surveysFile, `,\.{4}$`, ",..+.."},
		`surveys.csv:2: the example .* is a literal game`:                   {surveysFile, `,\.$`, ",*"},
	} {
		_, err := Import(t.Context(), db, changed(t, original, c), ImportOptions{})
		requireRefusal(t, err, refusal)
	}
	for refusal, damage := range map[string]func(files map[string]string){
		"surveys.csv does not match":  func(f map[string]string) { f[surveysFile] += "\n" },
		"survey_sizes.csv is missing": func(f map[string]string) { delete(f, sizesFile) },
		"no sum for survey_sizes.csv": func(f map[string]string) { edit(t, f, descriptorFile, `"survey_sizes.csv"`, `"other.csv"`) },
	} {
		files := maps.Clone(original)
		damage(files)
		_, err := Import(t.Context(), db, writeFiles(t, files), ImportOptions{})
		requireRefusal(t, err, refusal)
	}
	_, err := Import(t.Context(), db, onlySurveys, ImportOptions{DryRun: true})
	must(t, err)
	requireLines(t, db, `SELECT 1 FROM surveys UNION ALL SELECT 1 FROM rulesets UNION ALL SELECT 1 FROM runs`)
}

// Counts that keep their total can be found false only by what else is known of the size.
// movedCount takes a position from one class to another, and keeps the total.
var movedCount = []change{
	{surveysFile, `^(domineering,4,L,2,2,-1),1,`, "$1,2,"},
	{surveysFile, `^(domineering,4,N,1,\*,0),4,`, "$1,3,"},
}

func TestASurveyMustAgreeWithWhatIsKnown(t *testing.T) {
	t.Parallel()
	refuse := func(db *store.Store, files map[string]string, refusal string, changes ...change) {
		t.Helper()
		for _, isDry := range []bool{true, false} {
			_, err := Import(t.Context(), db, changed(t, files, changes...), ImportOptions{DryRun: isDry})
			requireRefusal(t, err, refusal)
		}
	}
	db, original := load(t, onlySurveys), readFiles(t, onlySurveys)
	refuse(db, original, `surveys.csv:\d+: the database's survey counts 1 in this class`, movedCount...)
	refuse(db, original, `surveys.csv:\d+: the database's survey counts 4 in this class, with the example "#\./\.\."`,
		change{surveysFile, `,4,#\./\.\.$`, ",4,../.#"})

	domineering, err := db.Rulesets.Lookup("domineering")
	must(t, err)
	_, err = ingest.Import(t.Context(), db, ingest.Plan{Ruleset: domineering, MaxSize: 4}, ingest.WorkOptions{})
	must(t, err)
	refuse(db, original, `surveys.csv:\d+: the classes of this size, .* such in the database`, movedCount...)
	both := readFiles(t, export(t, db, Options{}))
	refuse(db, both, `surveys.csv:\d+: the classes of this size, .* such in positions.csv`, movedCount...)

	testdb.Exec(t, db, `DELETE FROM cgt_surveyed_class WHERE example = '<>/></<>'`)
	refuse(db, original, `surveys.csv:\d+: the database's survey of this size has no such class`)
	testdb.Exec(t, db, `UPDATE cgt_surveyed_size SET positions = 93 WHERE positions = 94`)
	refuse(db, original, `survey_sizes.csv:13: it counts 94 positions, but the database's survey counts 93`)
	testdb.Exec(t, db, `UPDATE cgt_coverage SET listed = 18 WHERE listed = 19`)
	refuse(db, original, `survey_sizes.csv:5: it counts 19 positions, but the size is complete with 18 in the database`)
}

func TestACopiedSurveyThatAnImportContradictsIsNotExported(t *testing.T) {
	t.Parallel()
	db := load(t, changed(t, readFiles(t, onlySurveys), movedCount...))
	domineering, err := db.Rulesets.Lookup("domineering")
	must(t, err)
	_, err = ingest.Import(t.Context(), db, ingest.Plan{Ruleset: domineering, MaxSize: 4}, ingest.WorkOptions{})
	must(t, err)
	err = Export(t.Context(), db, filepath.Join(t.TempDir(), "dataset"), Options{})
	if err == nil || !strings.Contains(err.Error(), "the survey of domineering size 4 disagrees with the stored positions") {
		t.Errorf("the export gives %v", err)
	}
	export(t, db, Options{Ruleset: "rhombination"})
}

func FuzzReadSurveys(f *testing.F) {
	files := readFiles(f, onlySurveys)
	f.Add(files[sizesFile], files[surveysFile])
	f.Fuzz(func(t *testing.T, sizesText, classesText string) {
		counted := map[tables.RulesetSize]int64{}
		sizes, err := readSurveySizes(strings.NewReader(sizesText), rulesets.Builtin())
		if err == nil {
			err = readClasses(strings.NewReader(classesText), sizes, func(s statedSize, _ int, row tables.SurveyRow) error {
				if row.Positions < 1 || row.Birthday < -1 {
					t.Errorf("read %+v", row)
				}
				counted[s.Key()] += row.Positions
				return nil
			})
		}
		if err != nil {
			if !input.IsBad(err) {
				t.Errorf("the error %v does not blame the input", err)
			}
			return
		}
		for _, s := range sizes {
			if counted[s.Key()] != s.Positions {
				t.Errorf("the classes of %+v count %d", s.SurveyedSize, counted[s.Key()])
			}
		}
	})
}
