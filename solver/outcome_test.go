package solver_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
)

func TestParseOutcome(t *testing.T) {
	for _, test := range []struct {
		c       solver.Convention
		players int
		text    string
		want    solver.Outcome // empty if the text is no outcome
	}{
		{solver.Normal, 2, "first", "N"}, {solver.Normal, 2, "RL", "P"}, {solver.Normal, 2, "O", ""},
		{solver.Podium, 2, "2nd", "RL"}, {solver.Podium, 3, "r, l, c", "RLC"}, {solver.Podium, 3, "Centre", "CCC"},
		{solver.Podium, 3, "Q", ""}, {solver.LastMove, 3, "Q", "QQQ"}, {solver.Podium, 3, "LC", ""},
		{solver.Straffin, 3, "ccQ", "ccQ"}, {solver.Straffin, 3, "p", "RLC"}, {solver.Podium, 10, "a123456789", "a123456789"},
		{solver.Cincotti, 3, "<<<:number", "<<<:number"}, {solver.Lattice, 3, "", ""},
		{solver.Misere, 2, "first", "N"}, {solver.Misere, 3, "N", "LCR"}, {solver.Misere, 3, "Q", ""},
		{solver.UniqueLoser, 3, "r,c / - / cl", "CR/-/LC"}, {solver.UniqueLoser, 4, "21/-/4/3", "12/-/4/3"},
		{solver.UniqueLoser, 3, "LCR", ""}, {solver.UniqueLoser, 3, "L//R", ""}, {solver.UniqueLoser, 3, "LL/C/R", ""},
		{solver.UniqueLoser, 3, "L-/C/R", ""}, {solver.UniqueLoser, 3, "L/C/R/L", ""},
	} {
		got, ok := test.c.ParseOutcome(test.text, test.players)
		if ok != (test.want != "") || ok && got != test.want {
			t.Errorf("%s reads %q as %q, %t; want %q", test.c, test.text, got, ok, test.want)
		}
		if ok && !test.c.SameOutcome(test.text, test.want, test.players) {
			t.Errorf("%s: %q is not %s", test.c, test.text, test.want)
		}
	}
	if !solver.Cincotti.SameOutcome("< < <", "<<<:number", 3) || solver.Straffin.SameOutcome("CCQ", "ccQ", 3) {
		t.Error("signs alone name a class, and a win is no decision")
	}
}

func TestEnding(t *testing.T) {
	const nobody = solver.Nobody
	two, three := solver.Info{Players: 2}, solver.Info{Players: 3}
	for i, test := range [][2]solver.Ending{
		{solver.Normal.Ending(two, "P", 0), {Winner: 1, Decider: nobody, Text: "R"}},
		{solver.Straffin.Ending(three, "ccQ", 0), {Winner: nobody, Decider: 1, Text: "c"}},
		{solver.Straffin.Ending(three, "ccQ", 2), {Winner: nobody, Decider: nobody, Text: "Q"}},
		{solver.Lattice.Ending(three, "0,2,2", 0), {Winner: nobody, Decider: nobody}},
		{solver.Convention("own").Ending(solver.Info{Players: 2, Names: "AB"}, "B", 0), {Winner: 1, Decider: nobody, Text: "B"}},
	} {
		if test[0] != test[1] {
			t.Errorf("case %d is %v, want %v", i, test[0], test[1])
		}
	}
}

func TestTheSafePlayersWin(t *testing.T) {
	info := solver.Info{Players: 3}
	for starter, want := range []string{"CR", "-", "L"} {
		e := solver.UniqueLoser.Ending(info, "CR/-/L", solver.Player(starter))
		if e.Text != want || e.Winner != solver.Nobody || e.Wins(solver.Nobody) {
			t.Errorf("starter %d gets %+v, want %s", starter, e, want)
		}
		for p := range solver.Player(info.Players) {
			if e.Wins(p) != strings.Contains(want, info.Letter(p)) {
				t.Errorf("under %s player %d wins: %t", want, p, e.Wins(p))
			}
		}
	}
}

func TestParsePlayer(t *testing.T) {
	info := solver.Info{Players: 2, Names: "AB"}
	for letter, want := range map[string]solver.Player{"b": 1, "L": 0, "AB": solver.Nobody, "": solver.Nobody} {
		if got, err := info.ParsePlayer(letter); got != want || (err != nil) != (want == solver.Nobody) {
			t.Errorf("%q is %d, %v; want %d", letter, got, err, want)
		}
	}
}

// Released rows depend on this order.
func TestStoredConventions(t *testing.T) {
	stored := []solver.Convention{"podium", "last-move", "elimination", "straffin", "revenge"}
	for players, want := range map[int][]solver.Convention{2: {"normal"}, 3: stored, 4: stored[:3]} {
		if got := solver.StoredConventions(players); !slices.Equal(got, want) {
			t.Errorf("%d players have %v, want %v", players, got, want)
		}
	}
	if got := solver.AnalyzedConventions(3); !slices.Equal(got, []solver.Convention{"cincotti", "lattice"}) {
		t.Errorf("analysis has %v", got)
	}
}
