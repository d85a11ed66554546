// Package naive solves games straight from their definitions, slowly. It is the second opinion of
// cgtdb verify and of the tests, so it imports nothing from package solver and uses none of its
// shortcuts: no symmetry, no splitting of boards, no symbolic numbers. It only remembers results.
//
// It is not public API.
package naive

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"slices"
)

// An ID is the hash of a game tree. It is an alias, so it compares with any other 16-byte id.
type ID = [16]byte

// A Game is a tree without repeated options. In one [Table], games with one tree are one pointer.
type Game struct {
	ID       ID
	Birthday int
	Options  [][]*Game // for each player, in order of id
}

// A Table holds the games of one number of players. It is not safe for concurrent use.
type Table struct {
	Meter *Meter // bounds the work; nil for no bound
	// EarlyForms lets Read and a Walker put two players' games in canonical form before they add them. That keeps
	// the form of the whole but not its tree, which grows exponentially.
	EarlyForms bool

	players   int
	games     map[ID]*Game
	sums      map[[2]*Game]*Game
	results   map[turn]playerSet
	order     map[comparison]bool
	numbers   map[*Game]bool
	points    map[*Game]*point
	canonical map[*Game]*Game
	twoSided  *Table
	merged    map[comparison]*Game
	thermals  map[*Game]thermal

	misereWinners map[move]int
	safe          map[safetyQuestion]bool
}

// NewTable returns an empty table.
func NewTable(players int) *Table {
	return &Table{
		players: players, games: map[ID]*Game{}, sums: map[[2]*Game]*Game{}, results: map[turn]playerSet{},
		order: map[comparison]bool{}, numbers: map[*Game]bool{}, points: map[*Game]*point{},
		canonical: map[*Game]*Game{}, merged: map[comparison]*Game{}, thermals: map[*Game]thermal{},
		misereWinners: map[move]int{}, safe: map[safetyQuestion]bool{},
	}
}

// Hash returns the id of the game with these options: for each player, distinct ids in ascending order.
func Hash(options [][]ID) ID {
	data := append(make([]byte, 0, 512), byte(len(options)))
	for _, side := range options {
		data = binary.BigEndian.AppendUint32(data, uint32(len(side)))
		for _, id := range side {
			data = append(data, id[:]...)
		}
	}
	sum := sha256.Sum256(data)
	return ID(sum[:16])
}

// Make returns the game with these options, one list for each player. It keeps and reorders the lists.
func (t *Table) Make(options [][]*Game) *Game {
	birthday := 0
	ids := make([][]ID, t.players)
	for p, side := range options {
		t.Meter.spend(1 + len(side))
		slices.SortFunc(side, func(g, h *Game) int { return bytes.Compare(g.ID[:], h.ID[:]) })
		options[p] = slices.Compact(side)
		ids[p] = make([]ID, len(options[p]))
		for i, option := range options[p] {
			ids[p][i], birthday = option.ID, max(birthday, option.Birthday+1)
		}
	}
	id := Hash(ids)
	if t.games[id] == nil {
		t.games[id] = &Game{id, birthday, options}
	}
	return t.games[id]
}

// Zero returns the game without moves.
func (t *Table) Zero() *Game { return t.Make(make([][]*Game, t.players)) }

// Add returns the sum, in which the mover plays in exactly one part.
func (t *Table) Add(g, h *Game) *Game {
	if known := t.sums[[2]*Game{g, h}]; known != nil {
		return known
	}
	options := make([][]*Game, t.players)
	for p := range options {
		for _, option := range g.Options[p] {
			options[p] = append(options[p], t.Add(option, h))
		}
		for _, option := range h.Options[p] {
			options[p] = append(options[p], t.Add(g, option))
		}
	}
	sum := t.Make(options)
	t.sums[[2]*Game{g, h}] = sum
	return sum
}

// remember computes a result the first time that it is asked for.
func remember[K comparable, V any](known map[K]V, key K, compute func(K) V) V {
	result, ok := known[key]
	if !ok {
		result = compute(key)
		known[key] = result
	}
	return result
}

// A Position lists its own moves, as a solver.Position does.
type Position[P any] interface {
	String() string
	Options(player int) iter.Seq[P]
}

// Walk returns the tree of a position by following the moves that it lists.
// Where [Table.Read] knows the rules, it checks those moves as well.
func Walk[P Position[P]](t *Table, start P) *Game {
	return explore(t, start, P.String, func(p P, player int, reach func(P)) {
		for option := range p.Options(player) {
			reach(option)
		}
	})
}

// explore builds the tree of a state. States with one key are one state.
// Moves calls reach with the state after each of a player's moves.
func explore[S any](t *Table, start S, key func(S) string, moves func(state S, player int, reach func(S))) *Game {
	known := map[string]*Game{}
	var visit func(S, int) *Game
	visit = func(state S, depth int) *Game {
		name := key(state)
		t.Meter.spend(1 + len(name)/16)
		if g := known[name]; g != nil {
			return g
		}
		t.Meter.descend(depth)
		options := make([][]*Game, t.players)
		for p := range options {
			moves(state, p, func(next S) { options[p] = append(options[p], visit(next, depth+1)) })
		}
		g := t.Make(options)
		known[name] = g
		return g
	}
	return visit(start, 0)
}
