package kit

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/hackenbush"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// Trees is a board of trees that stand on the ground, written as in l(e;rl). It is a [Board], a [Lister]
// and a [solver.Editor]. A plain text is one tree, and its size is its edges.
type Trees struct{}

func (Trees) Traits() Traits { return Traits{} }

func (Trees) Read(s *solver.Solver, term string) (string, error) {
	s.Budget().Look(len(term) / 4)
	f, err := readForest(term, s.Budget())
	return f.String(), err
}

// Forest returns that of a plain text.
func (Trees) Forest(s *solver.Solver, text string) Forest {
	s.Budget().Look(1 + len(text)/2)
	f, _ := readForest(text, nil) // only the empty text fails
	return f
}

func (k Trees) Normalise(s *solver.Solver, text string) string {
	s.Budget().Look(strings.Count(text, "(") * len(text) / 256) // each fork copies what is above it
	return strings.Join(k.Forest(s, text).spell(true), "+")
}

func (k Trees) AppendParts(parts []string, s *solver.Solver, text string) []string {
	return append(parts, k.Normalise(s, text))
}

func (Trees) Size(_ *solver.Solver, text string) int { return countEdges(text) }

func (Trees) Picture(s *solver.Solver, text string) picture.Picture {
	f, err := readSumOfTrees(text, s.Budget())
	if err != nil {
		return nil
	}
	return f.picture()
}

func readSumOfTrees(text string, budget *input.Budget) (Forest, error) {
	if scan.Trim(text) == "0" {
		return nil, nil
	}
	return readForest(strings.ReplaceAll(text, "+", ";"), budget)
}

// NameMoves names a cut by the place of its edge among the letters of the spelling, as in edge3.
func (k Trees) NameMoves(s *solver.Solver, text string, player int, _ Moves) (moves []NamedMove) {
	number := 0
	k.Forest(s, text).eachEdge(func(t Tree, replace replacer) {
		number++
		s.Budget().Spend(1 + len(text)/4)
		if t.Colour.isFor(player) {
			moves = append(moves, NamedMove{Name: "edge" + strconv.Itoa(number), Result: replace().String()})
		}
	})
	return moves
}

// Cuts is the [Moves] of Hackenbush.
func (k Trees) Cuts(s *solver.Solver, text string, player int) []string {
	return Results(k.NameMoves(s, text, player, nil))
}

// A treeLister is Hackenbush for three, whose players' edges stand for the three colours here.
type treeLister interface {
	solver.Enumerator
	solver.Pictured
}

func newTreeLister() treeLister {
	r, err := hackenbush.New("3")
	if err != nil {
		panic(err)
	}
	return r.(treeLister)
}

func (Trees) Count(size int) (positions int64, exact bool) { return newTreeLister().Count(size) }

// List yields the trees with one edge on the ground.
func (Trees) List(size int, shard solver.Shard) iter.Seq[string] {
	return func(yield func(string) bool) {
		lister := newTreeLister()
		for p := range lister.Connected(size, shard) {
			tree := forestOn(lister.Picture(p).(picture.Graph), 0)
			if !yield(tree.spell(true)[0]) {
				return
			}
		}
	}
}

func (Trees) Edits(text string) (edits []solver.Edit, shown picture.Picture) {
	if len(text) > 4*mostEdited {
		return nil, nil
	}
	f, err := readSumOfTrees(text, nil)
	if err != nil {
		return nil, nil
	}
	add := func(subject, label string, after Forest) {
		edits = append(edits, solver.Edit{Subject: subject, Label: label, Text: cmp.Or(after.String(), "0")})
	}
	graph := f.picture()
	canGrow := len(graph.Edges) < mostEdited
	newEdge := Forest{{Colour: 'l'}}
	number := 0
	f.eachEdge(func(t Tree, replace replacer) {
		number++
		subject := "edge " + strconv.Itoa(number)
		next := map[EdgeColour]EdgeColour{'l': 'r', 'r': 'e', 'e': 'l'}[t.Colour]
		add(subject, "colour "+string(rune(next)), replace(Tree{next, t.Branches}))
		add(subject, "remove", replace())
		if canGrow {
			add(subject, "add an edge on top", replace(Tree{t.Colour, slices.Concat(t.Branches, newEdge)}))
		}
	})
	if canGrow {
		add("ground", "add an edge", slices.Concat(f, newEdge))
	}
	return edits, graph
}
