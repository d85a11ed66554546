package games

import (
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/bitboard"
	"github.com/cgtdb/cgtdb/solver/internal/flood"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
	"github.com/cgtdb/cgtdb/solver/picture"
)

type nogo struct {
	scriptedBoard
	*bitboard.Rules
}

// NewNoGo returns Go without captures.
func NewNoGo(string) (solver.Ruleset, error) {
	script, err := boardScript("nogo")
	if err != nil {
		return nil, err
	}
	return nogo{script, &bitboard.Rules{
		Free: '.', Moves: nogoMoves, Piece: nogoPiece, Promise: nogoPromise,
		Seeds:   func(_ bitboard.Frame, b bitboard.Board) uint64 { return b.Free },
		IsSmall: func(piece bitboard.Board) bool { return bitboard.Count(piece.Free) <= 3 },
	}}, nil
}

// Parse refuses a group without a liberty.
func (r nogo) Parse(s *solver.Solver, text string) (solver.Position, error) {
	p, err := r.scriptedBoard.Parse(s, text)
	if err != nil {
		return nil, err
	}
	notation := r.Notation()
	return p, scan.ReadTerms(text, "", func(term string) error {
		b, err := notation.Read(term)
		if err != nil {
			return nil //nolint:nilerr // it is an empty rectangle, such as 3x4
		}
		stone, found := firstWithoutLiberty(b)
		if !found {
			return nil
		}
		return input.Syntax(term, offsetOf(stone, term, notation), "the group at %s has no liberty", stone)
	})
}

// firstWithoutLiberty returns a stone that no path of its own colour joins to a free cell.
func firstWithoutLiberty(b picture.Board) (stone picture.Cell, found bool) {
	isReached := map[picture.Cell]bool{}
	var free []picture.Cell
	for c := range b.Cells() {
		if b.At(c) == picture.Free {
			isReached[c] = true
			free = append(free, c)
		}
	}
	flood.Fill(free, func(reached []picture.Cell, from picture.Cell) []picture.Cell {
		piece := b.At(from)
		for _, c := range b.Tiling.Neighbours(from) {
			joins := b.At(c) == piece || piece == picture.Free && b.At(c) != picture.Absent
			if joins && !isReached[c] {
				isReached[c] = true
				reached = append(reached, c)
			}
		}
		return reached
	})
	for c := range b.Cells() {
		if !isReached[c] {
			return c, true
		}
	}
	return stone, false
}

// offsetOf finds a cell in the text of a board.
func offsetOf(cell picture.Cell, text string, n picture.Notation) int {
	symbols := n.Symbols()
	at, inRow := picture.Cell{Row: -1}, false
	for offset, symbol := range text {
		wasInRow := inRow
		inRow = strings.ContainsRune(symbols, symbol)
		at.Col++
		if inRow && !wasInRow {
			at = picture.Cell{Row: at.Row + 1}
		}
		if inRow && at == cell {
			return offset
		}
	}
	return 0
}

// liberties returns the last liberty of each group that has just one, and those of all the other groups.
func liberties(f bitboard.Frame, stones, free uint64) (last, spare uint64) {
	for stones != 0 {
		group := f.Joined(bitboard.First(stones), stones)
		stones &^= group
		own := f.Beside(group) & free
		if own == bitboard.First(own) {
			last |= own
		} else {
			spare |= own
		}
	}
	return last, spare
}

// nogoPoints returns where the mover may play, and where his opponent may.
func nogoPoints(f bitboard.Frame, b bitboard.Board) (mine, theirs uint64) {
	myLast, mySpare := liberties(f, b.Mine, b.Free)
	theirLast, theirSpare := liberties(f, b.Theirs, b.Free)
	open := b.Free & f.Beside(b.Free)
	return (open | mySpare) &^ theirLast, (open | theirSpare) &^ myLast
}

func nogoMoves(f bitboard.Frame, b bitboard.Board, after []bitboard.Board) []bitboard.Board {
	points, _ := nogoPoints(f, b)
	for point := range bitboard.Each(points) {
		after = append(after, bitboard.Board{Free: b.Free ^ point, Mine: b.Mine | point, Theirs: b.Theirs})
	}
	return after
}

// nogoPiece stops between stones of different colours, neither of which is more than a wall to the other.
func nogoPiece(f bitboard.Frame, b bitboard.Board, piece uint64) uint64 {
	for {
		throughMine := f.Beside(piece&^b.Theirs) & (b.Free | b.Mine)
		throughTheirs := f.Beside(piece&^b.Mine) & (b.Free | b.Theirs)
		grown := piece | throughMine | throughTheirs
		if grown == piece {
			return piece
		}
		piece = grown
	}
}

func nogoPromise(f bitboard.Frame, b bitboard.Board) int {
	mine, theirs := nogoPoints(f, b)
	return bitboard.Count(mine) - bitboard.Count(theirs)
}
