package explorer

import (
	"context"
	"slices"
	"strconv"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A boardArena keeps each cell in its place throughout a match.
type boardArena struct {
	boardGame
	start, now picture.Board
}

// boardArenaOf reports false if a game fits on no one board, or has a first move that a board cannot show.
// The cells stay where the text placed has them, if it is a board.
func boardArenaOf(ctx context.Context, s *solver.Solver, placed string, start solver.Position) (*boardArena, bool) {
	g, ok := boardGameOf(s)
	if !ok || solver.IsLiteral(start) {
		return nil, false
	}
	board, ok := g.placed(placed)
	if !ok {
		board, ok = g.boardOf(ctx, start)
	}
	if !ok {
		return nil, false
	}
	for player := range s.Info().Players {
		if _, err := g.moves(ctx, board, player); err != nil {
			return nil, false
		}
	}
	return &boardArena{boardGame: g, start: board, now: board}, true
}

func (a *boardArena) after(ctx context.Context, move numberedMove) (solver.Position, error) {
	return a.positionOf(ctx, a.now.With(move.cells...))
}

func (a *boardArena) position(ctx context.Context) (solver.Position, error) {
	return a.positionOf(ctx, a.now)
}

func (a *boardArena) play(move numberedMove) { a.now = a.now.With(move.cells...) }

// legalMoves numbers a move that its player could make on the starting board by its place among
// those, so that a tile has one number throughout. The others follow.
func (a *boardArena) legalMoves(ctx context.Context, player solver.Player) (numbered []numberedMove, err error) {
	moves, err := a.moves(ctx, a.now, int(player))
	if err != nil {
		return nil, err
	}
	first, err := a.moves(ctx, a.start, int(player))
	if err != nil {
		return nil, err
	}
	uses := map[string]int{}
	for i, move := range moves {
		same := func(other picture.Move) bool { return slices.Equal(other, move) }
		if slices.ContainsFunc(moves[:i], same) { // as when a lone domino falls to the left or to the right
			continue
		}
		number := slices.IndexFunc(first, same)
		if number < 0 {
			number = len(first) + i
		}
		name := move.String()
		uses[name]++
		if uses[name] > 1 { // two moves may put different pieces on the same cells
			name += "(" + strconv.Itoa(uses[name]) + ")"
		}
		numbered = append(numbered, numberedMove{player: player, number: number, name: name, cells: move})
	}
	return numbered, nil
}
