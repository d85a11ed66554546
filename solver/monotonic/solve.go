package monotonic

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A move is safe if it leaves no element that wins at once. So until somebody blunders this is a
// game of safe moves, which a player loses when he has none, unless he has none because the set
// is used up. Giving that draw to one player, and then to the other, makes two games without
// draws, in which the first winning move ends the search of a position.

// An ending says who is given a draw.
type ending bool

const (
	lastMoverWins  ending = false
	lastMoverLoses ending = true
)

// A score is the result for the player to move.
type score int8

const (
	loss score = iota - 1
	draw
	win
)

// A move is an unused element, or on Q a gap. The list of moves is all that the rest of the game depends on.
type move struct {
	name int
	room
}

func (p *position) moves(budget *input.Budget) []move {
	count := p.on.size()
	if count < 0 {
		count = len(p.played) + 1
	}
	for range 8 + len(p.played)/2 {
		budget.Spend(count) // the product could overflow
	}
	var moves []move
	for name, x := range p.choices() {
		moves = append(moves, move{name, p.roomOf(x)})
	}
	return moves
}

// mayDraw is false on Q, and on a chain too long for it by the theorem of Erdős and Szekeres.
func (p *position) mayDraw() bool {
	length, isChain := p.on.(chain)
	return p.on.size() >= 0 && (!isChain || length < defaultChain(p.m, p.n))
}

// solve returns the score of an unfinished position and, if asked, its best moves.
func (p *position) solve(s *solver.Solver, listBest bool) (score, []move) {
	moves := p.moves(s.Budget())
	result := win
	best := slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return !m.wins() })
	if len(best) == 0 {
		result, best = p.search(s, moves, listBest)
	}
	if !listBest {
		return result, nil
	}
	return result, best
}

func (p *position) search(s *solver.Solver, moves []move, listBest bool) (score, []move) {
	game := newListSearch(s, p, moves)
	// The mover makes the last move of a draw if he has an odd number of elements to choose from.
	against, favouring := lastMoverWins, lastMoverWins
	if p.mayDraw() {
		against = ending(len(moves)%2 == 1)
		favouring = !against
	}
	result, end := win, against
	if !game.wins(moves, against) {
		if !p.mayDraw() || !game.wins(moves, favouring) {
			return loss, nil
		}
		result, end = draw, favouring
	}
	var best []move
	if listBest {
		for i, twin := range game.twins(moves) {
			if left, safe := game.play(moves, twin); safe && !game.wins(left, end) {
				best = append(best, moves[i])
			}
		}
	}
	return result, best
}
