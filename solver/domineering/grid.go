package domineering

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A grid is a board of any size, kept as its spelling: rows of one length, joined by rowEnd.
// The joints serve as walls, so the neighbours of the cell at i are at i±1 and i±(width+1).
type grid string

const (
	free    = '.'
	blocked = '#'
	rowEnd  = '/'
)

// cellsPerStep is how many cells of a grid are read or written for one step of work.
const cellsPerStep = 4

func rectangle(height, width int) grid {
	row := strings.Repeat(string(free), width)
	return grid(strings.Repeat(row+string(rowEnd), height-1) + row)
}

func (g grid) size() int { return strings.Count(string(g), string(free)) }

func (g grid) extent() (height, width int) {
	if width = strings.IndexByte(string(g), rowEnd); width < 0 {
		return 1, len(g)
	}
	return (len(g) + 1) / (width + 1), width
}

// moves yields the two cells of each domino that a player can place.
func (g grid) moves(player int) iter.Seq2[int, int] {
	return func(yield func(first, second int) bool) {
		step := 1
		if player == left {
			_, width := g.extent()
			step = width + 1
		}
		for i := range len(g) - step {
			if g[i] == free && g[i+step] == free && !yield(i, i+step) {
				return
			}
		}
	}
}

func (g grid) transposed() grid {
	height, width := g.extent()
	text := make([]byte, 0, width*(height+1))
	for column := range width {
		for i := column; i < len(g); i += width + 1 {
			text = append(text, g[i])
		}
		text = append(text, rowEnd)
	}
	return grid(text[:len(text)-1])
}

// mirrored reverses each row.
func (g grid) mirrored() []byte {
	_, width := g.extent()
	text := []byte(g)
	for i := 0; i < len(text); i += width + 1 {
		slices.Reverse(text[i : i+width])
	}
	return text
}

// representative returns one grid for the images of g, and whether it is a transposed image.
// Unlike a bitboard, a square grid is not matched with its transpose.
func (g grid) representative() (image grid, transposed bool) {
	if height, width := g.extent(); height > width {
		g, transposed = g.transposed(), true
	}
	consider := func(text []byte) {
		if string(text) < string(g) {
			g = grid(text)
		}
	}
	turned, mirrored := []byte(g), g.mirrored()
	consider(mirrored)
	for _, text := range [2][]byte{turned, mirrored} {
		slices.Reverse(text)
		consider(text)
	}
	return g, transposed
}

// A cell is a place on a board, counted from the top left.
type cell struct{ row, column int32 }

// pieceOf returns the position made of some connected cells.
func pieceOf(cells []cell, budget *input.Budget) solver.Position {
	low, high := cells[0], cells[0]
	for _, c := range cells {
		low = cell{min(low.row, c.row), min(low.column, c.column)}
		high = cell{max(high.row, c.row), max(high.column, c.column)}
	}
	height, width := int(high.row-low.row)+1, int(high.column-low.column)+1
	if height <= side && width <= side {
		var b bitboard
		for _, c := range cells {
			b |= 1 << ((side*(c.row-low.row) + c.column - low.column) & 63)
		}
		return smallPiece(b)
	}
	// Boxes can overlap, so the pieces of a board can take far more room than it does.
	budget.Spend(height * width / cellsPerStep)
	text := bytes.Repeat([]byte{blocked}, height*(width+1)-1)
	for i := width; i < len(text); i += width + 1 {
		text[i] = rowEnd
	}
	for _, c := range cells {
		text[int(c.row-low.row)*(width+1)+int(c.column-low.column)] = free
	}
	return largePiece(text)
}

// A cutter splits grids into pieces, and keeps its buffers from one to the next.
type cutter struct {
	unseen []byte
	cells  []cell
}

// appendPieces appends the connected pieces of two or more cells that are left when some are covered.
func (c *cutter) appendPieces(pieces []solver.Position, g grid, budget *input.Budget, covered ...int) []solver.Position {
	budget.Spend(len(g) / cellsPerStep)
	c.unseen = append(c.unseen[:0], g...)
	for _, i := range covered {
		c.unseen[i] = blocked
	}
	_, width := g.extent()
	for i, mark := range c.unseen {
		if mark == free {
			if c.flood(i, width+1); len(c.cells) > 1 {
				pieces = append(pieces, pieceOf(c.cells, budget))
			}
		}
	}
	return pieces
}

// flood moves the piece that holds a cell from c.unseen to c.cells.
func (c *cutter) flood(start, stride int) {
	unseen, cells := c.unseen, c.cells[:0]
	take := func(i int, row, column int32) {
		if uint(i) < uint(len(unseen)) && unseen[i] == free {
			unseen[i] = blocked
			cells = append(cells, cell{row, column})
		}
	}
	take(start, int32(start/stride), int32(start%stride))
	for next := 0; next < len(cells); next++ { //nolint:intrange // take lengthens cells
		row, column := cells[next].row, cells[next].column
		i := int(row)*stride + int(column)
		take(i+1, row, column+1)
		take(i-1, row, column-1)
		take(i+stride, row+1, column)
		take(i-stride, row-1, column)
	}
	c.cells = cells
}
