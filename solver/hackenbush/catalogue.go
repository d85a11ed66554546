package hackenbush

import (
	"math/big"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

// A catalogue numbers the trees and forests that a solver has met, so that the positions which
// differ only in the order of trees or branches are solved once.
type catalogue struct {
	players int
	budget  *input.Budget

	trees              []listedTree
	forests            []listedForest
	treeIDs, forestIDs memo.Map

	left, right big.Int // room for comparing fractions
}

// The zero treeID is no tree, and the zero forestID the empty forest.
type (
	treeID   uint32
	forestID uint32
)

type listedTree struct {
	cuts     []cut // nil until needed
	branches forestID
	form     form.Form // 0 until needed, since a tree has a move
	player   uint8
}

// A cut is a move in one tree, and what is left of the tree.
type cut struct {
	left   treeID
	player uint8
}

// A listedForest is a linked list in descending order of treeID.
type listedForest struct {
	first treeID
	rest  forestID
	value *shares // nil until needed
}

func catalogueOf(s *solver.Solver) *catalogue {
	c := solver.Cache[catalogue](s)
	if c.trees == nil {
		c.players, c.budget = s.Info().Players, s.Budget()
		c.trees, c.forests = []listedTree{{}}, []listedForest{{value: newShares(c.players)}}
	}
	return c
}

func (c *catalogue) add(f forest) forestID {
	c.budget.Height(f.Size())
	var id forestID
	for _, t := range f {
		id = c.insert(c.tree(uint8(t.player), c.add(t.branches)), id)
	}
	return id
}

func (c *catalogue) tree(player uint8, branches forestID) treeID {
	key := uint64(branches)<<8 | uint64(player)
	id, ok := c.treeIDs.Get(key)
	if !ok {
		c.budget.Spend(4)
		id = uint32(len(c.trees))
		c.trees = append(c.trees, listedTree{player: player, branches: branches})
		c.treeIDs.Put(key, id)
	}
	return treeID(id)
}

// insert returns a forest with one more tree.
func (c *catalogue) insert(t treeID, f forestID) forestID {
	if t == 0 {
		return f
	}
	c.budget.Spend(1)
	if list := c.forests[f]; list.first > t {
		t, f = list.first, c.insert(t, list.rest)
	}
	key := uint64(t)<<32 | uint64(f)
	id, ok := c.forestIDs.Get(key)
	if !ok {
		c.budget.Spend(2)
		id = uint32(len(c.forests))
		c.forests = append(c.forests, listedForest{first: t, rest: f})
		c.forestIDs.Put(key, id)
	}
	return forestID(id)
}

// remove returns a forest less one copy of a tree that it has.
func (c *catalogue) remove(t treeID, f forestID) forestID {
	list := c.forests[f]
	if list.first == t {
		return list.rest
	}
	return c.insert(list.first, c.remove(t, list.rest))
}

// eachOption visits the moves of all players, in one copy of each tree.
func (c *catalogue) eachOption(f forestID, visit func(player uint8, option forestID)) {
	var previous treeID
	for at := f; at != 0; at = c.forests[at].rest {
		c.budget.Spend(1)
		if t := c.forests[at].first; t != previous {
			others := c.remove(t, f)
			for _, cut := range c.cuts(t) {
				visit(cut.player, c.insert(cut.left, others))
			}
			previous = t
		}
	}
}

func (c *catalogue) cuts(t treeID) []cut {
	if c.trees[t].cuts == nil {
		owner := c.trees[t].player
		cuts := []cut{{0, owner}}
		c.eachOption(c.trees[t].branches, func(player uint8, branches forestID) {
			c.budget.Spend(1)
			cuts = append(cuts, cut{c.tree(owner, branches), player})
		})
		c.trees[t].cuts = cuts
	}
	return c.trees[t].cuts
}

func (ruleset) Form(s *solver.Solver, part solver.Position) (form.Form, bool) {
	c := catalogueOf(s)
	id := c.add(part.(forest))
	return c.form(s.Forms(), c.forests[id].first), true
}

func (c *catalogue) form(forms *form.Table, t treeID) form.Form {
	if t != 0 && c.trees[t].form == 0 {
		options := make([][]form.Form, c.players)
		for _, cut := range c.cuts(t) {
			options[cut.player] = append(options[cut.player], c.form(forms, cut.left))
		}
		c.trees[t].form = forms.Make(options)
	}
	return c.trees[t].form
}
