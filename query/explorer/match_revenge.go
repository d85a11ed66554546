package explorer

import (
	"context"
	"slices"

	"github.com/cgtdb/cgtdb/solver"
)

// Under the revenge rule a result depends on what deciders do, and that on the game so far:
// each makes the last opponent whose choice mattered lose.

// choose returns an opponent's move.
func (m *match) choose(ctx context.Context, ending solver.Ending, moves []numberedMove) (numberedMove, error) {
	if m.rule != solver.Revenge || ending.Decider != m.mover {
		return bestOf(moves), nil
	}
	culprit, err := m.lastWhoseChoiceMattered(ctx)
	if err != nil || culprit == solver.Nobody {
		return bestOf(moves), err
	}
	// If he leaves the decision to the culprit, the culprit's revenge falls on him, and so the third player wins.
	third := 3 - m.mover - culprit
	for _, move := range moves {
		after := m.endingAfter(move)
		if after.Winner == third || after.Decider == culprit {
			return move, nil
		}
	}
	later := slices.IndexFunc(moves, func(move numberedMove) bool { return m.endingAfter(move).Decider == m.mover })
	return moves[later], nil
}

// lastWhoseChoiceMattered finds the mover's last opponent whose moves did not all have one result.
func (m *match) lastWhoseChoiceMattered(ctx context.Context) (solver.Player, error) {
	for _, move := range slices.Backward(m.played) {
		if move.player == m.mover {
			continue
		}
		_, options, err := m.judge(ctx, move.from, move.player, nil)
		if err != nil {
			return solver.Nobody, err
		}
		if slices.ContainsFunc(options, func(o solver.Move) bool { return o.Winner != options[0].Winner }) {
			return move.player, nil
		}
	}
	return solver.Nobody, nil
}
