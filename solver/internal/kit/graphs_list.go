package kit

import (
	"iter"
	"maps"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// connectedCounts is OEIS A001349, as far as graphs are listed here, but with none of no vertices.
var connectedCounts = []int64{0, 1, 1, 2, 6, 21, 112, 853, 11117, 261080}

// mostColourings bounds those of one graph, which are all held to tell them apart.
const mostColourings = 5_000_000

// connected has the connected graphs of each size that has been asked for, in order of spelling.
var connected struct {
	sync.Mutex
	bySize [][]Graph
}

func connectedGraphs(size int) []Graph {
	connected.Lock()
	defer connected.Unlock()
	if connected.bySize == nil {
		connected.bySize = [][]Graph{nil, {Graph{}.WithVertices(picture.Free, 0)}}
	}
	for len(connected.bySize) <= size {
		connected.bySize = append(connected.bySize, extended(connected.bySize[len(connected.bySize)-1]))
	}
	return connected.bySize[size]
}

// extended joins a new vertex to each graph in every way.
func extended(smaller []Graph) (larger []Graph) {
	found := map[string]Graph{}
	for _, g := range smaller {
		last := len(g.vertices)
		for joined := uint(1); joined < 1<<last; joined++ {
			h := g.WithVertices(picture.Free, last)
			for rest := joined; rest != 0; rest &= rest - 1 {
				h.setEdge(bits.TrailingZeros(rest), last, picture.Free)
			}
			if !h.canSpareBelow(bits.OnesCount(joined)) {
				h = canonical(h, nil)
				found[h.Spell("")] = h
			}
		}
	}
	for _, spelling := range slices.Sorted(maps.Keys(found)) {
		larger = append(larger, found[spelling])
	}
	return larger
}

// canSpareBelow reports whether the graph stays connected without some vertex of less than a degree.
// It is then also reached by adding that vertex last, so this way of reaching it need not be followed.
func (g Graph) canSpareBelow(degree int) bool {
	return slices.ContainsFunc(g.Vertices(), func(v int) bool {
		return len(g.Neighbours(v)) < degree && len(g.WithVertices(picture.Absent, v).components()) == 1
	})
}

// Listed is that of [solver.Info].
func (k Graphs) Listed() string {
	return map[Colouring]string{
		Blank: "uncoloured graphs", EveryVertex: "graphs coloured on every vertex and no edge", EveryEdge: "graphs coloured on every edge and no vertex",
	}[k.Start]
}

// Count estimates coloured graphs as if none had a symmetry, and each had half of all edges.
func (k Graphs) Count(size int) (positions int64, exact bool) {
	if size >= len(connectedCounts) {
		input.Fail(input.Errorf("graphs are listed up to %d vertices; import larger ones from a file, as nauty's geng writes it", len(connectedCounts)-1))
	}
	graphs := connectedCounts[max(size, 0)]
	coloured := map[Colouring]int{EveryVertex: size, EveryEdge: max(size-1, size*(size-1)/4)}[k.Start]
	return int64(min(float64(graphs)*k.colourings(coloured), math.MaxInt64/2)), k.Start == Blank || graphs == 0
}

func (k Graphs) colourings(places int) float64 {
	return math.Pow(float64(len(k.Letters)), float64(places))
}

// List yields the connected graphs, coloured as the board starts.
func (k Graphs) List(size int, shard solver.Shard) iter.Seq[string] {
	return func(yield func(string) bool) {
		k.Count(size) // for its refusal
		for i, g := range connectedGraphs(max(size, 0)) {
			if !shard.Has(i) {
				continue
			}
			for _, spelling := range k.coloured(g) {
				if !yield(spelling) {
					return
				}
			}
		}
	}
}

// coloured spells a graph's starting colourings that are not isomorphic.
func (k Graphs) coloured(blank Graph) []string {
	g, edges := blank.grown(0), blank.Edges()
	places, paint := len(g.vertices), func(v int, piece picture.Piece) { g.vertices[v] = piece }
	switch k.Start {
	case Blank:
		return []string{g.Spell(k.Letters)}
	case EveryEdge:
		places, paint = len(edges), func(i int, piece picture.Piece) { g.setEdge(edges[i].From, edges[i].To, piece) }
	}
	if k.colourings(places) > mostColourings {
		input.Fail(input.Errorf("the graph %s has more than %d colourings, which are too many to list", g.Spell(""), mostColourings))
	}
	found := map[string]bool{}
	for number := range int(k.colourings(places)) {
		for place := range places {
			paint(place, picture.Stone(number%len(k.Letters)))
			number /= len(k.Letters)
		}
		found[canonical(g, nil).Spell(k.Letters)] = true
	}
	return slices.Sorted(maps.Keys(found))
}
