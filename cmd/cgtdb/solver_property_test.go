package main

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/query/service/servicetest"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A jsonRow is a row of a command or of a function, by column name.
type jsonRow map[string]any

// commandRow returns the row that a command prints, or else its message.
func commandRow(t *testing.T, args ...string) (row jsonRow, message string) {
	var stdout, stderr strings.Builder
	if run(t.Context(), append([]string{"--quiet", "--format", "json"}, args...), strings.NewReader(""), &stdout, &stderr) != exitDone {
		return nil, strings.TrimSuffix(strings.TrimPrefix(stderr.String(), "cgtdb: "), "\n")
	}
	abort.On(json.Unmarshal([]byte(stdout.String()), &row))
	return row, ""
}

// functionRows returns the rows of a call in FROM.
func functionRows(t *testing.T, db *store.Store, call string, arguments ...any) ([]jsonRow, error) {
	rows, _ := db.Pool.Query(t.Context(), `SELECT to_jsonb(f) FROM `+call+` f`, arguments...)
	return pgx.CollectRows(rows, pgx.RowTo[jsonRow])
}

// someGames has a ruleset's example, positions from random play on it, sums, a literal game and a mistake.
func someGames(t *testing.T, r solver.Ruleset, random *rand.Rand) []string {
	s := solver.New(r, input.Limits{})
	p := abort.Must(s.Parse(t.Context(), r.Info().Example))
	games := []string{r.Info().Example}
	for range 3 {
		options := slices.Collect(p.Options(random.IntN(r.Info().Players)))
		if len(options) > 0 {
			p = options[random.IntN(len(options))]
		}
		games = append(games, p.String())
	}
	return append(games, games[3]+"+"+games[3], games[3]+"+*", "*", games[3]+"?")
}

func TestEachFunctionAgreesWithItsCommand(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	servicetest.Link(t, db, service.DefaultLimits())
	for i, r := range registry.All() {
		name, random := r.Info().Name, rand.New(rand.NewPCG(13, uint64(i)))
		t.Run(name, func(t *testing.T) {
			games := someGames(t, r, random)
			conventions := append([]solver.Convention{""}, solver.Conventions(r)...)
			solved := 0
			for _, convention := range conventions {
				for _, game := range games {
					solved += checkAgainstSolve(t, db, game, name, string(convention))
				}
			}
			if solved < 2*len(conventions) {
				t.Errorf("only %d of the games %q were solved", solved, games)
			}
			checkSizes(t, db, r, games[:4])
			for _, g := range games[2:] {
				checkAgainstCompare(t, db, g, games[3], name, "")
			}
			checkAgainstCompare(t, db, games[3], games[3], name, string(conventions[random.IntN(len(conventions))]))
		})
	}
}

// checkSizes holds the columns that no command prints to the library.
func checkSizes(t *testing.T, db *store.Store, r solver.Ruleset, games []string) {
	s := solver.New(r, input.Limits{})
	for _, game := range games {
		p := abort.Must(s.Parse(t.Context(), game))
		want := []jsonRow{{"size": float64(p.Size()), "components": float64(len(p.Parts()))}}
		for _, m := range abort.Must(s.LegalMoves(t.Context(), p, solver.Request{})) {
			want = append(want, jsonRow{"size": float64(m.ToSize), "components": float64(m.ToComponents)})
		}
		got, err := functionRows(t, db, `(SELECT size, components FROM solve($1::text, $2)
			UNION ALL SELECT to_size, to_components FROM moves($1, $2))`, game, r.Info().Name)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s and its moves have the sizes %v, %v, and not %v", game, got, err, want)
		}
	}
}

// randomValue spells a two-player game born by some day.
func randomValue(random *rand.Rand, day int) string {
	if day == 0 {
		return []string{"0", "*", "^", "1", "-1/2", "+-1", "*2"}[random.IntN(7)]
	}
	var sides [2][]string
	for i := range sides {
		for range random.IntN(3) {
			sides[i] = append(sides[i], randomValue(random, random.IntN(day)))
		}
	}
	return "{" + strings.Join(sides[0], ",") + "|" + strings.Join(sides[1], ",") + "}"
}

func TestValuesAgreeWithTheCommands(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	servicetest.Link(t, db, service.DefaultLimits())
	random := rand.New(rand.NewPCG(13, 2))
	valueOf := func(game string) any {
		row, _ := commandRow(t, "solve", "--ruleset", "tree:2", "--", game)
		return row["value"]
	}
	for range 100 {
		g, h := randomValue(random, 2), randomValue(random, 2)
		compared, _ := commandRow(t, "compare", "--ruleset", "tree:2", "--", g, h)
		order := compared["order"]
		want := []jsonRow{{
			"g": valueOf(g), "sum": valueOf(g + "+" + h), "difference": valueOf(g + "-" + h),
			"less": order == "<", "equal": order == "=", "greater": order == ">", "confused": order == "||",
		}}
		got, err := functionRows(t, db, `(
			SELECT g::text, (g + h)::text AS sum, (g - h)::text AS difference, g < h AS less, g = h AS equal, g > h AS greater, g || h AS confused
			FROM game($1) g, game($2) h)`, g, h)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s and %s give %v, %v, and the commands %v", g, h, got, err, want)
		}
	}
}

// checkAgainstSolve returns 1 if the command answered, and 0 if it refused.
func checkAgainstSolve(t *testing.T, db *store.Store, game, ruleset, convention string) int {
	want, message := commandRow(t, "solve", "--moves", "--ruleset", ruleset, "--convention", convention, "--", game)
	for _, call := range []string{
		`solve($1::text, $2, $3)`, `solve(ARRAY[$1], $2, $3)`, `(SELECT outcome($1, $2, $3))`, `moves($1, $2, $3)`,
	} {
		got, err := functionRows(t, db, call, game, ruleset, convention)
		switch {
		case message != "":
			checkRefusal(t, call+" of "+game, err, message)
		case err != nil:
			t.Errorf("%s of %s under %q: %v", call, game, convention, err)
		case strings.HasPrefix(call, "moves"):
			checkMoves(t, game, got, want["moves"].([]any))
		default:
			checkSharedColumns(t, call+" of "+game, got[0], want)
		}
	}
	if message != "" {
		return 0
	}
	if convention == "" {
		got, err := functionRows(t, db, `(
			SELECT normalise($1, $2) AS position,
			       (SELECT sum(value::integer) FROM jsonb_each(features($1, $2) -> 'moves')) = (SELECT count(*) FROM moves($1, $2)) AS counts)`,
			game, ruleset)
		if err != nil || got[0]["position"] != want["position"] || got[0]["counts"] != true {
			t.Errorf("normalise and features of %s give %v, %v", game, got, err)
		}
	}
	return 1
}

func checkRefusal(t *testing.T, what string, err error, message string) {
	if err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("%s gives %v, and the command %q", what, err, message)
	}
}

// checkSharedColumns takes a column that the command leaves out for NULL.
func checkSharedColumns(t *testing.T, what string, got, want jsonRow) {
	for name, cell := range got {
		isSQLsOwn := slices.Contains([]string{"game", "size", "components"}, name) // see checkSizes
		if !isSQLsOwn && !reflect.DeepEqual(cell, want[name]) {
			t.Errorf("%s has %s = %v, and the command %v", what, name, cell, want[name])
		}
	}
}

// checkMoves allows for the command's showing only the first of a player's moves to each position.
func checkMoves(t *testing.T, game string, got []jsonRow, want []any) {
	type option struct{ player, to any }
	firsts := map[option]map[string]any{}
	for _, m := range slices.Backward(got) {
		firsts[option{m["player"], m["to_position"]}] = map[string]any{
			"player": m["player"], "to": m["to_position"], "outcome": m["outcome"], "winner": m["winner"], "best": m["best"], "move": m["move"],
		}
	}
	for _, listed := range want {
		m := listed.(map[string]any)
		first := firsts[option{m["player"], m["to"]}]
		if !reflect.DeepEqual(first, m) {
			t.Errorf("moves of %s has %v, and the command %v", game, first, m)
		}
	}
	if len(firsts) != len(want) {
		t.Errorf("moves of %s has %d options, and the command %d", game, len(firsts), len(want))
	}
}

func checkAgainstCompare(t *testing.T, db *store.Store, g, h, ruleset, convention string) {
	want, message := commandRow(t, "compare", "--ruleset", ruleset, "--convention", convention, "--", g, h)
	got, err := functionRows(t, db, `compare($1, $2, $3, $4)`, g, h, ruleset, convention)
	what := "compare of " + g + " and " + h
	switch {
	case message != "":
		checkRefusal(t, what, err, message)
	case err != nil:
		t.Errorf("%s: %v", what, err)
	default:
		checkSharedColumns(t, what, got[0], want)
	}
}
