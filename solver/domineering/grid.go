package domineering

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/flood"
	"github.com/cgtdb/cgtdb/solver/picture"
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
	width = strings.IndexByte(string(g), rowEnd)
	if width < 0 {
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
	images := g.reflections()
	return slices.Min(images[:]), transposed
}

// reflections returns the images of g in its two axes, itself among them. They share one allocation.
func (g grid) reflections() [4]grid {
	mirrored, n := g.mirrored(), len(g)
	text := append(make([]byte, 0, 512), mirrored...)
	text = append(text, g...)
	text = append(text, mirrored...)
	slices.Reverse(text[n:]) // which gives each of the two a half-turn
	all := grid(text)
	return [4]grid{g, all[:n], all[n : 2*n], all[2*n:]}
}

type cell = picture.Cell

// pieceOf returns the position made of some connected cells.
func pieceOf(cells []cell, budget *input.Budget) solver.Position {
	low, high := cells[0], cells[0]
	for _, c := range cells {
		low = cell{Row: min(low.Row, c.Row), Col: min(low.Col, c.Col)}
		high = cell{Row: max(high.Row, c.Row), Col: max(high.Col, c.Col)}
	}
	height, width := high.Row-low.Row+1, high.Col-low.Col+1
	if height <= side && width <= side {
		var b bitboard
		for _, c := range cells {
			b |= 1 << ((side*(c.Row-low.Row) + c.Col - low.Col) & 63)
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
		text[(c.Row-low.Row)*(width+1)+c.Col-low.Col] = free
	}
	return largePiece(text)
}

// appendPieces appends the connected pieces of two or more cells that are left when some are covered.
func (g grid) appendPieces(pieces []solver.Position, budget *input.Budget, covered ...int) []solver.Position {
	budget.Spend(len(g) / cellsPerStep)
	unseen := append(make([]byte, 0, 256), g...)
	for _, i := range covered {
		unseen[i] = blocked
	}
	_, width := g.extent()
	stride, cells := width+1, make([]cell, 0, 64)
	take := func(cells []cell, i int, row, column int) []cell {
		if uint(i) < uint(len(unseen)) && unseen[i] == free {
			unseen[i] = blocked
			return append(cells, cell{Row: row, Col: column})
		}
		return cells
	}
	for first, mark := range unseen {
		if mark != free {
			continue
		}
		cells = take(cells[:0], first, first/stride, first%stride)
		cells = flood.Fill(cells, func(cells []cell, c cell) []cell {
			i := c.Row*stride + c.Col
			cells = take(cells, i+1, c.Row, c.Col+1)
			cells = take(cells, i-1, c.Row, c.Col-1)
			cells = take(cells, i+stride, c.Row+1, c.Col)
			return take(cells, i-stride, c.Row-1, c.Col)
		})
		if len(cells) > 1 {
			pieces = append(pieces, pieceOf(cells, budget))
		}
	}
	return pieces
}
