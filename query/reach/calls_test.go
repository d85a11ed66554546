package reach

import (
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/query/service/servicetest"
)

func TestTheSolversFunctions(t *testing.T) {
	t.Parallel()
	db := stored(t)
	servicetest.Link(t, db, service.DefaultLimits())
	const (
		board  = `SELECT FROM positions p WHERE ruleset = 'rhombination' AND `
		domino = `SELECT FROM positions p WHERE ruleset = 'domineering' AND `
		double = `position || '+' || position`
	)
	for sql, want := range map[string][]string{
		board + `outcome = 'RLC' AND outcome(` + double + `) = 'RLC'`:                                         {boards},
		board + `outcome(position, ruleset, 'last-move') = 'QQQ'`:                                             {boards},
		board + `NOT EXISTS (SELECT FROM moves(p.position) m WHERE m.player = 'L' AND m.to_components > 1)`:   {boards},
		board + `(features(position) -> 'holes')::integer > 0 AND (compare(position, '0')).equal`:             {boards},
		board + `form_id = (solve('<>+<>')).form_id`:                                                          {boards},
		domino + `(solve(` + double + `, ruleset)).value = '+-1' AND outcome(position, 'Domineering') <> 'N'`: {dominoes},
		domino + `position = normalise('2x2', 'domineering')`:                                                 {"the database has the 1 position that the query lists"},
		`SELECT FROM forms WHERE players = 2 AND game(value) > game('0') AND game(value) || game('*')`:        {dominoes},
		`SELECT FROM positions WHERE outcome(position, ruleset) <> outcome`:                                   {dominoes, boards},
		`SELECT FROM generate_series(1, 3) n, solve('2x' || n, 'domineering') WHERE outcome = 'N'`:            nil,
	} {
		report := reportOn(t, db, sql)
		if !slices.Equal(report.Notes(), want) || report.Untracked {
			t.Errorf("%s\ngot  %q, untracked: %t\nwant %q", sql, report.Notes(), report.Untracked, want)
		}
	}

	for _, condition := range []string{
		`s.temperature = '5/4' AND s.mean <> '-1' AND s.game = '2x2' AND s.position = '../..'`,
		`(game(s.value) + game('1'))::text = '{2|0}' AND (features(s.position, ruleset) -> 'temperature')::numeric > 1`,
		`EXISTS (SELECT FROM moves(s.position, ruleset) WHERE winner = 'L' AND to_position IN ('0', '1/2'))`,
	} {
		sql := `SELECT FROM positions p, solve(p.position, ruleset) s WHERE ruleset = 'domineering' AND ` + condition
		if got := reportOn(t, db, sql).Notes(); !slices.Equal(got, []string{dominoes}) {
			t.Errorf("%s\ngot %q", sql, got)
		}
	}
	const solved = `SELECT FROM positions p, solve(p.position, ruleset) s WHERE ruleset = 'domineering' `
	if got := reportOn(t, db, solved+`ORDER BY s.temperature DESC`).Remarks; len(got) != 1 || !strings.Contains(got[0], "sorted by its spelling") {
		t.Errorf("sorting by a temperature gets %q", got)
	}

	for sql, want := range map[string]string{
		`SELECT game('1/2^2')`:                                                   "^ is up, not a power",
		`SELECT outcome('<>. ><> <><')`:                                          "so the game is <>+<>+<>",
		`SELECT * FROM solve(ARRAY['1,2', '(1,2,3)'], 'Nim')`:                    "Greene's number",
		`SELECT outcome('3-1', convention => 'normal', ruleset => 'nim:2')`:      "is read as integers",
		`SELECT (compare('2x2', '2*3', 'domineering')).equal`:                    "the rectangle is 2x3",
		`SELECT outcome('(1,2,3)'), game('1/4'), outcome('3-1'::text, 'tree:2')`: "",
	} {
		got := strings.Join(reportOn(t, db, sql).Notes(), "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\ngot  %q\nwant %q", sql, got, want)
		}
	}

	const unstored = "looks the solver's results up in"
	for sql, want := range map[string]string{
		board + `outcome(` + double + `) = 'P'`:                                                                 "outcome = 'P' matches no row: rhombination stores it as 'RLC'",
		solved + `AND s.temperature > '2'`:                                                                      "temperature is text such as 5/4, and is compared by its spelling",
		solved + `AND s.mean < (solve(p.position || '+..', ruleset)).mean`:                                      "mean is text",
		solved + `HAVING max(s.temperature) = '2'`:                                                              "temperature is text",
		solved + `AND s.temperature = '0.5'`:                                                                    "stores it as '1/2'",
		domino + `game(value)::text = '{1|-1}'`:                                                                 "stores it as '+-1'",
		domino + `(game('1') - game(value))::text = '{0|1}'`:                                                    "stores it as '1/2'",
		domino + `normalise(position, ruleset) = '2x2'`:                                                         "stores it as '../..'",
		domino + `EXISTS (SELECT FROM moves(p.position, ruleset) WHERE to_position = '2x2')`:                    "stores it as '../..'",
		domino + `EXISTS (SELECT FROM moves(p.position, ruleset) WHERE winner = 'l')`:                           "stores it as 'L'",
		board + `(solve(position)).value IS NOT NULL`:                                                           "value is NULL in every row of rhombination",
		board + `(compare(position, '0'))."order" = '>'`:                                                        "rhombination has no values",
		board + `(features(position) -> 'hole')::integer = 0`:                                                   "features() has no key 'hole'",
		`SELECT FROM (VALUES ('nim'), ('nim:4')) v (r) WHERE outcome('1,1,1', r) = 'P'`:                         "nim stores it as 'RLC'",
		board + `'N' <> outcome(position, ruleset)`:                                                             "stores it as 'LCR'",
		board + `outcome(position) IN ('LLL', 'QQQ')`:                                                           "no such outcome under podium",
		board + `(solve(position)).outcome = 'P'`:                                                               "stores it as 'RLC'",
		board + `EXISTS (SELECT FROM moves(p.position) WHERE player = 'l')`:                                     "stores it as 'L'",
		domino + `EXISTS (SELECT FROM solve(p.position, ruleset) s WHERE s.value = '{1|-1}')`:                   "stores it as '+-1'",
		`SELECT FROM generate_series(1, 3) n, solve(n::text, 'nim') WHERE outcome = 'P'`:                        "nim stores it as 'RLC'",
		domino + `outcome(` + double + `) <> outcome(position)`:                                                 "outcome() reads its games as rhombination, and is given positions of domineering",
		`SELECT FROM positions p, moves(p.position)`:                                                            "moves() reads its games as rhombination",
		board + `EXISTS (SELECT FROM moves(p.position) JOIN positions q ON q.position = to_position)`:           unstored,
		board + `EXISTS (SELECT FROM solve(` + double + `) JOIN forms USING (form_id))`:                         unstored,
		board + `EXISTS (SELECT FROM forms WHERE form_id = (solve(` + double + `)).form_id)`:                    unstored,
		board + `EXISTS (SELECT FROM positions q WHERE q.position = normalise(p.position || '+<>', p.ruleset))`: "a spelling that it builds",
	} {
		got := reportOn(t, db, sql).Lacks()
		if len(got) == 0 || !strings.Contains(got[0], want) {
			t.Errorf("%s\ngot  %q\nwant %q", sql, got, want)
		}
	}

	testdb.Exec(t, db, `DROP FUNCTION outcome; CREATE FUNCTION outcome(text, text) RETURNS text LANGUAGE plpgsql IMMUTABLE AS 'BEGIN RETURN $2; END'`)
	mine := reportOn(t, db, board+`outcome(position, 'nim') = 'nim'`)
	if !slices.Equal(mine.Notes(), []string{boards}) || !mine.Untracked {
		t.Errorf("a user's function of the same name gets %q, untracked: %t", mine.Notes(), mine.Untracked)
	}
}
