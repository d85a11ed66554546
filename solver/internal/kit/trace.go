package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

func (c *Cells) NameMoves(s *solver.Solver, text string, player int, moves Moves) []NamedMove {
	return NameEach(moves(s, text, player), func(result string) string { return c.nameMove(s, text, result, player) })
}

// nameMove lists the cells that change, as in a1-a2.
func (c *Cells) nameMove(s *solver.Solver, from, to string, player int) string {
	g := c.Grid(from)
	top := g.Pieces()[0].Row
	return shifted(c.changes(s, g, to, player), picture.Cell{Row: -top}).String()
}

func (c *Cells) Trace(s *solver.Solver, b picture.Board, player int, moves Moves) (traced []picture.Move) {
	if b.Size() == 0 {
		return nil
	}
	// Written from the corner of the sheet, its cells keep their places.
	c.Grid(c.notation.Write(b)).eachPart(new(floodRoom), func(pieces []picture.Change) {
		part := c.Grid(c.spell(pieces))
		corner, _ := c.boxOf(pieces)
		corner.Row -= part.top
		for _, result := range moves(s, part.text, player) {
			move := c.changes(s, part, result, player)
			if len(move) == 0 {
				input.Fail(input.Errorf("the move from %.80s to %.80s cannot be shown on the board", part.text, result))
			}
			traced = append(traced, shifted(move, corner))
		}
	})
	return traced
}

func shifted(cells []picture.Change, by picture.Cell) picture.Move {
	moved := slices.Clone(cells)
	for i := range moved {
		moved[i].Row += by.Row
		moved[i].Col += by.Col
	}
	return moved
}

// changes returns the move that leaves a text, or nil if there is none. A text that was cut out of
// the board is laid where it changes least.
func (c *Cells) changes(s *solver.Solver, from Grid, text string, player int) (least picture.Move) {
	if strings.Contains(text, "+") {
		return nil
	}
	to := c.Grid(text)
	for row := range from.rows() - to.rows() + 1 {
		for col := range from.stride - to.stride + 1 {
			offset := picture.Cell{Row: from.top - to.top + row, Col: col}
			if c.isTriangles() && !offset.PointsLeft() && c.Size(s, text) > 0 {
				continue
			}
			s.Budget().Look(textCost(from.text))
			move := from.changesTo(to, offset)
			if move != nil && (least == nil || len(move) < len(least)) {
				least = move
			}
		}
	}
	// A stone that travels is named from where it stood.
	mine := picture.Stone(player)
	rank := func(change picture.Change) int {
		switch mine {
		case from.At(change.Cell):
			return 0
		case change.Piece:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(least, func(a, b picture.Change) int { return cmp.Compare(rank(a), rank(b)) })
	return least
}

// changesTo returns nil if the other grid, moved by an offset, has a cell that this one lacks.
func (g Grid) changesTo(other Grid, offset picture.Cell) (move picture.Move) {
	for _, p := range shifted(other.Pieces(), offset) {
		if g.At(p.Cell) == picture.Absent {
			return nil
		}
	}
	for _, p := range g.Pieces() {
		after := other.At(picture.Cell{Row: p.Row - offset.Row, Col: p.Col - offset.Col})
		if after != p.Piece {
			move = append(move, picture.Change{Cell: p.Cell, Piece: after})
		}
	}
	return move
}
