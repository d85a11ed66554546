package games

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/bitboard"
	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

type cram struct {
	scriptedBoard
	solver.Searcher
}

// NewCram returns impartial Domineering.
func NewCram(string) (solver.Ruleset, error) {
	script, err := boardScript("cram")
	if err != nil {
		return nil, err
	}
	return cram{script, &bitboard.Rules{
		Free: '.', Moves: dominoes,
		Seeds:   func(f bitboard.Frame, b bitboard.Board) uint64 { return b.Free & f.Beside(b.Free) },
		Piece:   func(f bitboard.Frame, b bitboard.Board, seed uint64) uint64 { return f.Joined(seed, b.Free) },
		IsSmall: func(piece bitboard.Board) bool { return bitboard.Count(piece.Free) <= 12 },
		Promise: func(f bitboard.Frame, b bitboard.Board) int { return -f.Pairs(b.Free) },
	}}, nil
}

func dominoes(f bitboard.Frame, b bitboard.Board, after []bitboard.Board) []bitboard.Board {
	for _, step := range [...]bitboard.Frame{f, 1} {
		for cell := range bitboard.Each(b.Free & (b.Free >> step)) {
			after = append(after, bitboard.Board{Free: b.Free ^ cell ^ cell<<step})
		}
	}
	return after
}

func (cram) Value(s *solver.Solver, part solver.Position) (conway.Value, bool) {
	b, f, fits := bitboard.Read(part.String(), '.')
	if !fits {
		return 0, false
	}
	byFrame := solver.Cache[map[bitboard.Frame]*cramSolver](s)
	if *byFrame == nil {
		*byFrame = map[bitboard.Frame]*cramSolver{}
	}
	if (*byFrame)[f] == nil {
		(*byFrame)[f] = &cramSolver{frame: f, budget: s.Budget()}
	}
	return s.Values().Nimber(int64((*byFrame)[f].nimber(b.Free))), true
}

// A cramSolver finds a piece's nimber by asking, for n = 0, 1, 2 and so on, whether the piece beside *n
// is lost. One winning move answers that, where a mex needs every option. The method is Lemoine and Viennot's.
type cramSolver struct {
	frame  bitboard.Frame
	budget *input.Budget
	known  memo.Map // by a piece's key
}

// isExact is the lowest bit of what is known of a piece. If it is set, the other bits are the nimber.
// If not, they are a set of nimbers that options have.
const isExact = 1

func (c *cramSolver) nimber(piece uint64) (n uint32) {
	for !c.pieceEquals(piece, n) {
		n++
	}
	return n
}

// equals reports whether any set of cells is *n. Only its largest piece is spared finding its nimber.
func (c *cramSolver) equals(cells uint64, n uint32) bool {
	var largest uint64
	for cells &= c.frame.Beside(cells); cells != 0; {
		piece := c.frame.Joined(bitboard.First(cells), cells)
		cells &^= piece
		if bitboard.Count(piece) > bitboard.Count(largest) {
			piece, largest = largest, piece
		}
		if piece != 0 {
			n ^= c.nimber(piece)
		}
	}
	return c.pieceEquals(largest, n)
}

func (c *cramSolver) pieceEquals(piece uint64, n uint32) bool {
	if int(n) > bitboard.Count(piece)/2 { // no nimber is above the length of the game
		return false
	}
	c.budget.Look(1)
	key := c.frame.Key(bitboard.Board{Free: piece}).Free
	entry, seen := c.known.Get(key)
	switch {
	case entry&isExact != 0:
		return n == entry>>1
	case entry&(2<<n) != 0:
		return false
	case !seen:
		c.budget.Spend(1)
	}
	if c.reaches(piece, n) {
		c.known.Put(key, entry|2<<n)
		return false
	}
	// The nimber is the least that no option has, so it is now at most n.
	least := uint32(0)
	for least < n && (entry&(2<<least) != 0 || c.reaches(piece, least)) {
		least++
	}
	c.known.Put(key, least<<1|isExact)
	return least == n
}

// reaches reports whether some option of a piece is *n.
func (c *cramSolver) reaches(piece uint64, n uint32) bool {
	var room [32]bitboard.Board
	options := dominoes(c.frame, bitboard.Board{Free: piece}, room[:0])
	return slices.ContainsFunc(options, func(option bitboard.Board) bool { return c.equals(option.Free, n) })
}
