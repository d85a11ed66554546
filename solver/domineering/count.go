package domineering

// A tally bounds the number of moves that a player has left.
type tally struct {
	most  int // the dominoes that fit if the opponent never moves
	cells int // the cells that some domino of the player's covers
	// Dominoes that do not overlap: the opponent can touch no safe one, and with each move spoils
	// at most one that is apart, or two that are crowded.
	safe, apart, crowded int
}

// count tallies the dominoes along the rows of a view.
func count(p plane, stride uint) tally {
	exposed := p.and(p.up(stride).or(p.down(stride)))
	safe := p.andNot(exposed).dominoes()
	open := p.andNot(safe.or(safe.down(1))).dominoes()
	covered := open.or(open.down(1))
	touching := covered.and(covered.up(stride).or(covered.down(stride)))
	crowded := open.and(touching.or(touching.up(1)))
	return tally{
		most:    p.dominoes().size(),
		cells:   p.and(p.up(1).or(p.down(1))).size(),
		safe:    safe.size(),
		apart:   open.size() - crowded.size(),
		crowded: crowded.size(),
	}
}

// Whose turn it is, as the moves that going first is worth.
const (
	first  = 1
	second = 0
)

// outlasts reports whether a player surely wins, going first or second. The player takes crowded
// dominoes, then those apart, and the safe ones last. So one of two apart is taken and one of three
// crowded, and each costs the opponent a cell.
func (t tally) outlasts(opponent tally, turn int) bool {
	taken := (2*t.crowded + 3*t.apart + 4*turn) / 6
	taken = min(taken, (t.crowded+t.apart+turn)/2)
	return t.safe+taken >= min(opponent.most, (opponent.cells-taken)/2)+turn
}

// score is what move ordering maximises, less the opponent's.
func (t tally) score() int { return t.most + t.safe }
