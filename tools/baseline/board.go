package main

import "math/bits"

const (
	maxSize = 20
	// maxStrips is enough because a polyiamond needs two triangles to cross a strip.
	maxStrips = maxSize/2 + 1
)

// A board has a row of bits for each strip of the grid, in which < and > alternate. An even bit is
// a <. It touches the bits on either side of it, and the next higher bit of the strip before.
type board struct {
	strips [maxStrips + 1]uint64 // the last is always empty
	used   int                   // the strips from this one on are empty
}

const evenBits = 0x5555555555555555

// A triangle is one bit of a board.
type triangle struct {
	strip int
	bit   uint64
}

// neighbours returns the triangles that t makes a rhombus with; for a <, those of Left, Center and Right.
func (t triangle) neighbours() [players]triangle {
	across := triangle{t.strip + 1, t.bit >> 1}
	if t.bit&evenBits != 0 {
		across = triangle{t.strip - 1, t.bit << 1}
	}
	return [players]triangle{{t.strip, t.bit << 1}, across, {t.strip, t.bit >> 1}}
}

func (b *board) has(t triangle) bool { return t.strip >= 0 && b.strips[t.strip]&t.bit != 0 }
func (b *board) flip(t triangle)     { b.strips[t.strip] ^= t.bit }

// takePiece moves the connected piece with the first triangle of a strip to a board of its own,
// where that strip comes first. The strips before it must be empty.
func (b *board) takePiece(first int) (piece board) {
	from := b.strips[first:]
	piece.strips[0], piece.used = from[0]&-from[0], 1
	for grown := true; grown; {
		grown = false
		for i := 0; i < piece.used; i++ {
			strip := piece.strips[i]
			near := strip<<1 | strip>>1 | (piece.strips[i+1]&evenBits)<<1
			piece.strips[i] |= near & from[i]
			grown = grown || piece.strips[i] != strip
			next := (piece.strips[i] &^ evenBits) >> 1 & from[i+1]
			if next != 0 {
				piece.strips[i+1] |= next
				piece.used = max(piece.used, i+2)
			}
		}
	}
	for i, strip := range piece.strips[:piece.used] {
		from[i] &^= strip
	}
	return piece
}

// A key is the same for two connected boards exactly when one is the other moved.
type key [maxStrips]uint32

func (b *board) key() (k key) {
	var all uint64
	for _, strip := range b.strips[:b.used] {
		all |= strip
	}
	margin := bits.TrailingZeros64(all) &^ 1 // an odd shift would swap < with >
	for i, strip := range b.strips[:b.used] {
		k[i] = uint32(strip >> margin)
	}
	return k
}
