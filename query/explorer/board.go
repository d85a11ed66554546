package explorer

import (
	"context"
	"fmt"
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// maxSheet is the number of rows and of columns that the editor has room for.
const maxSheet = 32

// A boardGame is a solver whose ruleset is played on a board.
type boardGame struct {
	solver.BoardGame
	solver *solver.Solver
}

func boardGameOf(s *solver.Solver) (boardGame, bool) {
	rules, ok := s.Ruleset().(solver.BoardGame)
	return boardGame{rules, s}, ok
}

func fits(b picture.Board) bool {
	_, last := b.Bounds()
	return last.Row < maxSheet && last.Col < maxSheet
}

// boardOf lays the parts of a position side by side. It fails if one is no board, they are too
// large to edit, or the ruleset does not split the board into them again.
func (g boardGame) boardOf(ctx context.Context, p solver.Position) (picture.Board, bool) {
	board, parts, ok := g.layOut(p)
	if !ok || len(parts) < 2 {
		return board, ok
	}
	read, err := g.positionOf(ctx, board)
	return board, err == nil && read.String() == p.String()
}

// layOut is like boardOf, and also returns each part alone in its place.
func (g boardGame) layOut(p solver.Position) (board picture.Board, parts []picture.Board, ok bool) {
	empty := picture.Board{Tiling: g.Notation().Tiling}
	if solver.IsLiteral(p) {
		return empty, nil, false
	}
	board = empty
	col := 0
	for _, part := range p.Parts() {
		piece, ok := g.Picture(part).(picture.Board)
		placed := shiftedCells(piece, 0, col)
		board.Neutral, empty.Neutral = piece.Neutral, piece.Neutral
		board = board.With(placed...)
		if !ok || !fits(board) {
			return board, nil, false
		}
		parts = append(parts, empty.With(placed...))
		_, last := piece.Bounds()
		col += last.Col + 2
	}
	return board, parts, true
}

// shiftedCells returns a board's cells moved down and to the right, by a row more if its triangles would else flip.
func shiftedCells(b picture.Board, rows, cols int) (cells []picture.Change) {
	if b.Tiling == picture.Triangles {
		rows += (rows + cols) % 2
	}
	for c := range b.Cells() {
		cells = append(cells, picture.Change{Cell: picture.Cell{Row: c.Row + rows, Col: c.Col + cols}, Piece: b.At(c)})
	}
	return cells
}

// shifted returns the board that has those cells.
func shifted(b picture.Board, rows, cols int) picture.Board {
	return picture.Board{Tiling: b.Tiling, Neutral: b.Neutral}.With(shiftedCells(b, rows, cols)...)
}

// parameter is the board as an address has it, where the empty board is empty.
func (g boardGame) parameter(b picture.Board) string {
	if b.Size() == 0 {
		return ""
	}
	return g.Notation().Write(b)
}

func (g boardGame) positionOf(ctx context.Context, b picture.Board) (solver.Position, error) {
	if b.Size() == 0 {
		return g.solver.Parse(ctx, "0")
	}
	return g.solver.Parse(ctx, g.Notation().Write(b))
}

func (g boardGame) moves(ctx context.Context, b picture.Board, player int) (moves []picture.Move, err error) {
	err = g.solver.Budget().Run(ctx, func() { moves = g.BoardMoves(b, player) })
	return moves, err
}

// findMove returns the place among the solver's moves of a player's move to a position.
func findMove(s *solver.Solver, solved []solver.Move, player int, to solver.Position) (int, error) {
	spelling := to.String()
	i := slices.IndexFunc(solved, func(m solver.Move) bool { return m.Player == player && m.To.String() == spelling })
	if i < 0 { // a lone cell without a move is spelled as itself or as 0, by what else was on the board
		i = slices.IndexFunc(solved, func(m solver.Move) bool { return m.Player == player && m.To.Size()+to.Size() == 1 })
	}
	if i < 0 {
		return i, fmt.Errorf("%s has a move on its board to %s, which is none of its options", s.Info().Name, to)
	}
	return i, nil
}

// placed reads a board whose cells keep their places on the sheet.
func (g boardGame) placed(text string) (picture.Board, bool) {
	b, err := g.Notation().Read(text)
	return b, err == nil && fits(b)
}
