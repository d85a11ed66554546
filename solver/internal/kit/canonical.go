package kit

import (
	"cmp"
	"slices"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// canonical returns the same connected graph for all that are isomorphic to one. It individualises and
// refines, as in McKay's Practical graph isomorphism (1981). Stored spellings depend on every choice here.
func canonical(g Graph, budget *input.Budget) Graph {
	l := labeller{graph: g, budget: budget, leaves: map[string]leaf{}}
	ranks := make([]int, len(g.vertices))
	for v, piece := range g.vertices {
		ranks[v] = int(piece)
		l.neighbours = append(l.neighbours, g.Neighbours(v))
	}
	l.descend(ranks, nil)
	best := g.induced(l.leaves[l.least].order)
	return best.induced(best.components()[0]) // breadth first, so that a path reads 0-1,1-2
}

type labeller struct {
	graph      Graph
	neighbours [][]int
	budget     *input.Budget

	leaves        map[string]leaf // by the graph as each numbers it
	least         string
	automorphisms [][]int
}

// A leaf is an order of the vertices, and those that were singled out on the way to it.
type leaf struct{ order, path []int }

// descend tries each vertex of the first class that has several. It returns the length of the path
// at which to go on: below that, all is the image of what has been seen.
func (l *labeller) descend(ranks, path []int) (resume int) {
	ranks, order := l.refine(ranks)
	tied := -1
	for i := len(order) - 1; i > 0; i-- {
		if ranks[order[i]] == ranks[order[i-1]] {
			tied = ranks[order[i]]
		}
	}
	if tied < 0 {
		return l.visitLeaf(leaf{order, slices.Clone(path)})
	}
	var tried []int
	for _, v := range order {
		if ranks[v] != tied || slices.Contains(l.orbits(tried, path), v) {
			continue
		}
		tried = append(tried, v)
		singled := make([]int, len(ranks))
		for u, rank := range ranks {
			singled[u] = 2*rank + 1
		}
		singled[v]--
		resume = l.descend(singled, append(path, v))
		if resume < len(path) {
			return resume
		}
	}
	return len(path)
}

// refine splits classes by their neighbours' until that splits no more. A vertex's rank is then the
// number of those in earlier classes, and order lists the vertices by rank.
func (l *labeller) refine(start []int) (ranks, order []int) {
	ranks, order = slices.Clone(start), make([]int, len(start))
	signatures := make([][]int, len(ranks))
	for classes := 0; ; {
		for v, neighbours := range l.neighbours {
			l.budget.Look(1 + len(neighbours)/16)
			signature := append(signatures[v][:0], ranks[v], len(neighbours))
			for _, u := range neighbours {
				signature = append(signature, ranks[u]<<8|int(l.graph.Edge(u, v)))
			}
			slices.Sort(signature[2:])
			signatures[v], order[v] = signature, v
		}
		slices.SortFunc(order, func(u, v int) int { return cmp.Or(slices.Compare(signatures[u], signatures[v]), u-v) })
		found := 0
		for i, v := range order {
			if i > 0 && slices.Equal(signatures[v], signatures[order[i-1]]) {
				ranks[v] = ranks[order[i-1]]
			} else {
				ranks[v] = i
				found++
			}
		}
		if found == classes || found == len(order) {
			return ranks, order
		}
		classes = found
	}
}

func (l *labeller) visitLeaf(found leaf) (resume int) {
	numbered := l.graph.induced(found.order)
	l.budget.Look(1 + len(numbered.edges)/32)
	key := keyOf(numbered.vertices) + keyOf(numbered.edges)
	earlier, seen := l.leaves[key]
	if !seen {
		l.leaves[key] = found
		if l.least == "" || key < l.least {
			l.least = key
		}
		return len(found.path)
	}
	automorphism := make([]int, len(found.order))
	for i, v := range earlier.order {
		automorphism[v] = found.order[i]
	}
	l.automorphisms = append(l.automorphisms, automorphism)
	for found.path[resume] == earlier.path[resume] {
		resume++
	}
	return resume
}

func keyOf(pieces []picture.Piece) string {
	key := make([]byte, len(pieces))
	for i, piece := range pieces {
		key[i] = byte(piece)
	}
	return string(key)
}

// orbits returns where some vertices go under the known automorphisms that fix a path.
func (l *labeller) orbits(vertices, path []int) []int {
	l.budget.Look(len(l.automorphisms))
	reached := slices.Clone(vertices)
	fixing := slices.DeleteFunc(slices.Clone(l.automorphisms), func(image []int) bool {
		return slices.ContainsFunc(path, func(v int) bool { return image[v] != v })
	})
	for i := 0; i < len(reached); i++ {
		for _, image := range fixing {
			if !slices.Contains(reached, image[reached[i]]) {
				reached = append(reached, image[reached[i]])
			}
		}
	}
	return reached
}
