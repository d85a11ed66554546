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
	request    solver.Request
	start, now picture.Board
}

func (a *boardArena) position(ctx context.Context) (solver.Position, error) {
	return a.positionOf(ctx, a.now)
}

func (a *boardArena) play(move numberedMove) { a.now = a.now.With(move.cells...) }

// legalMoves numbers a move that its player could make on the starting board by its place among
// those, so that a tile has one number throughout. The others follow.
func (a *boardArena) legalMoves(ctx context.Context, player int) (numbered []numberedMove, err error) {
	moves, err := a.moves(ctx, a.now, player)
	if err != nil {
		return nil, err
	}
	first, err := a.moves(ctx, a.start, player)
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
		numbered = append(numbered, numberedMove{number: number, name: name, cells: move})
	}
	return numbered, nil
}

func (a *boardArena) judgedMoves(ctx context.Context, player int) ([]numberedMove, error) {
	position, err := a.position(ctx)
	if err != nil {
		return nil, err
	}
	solved, err := a.solver.Moves(ctx, position, a.request)
	if err != nil {
		return nil, err
	}
	moves, err := a.legalMoves(ctx, player)
	if err != nil {
		return nil, err
	}
	for i, move := range moves {
		to, found, err := a.find(ctx, a.now.With(move.cells...), player, solved)
		if err != nil {
			return nil, err
		}
		moves[i].result = solved[found]
		moves[i].result.To = to
	}
	return moves, nil
}
