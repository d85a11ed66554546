package naive

import (
	"cmp"
	"slices"
	"strings"
)

// misere returns the winner for each starter when a stuck player wins.
func (t *Table) misere(g *Game) string {
	var class string
	for starter := range t.players {
		class += t.letter(only(t.misereWinner(move{g, starter})))
	}
	if t.players == 2 {
		return twoPlayerClasses[class]
	}
	return class
}

// A move is a game and the player whose turn it is.
type move struct {
	game  *Game
	mover int
}

func (t *Table) misereWinner(now move) int {
	return remember(t.misereWinners, now, func(now move) int {
		var winners []int
		for _, next := range t.after(now) {
			winners = append(winners, t.misereWinner(next))
		}
		favourite := now.mover
		for len(winners) > 0 && !slices.Contains(winners, favourite) {
			favourite = (favourite + 1) % t.players
		}
		return favourite
	})
}

// after lists the mover's options, each with the next player to move.
func (t *Table) after(now move) (moves []move) {
	options := now.game.Options[now.mover]
	t.Meter.spend(1 + len(options))
	for _, option := range options {
		moves = append(moves, move{option, (now.mover + 1) % t.players})
	}
	return moves
}

// uniqueLoser lists the safe players for each starter, when the first to be stuck is the only loser.
func (t *Table) uniqueLoser(g *Game) string {
	var lists []string
	for starter := range t.players {
		list := ""
		for player := range t.players {
			if t.isSafe(safetyQuestion{move{g, starter}, player}) {
				list += t.letter(only(player))
			}
		}
		lists = append(lists, cmp.Or(list, "-"))
	}
	return strings.Join(lists, "/")
}

// A safetyQuestion is a turn as one player sees it, whom all the others want to be stuck first.
type safetyQuestion struct {
	move
	player int
}

func (t *Table) isSafe(now safetyQuestion) bool {
	return remember(t.safe, now, func(now safetyQuestion) bool {
		var safe []bool
		for _, next := range t.after(now.move) {
			safe = append(safe, t.isSafe(safetyQuestion{next, now.player}))
		}
		if now.mover == now.player {
			return slices.Contains(safe, true)
		}
		return !slices.Contains(safe, false)
	})
}
