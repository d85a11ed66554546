package rhombination

import (
	"math/bits"

	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

// A loserSearch finds who is stuck first under the podium rule, on many small boards in turn. It asks only
// whether a given player is, and so can stop sooner than a [search]. It also has a table for each set
// of one player's moves, from which it bounds how long each can last.
type loserSearch struct {
	sides [players]side
	// known has what the search of the present board has found: see [loserSearch.key].
	known [1 << knownBits]uint64
	board uint64 // counts the boards, so that known need seldom be cleared
}

const (
	mostOwnMoves = maxOrbit / 2 // no two of one player's moves overlap
	knownBits    = 11
	seatBits     = players
	playerBits   = 2
	boardBits    = 64 - players*mostOwnMoves - playerBits - seatBits
)

// A moveSet has a bit for each of one player's moves.
type moveSet uint16

// size reads a table, since bits.OnesCount tests the processor each time.
func (m moveSet) size() int { return int(setSizes[m%(1<<mostOwnMoves)]) }

var setSizes = func() (sizes [1 << mostOwnMoves]uint8) {
	for set := range sizes {
		sizes[set] = uint8(bits.OnesCount(uint(set)))
	}
	return sizes
}()

type side struct {
	player         uint64
	next, previous *side
	all            moveSet
	overlaps       [1 << mostOwnMoves]overlaps // by set of this player's moves
}

// overlaps are the moves of the other two players that overlap a set of moves.
type overlaps struct{ next, previous overlap }

// A rhombus overlaps at most two of another player's.
type overlap struct{ once, twice moveSet }

func (o overlap) with(more moveSet) overlap { return overlap{o.once | more, o.twice | o.once&more} }

// most returns how many moves of the set one of some other moves can close.
func (o overlap) most(others moveSet) int {
	return oneIf(o.once&others != 0) + oneIf(o.twice&others != 0)
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (s *side) overlapsOf(moves moveSet) *overlaps { return &s.overlaps[moves%(1<<mostOwnMoves)] }

// openMoves are those of the player to move, of the next player and of the previous one.
type openMoves struct{ mover, next, previous moveSet }

// seats is a set of players, named from the one to move.
type seats uint8

const (
	moverSeat seats = 1 << iota
	nextSeat
	previousSeat
	allSeats = moverSeat | nextSeat | previousSeat
)

func newLoserSearch() *loserSearch {
	s := new(loserSearch)
	for p := range s.sides {
		own := &s.sides[p]
		own.player, own.next, own.previous = uint64(p), &s.sides[(p+1)%players], &s.sides[(p+2)%players]
	}
	return s
}

// places is like [search.places], for a board of at most maxOrbit cells.
func (s *loserSearch) places(board *shape) (places [players]uint8) {
	s.set(board)
	for p := range places {
		starter := &s.sides[p]
		open := openMoves{starter.all, starter.next.all, starter.previous.all}
		switch {
		case s.canWin(starter, open):
			places[p] = 0
		case s.canAvoidLoss(starter, open):
			places[p] = 1
		default:
			places[p] = 2
		}
	}
	return places
}

func (s *loserSearch) set(board *shape) {
	var (
		covering [players][maxShape]moveSet
		ends     [players][mostOwnMoves][2]uint8
		moves    [players]int
	)
	for lefts := board.lefts; lefts != 0; lefts &= lefts - 1 {
		i := bits.TrailingZeros64(lefts)
		for p, partner := range board.near[i] {
			if partner == 0 {
				continue
			}
			j := bits.TrailingZeros64(partner)
			covering[p][i], covering[p][j] = 1<<moves[p], 1<<moves[p]
			ends[p][moves[p]] = [2]uint8{uint8(i), uint8(j)}
			moves[p]++
		}
	}
	for p := range s.sides {
		own := &s.sides[p]
		own.all = 1<<moves[p] - 1
		byNext, byPrevious := &covering[own.next.player], &covering[own.previous.player]
		for move, cells := range ends[p][:moves[p]] {
			next, previous := byNext[cells[0]]|byNext[cells[1]], byPrevious[cells[0]]|byPrevious[cells[1]]
			without, with := own.overlaps[:1<<move], own.overlaps[1<<move:]
			for set, o := range without {
				with[set] = overlaps{o.next.with(next), o.previous.with(previous)}
			}
		}
	}
	s.board++
	if s.board == 1<<boardBits {
		s.board = 1
		clear(s.known[:])
	}
}

// canWin reports whether the mover can leave the next player to lose.
func (s *loserSearch) canWin(mover *side, open openMoves) bool {
	against := mover.next.overlapsOf(open.next).previous
	contested := against.once | mover.previous.overlapsOf(open.previous).next.once
	for order := inOrder(open.mover, against.twice, against.once, contested); order != 0; order &= order - 1 {
		if s.loses(mover.next, mover.play(open, order), moverSeat) {
			return true
		}
	}
	return false
}

// canAvoidLoss reports whether the mover has an option in which another player loses.
func (s *loserSearch) canAvoidLoss(mover *side, open openMoves) bool {
	a, b := mover.next.overlapsOf(open.next).previous, mover.previous.overlapsOf(open.previous).next
	closesThree, closesTwo := a.twice&b.once|a.once&b.twice, a.once&b.once|a.twice|b.twice
	for order := inOrder(open.mover, closesThree, closesTwo, a.once|b.once); order != 0; order &= order - 1 {
		if !s.loses(mover.next, mover.play(open, order), previousSeat) {
			return true
		}
	}
	return false
}

// inOrder lists moves in four sets of 16 bits, the most promising first. The good moves include the
// best, and are contested. The moves that nobody contests are all alike, so it lists only one.
func inOrder(moves, best, good, contested moveSet) uint64 {
	safe := moves &^ contested
	return uint64(moves&best) | uint64(moves&good&^best)<<16 | uint64(moves&contested&^good)<<32 | uint64(safe&-safe)<<48
}

// play makes the first move of a list from inOrder.
func (s *side) play(open openMoves, order uint64) openMoves {
	move := moveSet(1) << (bits.TrailingZeros64(order) & 15)
	closed := s.overlapsOf(move)
	return openMoves{open.next &^ closed.next.once, open.previous &^ closed.previous.once, open.mover &^ move}
}

// loses reports whether the player in one seat is stuck first.
func (s *loserSearch) loses(mover *side, open openMoves, seat seats) bool {
	key := s.key(mover, open)
	entry := &s.known[memo.Mix(key)>>(64-knownBits)]
	possible := possibleLosers(mover, open)
	if *entry&^uint64(allSeats) == key {
		possible &= seats(*entry)
	}
	if possible&seat == 0 || possible == seat {
		return possible == seat
	}
	var loses bool
	switch seat {
	case moverSeat:
		loses = !s.canAvoidLoss(mover, open)
	case nextSeat:
		loses = s.canWin(mover, open)
	default:
		moverIsSafe := possible&moverSeat == 0 || s.canAvoidLoss(mover, open)
		loses = moverIsSafe && (possible&nextSeat == 0 || !s.canWin(mover, open))
	}
	if loses {
		possible = seat
	} else {
		possible &^= seat
	}
	*entry = key | uint64(possible)
	return loses
}

// key leaves its lowest three bits for the seats whose players may yet be the loser.
func (s *loserSearch) key(mover *side, open openMoves) uint64 {
	moves := (uint64(open.mover)<<mostOwnMoves|uint64(open.next))<<mostOwnMoves | uint64(open.previous)
	position := s.board<<(players*mostOwnMoves) | moves
	return (position<<playerBits | mover.player) << seatBits
}

// possibleLosers leaves out a player who can outlast another whatever the others do. Losing is his
// worst result, so he then does not.
func possibleLosers(mover *side, open openMoves) seats {
	a, b, c := open.mover, open.next, open.previous
	ofA, ofB, ofC := mover.overlapsOf(a), mover.next.overlapsOf(b), mover.previous.overlapsOf(c)
	// aOnB is the most moves of b that one of a closes.
	aOnB, aOnC := ofB.previous.most(a), ofC.next.most(a)
	bOnA, bOnC := ofA.next.most(b), ofC.previous.most(b)
	cOnA, cOnB := ofA.previous.most(c), ofB.next.most(c)
	sureA := a.size() - mostLost(a&(ofB.previous.once|ofC.next.once), 0, bOnA+cOnA)
	sureB := b.size() - mostLost(b&(ofA.next.once|ofC.previous.once), aOnB, aOnB+cOnB)
	sureC := c.size() - mostLost(c&(ofA.previous.once|ofB.next.once), aOnC+bOnC, aOnC+bOnC)
	mayA := sureA <= min(b.size()-aOnB, c.size()-aOnC)
	mayB := sureB < min(a.size(), c.size()+1)
	mayC := sureC < min(a.size(), b.size())
	return seats(oneIf(mayA) | oneIf(mayB)<<1 | oneIf(mayC)<<2)
}

// mostLost returns how many of his contested moves a player can lose who plays those first, if the
// others close so many before his first turn, and so many between two turns.
func mostLost(contested moveSet, before, between int) int {
	return int(lostMoves[before&7][between&7][contested.size()&15])
}

var lostMoves = func() (lost [8][8][16]uint8) {
	for before := range lost {
		for between := range lost[before] {
			for contested := range lost[before][between] {
				played := (max(contested-before, 0) + between) / (between + 1)
				lost[before][between][contested] = uint8(contested - played)
			}
		}
	}
	return lost
}()
