// Package bitboard solves two-player games on small boards of squares, with a machine word for each kind of cell.
// It suits a game whose rules are the same for both players, and in every direction.
package bitboard

import (
	"iter"
	"math/bits"
	"strings"
)

// A Board is three sets of cells, as the player to move sees them. Any other cell is absent.
type Board struct{ Free, Mine, Theirs uint64 }

// Cells are those that are not absent.
func (b Board) Cells() uint64 { return b.Free | b.Mine | b.Theirs }

// Within keeps only some cells.
func (b Board) Within(cells uint64) Board {
	return Board{b.Free & cells, b.Mine & cells, b.Theirs & cells}
}

// Swapped is the board as the other player sees it, and so its negative.
func (b Board) Swapped() Board { return Board{b.Free, b.Theirs, b.Mine} }

// Count returns the size of a set of cells.
func Count(cells uint64) int { return bits.OnesCount64(cells) }

// First returns the first cell of a set, as a set.
func First(cells uint64) uint64 { return cells & -cells }

// A Frame is the distance in bits from a cell to the one below it. Each row ends in at least one
// absent cell, so that no step leads from the end of one row into the next.
type Frame uint

// square is the frame of all boards up to 7 by 7, which alone can be transposed.
const square Frame = 8

// room is the length of all the rows of a frame. The last needs no cell after it.
const room = 65

// Read takes a stored spelling, in which Left's stones are x and Right's o, as Left sees it.
// A long board is laid on its side. It reports false if the board does not fit a word,
// which holds 7x8, 6x9, 5x12, 4x15, 3x20, 2x31 or 1x64.
func Read(spelling string, free byte) (b Board, f Frame, fits bool) {
	if len(spelling) > 2*room {
		return b, 0, false
	}
	rows := strings.Split(spelling, "/")
	short, long := min(len(rows), len(rows[0])), max(len(rows), len(rows[0]))
	f = square
	if long >= int(square) {
		f = Frame(room / short)
	}
	if long >= int(f) {
		return b, 0, false
	}
	down, across := int(f), 1
	if len(rows) > short {
		down, across = across, down
	}
	for row, text := range rows {
		for col := range len(text) {
			cell := uint64(1) << (row*down + col*across)
			switch text[col] {
			case free:
				b.Free |= cell
			case 'x':
				b.Mine |= cell
			case 'o':
				b.Theirs |= cell
			}
		}
	}
	return b, f, true
}

// Beside returns the cells that share a side with any of some cells. Absent ones are among them.
func (f Frame) Beside(cells uint64) uint64 { return cells<<1 | cells>>1 | cells<<f | cells>>f }

// Around is like Beside for sides and corners, and has the cells themselves.
func (f Frame) Around(cells uint64) uint64 {
	row := cells | cells<<1 | cells>>1
	return row | row<<f | row>>f
}

// Pairs counts the sides between two of some cells.
func (f Frame) Pairs(cells uint64) int { return Count(cells&(cells>>1)) + Count(cells&(cells>>f)) }

// Joined grows some cells into all of a set that they reach by sides.
func (f Frame) Joined(cells, set uint64) uint64 {
	for {
		grown := cells | f.Beside(cells)&set
		if grown == cells {
			return cells
		}
		cells = grown
	}
}

// Each yields the cells of a set one at a time.
func Each(cells uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for ; cells != 0; cells &= cells - 1 {
			if !yield(First(cells)) {
				return
			}
		}
	}
}
