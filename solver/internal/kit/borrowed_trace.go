package kit

import (
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// Another ruleset's options do not show where on the board a move was made. So a move is looked for among
// that ruleset's own, of the players whose options were asked for in making it.

// askedPlayers has a bit for each of those.
type askedPlayers uint32

func (b Borrowed) Notation() picture.Notation { return b.Ruleset.(solver.BoardGame).Notation() }

// candidates returns the results of a player's moves in a text, and the moves on a board that they may be.
func (b Borrowed) candidates(s *solver.Solver, text string, player int, moves Moves, board picture.Board) (results []string, onBoard []picture.Move) {
	asked := solver.Cache[askedPlayers](s)
	*asked = 0
	results = moves(s, text, player)
	for owner := range b.Ruleset.Info().Players {
		if *asked>>owner&1 != 0 {
			onBoard = append(onBoard, b.Ruleset.(solver.BoardGame).BoardMoves(board, owner)...)
		}
	}
	return results, onBoard
}

func (b Borrowed) NameMoves(s *solver.Solver, text string, player int, moves Moves) []NamedMove {
	board, isBoard := b.Picture(s, text).(picture.Board)
	if _, isBoardGame := b.Ruleset.(solver.BoardGame); !isBoard || !isBoardGame {
		return NameEach(moves(s, text, player), func(string) string { return "" })
	}
	results, onBoard := b.candidates(s, text, player, moves, board)
	corner, _ := board.Bounds()
	unused := b.byResult(s, board, onBoard)
	named := make([]NamedMove, len(results))
	for i, result := range results {
		named[i].Result = result
		to := b.joined(s, result)
		if len(unused[to]) == 0 {
			continue
		}
		move := unused[to][0]
		unused[to] = unused[to][1:]
		named[i].Name = shifted(move, picture.Cell{Row: -corner.Row}).String()
		named[i].Stranded = board.With(move...).Size() - b.Size(s, result)
	}
	return named
}

func (b Borrowed) byResult(s *solver.Solver, board picture.Board, moves []picture.Move) map[string][]picture.Move {
	found := map[string][]picture.Move{}
	for _, move := range moves {
		to := b.joined(s, b.textOf(board.With(move...)))
		found[to] = append(found[to], move)
	}
	return found
}

func (b Borrowed) Trace(s *solver.Solver, board picture.Board, player int, moves Moves) (traced []picture.Move) {
	parts := b.AppendParts(nil, s, b.textOf(board))
	isTraced := map[string]bool{}
	for i, part := range parts {
		results, onBoard := b.candidates(s, part, player, moves, board)
		leading := b.byResult(s, board, onBoard)
		for _, result := range results {
			to := b.joined(s, slices.Concat(parts[:i], []string{result}, parts[i+1:])...)
			if isTraced[to] {
				continue
			}
			isTraced[to] = true
			if len(leading[to]) == 0 {
				input.Fail(input.Errorf("the move from %.80s to %.80s cannot be shown on the board", part, result))
			}
			traced = append(traced, leading[to]...)
		}
	}
	return traced
}

func (b Borrowed) textOf(board picture.Board) string {
	if board.Size() == 0 {
		return ""
	}
	return b.Notation().Write(board)
}

// joined spells a sum without its lone cells, which the other ruleset drops from some spellings.
func (b Borrowed) joined(s *solver.Solver, texts ...string) string {
	var parts []string
	for _, text := range texts {
		parts = b.AppendParts(parts, s, text)
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return b.Size(s, part) == 1 })
	slices.Sort(parts)
	return strings.Join(parts, "+")
}
