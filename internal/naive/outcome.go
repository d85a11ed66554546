package naive

import (
	"math/bits"
	"slices"
	"strings"
)

// A playerSet has a bit for each player: those who may still win, or those who have left.
type playerSet uint32

// noWinner is the result Q of last-move and elimination.
const noWinner playerSet = 0

func only(player int) playerSet { return 1 << player }

func (s playerSet) has(player int) bool { return s&only(player) != 0 }

type turn struct {
	game       *Game
	convention string
	mover      int
	out        playerSet
}

// twoPlayerClasses names the classes of two players, by the winner for each starter.
var twoPlayerClasses = map[string]string{"LL": "L", "RR": "R", "LR": "N", "RL": "P"}

// Outcome returns the outcome class under normal, podium, last-move, elimination, straffin,
// revenge, cincotti, lattice, misere or unique-loser. The convention must suit the number of players.
func (t *Table) Outcome(g *Game, convention string) string {
	switch convention {
	case "normal":
		return twoPlayerClasses[t.Outcome(g, "last-move")]
	case "misere":
		return t.misere(g)
	case "unique-loser":
		return t.uniqueLoser(g)
	case "cincotti":
		return t.cincotti(g)
	case "lattice":
		return t.point(g).String()
	}
	var class string
	for starter := range t.players {
		class += t.letter(t.result(turn{g, convention, starter, 0}))
	}
	return class
}

func (t *Table) letter(winners playerSet) string {
	names := "123456789abcdefghijklmnopq"
	switch t.players {
	case 2:
		names = "LR"
	case 3:
		names = "LCR"
	}
	switch bits.OnesCount32(uint32(winners)) {
	case 1:
		return string(names[bits.TrailingZeros32(uint32(winners))])
	case 2: // the third player decides
		return strings.ToLower(string(names[bits.TrailingZeros32(^uint32(winners))]))
	}
	return "Q"
}

func (t *Table) result(now turn) playerSet { return remember(t.results, now, t.play) }

func (t *Table) play(now turn) playerSet {
	p, options := now.mover, now.game.Options[now.mover]
	t.Meter.spend(1 + len(options))
	next := now
	next.mover = (p + 1) % t.players
	switch {
	case now.out.has(p):
		return t.result(next)
	case bits.OnesCount32(uint32(now.out)) == t.players-1:
		return only(p)
	case len(options) == 0 && now.convention == "elimination":
		next.out |= only(p)
		return t.result(next)
	case len(options) == 0:
		return only((p + t.players - 1) % t.players)
	}
	results := make([]playerSet, len(options))
	for i, option := range options {
		next.game = option
		results[i] = t.result(next)
	}
	return t.choose(now.convention, p, results)
}

// choose combines the results of the mover's options.
func (t *Table) choose(convention string, p int, results []playerSet) playerSet {
	if slices.Contains(results, only(p)) {
		return only(p)
	}
	if slices.Min(results) == slices.Max(results) {
		return results[0]
	}
	var all, hopeful playerSet
	for _, result := range results {
		all |= result
		if result.has(p) {
			hopeful |= result
		}
	}
	switch convention {
	case "podium":
		for !all.has(p) {
			p = (p + 1) % t.players
		}
		return only(p)
	case "last-move", "elimination":
		return noWinner
	case "straffin":
		if hopeful != 0 {
			return hopeful
		}
		return all
	case "revenge":
		return all &^ only(p)
	}
	panic("naive: unknown convention " + convention)
}
