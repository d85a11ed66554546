package kit

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/cgtdb/cgtdb/solver/picture"
)

// MaxVertices is the most that a graph has, as in the short form of graph6. They are numbered below it.
const MaxVertices = 62

// A Graph is immutable. A vertex or an edge is absent, free, or a player's, so taking one away
// renumbers nothing.
type Graph struct {
	vertices []picture.Piece
	edges    []picture.Piece // a square matrix, row by row
}

func newGraph(order int) Graph {
	pieces := make([]picture.Piece, order*(order+1))
	return Graph{pieces[:order:order], pieces[order:]}
}

// Area is the size of its matrix, which every change copies.
func (g Graph) Area() int { return len(g.edges) }

// Vertex returns the piece on a vertex.
func (g Graph) Vertex(v int) picture.Piece {
	if v < 0 || v >= len(g.vertices) {
		return picture.Absent
	}
	return g.vertices[v]
}

// Edge returns the piece between two vertices that are not absent.
func (g Graph) Edge(u, v int) picture.Piece { return g.edges[u*len(g.vertices)+v] }

func (g Graph) setEdge(u, v int, piece picture.Piece) {
	g.edges[u*len(g.vertices)+v] = piece
	g.edges[v*len(g.vertices)+u] = piece
}

// Vertices lists those that are not absent.
func (g Graph) Vertices() []int { return present(g.vertices) }

// Neighbours lists those of a vertex that is not absent.
func (g Graph) Neighbours(v int) []int { return present(g.edges[v*len(g.vertices):][:len(g.vertices)]) }

func present(pieces []picture.Piece) []int {
	places := make([]int, 0, len(pieces))
	for i, piece := range pieces {
		if piece != picture.Absent {
			places = append(places, i)
		}
	}
	return places
}

// Edges lists each once, from its lesser end.
func (g Graph) Edges() (edges []picture.Edge) {
	for u := range g.vertices {
		for v := u + 1; v < len(g.vertices); v++ {
			if g.Edge(u, v) != picture.Absent {
				edges = append(edges, picture.Edge{From: u, To: v, Piece: g.Edge(u, v)})
			}
		}
	}
	return edges
}

func (g Graph) picture() picture.Graph { return picture.Graph{Vertices: g.vertices, Edges: g.Edges()} }

// grown returns a copy with room for at least so many vertices.
func (g Graph) grown(order int) Graph {
	h := newGraph(max(order, len(g.vertices)))
	copy(h.vertices, g.vertices)
	for v := range g.vertices {
		copy(h.edges[v*len(h.vertices):], g.edges[v*len(g.vertices):][:len(g.vertices)])
	}
	return h
}

// WithVertices puts a piece on some vertices. An absent vertex takes its edges with it.
func (g Graph) WithVertices(piece picture.Piece, vertices ...int) Graph {
	h := g.grown(slices.Max(append([]int{-1}, vertices...)) + 1)
	for _, v := range vertices {
		h.vertices[v] = piece
		if piece != picture.Absent {
			continue
		}
		for u := range h.vertices {
			h.setEdge(u, v, picture.Absent)
		}
	}
	return h
}

// WithEdge puts a piece between two different vertices that are not absent.
func (g Graph) WithEdge(piece picture.Piece, u, v int) Graph {
	h := g.grown(0)
	h.setEdge(u, v, piece)
	return h
}

// beside returns the graph together with another, whose vertices are numbered after its own.
func (g Graph) beside(other Graph) Graph {
	first := len(g.vertices)
	union := g.grown(first + len(other.vertices))
	copy(union.vertices[first:], other.vertices)
	for _, e := range other.Edges() {
		union.setEdge(first+e.From, first+e.To, e.Piece)
	}
	return union
}

// induced returns the graph on some vertices, numbered in their order.
func (g Graph) induced(vertices []int) Graph {
	h := newGraph(len(vertices))
	for i, u := range vertices {
		h.vertices[i] = g.vertices[u]
		for j, v := range vertices {
			h.edges[i*len(vertices)+j] = g.Edge(u, v)
		}
	}
	return h
}

// components lists the vertices of each, breadth first from its least.
func (g Graph) components() (components [][]int) {
	var unseen uint64
	for _, v := range g.Vertices() {
		unseen |= 1 << v
	}
	for unseen != 0 {
		component := append(make([]int, 0, len(g.vertices)), bits.TrailingZeros64(unseen))
		unseen &= unseen - 1
		for next := 0; next < len(component); next++ {
			for v := range g.vertices {
				if unseen>>v&1 != 0 && g.Edge(component[next], v) != picture.Absent {
					unseen &^= 1 << v
					component = append(component, v)
				}
			}
		}
		components = append(components, component)
	}
	return components
}

// Spell lists the edges, then the vertices that have none, and after a semicolon the colours.
// A lone vertex keeps the semicolon, since 0 is the empty game and 1 may be a number.
func (g Graph) Spell(letters string) string {
	var shape, colours []byte
	add := func(name string, piece picture.Piece, isListed bool) {
		if isListed {
			shape = append(append(shape, ','), name...)
		}
		if player, coloured := piece.Owner(); coloured {
			colours = append(append(append(colours, ','), name...), '=', letters[player])
		}
	}
	for _, e := range g.Edges() {
		add(edgeName(e.From, e.To), e.Piece, true)
	}
	vertices := g.Vertices()
	for _, v := range vertices {
		add(strconv.Itoa(v), g.vertices[v], len(g.Neighbours(v)) == 0)
	}
	switch {
	case len(vertices) == 0:
		return ""
	case len(colours) > 0:
		return string(shape[1:]) + ";" + string(colours[1:])
	case len(vertices) == 1:
		return string(shape[1:]) + ";"
	}
	return string(shape[1:])
}

func edgeName(u, v int) string { return strconv.Itoa(u) + "-" + strconv.Itoa(v) }
