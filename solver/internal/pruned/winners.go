package pruned

// A set has a bit for each player who may win.
type set uint8

const everyone set = 7

// A rule gives the result for a mover who cannot win outright. Bit r of results is set if some
// option has the result r.
type rule func(mover int, results uint8) set

func podium(mover int, results uint8) set {
	if next := set(1) << Next[mover]; results>>next&1 != 0 {
		return next
	}
	return 1 << Previous[mover]
}

func straffin(mover int, results uint8) set {
	if hopeful := union(results, 1<<mover); hopeful != 0 {
		return hopeful
	}
	return union(results, everyone)
}

func revenge(mover int, results uint8) set {
	all := union(results, everyone)
	if results == 1<<all {
		return all
	}
	return all &^ (1 << mover)
}

// union joins the results that have one of the given players.
func union(results uint8, having set) (all set) {
	for result := range everyone + 1 {
		if results>>result&1 != 0 && result&having != 0 {
			all |= result
		}
	}
	return all
}

// winners applies a rule under which play ends when the mover is stuck.
func (s *search) winners(mover int, decide rule) set {
	base := len(s.moves)
	if s.moves = s.game.Moves(mover, s.moves); len(s.moves) == base {
		return 1 << Previous[mover]
	}
	key, question := s.game.Key(), uint8(1+mover)
	answer, known := s.table.get(key, question)
	if !known {
		before := s.visited
		answer = uint8(s.choose(mover, base, decide))
		s.table.put(key, question, answer, s.visited-before)
	}
	s.moves = s.moves[:base]
	return set(answer)
}

func (s *search) choose(mover, base int, decide rule) set {
	var results uint8
	for _, move := range s.rank(Goal{Hero: mover}, mover, base) {
		s.game.Play(mover, move.ID)
		result := s.winners(Next[mover], decide)
		s.game.Undo(mover, move.ID)
		if result == 1<<mover {
			return result
		}
		results |= 1 << result
	}
	return decide(mover, results)
}
