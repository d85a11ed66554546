package explorer

import (
	"context"

	"github.com/cgtdb/cgtdb/solver"
)

// byName is the value of the parameter by that asks for a namedArena even on a board or a graph.
const byName = "name"

// A namedArena plays any ruleset's moves by their names. Each leads to a stored spelling, which
// may number the parts, heaps or vertices anew.
type namedArena struct {
	solver     *solver.Solver
	start, now solver.Position
}

func (a *namedArena) position(context.Context) (solver.Position, error) { return a.now, nil }

func (a *namedArena) after(_ context.Context, move numberedMove) (solver.Position, error) {
	return move.to, nil
}

func (a *namedArena) play(move numberedMove) { a.now = move.to }

func (a *namedArena) legalMoves(ctx context.Context, player solver.Player) (numbered []numberedMove, err error) {
	if err := checkMoveCount(ctx, a.solver, a.now); err != nil {
		return nil, err
	}
	moves, err := a.solver.ListMoves(ctx, a.now, player)
	for i, move := range moves {
		numbered = append(numbered, numberedMove{player: player, number: i, name: move.Name, to: move.To})
	}
	return numbered, err
}

// namedParts returns the parts of a position as the names of moves count them: 2:take1 is in the second.
func namedParts(s *solver.Solver, p solver.Position) (parts []solver.Position) {
	_, joins := s.Ruleset().(solver.Joiner)
	for _, term := range solver.Terms(p) {
		if joins && !s.Info().Entangled && !solver.IsLiteral(term) {
			parts = append(parts, term.Parts()...)
		} else {
			parts = append(parts, term)
		}
	}
	return parts
}
