package domineering3d

import "math/bits"

// A bitboard is a set of up to 128 cells, by their index in a grid.
type bitboard struct{ low, high uint64 }

const bitboardCells = 128

func oneCell(index int) bitboard { return bitboard{low: 1}.up(index) }

func (b bitboard) and(c bitboard) bitboard { return bitboard{b.low & c.low, b.high & c.high} }

func (b bitboard) or(c bitboard) bitboard { return bitboard{b.low | c.low, b.high | c.high} }

func (b bitboard) without(c bitboard) bitboard { return bitboard{b.low &^ c.low, b.high &^ c.high} }

func (b bitboard) empty() bool { return b.low|b.high == 0 }

func (b bitboard) count() int32 { return int32(bits.OnesCount64(b.low) + bits.OnesCount64(b.high)) }

// up adds n to each index. Of its three terms, those whose shifts pass 63 are zero.
func (b bitboard) up(n int) bitboard {
	return bitboard{b.low << uint(n), b.high<<uint(n) | b.low>>uint(64-n) | b.low<<uint(n-64)}
}

// down takes n from each index.
func (b bitboard) down(n int) bitboard {
	return bitboard{b.low>>uint(n) | b.high<<uint(64-n) | b.high>>uint(n-64), b.high >> uint(n)}
}

func (b bitboard) first() int {
	if b.low != 0 {
		return bits.TrailingZeros64(b.low)
	}
	return 64 + bits.TrailingZeros64(b.high)
}

func (b bitboard) min(c bitboard) bitboard {
	if c.high < b.high || c.high == b.high && c.low < b.low {
		return c
	}
	return b
}

// reversed reflects a grid of so many cells along all three axes.
func (b bitboard) reversed(cells int) bitboard {
	return bitboard{bits.Reverse64(b.high), bits.Reverse64(b.low)}.down(bitboardCells - cells)
}
