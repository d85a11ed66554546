package domineering

import (
	"encoding/binary"
	"math/bits"

	"github.com/cgtdb/cgtdb/solver"
	squares "github.com/cgtdb/cgtdb/solver/internal/bitboard"
)

// A bitboard is a set of cells within 8 rows of 8. Bit 8r+c is row r, column c.
type bitboard uint64

const (
	side                 = 8
	firstColumn bitboard = 0x0101010101010101
	lastColumn           = firstColumn << (side - 1)
)

func (b bitboard) size() int { return bits.OnesCount64(uint64(b)) }

func (b bitboard) neighbours() bitboard {
	return b<<side | b>>side | (b&^lastColumn)<<1 | (b&^firstColumn)>>1
}

// moves returns the first cell of each domino that a player can place, and the shift to its second.
func (b bitboard) moves(player int) (cells bitboard, step uint) {
	if player == left {
		return b & (b >> side), side
	}
	return b & ((b &^ firstColumn) >> 1), 1
}

// appendPieces appends the connected pieces of two or more cells.
func (b bitboard) appendPieces(pieces []solver.Position) []solver.Position {
	b &= b.neighbours() // drops the lone cells
	for b != 0 {
		piece := b.firstPiece()
		b &^= piece
		pieces = append(pieces, smallPiece(piece.cornered()))
	}
	return pieces
}

// maxSpelling is the room that spell needs.
const maxSpelling = side * (side + 1)

// rowSpellings has the eight marks of each row, packed so that one store writes them.
var rowSpellings = func() (rows [1 << side]uint64) {
	for row := range rows {
		for column := range side {
			rows[row] |= uint64("#."[row>>column&1]) << (8 * column)
		}
	}
	return rows
}()

// spell appends the rows of a cornered board.
func (b bitboard) spell(text []byte) []byte {
	for width := bits.Len8(b.columns()); b != 0; b >>= side {
		end := len(text) + width
		text = append(binary.LittleEndian.AppendUint64(text, rowSpellings[uint8(b)])[:end], rowEnd)
	}
	return text[:len(text)-1]
}

// firstPiece returns the connected piece that holds the first cell.
func (b bitboard) firstPiece() bitboard {
	for piece := b & -b; ; {
		// The carries of the sum run along whole rows at once.
		inner := b &^ lastColumn
		grown := (piece | piece.neighbours() | ((inner + piece&inner) ^ inner)) & b
		if grown == piece || grown == b {
			return grown
		}
		piece = grown
	}
}

// columns returns the occupied columns, as a row.
func (b bitboard) columns() uint8 {
	b |= b >> 32
	b |= b >> 16
	return uint8(b | b>>8)
}

// cornered moves the cells, of which there must be some, up and left as far as they go.
func (b bitboard) cornered() bitboard {
	return b >> ((bits.TrailingZeros64(uint64(b))&^(side-1) + bits.TrailingZeros8(b.columns())) & 63)
}

// extent returns the height and width of a cornered board.
func (b bitboard) extent() (height, width int) {
	return (bits.Len64(uint64(b)) + side - 1) / side, bits.Len8(b.columns())
}

func (b bitboard) transposed() bitboard { return bitboard(squares.Transposed(uint64(b))) }

// reflections returns a cornered board's images in its two axes, itself among them.
func (b bitboard) reflections(height, width int) [4]bitboard {
	up := (side * (side - height)) & 63
	flipped := bitboard(bits.ReverseBytes64(uint64(b))) >> up
	turned := bitboard(bits.Reverse64(uint64(b))) >> ((up + side - width) & 63)
	mirrored := bitboard(bits.ReverseBytes64(uint64(turned))) >> up
	return [4]bitboard{b, flipped, turned, mirrored}
}

func (b bitboard) leastReflection(height, width int) bitboard {
	images := b.reflections(height, width)
	return min(images[0], images[1], images[2], images[3])
}

// representative returns one board for all eight images of a cornered board,
// and whether it is a transposed image, whose value is the negative.
func (b bitboard) representative() (image bitboard, transposed bool) {
	height, width := b.extent()
	if height < width {
		return b.leastReflection(height, width), false
	}
	image = b.transposed().leastReflection(width, height)
	if height == width {
		if upright := b.leastReflection(height, width); upright <= image {
			return upright, false
		}
	}
	return image, true
}
