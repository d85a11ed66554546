package draw

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSolver(t testing.TB, name string) *solver.Solver {
	t.Helper()
	ruleset, err := rulesets.Lookup(name)
	must(t, err)
	return solver.New(ruleset, input.Limits{})
}

func parse(t testing.TB, s *solver.Solver, text string) solver.Position {
	t.Helper()
	p, err := s.Parse(t.Context(), text)
	must(t, err)
	return p
}

// checkFormats requires marks that lie inside the figure, well-formed SVG and balanced TikZ.
func checkFormats(t testing.TB, d Drawing) {
	t.Helper()
	f := d.Figure()
	for _, m := range f.marks {
		for _, p := range append(slices.Concat(m.paths...), m.at) {
			if inside := p.x >= 0 && p.x <= f.Width && p.y >= 0 && p.y <= f.Height; !inside {
				t.Fatalf("%s: %v lies outside %v by %v", f.Title, p, f.Width, f.Height)
			}
		}
	}
	decoder := xml.NewDecoder(strings.NewReader(f.SVG()))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		if element, ok := token.(xml.StartElement); ok && !slices.Contains([]string{"svg", "path", "circle", "text"}, element.Name.Local) {
			t.Fatalf("%s: the SVG has the element %s", f.Title, element.Name.Local)
		}
	}
	_, tikz, _ := strings.Cut(strings.NewReplacer(`\{`, "", `\}`, "").Replace(f.TikZ()), "\n")
	if strings.Count(tikz, "{") != strings.Count(tikz, "}") || strings.ContainsFunc(tikz, func(r rune) bool { return r > '~' }) {
		t.Fatalf("%s: the TikZ is not balanced ASCII:\n%s", f.Title, tikz)
	}
	if !strings.HasSuffix(d.Text(), "\n") {
		t.Fatalf("%s: the text is %q", f.Title, d.Text())
	}
}

func TestEveryRulesetIsDrawn(t *testing.T) {
	for _, ruleset := range rulesets.All() {
		info := ruleset.Info()
		t.Run(info.Name, func(t *testing.T) {
			s := solver.New(ruleset, input.Limits{})
			p := parse(t, s, info.Example)
			drawing, err := Game(t.Context(), s, p)
			must(t, err)
			if drawn, ok := drawing.(Picture); ok && !drawn.Pictorial() {
				t.Errorf("%s is only written out", p)
			}
			checkFormats(t, drawing)
			tree, err := GameTree(t.Context(), s, p, TreeOptions{})
			must(t, err)
			checkFormats(t, tree)
			tree, err = PartialTree(t.Context(), s, p, solver.Player(tree.root.edges[0].player), TreeOptions{})
			must(t, err)
			checkFormats(t, tree)
		})
	}
}

func TestOutlineHasALoopForEachHole(t *testing.T) {
	notation := picture.Notation{Absent: "#", Free: "."}
	for text, loops := range map[string]int{"../..": 1, ".../.#./...": 2, "...../.#.#./.....": 3} {
		read, err := notation.Read(text)
		must(t, err)
		b := board{Board: read}
		project, _ := b.flat(b.Bounds())
		if got := len(b.outline(slices.Collect(b.Cells()), project)); got != loops {
			t.Errorf("%s has %d loops, want %d", text, got, loops)
		}
	}
}

func TestLabelsStayText(t *testing.T) {
	f := Written(`</text>&\input{x}%$`).Figure()
	if svg := f.SVG(); !strings.Contains(svg, `>&lt;/text&gt;&amp;\input{x}%$</text>`) {
		t.Errorf("the SVG is %s", svg)
	}
	if _, tikz, _ := strings.Cut(f.TikZ(), "\n"); !strings.Contains(tikz, `{\char92}input{\char123}x{\char125}{\char37}{\char36}`) {
		t.Errorf("the TikZ is %s", tikz)
	}
}

func TestStonesNameTheirPlayers(t *testing.T) {
	s := newSolver(t, "clobber:3")
	const want = "+---+---+\n| L | C |\n+---+---+\n    | R |\n    +---+\n"
	if got := Position(s.Ruleset(), parse(t, s, "LC/.R")).Text(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestGraphWithACycleIsDrawnRound(t *testing.T) {
	triangle := picture.Graph{
		Vertices: []picture.Piece{picture.Free, picture.Stone(1), picture.Free}, Grounded: true,
		Edges: []picture.Edge{{From: 0, To: 1, Piece: picture.Stone(0)}, {From: 1, To: 2}, {From: 2, To: 0}},
	}
	drawn := Picture{"a triangle", []term{termOf(triangle, "LR", "")}}
	checkFormats(t, drawn)
	if want := "0( ) 1(R) 2( )\n0 -L- 1\n1 -- 2\n2 -- 0\n"; drawn.Text() != want {
		t.Errorf("got\n%s", drawn.Text())
	}
}

// Any position must give some picture.
func FuzzPosition(f *testing.F) {
	for _, ruleset := range rulesets.All() {
		f.Add(ruleset.Info().Name, ruleset.Info().Example)
	}
	for _, seed := range [][2]string{
		{"rhombination", "<>+{0||}+"}, {"domineering", "##/##"}, {"domineering3d", "#|#"}, {"domineering3d", "9999x9999x9999"},
		{"hackenbush:30", "A<<"}, {"nim", "18446744073709551615"}, {"monotonic", "m=-9 n=-9 played=1/0"}, {"monotonic", "m=1 n=1 on=Q played=-1/2,3"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		checkFormats(t, Written(text))
		if r, err := rulesets.Lookup(name); err == nil {
			if p, err := solver.New(r, input.Limits{Work: 100_000}).Parse(t.Context(), text); err == nil {
				checkFormats(t, Position(r, p))
			}
		}
	})
}
