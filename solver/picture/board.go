package picture

import (
	"iter"
	"strconv"
	"strings"
)

// A Tiling is the grid that a board is cut from.
type Tiling uint8

// The tilings.
const (
	Squares Tiling = iota
	Strip          // one row of squares
	Triangles
)

// A Cell is a place in a tiling, counted from 0 at the top left.
type Cell struct{ Row, Col int }

// PointsLeft tells the two kinds of triangle apart.
func (c Cell) PointsLeft() bool { return (c.Row+c.Col)%2 == 0 }

// String names a cell as a spreadsheet would: a1 is the top left one, and b1 is to its right.
func (c Cell) String() string {
	name := strconv.Itoa(c.Row + 1)
	for n := c.Col + 1; n > 0; n = (n - 1) / 26 {
		name = string(rune('a'+(n-1)%26)) + name
	}
	return name
}

// Neighbours returns the cells that share a side with c.
func (t Tiling) Neighbours(c Cell) []Cell {
	above, below := Cell{c.Row - 1, c.Col}, Cell{c.Row + 1, c.Col}
	left, right := Cell{c.Row, c.Col - 1}, Cell{c.Row, c.Col + 1}
	switch {
	case t != Triangles:
		return []Cell{above, left, right, below}
	case c.PointsLeft():
		return []Cell{above, right, below}
	}
	return []Cell{above, left, below}
}

// A Board has a piece on each cell of a tiling. It is immutable, and at first all its cells are [Absent].
type Board struct {
	Tiling Tiling
	// Neutral, if set, is the letter of a free cell, which is then a piece that belongs to no one player.
	Neutral    string
	rows, cols int
	pieces     []Piece // row by row
}

// At returns the piece on a cell.
func (b Board) At(c Cell) Piece {
	if c.Row < 0 || c.Row >= b.rows || c.Col < 0 || c.Col >= b.cols {
		return Absent
	}
	return b.pieces[c.Row*b.cols+c.Col]
}

// Cells yields the cells that are not absent, in reading order.
func (b Board) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i, piece := range b.pieces {
			if piece != Absent && !yield(Cell{i / b.cols, i % b.cols}) {
				return
			}
		}
	}
}

// Size counts the cells that are not absent.
func (b Board) Size() (cells int) {
	for range b.Cells() {
		cells++
	}
	return cells
}

// Bounds returns the corners of the smallest box around those cells.
func (b Board) Bounds() (first, last Cell) {
	first = Cell{b.rows, b.cols}
	for c := range b.Cells() {
		first = Cell{min(first.Row, c.Row), min(first.Col, c.Col)}
		last = Cell{max(last.Row, c.Row), max(last.Col, c.Col)}
	}
	return Cell{min(first.Row, last.Row), min(first.Col, last.Col)}, last
}

// With returns the board after some changes. Their rows and columns must not be negative.
func (b Board) With(changes ...Change) Board {
	after := b
	for _, change := range changes {
		after.rows, after.cols = max(after.rows, change.Row+1), max(after.cols, change.Col+1)
	}
	after.pieces = make([]Piece, after.rows*after.cols)
	for row := range b.rows {
		copy(after.pieces[row*after.cols:], b.pieces[row*b.cols:][:b.cols])
	}
	for _, change := range changes {
		after.pieces[change.Row*after.cols+change.Col] = change.Piece
	}
	return after
}

// A Change puts a piece on a cell.
type Change struct {
	Cell
	Piece Piece
}

// A Move is the changes that it makes to a board. If a stone travels, it begins where the stone does.
type Move []Change

// Cover returns the move that takes some cells out of the game.
func Cover(cells ...Cell) Move {
	move := make(Move, len(cells))
	for i, c := range cells {
		move[i].Cell = c
	}
	return move
}

// String names a move by its cells, as in a1-a2.
func (m Move) String() string {
	names := make([]string, len(m))
	for i, change := range m {
		names[i] = change.String()
	}
	return strings.Join(names, "-")
}
