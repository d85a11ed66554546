package verify_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/verify"
	"github.com/cgtdb/cgtdb/solver/input"
)

func survey(t *testing.T, db *store.Store, ruleset string, size int) {
	t.Helper()
	plan := ingest.SurveyPlan{Ruleset: lookup(t, ruleset), MaxSize: size}
	if _, err := ingest.Survey(t.Context(), db, plan, ingest.WorkOptions{}); err != nil {
		t.Fatal(err)
	}
}

func TestSoundSurveysVerify(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	survey(t, db, "domineering", 4)  // 14 classes
	survey(t, db, "rhombination", 4) // 14 too
	survey(t, db, "monotonic", 1)    // 2, which have no birthday
	survey(t, db, "hackenbush:2", 1) // 2, with values of the ruleset's own beside their temperatures
	enumerate(t, db, lookup(t, "monotonic"), 1, 1)
	add(t, db, lookup(t, "monotonic"), false, "m=0 n=1 on=B2")
	extra := testdb.Lines(t, db, `SELECT 1 FROM cgt_coverage WHERE positions > listed`)
	if len(extra) == 0 {
		t.Fatal("no complete group has a position that its survey lacks")
	}
	testdb.Exec(t, db, `UPDATE cgt_surveyed_size SET solved_here = false WHERE size = 4`)

	check := func(options verify.Options, examples verify.Tally, line string) {
		t.Helper()
		summary, faults := run(t, db, options)
		if len(faults) > 0 || summary.Surveys.Examples != examples {
			t.Errorf("%+v: faults %q and examples %+v, want %+v", options, faults, summary.Surveys.Examples, examples)
		}
		wantLine(t, summary.Lines(), line)
	}
	check(verify.Options{}, verify.Tally{Stored: 32, Plain: 32},
		`added up 32 rows in 11 surveyed sizes, and set 11 .* known count and 2 against the census`)
	check(verify.Options{Sample: 3}, verify.Tally{Stored: 32, Plain: 10}, `solved 10 of their 32 examples again`)
	check(verify.Options{Sample: 3, Quick: true}, verify.Tally{Stored: 32, Plain: 10}, `the counts of 2 surveyed sizes are copied`)

	summary, faults := run(t, db, verify.Options{Steps: 1})
	examples := summary.Surveys.Examples
	if len(faults) > 0 || examples.Fast == 0 || examples.Plain+examples.Fast != 32 {
		t.Errorf("with one step: faults %q and examples %+v", faults, examples)
	}
	wantLine(t, summary.Lines(), `solved \d+ examples only with the fast solver`)
	summary, _ = run(t, db, verify.Options{Steps: 1, Limits: input.Limits{Work: 1}})
	wantLine(t, summary.Lines(), `did not solve \d+ examples`)

	survey(t, db, "domineering", 7)
	summary, faults = run(t, db, verify.AsIfLarge(verify.Options{Sample: 3, Quick: true}))
	if len(faults) > 0 {
		t.Errorf("a quick run found %q", faults)
	}
	wantLine(t, summary.Lines(), `did not look for repeated classes in 1 surveyed size`)
}

func TestDamageToSurveysIsNamed(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	survey(t, db, "domineering", 4)
	survey(t, db, "rhombination", 5)
	enumerate(t, db, lookup(t, "rhombination"), 3, 1)
	const class = `UPDATE cgt_surveyed_class SET `
	var want []string
	for _, c := range []struct {
		damage string
		faults []string
	}{
		{class + `outcome = 'P' WHERE example = '....'`, []string{`\.{4}: outcome is P, but should be R$`}},
		{class + `birthday = NULL WHERE example = './././.'`, []string{`: birthday is NULL, but should be 2$`}},
		{class + `value = '1/4' WHERE value = '1/2'`, []string{`: value is 1/4, but should be 1/2$`}},
		{class + `temperature = 1.5 WHERE value = '+-1'`, []string{`: temperature is 1.5, but should be 1$`}},
		{class + `temperature = 0 WHERE example = '<'`, []string{`<: temperature is 0, but should be NULL$`}},
		{class + `example = '..#' WHERE example = '..'`, []string{`: example is \.\.#, but should be \.\.$`}},
		{class + `example = '?' WHERE example = '.'`, []string{`\?: it cannot be read`}},
		{class + `example = '*' WHERE example = '#./..'`, []string{`\*: it is a literal game`}},
		{class + `example = '././.' WHERE example = './.'`, []string{`: size is 2, but should be 3$`}},
		{class + `example = '..+..', birthday = 2, value = '-2', temperature = -1 WHERE value = '-1/2'`, []string{`: it has 2 components`}},
		{class + `positions = 0 WHERE value = '{1|0}';` + class + `positions = 4 WHERE value = '{0|-1}'`,
			[]string{`size 4, outcome N, birthday 2: a class counts 0 positions`}},
		{`DELETE FROM cgt_surveyed_class WHERE size = 4 AND outcome = 'CCR'`, []string{`size 4: .* 14 positions, but its classes add up to 12$`}},
		{`INSERT INTO cgt_surveyed_class SELECT * FROM cgt_surveyed_class WHERE size = 5 AND outcome = 'CCL';
			UPDATE cgt_surveyed_size SET positions = 38 WHERE size = 5`,
			[]string{`: its class has 2 rows at size 5$`, `size 5: .* 38 positions, but the known count is 36$`}},
		{class + `positions = positions + 1 WHERE size = 3 AND outcome = 'LCC';` + class + `positions = 1 WHERE size = 3 AND outcome = 'LLR'`,
			[]string{`size 3, outcome LCC, birthday 1: it counts 3, but the complete census counts 2$`}},
		{`DELETE FROM cgt_surveyed_class WHERE example = '<>'; UPDATE cgt_surveyed_size SET positions = 2 WHERE positions = 3`,
			[]string{`size 2: .* the known count is 3$`, `size 2: .* is marked complete with 3$`}},
		{`INSERT INTO cgt_surveyed_class VALUES (1, 1, 1, 'nim', 'LCR', NULL, NULL, '1')`, []string{`\[nim\] size 1: .* not recorded as surveyed$`}},
		{`INSERT INTO cgt_surveyed_size VALUES ('domineering', 90, 0, true)`, []string{`size 90: .* but has about`}},
		{`INSERT INTO cgt_ruleset VALUES ('chess', 2, 'normal'), ('tree', 3, 'podium');
			INSERT INTO cgt_surveyed_size VALUES ('chess', 1, 0, true), ('tree', 1, 0, true)`,
			[]string{`\[chess\] all: .* does not know the ruleset$`, `\[tree\] size 1: .* has no enumeration$`}},
	} {
		testdb.Exec(t, db, c.damage)
		want = append(want, c.faults...)
	}
	for _, options := range []verify.Options{{}, {Steps: 1}, {Quick: true}} {
		_, faults := run(t, db, options)
		for _, pattern := range want {
			if !slices.ContainsFunc(faults, regexp.MustCompile(`^surveys .*`+pattern).MatchString) {
				t.Errorf("%+v: no fault matches %s", options, pattern)
			}
		}
		if len(faults) != len(want) {
			t.Errorf("%+v: want %d faults, and found:\n%s", options, len(want), strings.Join(faults, "\n"))
		}
	}
}
