package bitboard

import "math/bits"

// lowered shifts a board to the start of the word. That may break its rows, but it keeps every
// distance between cells, so boards that are lowered alike are the same game.
func (b Board) lowered() Board {
	by := bits.TrailingZeros64(b.Cells()) & 63
	return Board{b.Free >> by, b.Mine >> by, b.Theirs >> by}
}

func (b Board) less(other Board) bool {
	switch {
	case b.Free != other.Free:
		return b.Free < other.Free
	case b.Mine != other.Mine:
		return b.Mine < other.Mine
	}
	return b.Theirs < other.Theirs
}

func lesser(a, b Board) Board {
	if b.less(a) {
		return b
	}
	return a
}

// Key names a board together with its images. It is no board to play on.
func (f Frame) Key(b Board) Board {
	key := f.leastReflection(b)
	if f == square {
		key = lesser(key, f.leastReflection(Board{Transposed(b.Free), Transposed(b.Mine), Transposed(b.Theirs)}))
	}
	return key
}

func (f Frame) leastReflection(b Board) Board {
	flipped := Board{f.flipped(b.Free), f.flipped(b.Mine), f.flipped(b.Theirs)}
	return lesser(leastHalfTurn(b), leastHalfTurn(flipped))
}

func leastHalfTurn(b Board) Board {
	turned := Board{bits.Reverse64(b.Free), bits.Reverse64(b.Mine), bits.Reverse64(b.Theirs)}
	return lesser(b.lowered(), turned.lowered())
}

// flipped puts the rows in reverse order.
func (f Frame) flipped(cells uint64) (image uint64) {
	if f == square {
		return bits.ReverseBytes64(cells)
	}
	for range room / f {
		image = image<<f | cells&(1<<f-1)
		cells >>= f
	}
	return image
}

// Transposed exchanges blocks across the diagonal of 8 rows of 8: single cells, then 2 by 2, then 4 by 4.
func Transposed(cells uint64) uint64 {
	moved := (cells ^ cells>>7) & 0x00aa00aa00aa00aa
	cells ^= moved ^ moved<<7
	moved = (cells ^ cells>>14) & 0x0000cccc0000cccc
	cells ^= moved ^ moved<<14
	moved = (cells ^ cells>>28) & 0x00000000f0f0f0f0
	return cells ^ moved ^ moved<<28
}
