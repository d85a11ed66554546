package kit

import (
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A Grid is a plain text of [Cells], seen as cells. Its top row is [Grid.Top].
type Grid struct {
	cells  *Cells
	text   string
	stride int // the joint after each row serves as a wall
	top    int
}

// Grid takes a plain text apart.
func (c *Cells) Grid(text string) Grid {
	g := Grid{cells: c, text: text, stride: strings.IndexByte(text, rowEnd) + 1}
	if g.stride == 0 {
		g.stride = len(text) + 1
	}
	if c.isTriangles() && !c.keepsParity() {
		first := strings.IndexAny(text, c.notation.Free)
		if first >= 0 && text[first] != c.symbol(g.cellAt(first), picture.Free) {
			g.top = 1
		}
	}
	return g
}

// Top is 0, or 1 if the first triangle of the text points right.
func (g Grid) Top() int { return g.top }

func (g Grid) rows() int { return (len(g.text) + 1) / g.stride }

func (g Grid) cellAt(i int) picture.Cell {
	return picture.Cell{Row: g.top + i/g.stride, Col: i % g.stride}
}

// indexOf returns -1 for a cell beyond the edge.
func (g Grid) indexOf(c picture.Cell) int {
	i := (c.Row-g.top)*g.stride + c.Col
	if uint(c.Col) >= uint(g.stride-1) || uint(i) >= uint(len(g.text)) {
		return -1
	}
	return i
}

// At returns the piece on a cell.
func (g Grid) At(c picture.Cell) picture.Piece {
	i := g.indexOf(c)
	if i < 0 {
		return picture.Absent
	}
	return g.cells.pieces[g.text[i]]
}

// Symbol returns that of the piece on a cell.
func (g Grid) Symbol(c picture.Cell) string { return string(rune(g.cells.symbol(c, g.At(c)))) }

// Pieces lists the cells that are not absent, in reading order.
func (g Grid) Pieces() []picture.Change { return g.appendPieces(nil) }

func (g Grid) appendPieces(pieces []picture.Change) []picture.Change {
	at := picture.Cell{Row: g.top}
	for i := range len(g.text) {
		piece := g.cells.pieces[g.text[i]]
		if piece != picture.Absent {
			pieces = append(pieces, picture.Change{Cell: at, Piece: piece})
		}
		at.Col++
		if at.Col == g.stride {
			at = picture.Cell{Row: at.Row + 1}
		}
	}
	return pieces
}

// Board returns the same cells as a picture.
func (g Grid) Board() picture.Board {
	return picture.Board{Tiling: g.cells.notation.Tiling}.With(g.appendPieces(make([]picture.Change, 0, 64))...)
}

// After returns the plain text after a move, which may not bring an absent cell back.
func (g Grid) After(move picture.Move) (string, error) {
	text := append(make([]byte, 0, 128), g.text...)
	for _, change := range move {
		if g.At(change.Cell) == picture.Absent {
			return "", input.Errorf("the cell (%d, %d) of %.80s is absent, and so out of the game for good", change.Row-g.top, change.Col, g.text)
		}
		text[g.indexOf(change.Cell)] = g.cells.symbol(change.Cell, change.Piece)
	}
	return string(text), nil
}

type floodRoom struct {
	unseen []byte
	pieces []picture.Change
}

// kingSteps are the directions of a chess king: first a rook's, then a bishop's.
var kingSteps = []picture.Cell{{Row: -1}, {Col: -1}, {Col: 1}, {Row: 1}, {Row: -1, Col: -1}, {Row: -1, Col: 1}, {Row: 1, Col: -1}, {Row: 1, Col: 1}}

// Steps are the directions of chess pieces, by name.
var Steps = map[string][]picture.Cell{"rook": kingSteps[:4], "bishop": kingSteps[4:], "queen": kingSteps}

// eachPart visits the pieces of each part, which must not be kept. It is the innermost loop of most games.
func (g Grid) eachPart(room *floodRoom, visit func(pieces []picture.Change)) {
	c := g.cells
	if c.split == Whole {
		room.pieces = g.appendPieces(room.pieces[:0])
		if len(room.pieces) > 0 {
			visit(room.pieces)
		}
		return
	}
	steps := kingSteps[:4]
	if c.split == ByCorners {
		steps = kingSteps
	}
	room.unseen = append(room.unseen[:0], g.text...)
	unseen, pieces, triangles := room.unseen, room.pieces, c.isTriangles()
	for first, symbol := range unseen {
		if c.pieces[symbol] == picture.Absent { // as a joint is
			continue
		}
		pieces = append(pieces[:0], picture.Change{Cell: g.cellAt(first), Piece: c.pieces[symbol]})
		unseen[first] = c.absent
		for next := 0; next < len(pieces); next++ {
			from := pieces[next].Cell
			for _, step := range steps {
				to := picture.Cell{Row: from.Row + step.Row, Col: from.Col + step.Col}
				i := (to.Row-g.top)*g.stride + to.Col
				if uint(i) >= uint(len(unseen)) || c.pieces[unseen[i]] == picture.Absent {
					continue
				}
				if triangles && step.Row == 0 && from.PointsLeft() != (step.Col == 1) {
					continue // they meet only at a corner
				}
				pieces = append(pieces, picture.Change{Cell: to, Piece: c.pieces[unseen[i]]})
				unseen[i] = c.absent
			}
		}
		visit(pieces)
	}
	room.pieces = pieces
}

// Reach lists the free cells that a piece gets to from a cell by up to so many steps in one direction.
func (g Grid) Reach(from picture.Cell, steps []picture.Cell, most int) (cells []picture.Cell) {
	for _, step := range steps {
		at := from
		for range min(most, len(g.text)) {
			at = picture.Cell{Row: at.Row + step.Row, Col: at.Col + step.Col}
			if g.At(at) != picture.Free {
				break
			}
			cells = append(cells, at)
		}
	}
	return cells
}

// Slides lists the moves of each piece of one kind to a cell that it can reach. It leaves another behind.
func (g Grid) Slides(piece, behind picture.Piece, steps []picture.Cell, most int) (moves []picture.Move) {
	for _, from := range g.Pieces() {
		if from.Piece != piece {
			continue
		}
		for _, to := range g.Reach(from.Cell, steps, most) {
			moves = append(moves, picture.Move{{Cell: from.Cell, Piece: behind}, {Cell: to, Piece: piece}})
		}
	}
	return moves
}
