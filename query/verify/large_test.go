package verify_test

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/analyze"
	"github.com/cgtdb/cgtdb/query/verify"
	"github.com/cgtdb/cgtdb/solver"
)

func wantLine(t *testing.T, lines []string, pattern string) {
	t.Helper()
	if !slices.ContainsFunc(lines, regexp.MustCompile(pattern).MatchString) {
		t.Errorf("no line matches %s:\n%.2000s", pattern, strings.Join(lines, "\n"))
	}
}

func TestSeveralPassesFindWhatOneDoes(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	enumerate(t, db, lookup(t, "rhombination"), 9, 1)
	if _, faults := run(t, db, verify.AsIfLarge(verify.Options{Sample: 1})); len(faults) > 0 {
		t.Fatalf("faults before any damage: %q", faults)
	}

	// No other form has one born on day 4 as an option, so each of these is one fault.
	const some = `ARRAY(SELECT form_id FROM cgt_form WHERE birthday = 4 ORDER BY form_id LIMIT 10 OFFSET %d)`
	testdb.Exec(t, db, fmt.Sprintf(`
		CREATE TABLE more_forms () INHERITS (cgt_form);
		INSERT INTO more_forms SELECT * FROM cgt_form WHERE form_id = ANY (`+some+`);
		UPDATE cgt_form SET birthday = 70000 WHERE form_id = ANY (`+some+`);
		UPDATE cgt_form SET birthday = 5 WHERE form_id = ANY (`+some+`);
		UPDATE cgt_form SET birthday = 3 WHERE form_id = ANY (`+some+`);
		UPDATE cgt_form SET birthday = -1 WHERE form_id = ANY (`+some+`);
		UPDATE cgt_form SET options = substr(options, 18) WHERE form_id = ANY (`+some+`)`, 0, 20, 20, 20, 20, 20))
	testdb.Exec(t, db, `
		DELETE FROM cgt_position WHERE position IN (SELECT position FROM cgt_position WHERE size = 9 ORDER BY 1 LIMIT 1200);
		INSERT INTO cgt_position SELECT * FROM cgt_position WHERE size = 9 ORDER BY position LIMIT 10`)
	wanted := map[string]int{
		`it is stored more than once`: 10, `birthday is 70000, but those`: 10, `birthday is 5, but those`: 10, `birthday is 3, but those`: 10,
		`birthday is -1, but those`: 10, `its options hash to`: 10, `it is stored 2 times`: 10,
		`it is missing, though coverage`: 1000, `: 200 more of its positions are missing`: 1, `the enumeration lists`: 0,
	}
	for name, options := range map[string]verify.Options{"one pass": {Sample: 1}, "several": verify.AsIfLarge(verify.Options{Sample: 1})} {
		_, faults := run(t, db, options)
		for text, want := range wanted {
			if got := strings.Count(strings.Join(faults, "\n"), text); got != want {
				t.Errorf("%s: %d faults say %q, want %d", name, got, text, want)
			}
		}
	}

	testdb.Exec(t, db, `DELETE FROM cgt_form WHERE form_id = `+leftsMove)
	_, faults := run(t, db, verify.AsIfLarge(verify.Options{Sample: 1}))
	if got := strings.Count(strings.Join(faults, "\n"), "it is missing, though it is an option"); got != 1 {
		t.Errorf("a missing option is named %d times", got)
	}
}

// The damage to positions is to the groups of sizes 8 and 9, which the quick run does not count.
var widespreadDamages = []struct{ name, sql, want string }{
	{"deleted positions", `DELETE FROM cgt_position WHERE size >= 8 AND hashtext(position) > 0`, `it is missing, though coverage says`},
	{"repeated positions", `INSERT INTO cgt_position SELECT * FROM cgt_position WHERE size >= 8`, `it is stored 2 times`},
	{"changed outcomes", `UPDATE cgt_position SET outcome = 'CLR' WHERE size >= 8`, `outcome is CLR, but should be`},
	{"changed birthdays", `UPDATE cgt_position SET birthday = 9 WHERE size >= 8`, `positions .* birthday is 9, but should be`},
	{"changed forms", `UPDATE cgt_position SET form_id = ` + star + ` WHERE size >= 8`, `form_id is 0cda0bd8`},
	{"respelled positions", `UPDATE cgt_position SET position = position || '.' WHERE size >= 8`, `position is .*\., but should be`},
	{"changed census", `UPDATE cgt_census SET birthday = birthday + 10 WHERE size >= 8`, `census .* it counts 0, but the stored positions number at least`},
	{"inflated census", `UPDATE cgt_census SET positions = positions + 1 WHERE size >= 8`, `it counts 1838, but its rows of census add up to`},
	{"deleted coverage", `DELETE FROM cgt_census WHERE size >= 8; DELETE FROM cgt_coverage WHERE size >= 8`,
		`size 9, components 1: it counts 0, but the stored positions number 1838`},
	{"false completeness", `UPDATE cgt_coverage SET listed = 600 WHERE size >= 8`, `but the known count is 1838`},
	{"changed convention", `UPDATE cgt_ruleset SET convention = 'revenge'`, `convention is revenge`},
	{"deleted positions' forms", `DELETE FROM cgt_form WHERE birthday = 4`, `it is missing, though it is the form of`},
	{"deleted options' forms", `DELETE FROM cgt_form WHERE birthday = 2`, `it is missing, though it is an option`},
	{"repeated forms", `INSERT INTO more_forms TABLE cgt_form`, `it is stored more than once`},
	{"changed options", `UPDATE cgt_form SET options = substr(options, 18) WHERE birthday >= 3`, `its options hash to`},
	{"changed form birthdays", `UPDATE cgt_form SET birthday = 7 WHERE birthday = 4`, `birthday is 7, but those of its options make it 4`},
	{"changed form outcomes", `UPDATE cgt_form SET outcomes = overlay(outcomes PLACING 'Q' FROM 15)`, `the outcome under revenge is ..Q`},
	{"changed analysis", `INSERT INTO cgt_form_class SELECT form_id, 'none', 'none' FROM cgt_form ON CONFLICT DO NOTHING`, `cincotti is none`},
	{"changed requested outcomes", `UPDATE cgt_requested_outcome SET outcome = 'P'`, `the outcome under unique-loser is P`},
	{"misplaced requested outcomes", `UPDATE cgt_requested_outcome SET size = 20`, `is repeated, or is of no stored position`},
}

func TestQuickFindsWidespreadDamage(t *testing.T) {
	t.Parallel()
	db, boards := testdb.Open(t), lookup(t, "rhombination")
	enumerate(t, db, boards, 9, 1)
	plan := analyze.Plan{Ruleset: boards, Convention: solver.UniqueLoser, MaxSize: 6, TestSize: 1, Components: 1}
	abort.Must(analyze.Run(t.Context(), db, plan, io.Discard))
	options := verify.AsIfLarge(verify.Options{Quick: true, Sample: 20})
	summary, faults := run(t, db, options)
	if len(faults) > 0 {
		t.Fatalf("faults before any damage: %q", faults)
	}
	for _, line := range []string{
		`^--quick samples every check`, `^counted 405 of 2,918 positions, in 7 of 9 groups$`,
		`^in the other groups, set [\d,]+ positions against the census, and looked for \d+ that the enumeration lists$`,
		`^looked up the forms and copies of 40 positions, and rehashed 40 of about [\d,]+0 forms$`,
		`^looked up the positions of 40 of 155 outcomes`, `^solved 20 positions and 20 forms`,
	} {
		wantLine(t, summary.Lines(), line)
	}

	testdb.Exec(t, db, `CREATE TABLE more_forms () INHERITS (cgt_form)`)
	restore := `TRUNCATE cgt_position, cgt_form, cgt_form_class, cgt_requested_outcome, cgt_census, cgt_coverage;
		UPDATE cgt_ruleset SET convention = 'podium';`
	for _, table := range []string{"coverage", "census", "position", "form", "requested_outcome"} {
		testdb.Exec(t, db, fmt.Sprintf(`CREATE TABLE sound_%s AS TABLE cgt_%[1]s`, table))
		restore += fmt.Sprintf(`INSERT INTO cgt_%s TABLE sound_%[1]s;`, table)
	}
	for _, damage := range widespreadDamages {
		t.Run(damage.name, func(t *testing.T) {
			testdb.Exec(t, db, restore+damage.sql)
			_, faults := run(t, db, options)
			wantLine(t, faults, damage.want)
		})
	}
}
