package rhombination

import "github.com/cgtdb/cgtdb/solver"

// A class is a podium outcome, as the place of each starter's winner, and a birthday.
type class struct {
	places   [players]uint8
	birthday uint8
}

// classOf searches a board, and builds no form.
func (s *loserSearch) classOf(board *shape) class {
	return class{s.places(board), uint8(board.matching(board.all()))}
}

// turned returns the class of the board turned by 60 degrees.
func (c class) turned() class {
	return class{[players]uint8{c.places[2], c.places[0], c.places[1]}, c.birthday}
}

// Census searches one board of each set of turns, and gets the others by the rule for turns.
func (ruleset) Census(s *solver.Solver, size int, shard solver.Shard, counts map[solver.Class]int64) bool {
	if size > maxOrbit {
		return false
	}
	found, searcher := map[class]int64{}, newLoserSearch()
	orbits(size, shard, func(board *shape, boards int) bool {
		s.Budget().Visit(1)
		c := searcher.classOf(board)
		for range boards {
			found[c]++
			c = c.turned()
		}
		return true
	})
	for c, n := range found {
		counts[solver.Class{Outcome: outcomeOf(c.places), Birthday: int64(c.birthday)}] += n
	}
	return true
}
