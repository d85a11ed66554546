package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"slices"
)

const players = 3

// A form is a game tree without repeated options, by its number in a table.
type form int32

const zero form = 0

type id [16]byte

type tree struct {
	id       id
	options  [players][]form
	birthday uint8
	// winner says, for each starter, how many turns after him the winner sits.
	winner [players]uint8
}

// A table holds each form once.
type table struct {
	trees []tree
	byID  map[id]form
	sums  map[[2]form]form
}

func newTable() *table {
	t := &table{byID: map[id]form{}, sums: map[[2]form]form{}}
	t.intern([players][]form{})
	return t
}

// optionsIn returns empty lists of options that need no allocation while they fit the room.
func optionsIn(room *[players][maxSize]form) [players][]form {
	return [players][]form{room[0][:0], room[1][:0], room[2][:0]}
}

// intern returns the form with these options. It reorders the lists, and does not keep them.
func (t *table) intern(options [players][]form) form {
	text := make([]byte, 0, 1024)
	for player, list := range options {
		slices.SortFunc(list, t.compareIDs)
		options[player] = slices.Compact(list)
		text = append(text, byte(len(options[player])))
		for _, g := range options[player] {
			text = append(text, t.trees[g].id[:]...)
		}
	}
	digest := sha256.Sum256(text)
	name := id(digest[:])
	g, known := t.byID[name]
	if !known {
		g = form(len(t.trees))
		t.byID[name] = g
		t.trees = append(t.trees, t.newTree(name, options))
	}
	return g
}

func (t *table) compareIDs(g, h form) int { return bytes.Compare(t.trees[g].id[:], t.trees[h].id[:]) }

// newTree judges by the podium rule. If the starter cannot move, the player before him wins. Else he
// would best win himself, and failing that have the next player win.
func (t *table) newTree(name id, options [players][]form) tree {
	made := tree{id: name}
	kept := slices.Concat(options[:]...)
	for starter, list := range options {
		made.options[starter], kept = kept[:len(list)], kept[len(list):]
		made.winner[starter] = players - 1
		for _, g := range list {
			option := &t.trees[g]
			winner := (option.winner[(starter+1)%players] + 1) % players
			made.winner[starter] = min(made.winner[starter], winner)
			made.birthday = max(made.birthday, option.birthday+1)
		}
	}
	return made
}

// sum returns g+h, in which the mover plays in either part.
func (t *table) sum(g, h form) form {
	if g == zero || h == zero {
		return max(g, h)
	}
	pair := [2]form{min(g, h), max(g, h)}
	total, known := t.sums[pair]
	if known {
		return total
	}
	var room [players][maxSize]form
	options := optionsIn(&room)
	for player := range players {
		for _, option := range t.trees[g].options[player] {
			options[player] = append(options[player], t.sum(option, h))
		}
		for _, option := range t.trees[h].options[player] {
			options[player] = append(options[player], t.sum(g, option))
		}
	}
	total = t.intern(options)
	t.sums[pair] = total
	return total
}

// A class is a line of the census.
type class struct {
	outcome  [players]byte // the winner when Left, Center and Right start
	birthday uint8
}

func (t *table) classOf(g form) class {
	c := class{birthday: t.trees[g].birthday}
	for starter, turns := range t.trees[g].winner {
		c.outcome[starter] = "LCR"[(starter+int(turns))%players]
	}
	return c
}

func (c class) compare(d class) int {
	return cmp.Or(bytes.Compare(c.outcome[:], d.outcome[:]), cmp.Compare(c.birthday, d.birthday))
}
