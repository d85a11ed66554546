package service_test

import (
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/service/servicetest"
	"github.com/cgtdb/cgtdb/solver/input"
)

func TestTheBoardsBetweenZeroAndAQuarter(t *testing.T) {
	t.Parallel()
	db := linked(t)
	plan := ingest.Plan{Ruleset: abort.Must(db.Rulesets.Lookup("domineering")), MaxSize: 12, Components: 1}
	abort.Must(ingest.Import(t.Context(), db, plan, ingest.WorkOptions{}))
	connect(t, db.URL).gives(`
		SELECT count(*), count(DISTINCT form_id) FROM positions JOIN forms f USING (form_id)
		WHERE ruleset = 'domineering' AND game(f.value) > game('0') AND game(f.value) < game('1/4')`, "3569 37")
}

func TestFunctions(t *testing.T) {
	t.Parallel()
	s := connect(t, linked(t).URL)
	for sql, want := range map[string]string{
		`SELECT outcome('<>/></<>'), outcome('2x2', 'domineering'), outcome('2x2', ruleset => 'domineering', convention => 'podium')`: "RLC N LR",
		`SELECT outcome('7x7', 'domineering')`: "N", // only a search reaches it

		`SELECT game, position, size, components, outcome, birthday, value, temperature, mean FROM solve(E'2x3\n+ 1x2', 'domineering')`: "2x3\n+ 1x2 ..+.../... 8 2 N 4 {1|-3/2} 5/4 -1/4",
		`SELECT game, outcome FROM solve(ARRAY['<>', NULL, '0'])`:                                                                       "<> RCC\nNULL NULL\n0 RLC",
		`SELECT count(*) FROM solve('{}'::text[])`:                                                                                      "0",
		`SELECT count(*), bool_and(size = (ordinality - 1) % 9 + 1) FROM solve(ARRAY(
			SELECT (n % 9 + 1)::text FROM generate_series(0, 2500) n), 'nim:2') WITH ORDINALITY`: "2501 t",

		// The middle domino strands two cells, and the two end ones lead to one position.
		`SELECT * FROM moves('....', 'domineering')`:                                 "R a1-b1 .. 2 1 R R t\nR b1-c1 0 2 2 P R t\nR c1-d1 .. 2 1 R R t",
		`SELECT equal, "order", at_least FROM compare('2x2', '+-1', 'domineering')`:  "t = NULL",
		`SELECT at_least FROM compare('1', '0', 'tree:2', player => 'L')`:            "t",
		`SELECT (features('3x3', 'domineering') -> 'perimeter')::integer`:            "12",
		`SELECT normalise('2x2', 'domineering'), normalise('3,1', 'nim')`:            "../.. 1,3",
		`SELECT outcome(NULL), outcome('0', NULL), features(NULL), game(NULL)::text`: "NULL NULL NULL NULL",
		`SELECT solve(NULL) IS NULL, compare(NULL, '0') IS NULL`:                     "t t",
		`SELECT FROM moves(NULL) UNION ALL SELECT FROM solve(NULL::text[])`:          "",

		`BEGIN READ ONLY; SET LOCAL search_path = ''; SELECT public.outcome('0'), count(*) FROM public.solve(ARRAY['0'])`: "RLC 1",
	} {
		s.gives(sql, want)
		_, _ = s.try(`ROLLBACK`)
	}
}

func TestValues(t *testing.T) {
	t.Parallel()
	s := connect(t, linked(t).URL)
	s.gives(`SELECT (game('{0|1}') + game('*'))::text, (game('^') - game('{0,*|0}'))::text, (-game('{2|1}'))::text`, "1/2* * {-1|-2}")
	s.gives(`SELECT (game('{2|-1}.Cool(1)') + game('1:-1'))::text`, "{3/2|1/2}")
	// As text, 10 is less than 9, and {|} is not 0.
	s.gives(`SELECT game(g) = game(h), game(g) <> game(h), game(g) < game(h), game(g) <= game(h),
		game(g) > game(h), game(g) >= game(h), game(g) || game(h)
		FROM (VALUES ('9', '10'), ('10', '9'), ('{|}', '0'), ('*', '0')) v (g, h)`,
		"f t t t f f f\nf t f f t t f\nt f f t f t f\nf t f f f f t")
	s.gives(`SELECT NOT game(g) < game('0'), NOT game(g) >= game('0') FROM (VALUES ('*'), (NULL)) v (g)`, "t t\nNULL NULL")

	for _, operator := range []string{"+", "-", "=", "<>", "<", "<=", ">", ">=", "||"} {
		for _, bare := range []string{"'0'", "'(4)'", "value", "value::varchar"} {
			s.fails(`SELECT game(value) `+operator+` `+bare+` FROM forms`, "bare text")
			s.fails(`SELECT `+bare+` `+operator+` game(value) FROM forms`, "bare text")
		}
	}
	s.fails(`SELECT value FROM forms ORDER BY game(value)`, "ordering operator")
	s.fails(`SELECT greatest(game('9'), game('10'))`, "comparison function")
	s.fails(`SELECT DISTINCT game(value) FROM forms`, "equality operator")
	s.fails(`SELECT max(game(g)) FROM (VALUES ('9'), ('10')) v (g)`, "function max(cgt_game) does not exist")
	s.gives(`SELECT game('{0,*|-1}'), concat(game('{0|1}'), '!'), game('{|}') IN ('1', '{-1|1}')`, "{0,*|-1} 1/2! t")

	// The operators on text that refuse a game take over no other use of text.
	s.gives(`SELECT 'a' || (1, 2), (1, 2) || t, t || v, 'a' || 'b', t::varchar || 'c', 1 || t, t::name = 'x', t::varchar < 'y',
		'{"x": 1}'::jsonb - t, ARRAY[t] || t FROM (VALUES ('x')) v (t)`, "a(1,2) (1,2)x x(x) ab xc 1x t t {} {x,x}")
}

func TestBadInputIsAnErrorThatNamesTheGame(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	servicetest.Link(t, db, input.Limits{Work: 100_000, Search: 1000})
	s := connect(t, db.URL)
	const bad, pastLimit = "22023", "54000"
	s.fails(`SELECT outcome('<"\')`, bad, `column 2: '"' is not part of a board`, `The game is "<\"\\", read as rhombination.`)
	s.fails(`SELECT outcome('')`, bad, "the game is empty")
	s.fails(`SELECT outcome('wait')`, bad, "column 1")
	s.fails(`SELECT outcome('0', 'chess')`, bad, `unknown ruleset "chess"`)
	s.fails(`SELECT outcome('0', 'domineering', 'straffin')`, bad, "convention straffin needs 3 players")
	s.fails(`SELECT * FROM compare('0', '<<')`, bad, `H, "<<": column 2`)
	s.fails(`SELECT game('{1|')`, bad, "column 4", "two-player value")
	s.fails(`SELECT * FROM solve(array_fill('0'::text, ARRAY[1500]) || '<<'::text)`, bad, `game 1501 ("<<"): column 2`)
	for _, function := range []string{"outcome", "solve", "moves", "features"} {
		s.fails(`SELECT `+function+`('7x7', 'domineering')`, pastLimit, "limit of", `"7x7"`)
	}
	s.fails(`SELECT outcome(repeat('<>', 600000))`, pastLimit, "length limit")
	s.fails(`SELECT outcome(repeat('<>', 9000000))`, pastLimit, "length limit")
	s.gives(`SELECT outcome('0')`, "RLC")
}
