package rhombination

import "github.com/cgtdb/cgtdb/solver"

// Census searches one board of each set of turns, and gets the others by the rule for turns.
func (ruleset) Census(s *solver.Solver, size int, shard solver.Shard, counts map[solver.Class]int64) bool {
	if size > maxKeyed {
		return false
	}
	type class struct {
		places   [players]uint8
		birthday uint8
	}
	found := map[class]int64{}
	orbits(size, shard, func(board *shape, boards int) bool {
		s.Budget().Visit(1)
		var game search
		game.add(board)
		c := class{game.places(), uint8(board.matching(board.all()))}
		for range boards {
			found[c]++
			c.places = [players]uint8{c.places[2], c.places[0], c.places[1]}
		}
		return true
	})
	for c, n := range found {
		counts[solver.Class{Outcome: outcomeOf(c.places), Birthday: int64(c.birthday)}] += n
	}
	return true
}
