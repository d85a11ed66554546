package kit

import (
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// readGraph reads graph6, or an edge list, and then any colours:
//
//	graph = (graph6 | item {"," item}) [";" [item "=" player {"," item "=" player}]]
//	item  = vertex ["-" vertex]
func (k Graphs) readGraph(text string) (Graph, error) {
	r := graphReader{Scanner: scan.Scanner{Text: text, Noun: "graph"}, letters: k.Letters, blankEdges: k.BlankEdges}
	r.Take(">>graph6<<")
	read := r.graph6
	if r.SeesDigit() {
		read = r.edgeList
	}
	if err := read(); err != nil {
		return Graph{}, err
	}
	if r.Accept(";") {
		return r.graph, r.colours()
	}
	if !r.Done() {
		return Graph{}, r.Unexpected("a comma, a semicolon or the end")
	}
	if strings.Trim(text, "0123456789") == "" {
		return Graph{}, input.Syntax(text, len(text), "a lone vertex is written 0; and an edge 0-1")
	}
	return r.graph, nil
}

type graphReader struct {
	scan.Scanner
	letters    string
	blankEdges bool
	graph      Graph
}

// A graphItem is an edge, or a vertex if its ends are one.
type graphItem struct{ u, v int }

func (r *graphReader) vertex() (int, error) {
	r.SkipSpace()
	at := r.At
	if !r.SeesDigit() {
		return 0, r.Unexpected("the number of a vertex, as in 0-1,1-2,")
	}
	v, err := strconv.Atoi(r.Digits())
	if err != nil || v >= MaxVertices {
		return 0, input.Syntax(r.Text, at, "vertices are numbered from 0 to %d", MaxVertices-1)
	}
	return v, nil
}

func (r *graphReader) item() (graphItem, error) {
	at := r.At
	u, err := r.vertex()
	if err != nil || !r.Accept("-") {
		return graphItem{u, u}, err
	}
	v, err := r.vertex()
	if err == nil && u == v {
		err = input.Syntax(r.Text, at, "the edge %d-%d is a loop", u, v)
	}
	return graphItem{u, v}, err
}

func (r *graphReader) edgeList() error {
	var items []graphItem
	var places []int
	order := 0
	for more := true; more; {
		places = append(places, r.At)
		item, err := r.item()
		if err != nil {
			return err
		}
		items = append(items, item)
		order = max(order, item.u+1, item.v+1)
		// A space may follow only an edge, since 0 1 is how other programs write one.
		more = r.Accept(",") || item.u != item.v && r.SeesDigit()
	}
	r.graph = newGraph(order)
	for i, item := range items {
		r.graph.vertices[item.u], r.graph.vertices[item.v] = picture.Free, picture.Free
		if item.u == item.v {
			continue
		}
		if r.graph.Edge(item.u, item.v) != picture.Absent {
			return input.Syntax(r.Text, places[i], "the edge %d-%d is listed twice", item.u, item.v)
		}
		r.graph.setEdge(item.u, item.v, picture.Free)
	}
	return nil
}

// graph6 reads McKay's format: the order, and then the upper triangle by columns, six bits to a character.
func (r *graphReader) graph6() error {
	const zero = '?'
	start := r.At
	for r.Peek() >= zero && r.Peek() <= '~' {
		r.At++
	}
	code := r.Text[start:r.At]
	if code == "" {
		return r.Unexpected("an edge list such as 0-1,1-2, or graph6,")
	}
	order := int(code[0] - zero)
	length := 1 + (order*(order-1)/2+5)/6
	switch {
	case order == 0 || order > MaxVertices:
		return input.Syntax(r.Text, start, "as graph6, %q does not begin a graph of 1 to %d vertices", code[0], MaxVertices)
	case len(code) != length:
		return input.Syntax(r.Text, start+min(len(code), length), "as graph6, %q begins a graph of %d vertices, which takes %d characters and not %d",
			code[0], order, length, len(code))
	}
	r.graph = newGraph(order)
	bit := 0
	for v := range order {
		r.graph.vertices[v] = picture.Free
		for u := range v {
			if (code[1+bit/6]-zero)>>(5-bit%6)&1 != 0 {
				r.graph.setEdge(u, v, picture.Free)
			}
			bit++
		}
	}
	if bit%6 != 0 && (code[length-1]-zero)&(1<<(6-bit%6)-1) != 0 {
		return input.Syntax(r.Text, r.At-1, "the last character of graph6 has bits set beyond the graph")
	}
	return nil
}

func (r *graphReader) colours() error {
	r.SkipSpace()
	for more := !r.Done(); more; more = r.Accept(",") {
		if err := r.colour(); err != nil {
			return err
		}
	}
	if !r.Done() {
		return r.Unexpected("a comma or the end")
	}
	return nil
}

func (r *graphReader) colour() error {
	r.SkipSpace()
	start := r.At
	item, err := r.item()
	if err != nil {
		return err
	}
	name := scan.Trim(r.Text[start:r.At])
	if !r.Accept("=") {
		return r.Unexpected("= and a player, as in 0=" + r.letters[:1] + ",")
	}
	r.SkipSpace()
	letter := strings.ToUpper(string(r.Rune()))
	player := strings.Index(strings.ToUpper(r.letters), letter)
	if player < 0 && len(r.letters) == 2 {
		player = strings.Index("XO", letter)
	}
	if player < 0 {
		return r.Unexpected("a player, one of " + r.letters + ",")
	}
	r.At++

	was := min(r.graph.Vertex(item.u), r.graph.Vertex(item.v))
	if item.u != item.v && was != picture.Absent {
		was = r.graph.Edge(item.u, item.v)
	}
	switch {
	case was == picture.Absent:
		return input.Syntax(r.Text, start, "the graph has no %s to colour", name)
	case was != picture.Free:
		return input.Syntax(r.Text, start, "%s is coloured twice", name)
	case item.u == item.v:
		r.graph.vertices[item.u] = picture.Stone(player)
	case r.blankEdges:
		return input.Syntax(r.Text, start, "%s is an edge, and this game colours only vertices", name)
	default:
		r.graph.setEdge(item.u, item.v, picture.Stone(player))
	}
	return nil
}
