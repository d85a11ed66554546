package solver

import (
	"context"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/sums"
)

// A LegalMove is one way to reach an option.
type LegalMove struct {
	Move
	// ToSize and ToComponents are those of To, together with the lone cells or unit blocks that
	// the move strands and the stored spelling drops.
	ToSize, ToComponents int
}

// LegalMoves lists each player's moves in turn, part by part and in the ruleset's order. Unlike
// [Solver.Moves], it lists two moves that lead to one position twice. All must fit the limits.
func (s *Solver) LegalMoves(ctx context.Context, p Position, request Request) (moves []LegalMove, err error) {
	err = s.run(ctx, p, request, func(request Request) {
		for player := range s.info.Players {
			options := s.movesOf(p, player, request)
			for move := range s.plays(p, player, withEqualParts) {
				s.budget.Spend(keptMove)
				moves = append(moves, s.judge(move, options))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return moves, nil
}

// ListMoves lists one player's [Solver.LegalMoves], and solves none of them: each has only its Player, To and Name.
func (s *Solver) ListMoves(ctx context.Context, p Position, player Player) (moves []Move, err error) {
	err = s.budget.Run(ctx, func() {
		for move := range s.plays(p, int(player), withEqualParts) {
			s.budget.Spend(keptMove + walkCost(move.to.String()))
			moves = append(moves, Move{Player: int(player), To: move.to, Name: move.name})
		}
	})
	if err != nil {
		return nil, err
	}
	return moves, nil
}

// CountMoves returns the number of each player's [Solver.LegalMoves], and solves none of them.
func (s *Solver) CountMoves(p Position) []int {
	counts := make([]int, s.info.Players)
	for _, term := range Terms(p) {
		for _, part := range s.playedParts(term) {
			s.countPartPlays(part, counts)
		}
	}
	return counts
}

// judge gives a move the result of the option that it leads to.
func (s *Solver) judge(move play, options []Move) LegalMove {
	if move.uncounted {
		input.Fail(input.Errorf("the board is too large to list its moves cell by cell"))
	}
	i, found := s.findOption(options, move.to)
	if !found {
		input.Fail(input.Errorf("the move %s of %s leads to %.80s, which is none of the options", move.name, s.info.Name, move.to))
	}
	stranded := move.components - len(move.to.Parts())
	legal := LegalMove{Move: options[i], ToComponents: move.components}
	legal.Name = move.name
	legal.ToSize = min(move.to.Size(), sums.MaxSize-stranded) + stranded
	return legal
}

// nameOptions gives each option the name of the first move that leads to it.
func (s *Solver) nameOptions(p Position, player int, options []Move) {
	unnamed := len(options)
	if unnamed == 0 {
		return
	}
	for move := range s.plays(p, player, withoutEqualParts) {
		i, found := s.findOption(options, move.to)
		if found && options[i].Name == "" {
			options[i].Name = move.name
			unnamed--
		}
		if unnamed == 0 {
			return
		}
	}
}

// findOption searches options that are in order of spelling.
func (s *Solver) findOption(options []Move, to Position) (index int, found bool) {
	spelling := to.String()
	s.budget.Look(1 + len(spelling)/4)
	return slices.BinarySearchFunc(options, spelling, func(m Move, spelling string) int {
		return strings.Compare(m.To.String(), spelling)
	})
}
