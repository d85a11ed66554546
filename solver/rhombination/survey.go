package rhombination

import (
	"context"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Survey is like Census. It spells only the boards that could be the first of their class.
func (ruleset) Survey(ctx context.Context, _ *solver.Solver, size int, shard solver.Shard, tallyOf func(solver.Result) *solver.Tally) error {
	if size > maxOrbit {
		return input.Errorf("a survey takes boards of at most %d triangles", maxOrbit)
	}
	var (
		tallies  [maxOrbit/2 + 1][players][players][players]*solver.Tally // by birthday and places
		text     []byte
		searcher = newLoserSearch()
	)
	orbits(size, shard, func(board *shape, boards int) bool {
		c, cells := searcher.classOf(board), board.cells[:size]
		indents := indentsOfTurns(cells)
		spelledTurn := 0
		for sixths := range boards {
			slot := &tallies[c.birthday][c.places[0]][c.places[1]][c.places[2]]
			if *slot == nil {
				*slot = tallyOf(solver.Result{Convention: solver.Podium, Outcome: outcomeOf(c.places), Birthday: int64(c.birthday)})
			}
			tally := *slot
			c = c.turned()
			if !tally.Needs(leastSpelling(indents[sixths])) {
				tally.Positions++
				continue
			}
			for ; spelledTurn < sixths; spelledTurn++ {
				turnCells(cells)
			}
			text = appendSpelling(text[:0], cells)
			tally.Add(text)
		}
		return ctx.Err() == nil
	})
	return ctx.Err()
}

var mostIndented = strings.Repeat(".", maxOrbit) + "<"

// leastSpelling comes before every spelling that begins with just so many dots.
func leastSpelling(indent int32) string { return mostIndented[maxOrbit-indent:] }

// indentsOfTurns returns how many dots begin the spelling of each of a board's six turns.
func indentsOfTurns(cells []cell) (indents [6]int32) {
	const rowLength = 1 << 10 // more than any x, so that y*rowLength + x is in reading order
	var turned [maxOrbit]cell
	copy(turned[:], cells)
	for sixths := range 3 {
		start := turned[0]
		first, last := start.y*rowLength+start.x, start.y*rowLength+start.x
		left, right := start.x, start.x
		for i, c := range turned[:len(cells)] {
			place := c.y*rowLength + c.x
			first, last = min(first, place), max(last, place)
			left, right = min(left, c.x), max(right, c.x)
			turned[i] = c.turned()
		}
		columnOf := func(place int32) int32 {
			x := (place+rowLength/2)&(rowLength-1) - rowLength/2 // which may be negative
			return cell{x: x}.column()
		}
		indents[sixths] = columnOf(first) - columnOf(left)
		indents[sixths+3] = columnOf(right) - columnOf(last) // a half-turn reverses the reading order
	}
	return indents
}
