package explorer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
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
		placed := shifted(piece, 0, col)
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

// shifted returns a board's cells moved down and to the right, by a row more if its triangles would else flip.
func shifted(b picture.Board, rows, cols int) (moved []picture.Change) {
	if b.Tiling == picture.Triangles {
		rows += (rows + cols) % 2
	}
	for c := range b.Cells() {
		moved = append(moved, picture.Change{Cell: picture.Cell{Row: c.Row + rows, Col: c.Col + cols}, Piece: b.At(c)})
	}
	return moved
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

// find returns the position of the board that a player's move has left, and the move's place among the solver's.
func (g boardGame) find(ctx context.Context, after picture.Board, player int, solved []solver.Move) (solver.Position, int, error) {
	p, err := g.positionOf(ctx, after)
	if err != nil {
		return nil, 0, err
	}
	spelling := p.String()
	i := slices.IndexFunc(solved, func(m solver.Move) bool { return m.Player == player && m.To.String() == spelling })
	if i < 0 { // a lone cell without a move is spelled as itself or as 0, by what else was on the board
		i = slices.IndexFunc(solved, func(m solver.Move) bool { return m.Player == player && m.To.Size()+p.Size() == 1 })
	}
	if i < 0 {
		return nil, i, fmt.Errorf("%s has a move on its board to %s, which is none of its options", g.solver.Info().Name, p)
	}
	return p, i, nil
}

// board reads the parameter board, which keeps its place on the sheet, or else game, which is any
// spelling of a position.
func (e *Explorer) board(r *request, s *solver.Solver) (boardGame, picture.Board, error) {
	g, ok := boardGameOf(s)
	if !ok {
		names := solver.NamesOf[solver.BoardGame](e.rulesets)
		return g, picture.Board{}, input.Errorf("only %s have a board to edit, not %s", english.WordSeries(names, "and"), s.Info().Name)
	}
	if placed, err := g.Notation().Read(r.Get("board")); err == nil && fits(placed) {
		return g, placed, nil
	}
	spelling := cmp.Or(r.Get("board"), r.Get("game"), "0")
	refusal := input.Errorf("%.60q is not a board of %s within %d rows and columns", spelling, s.Info().Name, maxSheet)
	p, err := s.Parse(r, spelling)
	if err != nil {
		return g, picture.Board{}, fmt.Errorf("%w: %w", refusal, err)
	}
	board, ok := g.boardOf(r, p)
	if !ok {
		return g, board, refusal
	}
	return g, board, nil
}
