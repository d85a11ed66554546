package naive_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/expected"
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/tree"
)

// literal borrows the solver's notation, and follows the options that it finds.
func literal(t *testing.T, table *naive.Table, players int, text string) *naive.Game {
	t.Helper()
	r, err := tree.New(strconv.Itoa(players))
	if err != nil {
		t.Fatal(err)
	}
	p, err := solver.New(r, input.Limits{}).Parse(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	return naive.Walk(table, p)
}

func read(t *testing.T, table *naive.Table, ruleset, text string) *naive.Game {
	t.Helper()
	g, err := table.Read(ruleset, text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestRhombinationGames(t *testing.T) {
	table, duel := naive.NewTable(3), naive.NewTable(2)
	for _, row := range expected.Rows(t, "rhombination-games.tsv") {
		text := row["game"]
		var g *naive.Game
		switch {
		case strings.Trim(text, "<>./+ ") == "":
			g = read(t, table, "rhombination", strings.ReplaceAll(text, " ", ""))
		case !strings.ContainsAny(text, "<>"):
			g = literal(t, table, 3, text)
		default:
			continue // boards inside a literal game need the solver's own rules
		}
		got := []string{table.Outcome(g, "podium"), strconv.Itoa(g.Birthday), form.ID(g.ID).String()}
		if want := []string{row["outcome"], row["birthday"], row["form_id"]}; strings.Join(got, " ") != strings.Join(want, " ") {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
		for player, column := range []string{"left_value", "center_value", "right_value"} {
			if table.Coalition(g, player).ID != literal(t, duel, 2, row[column]).ID {
				t.Errorf("%s of %s is not %s", column, text, row[column])
			}
		}
	}
}

func TestMultiplayerOutcomes(t *testing.T) {
	for _, row := range expected.Rows(t, "multiplayer.tsv") {
		players := len(row["outcome"])
		if c := row["convention"]; c == "cincotti" || c == "lattice" {
			players = 3
		} else if c == "normal" {
			players = 2
		}
		table := naive.NewTable(players)
		table.Meter = new(naive.Meter)
		err := table.Meter.Run(t.Context(), 100_000, func() error {
			var g *naive.Game
			if row["ruleset"] == "tree" {
				g = literal(t, table, players, row["position"])
			} else {
				g = read(t, table, row["ruleset"], row["position"])
			}
			if got := table.Outcome(g, row["convention"]); got != row["outcome"] {
				t.Errorf("%v: got %s", row, got)
			}
			return nil
		})
		if box := strings.Contains(row["position"], "x"); err != nil && !box {
			t.Errorf("%v: %v", row, err)
		}
	}
}

func TestTwoPlayerValues(t *testing.T) {
	table := naive.NewTable(2)
	check := func(g *naive.Game, row map[string]string) {
		t.Helper()
		if table.Form(g) != literal(t, table, 2, row["cgsuite"]) || table.Outcome(g, "normal") != row["outcome"] ||
			table.Mean(g).RatString() != row["mean"] || table.Temperature(g).RatString() != row["temperature"] {
			t.Errorf("%v: got outcome %s, mean %s, temperature %s", row, table.Outcome(g, "normal"), table.Mean(g), table.Temperature(g))
		}
	}
	for _, row := range expected.Rows(t, "born-by-day-3.tsv") {
		check(literal(t, table, 2, row["plain"]), row)
	}
	for _, row := range expected.Rows(t, "domineering-rectangles.tsv") {
		if strings.Count(row["board"], ".") <= 16 {
			check(read(t, table, "domineering", row["board"]), row)
			check(read(t, table, "domineering", row["size"]), row)
		}
	}
}

func TestEarlyFormsKeepTheForm(t *testing.T) {
	whole, early := naive.NewTable(2), naive.NewTable(2)
	early.EarlyForms = true
	for _, blocks := range []string{"1x7", "3x4", "2x6+3x1"} {
		if whole.Form(read(t, whole, "cutcake", blocks)).ID != early.Form(read(t, early, "cutcake", blocks)).ID {
			t.Errorf("%s has two forms", blocks)
		}
	}
}

func TestGameSums(t *testing.T) {
	for _, row := range expected.Rows(t, "hackenbush.tsv") {
		players, _ := strconv.Atoi(row["players"])
		got, err := naive.NewTable(players).GameSum(row["position"])
		want := naive.GameSum{Value: row["real_sum"], Estimate: row["estimate"], Error: row["error"], Leaders: row["leaders"], Conway: row["conway"]}
		if err != nil || got != want {
			t.Errorf("%s: got %v, %v; want %v", row["position"], got, err, want)
		}
	}
}

func TestMonotonicVerdicts(t *testing.T) {
	meter, solved := new(naive.Meter), 0
	rows := expected.Rows(t, "monotonic.tsv")
	for _, row := range rows {
		err := meter.Run(t.Context(), 500_000, func() error {
			got, err := naive.Monotonic(meter, row["position"])
			want := naive.Verdict{Winner: row["winner"], ToMove: row["to_move"], BestMoves: row["best_moves"], Colours: row["C"]}
			if solved++; got != want {
				t.Errorf("%s: got %v, want %v", row["position"], got, want)
			}
			return err
		})
		if err != nil && !errors.Is(err, naive.ErrTooLarge) {
			t.Error(err)
		}
	}
	if solved < 2*len(rows)/3 {
		t.Errorf("only %d of %d rows are within reach", solved, len(rows))
	}
}

func TestMeterStopsAHopelessGame(t *testing.T) {
	table := naive.NewTable(3)
	table.Meter = new(naive.Meter)
	solve := func() error {
		_, err := table.Read("nim", "1000000000")
		return err
	}
	if err := table.Meter.Run(t.Context(), 10_000, solve); !errors.Is(err, naive.ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := table.Meter.Run(ctx, 1<<60, solve); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want Canceled", err)
	}
	if got := table.Outcome(read(t, table, "nim", "1,1"), "podium"); got != "CRL" {
		t.Errorf("after the stops 1,1 is %s, want CRL", got)
	}
}
