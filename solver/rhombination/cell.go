package rhombination

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver/internal/flood"
)

// A cell is a triangle's centre, measured from a corner of the grid: y is its row, and x is three
// times its column plus 2 for < or 1 for >. Then x+y is even, and turns are linear maps.
type cell struct{ x, y int32 }

// cellAt returns the triangle in a row and column. It is a < where they add up to an even number.
func cellAt(row, column int) cell { return cell{int32(3*column + 2 - (row+column)&1), int32(row)} }

// bias keeps division from rounding towards zero.
const bias = 1 << 28

func (c cell) column() int32    { return (c.x+3*bias)/3 - bias }
func (c cell) pointsLeft() bool { return (c.x+3*bias)%3 == 2 }

// turned turns c by 60 degrees counter-clockwise about the origin.
func (c cell) turned() cell { return cell{(c.x + 3*c.y) / 2, (c.y - c.x) / 2} }

func turnCells(cells []cell) {
	for i, c := range cells {
		cells[i] = c.turned()
	}
}

// links calls visit for each pair of cells that a player can cover. The cells are in reading order:
// by row, then column.
func links(cells []cell, visit func(player, i, j int)) {
	const left, center, right = 0, 1, 2
	below := 0
	for i, c := range cells {
		player, under := left, cell{c.x + 1, c.y + 1}
		if c.pointsLeft() {
			player, under = right, cell{c.x - 1, c.y + 1}
			if i+1 < len(cells) && cells[i+1] == (cell{c.x + 2, c.y}) {
				visit(center, i, i+1)
			}
		}
		for below < len(cells) && (cells[below].y < under.y || cells[below].y == under.y && cells[below].x < under.x) {
			below++
		}
		if below < len(cells) && cells[below] == under {
			visit(player, i, below)
		}
	}
}

// split divides cells in reading order into connected pieces, each in reading order.
func split(cells []cell) (pieces [][]cell) {
	partners, free := make([][players]int32, len(cells)), make([]bool, len(cells))
	for i := range cells {
		partners[i], free[i] = [players]int32{-1, -1, -1}, true
	}
	links(cells, func(player, i, j int) { partners[i][player], partners[j][player] = int32(j), int32(i) })
	neighbours := func(i int, near []int) []int {
		return append(near, int(partners[i][0]), int(partners[i][1]), int(partners[i][2]))
	}
	for indexes := range flood.Pieces(free, neighbours) {
		if len(indexes) == len(cells) {
			return [][]cell{cells}
		}
		slices.Sort(indexes)
		piece := make([]cell, len(indexes))
		for n, i := range indexes {
			piece[n] = cells[i]
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// A box bounds some cells.
type box struct{ top, left, rows, columns int }

func boxOf(cells []cell) box {
	low, high := cells[0], cells[0]
	for _, c := range cells[1:] {
		low, high = cell{min(low.x, c.x), min(low.y, c.y)}, cell{max(high.x, c.x), max(high.y, c.y)}
	}
	return box{int(low.y), int(low.column()), int(high.y-low.y) + 1, int(high.column()-low.column()) + 1}
}

// length is that of the spelling that fills b.
func (b box) length() int { return b.rows*(b.columns+1) - 1 }

// appendSpelling draws cells, in any order, so that they fill their box.
func appendSpelling(text []byte, cells []cell) []byte {
	b, start := boxOf(cells), len(text)
	text = slices.Grow(text, b.length())[:start+b.length()]
	picture := text[start:]
	for i := range picture {
		picture[i] = '.'
	}
	for i := b.columns; i < len(picture); i += b.columns + 1 {
		picture[i] = '/'
	}
	for _, c := range cells {
		x := int(c.x) - 3*b.left
		picture[(int(c.y)-b.top)*(b.columns+1)+x/3] = " ><"[x%3]
	}
	return text
}
