// Package games has the textbook games, on the boards of package kit. Each has a script. That is the
// whole ruleset if it is fast enough, and otherwise the twin of a Go file with the same name.
package games

import (
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A squareGame makes a whole ruleset of the moves on a board of squares, or on a strip. Cells that
// share a side make a part, and a move may neither read nor change a cell outside its own part.
type squareGame struct {
	*kit.Game
	kit.Enumeration
	kit.Play
}

func newSquareGame(info solver.Info, notation picture.Notation, moves func(picture.Board, int) []picture.Move) (squareGame, error) {
	if notation.Tiling == picture.Triangles || notation.Absent == "" {
		return squareGame{}, input.Errorf("the notation of %s must be of squares or a strip, with a symbol for an absent cell", info.Name)
	}
	cells, err := kit.NewCells(kit.CellOptions{Notation: notation, Split: kit.BySides})
	if err != nil {
		return squareGame{}, err
	}
	board := squares{cells, info, moves}
	g := kit.NewGame(info, board, board.results, input.Limits{})
	return squareGame{g, g.Enumeration(cells), g.Play(board)}, nil
}

// stonesOf returns the symbols of each player's stones. Past three players the digits that name them are
// only read, since a spreadsheet would make numbers and dates of stored ones.
func stonesOf(players int) (stones []string) {
	switch players {
	case 2:
		return []string{"xXBbLl", "oOWwRr"}
	case 3:
		return []string{"Ll", "Cc", "Rr"}
	}
	for player := range rune(players) {
		symbols := []rune{'A' + player, 'a' + player}
		if player < 9 {
			symbols = append(symbols, '1'+player)
		}
		stones = append(stones, string(symbols))
	}
	return stones
}

// squares is a board of cells whose moves are known as the cells that they change.
type squares struct {
	*kit.Cells
	info  solver.Info
	moves func(b picture.Board, player int) []picture.Move
}

func (b squares) Trace(_ *solver.Solver, board picture.Board, player int, _ kit.Moves) []picture.Move {
	return b.moves(board, player)
}

func (b squares) results(s *solver.Solver, text string, player int) (results []string) {
	g := b.Grid(text)
	s.Budget().Look(2 + len(text)/4)
	for _, move := range b.moves(g.Board(), player) {
		s.Budget().Look(len(text) / 32)
		result, err := g.After(move)
		if err != nil {
			input.Fail(input.Errorf("the rules of %s change an absent cell of %.80s", b.info.Name, text))
		}
		results = append(results, result)
	}
	return results
}

// maxChecked is the largest board that is checked as it is split. Small boards are few, and nearly
// every game comes down to them.
const maxChecked = 6

// AppendParts fails if a small board's moves are not those of its parts, as when stones move diagonally.
func (b squares) AppendParts(parts []string, s *solver.Solver, text string) []string {
	all := b.Cells.AppendParts(parts, s, text)
	own := all[len(parts):]
	if len(own) > 1 && b.Size(s, text) <= maxChecked && b.countMoves(own...) != b.countMoves(text) {
		input.Fail(input.Errorf("the rules of %s reach from one part of %.80s to another", b.info.Name, text))
	}
	return all
}

func (b squares) countMoves(texts ...string) (moves int) {
	for _, text := range texts {
		board := b.Grid(text).Board()
		for player := range b.info.Players {
			moves += len(b.moves(board, player))
		}
	}
	return moves
}
