package solver

import (
	"context"
	"slices"
	"strings"
)

// A Move leads to one of a position's options.
type Move struct {
	Player  int
	To      Position
	Outcome string // the outcome class of To
	// Winner is the result when the next player starts from To, as the convention spells it:
	// under unique-loser, the safe players.
	// It is empty under cincotti and lattice, which name none.
	Winner string
	// Best marks the moves whose result the mover likes best. None is marked if there is no Winner.
	Best bool
	// Name tells the move from the player's others, as a1-a2 or take3 does. In a sum it begins with
	// the number of its part, as in 2:a1-a2.
	Name string
}

// Moves lists each player's moves in turn, without repeats and in order of spelling.
// Each has the name of the first of [Solver.LegalMoves] that leads there.
// All of them together must fit the limits.
func (s *Solver) Moves(ctx context.Context, p Position, request Request) (moves []Move, err error) {
	err = s.run(ctx, p, request, func(request Request) {
		for player := range s.info.Players {
			options := s.movesOf(p, player, request)
			s.nameOptions(p, player, options)
			moves = append(moves, options...)
		}
	})
	if err != nil {
		return nil, err
	}
	return moves, nil
}

// keptMove is the work that stands for the memory of a listed move.
const keptMove = 100

func (s *Solver) movesOf(p Position, player int, request Request) []Move {
	outcomeOf := func(option Position) string { return s.solve(option, request).Outcome }
	return s.rankedMoves(p, player, request.Convention, outcomeOf)
}

func (s *Solver) rankedMoves(p Position, player int, c Convention, outcomeOf func(Position) string) []Move {
	var moves []Move
	for option := range s.options(p, player) {
		s.budget.Spend(keptMove + walkCost(option.String()))
		moves = append(moves, Move{Player: player, To: option})
	}
	slices.SortFunc(moves, func(a, b Move) int { return strings.Compare(a.To.String(), b.To.String()) })
	moves = slices.CompactFunc(moves, func(a, b Move) bool { return a.To.String() == b.To.String() })

	rank, next := c.row().rank, Player((player+1)%s.info.Players)
	ranks := make([]int, len(moves))
	for i := range moves {
		m := &moves[i]
		m.Outcome = outcomeOf(m.To)
		if rank != nil {
			ending := c.Ending(s.info, Outcome(m.Outcome), next)
			m.Winner, ranks[i] = ending.Text, rank(s.info, Player(player), ending)
		}
	}
	if len(moves) == 0 {
		return nil
	}
	best := slices.Min(ranks)
	for i := range moves {
		moves[i].Best = moves[i].Winner != "" && ranks[i] == best
	}
	if chooser, ok := s.ruleset.(Chooser); ok && c == s.info.Convention {
		prefer := func(a, b Move) int { return chooser.Prefer(s, player, a.To, b.To) }
		pick := slices.MaxFunc(moves, prefer)
		for i := range moves {
			moves[i].Best = prefer(moves[i], pick) == 0
		}
	}
	return moves
}
