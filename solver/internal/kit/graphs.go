package kit

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// Graphs is a board of simple graphs, whose vertices and edges may have a player's colour. It is a
// [Board], a [Lister] and a [solver.Editor]. Isomorphic graphs have one spelling, and the size is the vertices.
type Graphs struct {
	Letters string // a colour for each player
	// Split makes each connected component a game of its own.
	Split bool
	Start Colouring
	// BlankEdges refuses a text that colours an edge.
	BlankEdges bool
}

// A Colouring says what an enumeration gives the players, in every way.
type Colouring uint8

// The colourings.
const (
	Blank Colouring = iota
	EveryVertex
	EveryEdge
)

func (Graphs) Traits() Traits { return Traits{DropsIdle: true} }

// likeEdges matches a mistake such as 0-1-2, which must not pass for a difference of integers.
var likeEdges = regexp.MustCompile(`^\d+(\s*-\s*\d+)+$`)

func (k Graphs) Read(s *solver.Solver, term string) (string, error) {
	s.Budget().Look(len(term) / 4)
	g, err := k.readGraph(term)
	if err != nil && likeEdges.MatchString(term) {
		return "", scan.Final(err)
	}
	if err != nil {
		return "", err
	}
	return g.Spell(k.Letters), nil
}

// Graph returns that of a plain text.
func (k Graphs) Graph(s *solver.Solver, text string) Graph {
	g, _ := k.readGraph(text) // only the empty text fails
	s.Budget().Look(2 + len(text)/4 + len(g.edges)/32)
	return g
}

// components returns them canonical, and in a canonical order.
func (k Graphs) components(s *solver.Solver, text string) (components []Graph) {
	g := k.Graph(s, text)
	for _, vertices := range g.components() {
		components = append(components, canonical(g.induced(vertices), s.Budget()))
	}
	slices.SortFunc(components, func(g, h Graph) int {
		return cmp.Or(len(g.vertices)-len(h.vertices), slices.Compare(g.vertices, h.vertices), slices.Compare(g.edges, h.edges))
	})
	return components
}

func (k Graphs) Normalise(s *solver.Solver, text string) string {
	var union Graph
	for _, g := range k.components(s, text) {
		union = union.beside(g)
	}
	return union.Spell(k.Letters)
}

func (k Graphs) AppendParts(parts []string, s *solver.Solver, text string) []string {
	if !k.Split {
		return append(parts, k.Normalise(s, text))
	}
	for _, g := range k.components(s, text) {
		parts = append(parts, g.Spell(k.Letters))
	}
	return parts
}

func (k Graphs) Size(s *solver.Solver, text string) int { return len(k.Graph(s, text).Vertices()) }

func (k Graphs) Picture(s *solver.Solver, text string) picture.Picture {
	g, err := k.readGraph(text)
	if err != nil {
		return nil
	}
	return g.picture()
}

func (k Graphs) NameMoves(s *solver.Solver, text string, player int, moves Moves) []NamedMove {
	return NameEach(moves(s, text, player), func(result string) string { return k.nameMove(s, text, result) })
}

// nameMove lists the vertices that change, as in vertex0,vertex2, or else the edges, as in edge0-1.
func (k Graphs) nameMove(s *solver.Solver, from, to string) string {
	if strings.Contains(to, "+") {
		return ""
	}
	g, h := k.Graph(s, from).grown(MaxVertices), k.Graph(s, to).grown(MaxVertices)
	var vertices, edges []string
	for v := range MaxVertices {
		if g.Vertex(v) != h.Vertex(v) {
			vertices = append(vertices, "vertex"+strconv.Itoa(v))
		}
		for u := range v {
			if g.Edge(u, v) != h.Edge(u, v) {
				edges = append(edges, "edge"+edgeName(u, v))
			}
		}
	}
	return cmp.Or(strings.Join(vertices, ","), strings.Join(edges, ","))
}

func (k Graphs) Edits(text string) (edits []solver.Edit, shown picture.Picture) {
	g, ok := k.edited(text)
	if !ok {
		return nil, nil
	}
	add := func(subject, label string, after Graph) {
		edits = append(edits, solver.Edit{Subject: subject, Label: label, Text: cmp.Or(after.Spell(k.Letters), "0")})
	}
	for _, v := range g.Vertices() {
		subject := "vertex " + strconv.Itoa(v)
		label, piece := k.nextColour(g.Vertex(v))
		add(subject, label, g.WithVertices(piece, v))
		add(subject, "remove", g.WithVertices(picture.Absent, v))
		for _, u := range g.Vertices() {
			if u != v && g.Edge(u, v) == picture.Absent {
				add(subject, "join to "+strconv.Itoa(u), g.WithEdge(picture.Free, u, v))
			}
		}
	}
	for _, e := range g.Edges() {
		subject := "edge " + edgeName(e.From, e.To)
		if !k.BlankEdges {
			label, piece := k.nextColour(e.Piece)
			add(subject, label, g.WithEdge(piece, e.From, e.To))
		}
		add(subject, "remove", g.WithEdge(picture.Absent, e.From, e.To))
	}
	unused := slices.Index(append(slices.Clone(g.vertices), picture.Absent), picture.Absent)
	if unused < mostEdited {
		add("vertices", "add a vertex", g.WithVertices(picture.Free, unused))
	}
	return edits, g.picture()
}

// edited reads a sum as one graph, if that is the same game and is small enough.
func (k Graphs) edited(text string) (whole Graph, ok bool) {
	if text == "0" {
		return whole, true
	}
	for term := range Terms(text) {
		g, err := k.readGraph(term)
		if err != nil || term != text && !k.Split || len(whole.vertices)+len(g.vertices) > mostEdited {
			return whole, false
		}
		whole = whole.beside(g)
	}
	return whole, true
}

// nextColour goes through the players' and back to none.
func (k Graphs) nextColour(piece picture.Piece) (label string, next picture.Piece) {
	player, _ := (piece + 1).Owner()
	if player == len(k.Letters) {
		return "uncolour", picture.Free
	}
	return "colour " + k.Letters[player:player+1], piece + 1
}
