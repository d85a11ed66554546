// Package form holds the game trees of three or more players, and the ids that name any game tree.
//
// A form is a tree without repeated options. A [Table] stores each once, so that two games have
// the same tree exactly when they have the same [Form]. For three players under the podium rule
// that is exactly when they are equal.
package form

import (
	"encoding/binary"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

// A Form is a game tree in the [Table] that made it. The zero Form is the game 0.
// A table numbers its forms consecutively, each after all of its options.
type Form uint32

// A Table holds forms and remembers results about them. It is not safe for concurrent use.
//
// Its methods charge its budget, and unwind to [input.Budget.Run] when that is spent.
// The table stays valid when they do.
type Table struct {
	players int
	budget  *input.Budget

	// Neither slice holds a pointer, so the garbage collector skips them.
	nodes []node
	arena []Form // for each form: where each player's options end, then the options in order of id

	byID    memo.Map
	sums    memo.Map
	turns   []Form
	results memo.Map
	points  map[Form]point

	misereWinners, safe memo.Map // by form and mover

	stack []Form // the options of the sums in progress
	draft Draft
}

type node struct {
	id       ID
	start    uint32
	birthday int32
	verdicts [3]verdict // three players only
}

// NewTable returns a table for games of 2 to [MaxPlayers] players. The budget may be nil.
func NewTable(players int, budget *input.Budget) *Table {
	t := &Table{players: players, budget: budget, points: map[Form]point{}}
	t.Sketch(&t.draft, make([][]Form, players))
	t.keep(&t.draft)
	return t
}

// Players returns the number of players.
func (t *Table) Players() int { return t.players }

// ID returns the hash of g's tree.
func (t *Table) ID(g Form) ID { return t.nodes[g].id }

// Birthday returns the height of g's tree.
func (t *Table) Birthday(g Form) int { return int(t.nodes[g].birthday) }

// Options returns a player's options in order of id. The caller must not modify them.
func (t *Table) Options(g Form, player int) []Form {
	block := t.arena[t.nodes[g].start:]
	from, to := Form(t.players), block[player]
	if player > 0 {
		from = block[player-1]
	}
	return block[from:to:to]
}

func (t *Table) allOptions(g Form) []Form {
	block := t.arena[t.nodes[g].start:]
	return block[t.players:block[t.players-1]]
}

// Make returns the form with these options, one list for each player. The lists may be in any
// order and repeat an option; they are not kept.
func (t *Table) Make(options [][]Form) Form {
	steps := t.players
	for _, side := range options {
		steps += len(side)
	}
	t.budget.Spend(steps)
	t.Sketch(&t.draft, options)
	t.budget.Height(t.draft.Birthday())
	return t.keep(&t.draft)
}

func (t *Table) keep(d *Draft) Form {
	id := d.ID()
	key := binary.LittleEndian.Uint64(id[:])
	for ; ; key++ {
		known, ok := t.byID.Get(key)
		if !ok {
			break
		}
		if t.nodes[known].id == id {
			return Form(known)
		}
	}
	g := Form(len(t.nodes))
	t.byID.Put(key, uint32(g))
	t.arena = memo.Grow(t.arena, len(d.ends)+len(d.options))
	t.nodes = append(memo.Grow(t.nodes, 1), node{id, uint32(len(t.arena)), d.birthday, d.verdicts})
	for _, end := range d.ends {
		t.arena = append(t.arena, Form(t.players+end))
	}
	for i := range d.options {
		t.arena = append(t.arena, d.options[i].form)
	}
	return g
}

// makeFromStack pops one list of options for each player, ending at the given heights.
func (t *Table) makeFromStack(base int, ends []int) Form {
	var room [MaxPlayers][]Form
	options, from := room[:t.players], base
	for p := range options {
		options[p], from = t.stack[from:ends[p]], ends[p]
	}
	t.stack = t.stack[:base]
	return t.Make(options)
}

// Add returns g+h, in which the mover plays in either part.
func (t *Table) Add(g, h Form) Form {
	t.stack = t.stack[:0] // a spent budget may have left some
	return t.add(g, h)
}

func sumKey(g, h Form) uint64 { return uint64(min(g, h))<<32 | uint64(max(g, h)) }

func (t *Table) add(g, h Form) Form {
	if g == 0 || h == 0 {
		return g | h
	}
	key := sumKey(g, h)
	if known, ok := t.sums.Get(key); ok {
		return Form(known)
	}
	t.budget.Height(t.Birthday(g) + t.Birthday(h))
	for _, option := range t.allOptions(g) {
		t.sums.Prefetch(sumKey(option, h))
	}
	for _, option := range t.allOptions(h) {
		t.sums.Prefetch(sumKey(g, option))
	}
	var ends [MaxPlayers]int
	base := len(t.stack)
	for p := range t.players {
		for _, option := range t.Options(g, p) {
			sum := t.add(option, h)
			t.stack = append(t.stack, sum)
		}
		for _, option := range t.Options(h, p) {
			sum := t.add(g, option)
			t.stack = append(t.stack, sum)
		}
		ends[p] = len(t.stack)
	}
	sum := t.makeFromStack(base, ends[:])
	t.sums.Put(key, uint32(sum))
	return sum
}

// Turn returns g with every player's moves given to the next player.
func (t *Table) Turn(g Form) Form {
	t.stack = t.stack[:0]
	return t.turn(g)
}

func (t *Table) turn(g Form) Form {
	if g == 0 {
		return 0
	}
	if int(g) < len(t.turns) && t.turns[g] != 0 {
		return t.turns[g]
	}
	var ends [MaxPlayers]int
	base := len(t.stack)
	for p := range t.players {
		for _, option := range t.Options(g, (p+t.players-1)%t.players) {
			turned := t.turn(option)
			t.stack = append(t.stack, turned)
		}
		ends[p] = len(t.stack)
	}
	turned := t.makeFromStack(base, ends[:])
	if missing := len(t.nodes) - len(t.turns); missing > 0 {
		t.turns = memo.Grow(t.turns, missing)[:len(t.nodes)]
	}
	t.turns[g] = turned
	return turned
}

// FreeMoves returns the game in which one player has n moves and the others none, such as 3_L.
func (t *Table) FreeMoves(player, n int) Form {
	t.budget.Height(n)
	options := make([][]Form, t.players)
	g := Form(0)
	for range n {
		options[player] = append(options[player][:0], g)
		g = t.Make(options)
	}
	return g
}
