package games

import (
	"math/bits"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/internal/bitboard"
	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

type toads struct{ scriptedBoard }

// NewToads returns Toads and Frogs, from Winning Ways.
func NewToads(string) (solver.Ruleset, error) {
	script, err := boardScript("toads")
	if err != nil {
		return nil, err
	}
	return toads{script}, nil
}

// A strip has its left end in the lowest bit.
type strip struct{ free, toads, frogs uint64 }

// longestStrip leaves two bits of a key for each cell.
const longestStrip = 32

func (p strip) key() uint64 { return (p.free|p.toads)<<longestStrip | p.free | p.frogs }

func (toads) Value(s *solver.Solver, part solver.Position) (conway.Value, bool) {
	if part.Size() > longestStrip {
		return 0, false
	}
	var p strip
	for i, symbol := range part.String() {
		switch symbol {
		case 't':
			p.toads |= 1 << i
		case 'f':
			p.frogs |= 1 << i
		default:
			p.free |= 1 << i
		}
	}
	return stripSolver{s, solver.Cache[memo.Map](s)}.sum(p), true
}

// withoutStuck takes away the pieces that block one another for good. Nothing can pass them, so they are as good as walls.
func (p strip) withoutStuck() strip {
	walls := ^(p.free | p.toads | p.frogs)
	toads, frogs := p.toads, p.frogs
	for {
		open := ^(walls | toads | frogs)
		stuckToads := toads &^ (open>>1 | frogs>>1&(open>>2))
		stuckFrogs := frogs &^ (open<<1 | toads<<1&(open<<2))
		if stuckToads == toads && stuckFrogs == frogs {
			return strip{p.free, p.toads ^ toads, p.frogs ^ frogs}
		}
		toads, frogs = stuckToads, stuckFrogs
	}
}

// negative is the strip seen from the other side, for one that begins at the lowest bit.
func (p strip) negative() strip {
	by := bits.LeadingZeros64(p.free | p.toads | p.frogs)
	return strip{bits.Reverse64(p.free) >> by, bits.Reverse64(p.frogs) >> by, bits.Reverse64(p.toads) >> by}
}

type stripSolver struct {
	*solver.Solver
	known *memo.Map // by key
}

func (s stripSolver) sum(p strip) (sum conway.Value) {
	p = p.withoutStuck()
	for cells := p.free | p.toads | p.frogs; cells != 0; {
		stretch := cells &^ (cells + bitboard.First(cells))
		cells ^= stretch
		by := bits.TrailingZeros64(stretch)
		part := strip{p.free & stretch >> by, p.toads & stretch >> by, p.frogs & stretch >> by}
		sum = s.Values().Add(sum, s.stretch(part))
	}
	return sum
}

// stretch solves only one of a strip and its negative.
func (s stripSolver) stretch(p strip) conway.Value {
	negative := p.negative()
	if negative.key() < p.key() {
		return s.Values().Neg(s.stretch(negative))
	}
	known, ok := s.known.Get(p.key())
	if ok {
		return conway.Value(known)
	}
	s.Budget().Spend(4 + bitboard.Count(p.free))
	s.Budget().Enter()
	var left, right []conway.Value
	for to := range bitboard.Each(p.free) {
		// A piece comes from the next cell, or from the one beyond it over an opponent.
		toad := p.toads & (to>>1 | to>>2&(p.frogs>>1))
		if toad != 0 {
			left = append(left, s.sum(strip{p.free ^ to ^ toad, p.toads ^ to ^ toad, p.frogs}))
		}
		frog := p.frogs & (to<<1 | to<<2&(p.toads<<1))
		if frog != 0 {
			right = append(right, s.sum(strip{p.free ^ to ^ frog, p.toads, p.frogs ^ to ^ frog}))
		}
	}
	s.Budget().Leave()
	v := s.Values().Make(left, right)
	s.known.Put(p.key(), uint32(v))
	return v
}
