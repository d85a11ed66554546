package form

import "strings"

// Few forms are ever asked about under these two conventions, so none is judged by them as it is made.

// turnKey names a form with a player to move.
func turnKey(g Form, mover int) uint64 { return uint64(g)<<5 | uint64(mover) }

// Misere is like [Table.Podium], but a player who cannot move on his turn wins.
func (t *Table) Misere(g Form) string {
	names := PlayerNames(t.players)
	letters := make([]byte, t.players)
	for starter := range letters {
		letters[starter] = names[t.misereWinner(g, starter)]
	}
	return string(letters)
}

func (t *Table) misereWinner(g Form, mover int) int {
	options := t.Options(g, mover)
	if len(options) == 0 {
		return mover
	}
	known, ok := t.misereWinners.Get(turnKey(g, mover))
	if ok {
		return int(known)
	}
	t.budget.Spend(len(options))
	next := (mover + 1) % t.players
	wait := t.players - 1 // how long after the mover the best winner so far comes
	for _, option := range options {
		winner := t.misereWinner(option, next)
		wait = min(wait, (winner-mover+t.players)%t.players)
		if wait == 0 {
			break
		}
	}
	winner := (mover + wait) % t.players
	t.misereWinners.Put(turnKey(g, mover), uint32(winner))
	return winner
}

// UniqueLoser lists, for each starter, the players who can avoid being the first to be stuck
// whatever the others do, or - if nobody can. The lists are joined by /, as in CR/LR/LC.
func (t *Table) UniqueLoser(g Form) string {
	lists := make([]string, t.players)
	for starter := range lists {
		safe := t.safePlayers(g, starter)
		for player, name := range PlayerNames(t.players) {
			if safe>>player&1 != 0 {
				lists[starter] += string(name)
			}
		}
		if safe == 0 {
			lists[starter] = "-"
		}
	}
	return strings.Join(lists, "/")
}

// safePlayers has a bit for the mover if some option leaves him safe, and for each other player whom every option does.
func (t *Table) safePlayers(g Form, mover int) uint32 {
	self := uint32(1) << mover
	safe := (uint32(1)<<t.players - 1) &^ self
	options := t.Options(g, mover)
	if len(options) == 0 {
		return safe
	}
	known, ok := t.safe.Get(turnKey(g, mover))
	if ok {
		return known
	}
	t.budget.Spend(len(options))
	next := (mover + 1) % t.players
	for _, option := range options {
		after := t.safePlayers(option, next)
		safe &= after | self
		safe |= after & self
		if safe == self { // no further option can change that
			break
		}
	}
	t.safe.Put(turnKey(g, mover), safe)
	return safe
}
