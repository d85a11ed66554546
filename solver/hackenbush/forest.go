package hackenbush

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/cgtdb/cgtdb/solver"
)

// A tree is an edge and all that stands on it. It is immutable, so positions share subtrees.
type tree struct {
	player, edges int
	branches      forest
}

// A forest is a position. Its trees are in stored order: by size, then by the bytes of their spellings.
type forest []*tree

func newTree(player int, branches forest) *tree { return &tree{player, 1 + branches.Size(), branches} }

func sorted(trees []*tree) forest {
	slices.SortFunc(trees, storedOrder)
	return trees
}

func storedOrder(t, u *tree) int {
	if t.edges != u.edges {
		return cmp.Compare(t.edges, u.edges)
	}
	return spellingOrder(t, u)
}

// spellingOrder compares spellings without making them. It relies on < sorting before every letter.
func spellingOrder(t, u *tree) int {
	if t == u || t.player != u.player {
		return cmp.Compare(t.player, u.player)
	}
	return slices.CompareFunc(t.branches, u.branches, spellingOrder)
}

func (t *tree) appendTo(text []byte) []byte {
	text = append(text, letters[t.player])
	for _, branch := range t.branches {
		text = branch.appendTo(text)
	}
	return append(text, '<')
}

func (f forest) String() string {
	if len(f) == 0 {
		return "@"
	}
	text := make([]byte, 0, 2*f.Size())
	for _, t := range f {
		text = append(bytes.TrimRight(t.appendTo(text), "<"), '@')
	}
	return string(text)
}

func (f forest) Size() int {
	edges := 0
	for _, t := range f {
		edges += t.edges
	}
	return edges
}

func (f forest) Parts() []solver.Position {
	parts := make([]solver.Position, len(f))
	for i := range f {
		parts[i] = f[i : i+1 : i+1]
	}
	return parts
}

func (f forest) Options(player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		f.cuts(player, func(option forest) bool { return yield(option) })
	}
}

func (f forest) cuts(player int, yield func(forest) bool) bool {
	for i, t := range f {
		if i > 0 && storedOrder(f[i-1], t) == 0 {
			continue
		}
		if t.player == player && !yield(slices.Concat(f[:i], f[i+1:])) {
			return false
		}
		more := t.branches.cuts(player, func(branches forest) bool {
			option := slices.Clone(f)
			option[i] = newTree(t.player, branches)
			return yield(sorted(option))
		})
		if !more {
			return false
		}
	}
	return true
}

// NamedMoves names a move by the place of its edge among the letters of the spelling, as in edge3.
func (ruleset) NamedMoves(p solver.Position, player int) iter.Seq2[string, []solver.Position] {
	return func(yield func(string, []solver.Position) bool) {
		f := p.(forest)
		for edge, owner := range f.appendOwners(nil) {
			if owner != player {
				continue
			}
			if !yield("edge"+strconv.Itoa(edge+1), f.without(edge).Parts()) {
				return
			}
		}
	}
}

// appendOwners appends the player of each edge, in the order of the spelling.
func (f forest) appendOwners(owners []int) []int {
	for _, t := range f {
		owners = t.branches.appendOwners(append(owners, t.player))
	}
	return owners
}

// without cuts an edge, counted from 0 in the order of the spelling.
func (f forest) without(edge int) forest {
	i := 0
	for edge >= f[i].edges {
		edge -= f[i].edges
		i++
	}
	if edge == 0 {
		return slices.Concat(f[:i], f[i+1:])
	}
	rest := slices.Clone(f)
	rest[i] = newTree(f[i].player, f[i].branches.without(edge-1))
	return sorted(rest)
}
