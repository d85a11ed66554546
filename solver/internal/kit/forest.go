package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// An EdgeColour is l for Left's edge, r for Right's, or e for either's.
type EdgeColour byte

const edgeColours = "lre"

// isFor reports whether a player may cut such an edge.
func (c EdgeColour) isFor(player int) bool { return c == 'e' || byte(c) == edgeColours[player] }

// A Tree is an edge and what stands on it.
type Tree struct {
	Colour   EdgeColour
	Branches Forest
}

// A Forest is trees that stand on one vertex, or on the ground. It is immutable.
type Forest []Tree

// readForest reads CGSuite's notation, in either case:
//
//	forest = branch {";" branch}
//	branch = {edge} ["(" forest ")"]
func readForest(text string, budget *input.Budget) (Forest, error) {
	r := forestReader{Scanner: scan.Scanner{Text: text, Noun: "tree"}, budget: budget}
	f, err := r.forest()
	if err == nil && !r.Done() {
		err = r.Unexpected("a semicolon or the end")
	}
	return f, err
}

type forestReader struct {
	scan.Scanner
	budget *input.Budget
	steps  int
}

func (r *forestReader) forest() (f Forest, err error) {
	for more := true; more; more = r.Accept(";") {
		trees, err := r.branch()
		if err != nil {
			return nil, err
		}
		if trees == nil {
			return nil, r.Unexpected("an edge (l, r or e)")
		}
		f = append(f, trees...)
	}
	return f, nil
}

func (r *forestReader) branch() (Forest, error) {
	switch {
	case r.Accept("l", "r", "e", "L", "R", "E"):
		r.steps++
		r.budget.Height(r.steps) // a game can last a move for each edge
		colour := strings.ToLower(r.Text[r.At-1 : r.At])[0]
		branches, err := r.branch()
		return Forest{{EdgeColour(colour), branches}}, err
	case r.Accept("("):
		r.budget.Enter()
		defer r.budget.Leave()
		f, err := r.forest()
		if err == nil && !r.Accept(")") {
			err = r.Unexpected("a semicolon or )")
		}
		return f, err
	}
	return nil, nil
}

func countEdges(spelling string) int {
	return len(spelling) - strings.Count(spelling, ";") - 2*strings.Count(spelling, "(")
}

// spell writes each tree. If they are to be sorted, branches go by size and then by bytes.
func (f Forest) spell(sorted bool) []string {
	spellings := make([]string, len(f))
	for i, t := range f {
		stalk := []byte{byte(t.Colour)}
		for len(t.Branches) == 1 {
			t = t.Branches[0]
			stalk = append(stalk, byte(t.Colour))
		}
		spellings[i] = string(stalk)
		if len(t.Branches) > 0 {
			spellings[i] += "(" + strings.Join(t.Branches.spell(sorted), ";") + ")"
		}
	}
	if sorted {
		slices.SortFunc(spellings, func(a, b string) int { return cmp.Or(countEdges(a)-countEdges(b), strings.Compare(a, b)) })
	}
	return spellings
}

// String keeps the order of trees and branches.
func (f Forest) String() string { return strings.Join(f.spell(false), "+") }

// A replacer returns the whole forest with other trees, or none, in place of one edge and all on it.
type replacer func(trees ...Tree) Forest

// eachEdge visits them in the order of the spelling.
func (f Forest) eachEdge(visit func(t Tree, replace replacer)) {
	for i, t := range f {
		replace := func(trees ...Tree) Forest { return slices.Concat(f[:i], trees, f[i+1:]) }
		visit(t, replace)
		t.Branches.eachEdge(func(above Tree, replaceAbove replacer) {
			visit(above, func(trees ...Tree) Forest { return replace(Tree{t.Colour, replaceAbove(trees...)}) })
		})
	}
}

// picture has an edge of either's as a free one.
func (f Forest) picture() picture.Graph {
	g := picture.Graph{Vertices: []picture.Piece{picture.Free}, Grounded: true}
	f.standOn(&g, 0)
	return g
}

func (f Forest) standOn(g *picture.Graph, foot int) {
	pieces := map[EdgeColour]picture.Piece{'l': picture.Stone(0), 'r': picture.Stone(1), 'e': picture.Free}
	for _, t := range f {
		top := len(g.Vertices)
		g.Vertices = append(g.Vertices, picture.Free)
		g.Edges = append(g.Edges, picture.Edge{From: foot, To: top, Piece: pieces[t.Colour]})
		t.Branches.standOn(g, top)
	}
}

// forestOn is the reverse of standOn, for a picture whose edges have three players.
func forestOn(g picture.Graph, foot int) (f Forest) {
	for _, e := range g.Edges {
		if e.From == foot {
			player, _ := e.Piece.Owner()
			f = append(f, Tree{EdgeColour(edgeColours[player]), forestOn(g, e.To)})
		}
	}
	return f
}
