package domineering3d

import (
	"bytes"
	"iter"
	"slices"
	"strconv"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/flood"
	"github.com/cgtdb/cgtdb/solver/internal/plus"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A cell is its x, y and z.
type cell [3]int

// A grid is the sides of a box whose cells are numbered with x running fastest.
type grid [3]int

func (g grid) volume() int { return g[0] * g[1] * g[2] }

func (g grid) strides() [3]int { return [3]int{1, g[0], g[0] * g[1]} }

func (g grid) index(c cell) int { return c[0] + g[0]*(c[1]+g[1]*c[2]) }

func (g grid) cell(index int) cell {
	return cell{index % g[0], index / g[0] % g[1], index / g[0] / g[1]}
}

func (g grid) neighbours(index int, near []int) []int {
	c := g.cell(index)
	for axis, stride := range g.strides() {
		if c[axis] > 0 {
			near = append(near, index-stride)
		}
		if c[axis]+1 < g[axis] {
			near = append(near, index+stride)
		}
	}
	return near
}

// A piece is a connected position in its bounding box.
type piece struct {
	grid     grid
	size     int
	spelling string
}

func newBox(sides plus.Sides) solver.Position {
	return &piece{grid(sides), sides.Volume(), sides.Text(3)}
}

// bounds returns the least corner and the sides of the box around some cells.
func bounds(cells []cell) (corner cell, g grid) {
	corner, far := cells[0], cells[0]
	for _, c := range cells {
		for axis := range c {
			corner[axis], far[axis] = min(corner[axis], c[axis]), max(far[axis], c[axis])
		}
	}
	return corner, grid{far[0] - corner[0] + 1, far[1] - corner[1] + 1, far[2] - corner[2] + 1}
}

func (c cell) from(corner cell) cell {
	return cell{c[0] - corner[0], c[1] - corner[1], c[2] - corner[2]}
}

// newPiece charges the budget, which may be nil, for the bounding box before it draws that: nested
// shells make the boxes of the pieces far outgrow their grid.
func newPiece(cells []cell, budget *input.Budget) solver.Position {
	corner, g := bounds(cells)
	budget.Spend(g.volume())
	if len(cells) == g.volume() {
		return newBox(plus.Sides(g))
	}
	rows := g[1] * g[2]
	text := bytes.Repeat([]byte{'#'}, rows*(g[0]+1)-1)
	for row := 1; row < rows; row++ {
		text[row*(g[0]+1)-1] = '/'
		if row%g[1] == 0 {
			text[row*(g[0]+1)-1] = '|'
		}
	}
	for _, c := range cells {
		index := g.index(c.from(corner))
		text[index+index/g[0]] = '.'
	}
	return &piece{g, len(cells), string(text)}
}

// free reports whether the cell with an index is free. The drawing has one separator after each row.
func (p *piece) free(index int) bool {
	return p.size == p.grid.volume() || p.spelling[index+index/p.grid[0]] == '.'
}

func (p *piece) String() string { return p.spelling }

func (p *piece) Size() int { return p.size }

func (p *piece) Parts() []solver.Position { return []solver.Position{p} }

func (p *piece) Options(player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		for _, pieces := range p.moves(player) {
			if !yield(plus.Join(pieces, 1)) {
				return
			}
		}
	}
}

// NamedMoves names a move by its two cells, as in a1z1-a1z2.
func (ruleset) NamedMoves(position solver.Position, player int) iter.Seq2[string, []solver.Position] {
	return func(yield func(string, []solver.Position) bool) {
		p := position.(*piece)
		for index, pieces := range p.moves(player) {
			first := p.grid.cell(index)
			second := first
			second[player]++
			if !yield(first.name()+"-"+second.name(), pieces) {
				return
			}
		}
	}
}

// name is that of the cell in its layer, and then the layer's number from 1.
func (c cell) name() string {
	return picture.Cell{Row: c[1], Col: c[0]}.String() + "z" + strconv.Itoa(c[2]+1)
}

// moves yields the index of each move's first cell, and the pieces that it leaves.
func (p *piece) moves(player int) iter.Seq2[int, []solver.Position] {
	return func(yield func(int, []solver.Position) bool) {
		free := make([]bool, p.grid.volume())
		for i := range free {
			free[i] = p.free(i)
		}
		stride := p.grid.strides()[player]
		for i := range free {
			if !free[i] || p.grid.cell(i)[player]+1 == p.grid[player] || !free[i+stride] {
				continue
			}
			after := slices.Clone(free)
			after[i], after[i+stride] = false, false
			if !yield(i, split(p.grid, after, nil)) {
				return
			}
		}
	}
}

// split returns the pieces that the free cells make, and clears them.
func split(g grid, free []bool, budget *input.Budget) (pieces []solver.Position) {
	var cells []cell
	for indexes := range flood.Pieces(free, g.neighbours) {
		cells = cells[:0]
		for _, index := range indexes {
			cells = append(cells, g.cell(index))
		}
		pieces = append(pieces, newPiece(cells, budget))
	}
	return pieces
}
