package draw

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/expected"
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// smallBoards returns the Rhombination boards of a size, and a plain solver's reading of any spelling.
func smallBoards(t *testing.T, s *solver.Solver, size int) ([]solver.Position, *naive.Table, func(string) *naive.Game) {
	table := naive.NewTable(3)
	return slices.Collect(s.Ruleset().(solver.Enumerator).Connected(size, solver.Shard{})), table, func(spelling string) *naive.Game {
		g, err := table.Read("rhombination", spelling)
		must(t, err)
		return g
	}
}

func TestGameTreeIsThePlainSolvers(t *testing.T) {
	s := newSolver(t, "rhombination")
	boards, table, read := smallBoards(t, s, 6)
	var rebuild func(n *node) *naive.Game
	rebuild = func(n *node) *naive.Game {
		options := make([][]*naive.Game, 3)
		for _, e := range n.edges {
			options[e.player] = append(options[e.player], rebuild(e.to))
		}
		g := table.Make(options)
		if g != read(n.picture.spelling) || n.caption != table.Outcome(g, "podium") || n.born != fmt.Sprint("day ", g.Birthday) {
			t.Fatalf("the node %s (%s, %s) is wrong", n.picture.spelling, n.caption, n.born)
		}
		return g
	}
	for _, p := range boards {
		tree, err := GameTree(t.Context(), s, p, TreeOptions{Depth: 10})
		must(t, err)
		rebuild(tree.root)
	}
}

func TestPartialTreeMarksExactlyTheOptimalLines(t *testing.T) {
	s := newSolver(t, "rhombination")
	boards, table, read := smallBoards(t, s, 8)
	var walk func(n *node, mover int, optimal bool)
	walk = func(n *node, mover int, optimal bool) {
		g := read(n.picture.spelling)
		if want := table.Outcome(g, "podium")[mover:][:1] + " wins"; n.caption != want || len(n.edges) < len(g.Options[mover]) {
			t.Fatalf("%s has %d moves and says %q, want %q", n.picture.spelling, len(n.edges), n.caption, want)
		}
		for _, e := range n.edges {
			if e.player != mover || e.to.optimal != (optimal && e.to.caption == n.caption) {
				t.Fatalf("the move from %s to %s is %+v", n.picture.spelling, e.to.picture.spelling, e)
			}
			walk(e.to, (mover+1)%3, e.to.optimal)
		}
	}
	for i, p := range boards {
		tree, err := PartialTree(t.Context(), s, p, solver.Player(i%3), TreeOptions{Depth: 10})
		must(t, err)
		walk(tree.root, i%3, true)
	}
}

func TestLargeTreesSayWhatIsLeftOut(t *testing.T) {
	for _, c := range []struct {
		ruleset, game string
		depth         int
		note          string
	}{
		{"rhombination", "<>/></<>", 0, ""},
		{"rhombination", "<>/></<>", 3, ""},
		{"rhombination", "<>/></<>", 2, "Cut at depth 2"},
		{"domineering", "4x4", 0, "Cut at depth 1"},
		{"tree", "100_L", 0, "Cut at depth 12"},
		{"nim:2", "50", 0, "Only 32 of the first moves"},
	} {
		s := newSolver(t, c.ruleset)
		tree, err := GameTree(t.Context(), s, parse(t, s, c.game), TreeOptions{Depth: c.depth})
		must(t, err)
		for _, output := range []string{tree.Text(), tree.Figure().SVG(), tree.Figure().TikZ()} {
			if !strings.Contains(output, c.note) || c.note == "" && strings.Contains(output, "Cut") {
				t.Errorf("%+v gave the notes %q", c, tree.notes())
			}
		}
	}
	s := newSolver(t, "domineering")
	if _, err := GameTree(t.Context(), s, parse(t, s, "4x4"), TreeOptions{Depth: 8}); !input.IsBad(err) {
		t.Errorf("a huge tree gave %v", err)
	}
}

func TestCrowdedTreeKeepsTheWinningMove(t *testing.T) {
	s := newSolver(t, "nim:2")
	tree, err := PartialTree(t.Context(), s, parse(t, s, "37,100"), 0, TreeOptions{})
	must(t, err)
	if !tree.crowded || !strings.Contains(tree.Text(), "L ⇒ 37,37") {
		t.Error(tree.Text())
	}
}

func TestNeighboursInATreeDoNotOverlap(t *testing.T) {
	s := newSolver(t, "rhombination")
	tree, err := GameTree(t.Context(), s, parse(t, s, "<>./><>/<><"), TreeOptions{Depth: 4})
	must(t, err)
	rightmost := map[int]float64{}
	var walk func(s subtree, level int, x float64)
	walk = func(s subtree, level int, x float64) {
		if edge, seen := rightmost[level]; seen && x-s.figure.Width/2 < edge {
			t.Fatalf("a node of level %d at %v overlaps one that reaches %v", level, x, edge)
		}
		rightmost[level] = x + s.figure.Width/2
		for i, child := range s.children {
			walk(child, level+1, x+s.offsets[i])
		}
	}
	walk(tree.layOut(tree.root, 0, new([]float64)), 0, 0)
}

// checkOrder requires that a class reaches another by covers exactly if it is greater, and covers nothing twice over.
func checkOrder(t *testing.T, d *Diagram, atLeast func(g, h string) bool) (classes, covers int) {
	var reaches func(c, other *class) bool
	reaches = func(c, other *class) bool {
		return c == other || slices.ContainsFunc(c.covers, func(lower *class) bool { return reaches(lower, other) })
	}
	all := slices.DeleteFunc(slices.Concat(d.ranks...), func(c *class) bool { return c.games == nil })
	for _, c := range all {
		for _, other := range all {
			if g, h := c.games[0].spelling, other.games[len(other.games)-1].spelling; reaches(c, other) != atLeast(g, h) {
				t.Errorf("%s >= %s is drawn as %v", g, h, reaches(c, other))
			}
			if slices.Contains(c.covers, other) && (other.rank <= c.rank ||
				slices.ContainsFunc(c.covers, func(mid *class) bool { return mid != other && reaches(mid, other) })) {
				t.Errorf("%s should not cover %s", c.value, other.value)
			}
		}
		covers += len(c.covers)
	}
	checkFormats(t, d)
	return len(all), covers
}

func TestHasseDiagramOfDayTwo(t *testing.T) {
	s, table := newSolver(t, "tree:2"), naive.NewTable(2)
	var games []solver.Position
	for _, row := range expected.Rows(t, "born-by-day-3.tsv") {
		if row["birthday"] < "3" {
			games = append(games, parse(t, s, row["plain"]))
		}
	}
	d, err := Hasse(t.Context(), s, games, solver.Nobody)
	must(t, err)
	classes, covers := checkOrder(t, d, func(g, h string) bool {
		return table.AtLeast(naive.Walk(table, parse(t, s, g)), naive.Walk(table, parse(t, s, h)), 0)
	})
	if classes != 22 || covers != 36 || len(d.ranks) != 9 {
		t.Errorf("%d values with %d covers in %d ranks, want 22, 36 and 9", classes, covers, len(d.ranks))
	}
}

func TestHasseDiagramsOfCincottisOrders(t *testing.T) {
	s := newSolver(t, "rhombination")
	boards, table, read := smallBoards(t, s, 6)
	for player := range 3 {
		d, err := Hasse(t.Context(), s, boards, solver.Player(player))
		must(t, err)
		if classes, _ := checkOrder(t, d, func(g, h string) bool { return table.AtLeast(read(g), read(h), player) }); classes < 5 {
			t.Errorf("player %d has only %d classes", player, classes)
		}
	}
}

func TestThermographsShowTheirStops(t *testing.T) {
	s := newSolver(t, "tree:2")
	for _, row := range expected.Rows(t, "born-by-day-3.tsv") {
		walls, err := Thermograph(t.Context(), s, parse(t, s, row["plain"]), solver.Nobody)
		must(t, err)
		const phoneWidth = 344
		if walls.Figure().Width > phoneWidth {
			t.Fatalf("the thermograph of %s is %g pixels wide", row["plain"], walls.Figure().Width)
		}
		var stops []string
		for _, m := range walls.Figure().marks {
			if m.font.bold {
				stops = append(stops, strings.ReplaceAll(m.text, "−", "-"))
			}
		}
		if want := slices.Compact([]string{row["left_stop"], row["right_stop"]}); !slices.Equal(stops, want) ||
			!strings.Contains(walls.Text(), "temperature "+row["temperature"]+", mean "+row["mean"]+"\n") {
			t.Fatalf("%v has the stops %q and\n%s", row, stops, walls.Text())
		}
	}
	for _, game := range []string{"0", "-1/1024", "{1000000|0}", "{1" + strings.Repeat("0", 400) + "|0}"} {
		walls, err := Thermograph(t.Context(), s, parse(t, s, game), solver.Nobody)
		must(t, err)
		checkFormats(t, walls)
	}
}
