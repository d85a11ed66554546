package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
	"github.com/cgtdb/cgtdb/solver/picture"
)

var colourings = map[string]kit.Colouring{"blank": kit.Blank, "vertices": kit.EveryVertex, "edges": kit.EveryEdge}

func newGraphKit(c invocation) starlark.Value {
	split, start, colouredEdges := false, "blank", true
	c.unpack("split?", &split, "start?", &start, "coloured_edges?", &colouredEdges)
	colouring, ok := colourings[start]
	if !ok {
		input.Fail(fmt.Errorf(`start must be "blank", "vertices" or "edges", not %.40q`, start))
	}
	if colouring == kit.EveryEdge && !colouredEdges {
		input.Fail(errors.New(`start="edges" needs coloured edges`))
	}
	return &kitValue{name: c.name, forPlayers: func(players int) (boardKit, error) {
		graphs := kit.Graphs{Letters: form.PlayerNames(players), Split: split, Start: colouring, BlankEdges: !colouredEdges}
		return boardKit{
			Board: graphs, listed: graphs, editor: graphs, hasShortcuts: true,
			show: func(s *solver.Solver, text string) starlark.Value {
				return &graphValue{graphs.Graph(s, text), graphs.Letters}
			},
			read: func(s *solver.Solver, position starlark.Value) (string, error) { return readGraph(s, graphs, position) },
		}, nil
	}}
}

func readGraph(s *solver.Solver, board kit.Graphs, position starlark.Value) (string, error) {
	switch p := position.(type) {
	case starlark.String:
		return readSum(s, board, string(p))
	case *graphValue:
		text := p.graph.Spell(p.letters)
		s.Budget().Look(2 + len(text)/4)
		return text, nil
	}
	return "", errors.New("a position is a graph, or its spelling")
}

// A graphValue is a position on the graph kit.
type graphValue struct {
	graph   kit.Graph
	letters string
}

func (g *graphValue) String() string        { return g.graph.Spell(g.letters) }
func (g *graphValue) Type() string          { return "graph" }
func (g *graphValue) Freeze()               {}
func (g *graphValue) Truth() starlark.Bool  { return len(g.graph.Vertices()) > 0 }
func (g *graphValue) Hash() (uint32, error) { return starlark.String(g.String()).Hash() }

func (g *graphValue) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	return starlark.CompareDepth(op, stringOf(g.String()), stringOf(other.String()), depth)
}

var graphMethods map[string]func(*graphValue, invocation) starlark.Value

func init() { // not an initialiser, which may not lead back to its own variable
	graphMethods = map[string]func(*graphValue, invocation) starlark.Value{
		"neighbours": (*graphValue).neighbours, "colour": (*graphValue).colour,
		"paint": (*graphValue).paint, "remove": (*graphValue).remove, "add": (*graphValue).add,
	}
}

func (g *graphValue) AttrNames() []string {
	return slices.AppendSeq([]string{"vertices", "edges"}, maps.Keys(graphMethods))
}

func (g *graphValue) Attr(name string) (starlark.Value, error) {
	switch name {
	case "vertices":
		return listOf(g.graph.Vertices(), intOf), nil
	case "edges":
		return listOf(g.graph.Edges(), func(e picture.Edge) starlark.Value { return starlark.Tuple{intOf(e.From), intOf(e.To)} }), nil
	}
	method := graphMethods[name]
	if method == nil {
		return nil, nil
	}
	return helper(name, func(c invocation) starlark.Value { return method(g, c) }), nil
}

// An element is an edge, or a vertex if its ends are one.
type element struct{ u, v int }

func elementOf(value starlark.Value) (e element) {
	ends, isPair := value.(starlark.Tuple)
	if !isPair {
		ends = starlark.Tuple{value, value}
	}
	if len(ends) != 2 || starlark.AsInt(ends[0], &e.u) != nil || starlark.AsInt(ends[1], &e.v) != nil || isPair && e.u == e.v {
		input.Fail(fmt.Errorf("a vertex is a number and an edge a pair (u, v) of them, which %s is not", brief(value)))
	}
	return e
}

func (g *graphValue) piece(e element) picture.Piece {
	switch {
	case g.graph.Vertex(e.u) == picture.Absent || g.graph.Vertex(e.v) == picture.Absent:
		return picture.Absent
	case e.u == e.v:
		return g.graph.Vertex(e.u)
	}
	return g.graph.Edge(e.u, e.v)
}

// has reads a vertex or an edge that the graph must have.
func (g *graphValue) has(value starlark.Value) element {
	e := elementOf(value)
	if g.piece(e) == picture.Absent {
		input.Fail(fmt.Errorf("the graph %s has no vertex or edge %s", shortened(g.String()), value))
	}
	return e
}

func (g *graphValue) with(c invocation, piece picture.Piece, e element) *graphValue {
	c.solver.Budget().Look(1 + g.graph.Area()/256)
	if e.u == e.v {
		return &graphValue{g.graph.WithVertices(piece, e.u), g.letters}
	}
	return &graphValue{g.graph.WithEdge(piece, e.u, e.v), g.letters}
}

// withEach changes a vertex, an edge, or each in a list.
func (g *graphValue) withEach(c invocation, piece picture.Piece, what starlark.Value) *graphValue {
	list, isList := what.(*starlark.List)
	if !isList {
		return g.with(c, piece, g.has(what))
	}
	after := g
	for item := range list.Elements() {
		e := g.has(item)
		if after.piece(e) != picture.Absent { // an edge may have gone with its vertex
			after = after.with(c, piece, e)
		}
	}
	return after
}

func (g *graphValue) neighbours(c invocation) starlark.Value {
	var v int
	c.unpack("vertex", &v)
	return listOf(g.graph.Neighbours(g.has(intOf(v)).u), intOf)
}

func (g *graphValue) colour(c invocation) starlark.Value {
	var what starlark.Value
	c.unpack("what", &what)
	if player, coloured := g.piece(g.has(what)).Owner(); coloured {
		return intOf(player)
	}
	return starlark.None
}

func (g *graphValue) paint(c invocation) starlark.Value {
	var what, colour starlark.Value
	c.unpack("what", &what, "player", &colour)
	if colour == starlark.None {
		return g.withEach(c, picture.Free, what)
	}
	var player int
	if starlark.AsInt(colour, &player) != nil || player < 0 || player >= len(g.letters) {
		input.Fail(fmt.Errorf("a colour is None or a player from 0 to %d, not %s", len(g.letters)-1, brief(colour)))
	}
	return g.withEach(c, picture.Stone(player), what)
}

func (g *graphValue) remove(c invocation) starlark.Value {
	var what starlark.Value
	c.unpack("what", &what)
	return g.withEach(c, picture.Absent, what)
}

func (g *graphValue) add(c invocation) starlark.Value {
	var what starlark.Value
	c.unpack("what", &what)
	e := elementOf(what)
	switch {
	case g.piece(e) != picture.Absent:
		input.Fail(fmt.Errorf("the graph %s has %s already", shortened(g.String()), what))
	case e.u != e.v:
		g.has(intOf(e.u))
		g.has(intOf(e.v))
	case e.u < 0 || e.u >= kit.MaxVertices:
		input.Fail(fmt.Errorf("vertices are numbered from 0 to %d", kit.MaxVertices-1))
	}
	return g.with(c, picture.Free, e)
}
