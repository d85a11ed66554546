package draw

import (
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
)

func labelsOf(f Figure) []mark {
	return slices.DeleteFunc(slices.Clone(f.marks), func(m mark) bool { return m.kind != labelMark })
}

func figureOf(t *testing.T, ruleset, game string) Figure {
	s := newSolver(t, ruleset)
	return Position(s.Ruleset(), parse(t, s, game)).Figure()
}

func TestThumbnailsKeepLabelsThatCanBeRead(t *testing.T) {
	for _, c := range []struct{ ruleset, game, labels string }{
		{"nim", "3,12,40", "3 12 40"},
		{"hackenbush", "ABCAB", "A B C A B"},
		{"rgb-hackenbush", "le(r;lr)", "L e R L R"},
		{"monotonic", "m=3 n=4 played=4,9,2", "2 4 9 A B A m=3 n=4"},
		{"snort", "0-1,1-2,2-3,3-4,4-5,5-6", "0 1 2 3 4 5 6"},
		{"cutcake", "30x7", "30 7"},
		{"cutblock", "2x3x4", "2 4 3"},
		{"cutblock", "1x1x3+1x2x3+1x3x3", "1 3 1 + 1 3 2 + 1 3 3"},
		{"toppling", "xeo", "L e R"},
		{"hackenbush", strings.Repeat("ABC", 6), ""}, // which would be 3 pixels high
	} {
		var texts []string
		for _, m := range labelsOf(figureOf(t, c.ruleset, c.game).Within(150, 84, 0.8)) {
			texts = append(texts, m.text)
			if m.font.size < leastLabel {
				t.Errorf("%s %s: the label %s is %.1f pixels high", c.ruleset, c.game, m.text, m.font.size)
			}
		}
		if got := strings.Join(texts, " "); got != c.labels {
			t.Errorf("%s %s has the labels %q, want %q", c.ruleset, c.game, got, c.labels)
		}
	}
}

func TestTreesLoseNoLabel(t *testing.T) {
	s := newSolver(t, "hackenbush")
	tree, err := GameTree(t.Context(), s, parse(t, s, "ABCABCABCABC"), TreeOptions{Depth: 1})
	must(t, err)
	labels := labelsOf(tree.nodeFigure(tree.root))
	if len(labels) != 12+2 { // the edges, the outcome and the birthday
		t.Errorf("the root has %d labels", len(labels))
	}
	for _, m := range labelsOf(tree.Figure()) {
		if m.font.size < leastLabel {
			t.Fatalf("the label %s is %.1f pixels high", m.text, m.font.size)
		}
	}
}

func TestLabelsHaveContrast(t *testing.T) {
	if got := decimal(contrast("767676", white)); got != "4.54" { // the lightest grey that the guidelines pass
		t.Errorf("the contrast of 767676 is %s", got)
	}
	const players = len(palette)
	var f Figure
	for player := range players {
		f.stone(point{}, form.PlayerNames(players), player)
		f.badge(point{}, PlayerColour(players, player), "A")
	}
	for i, m := range f.marks {
		if m.kind != labelMark {
			continue
		}
		ground := f.marks[i-1].style.fill
		if got := contrast(m.font.colour, ground); got < 4.5 {
			t.Errorf("%s on %s has a contrast of %.2f", m.font.colour, ground, got)
		}
	}
}

func TestTikZStaysWithinTeXsMemory(t *testing.T) {
	s := newSolver(t, "nim")
	treeTo := func(depth int) Figure {
		tree, err := GameTree(t.Context(), s, parse(t, s, "1,2,3"), TreeOptions{Depth: depth})
		must(t, err)
		return tree.Figure()
	}
	shallow, deep := treeTo(2), treeTo(3)
	if !shallow.FitsTeX() || strings.Contains(shallow.TikZ(), "memory") || deep.FitsTeX() || strings.Contains(deep.SVG(), "memory") {
		t.Error("depth 2 should fit TeX, and depth 3 only SVG")
	}
	tikz := deep.TikZ()
	if !strings.Contains(tikz, "TeX has too little memory") || !strings.Contains(tikz, "Cut at depth 2") {
		t.Errorf("depth 3 does not say that it is cut:\n%s", tikz[len(tikz)-600:])
	}
	if got, want := strings.Count(tikz, `\node`), strings.Count(shallow.TikZ(), `\node`)+1; got != want {
		t.Errorf("depth 3 has %d labels, want those of depth 2 and a note: %d", got, want)
	}

	if commands := strings.Count(figureOf(t, "domineering", "100x100").TikZ(), `\path`); commands < 100 {
		t.Errorf("10,000 cells are drawn by %d commands", commands)
	}
	board := figureOf(t, "domineering", "150x150").TikZ()
	if !strings.Contains(board, "draw it as SVG") || len(board) > 1000 {
		t.Errorf("a huge board gives %.600s", board)
	}
}

func TestTreesHaveAKeyToTheirLetters(t *testing.T) {
	s := newSolver(t, "hackenbush")
	for c, wanted := range map[solver.Convention]bool{"": false, solver.Podium: true} {
		tree, err := GameTree(t.Context(), s, parse(t, s, "AC"), TreeOptions{Convention: c})
		must(t, err)
		if strings.Contains(tree.Text(), "player A is L, B is C and C is R") != wanted {
			t.Errorf("under %q:\n%s", c, tree.Text())
		}
	}
}

func TestAPartialTreeNamesPlayersAsItsEdgesDo(t *testing.T) {
	s := newSolver(t, "hackenbush")
	for c, want := range map[solver.Convention]string{solver.Podium: "C wins", solver.UniqueLoser: "BC safe"} {
		tree, err := PartialTree(t.Context(), s, parse(t, s, "B+C"), 0, TreeOptions{Convention: c})
		must(t, err)
		if !strings.Contains(tree.Text(), want) || strings.Contains(tree.Text(), "B is C") {
			t.Errorf("under %s, want %q and no key:\n%s", c, want, tree.Text())
		}
	}
}

func TestANeutralDominoHasItsLetter(t *testing.T) {
	s := newSolver(t, "toppling")
	if got := Position(s.Ruleset(), parse(t, s, "xeo")).Text(); !strings.Contains(got, "| L | e | R |") {
		t.Errorf("got\n%s", got)
	}
}
