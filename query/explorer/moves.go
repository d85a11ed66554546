package explorer

import (
	"context"
	"errors"
	"html/template"
	"net/http"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A playerMove is a move with its result, under the names that cgtdb solve --moves gives them.
type playerMove struct {
	Player  string  `json:"player"`
	To      string  `json:"to"`
	Outcome string  `json:"outcome"`
	Winner  *string `json:"winner"`
	Best    bool    `json:"best"`
	Move    string  `json:"move"`

	// Laid shows the move on its board.
	Laid   template.HTML `json:"-"`
	Result string        `json:"-"`
}

const (
	// maxMoves is the number of one player's moves that a page draws. Its twin has them all.
	maxMoves = 60
	// maxListedMoves is the number past which none is solved, as for a huge heap.
	maxListedMoves = 20_000
)

var errTooManyMoves = refuse(http.StatusUnprocessableEntity, "the game has more than %d moves, which is too many to list", maxListedMoves)

func checkMoveCount(ctx context.Context, s *solver.Solver, p solver.Position) error {
	var tooMany bool
	err := s.Budget().Run(ctx, func() { tooMany = hasTooManyMoves(s, p) })
	if tooMany {
		return errTooManyMoves
	}
	return err
}

func hasTooManyMoves(s *solver.Solver, p solver.Position) bool {
	moves, cost := 0, 8+len(p.String())/4
	for player := range s.Info().Players {
		for range p.Options(player) {
			moves++
			if moves > maxListedMoves {
				return true
			}
			s.Budget().Spend(cost)
		}
	}
	return false
}

func (p *positionPage) listMoves(ctx context.Context, s *solver.Solver, position solver.Position, request solver.Request) ([]playerMove, error) {
	if err := checkMoveCount(ctx, s, position); err != nil {
		return nil, err
	}
	found, err := s.Moves(ctx, position, request)
	if err != nil {
		return nil, err
	}
	moves := make([]playerMove, len(found))
	for i, m := range found {
		moves[i] = playerMove{Player: p.Players[m.Player].Letter, To: m.To.String(), Outcome: m.Outcome, Winner: orNull(m.Winner), Best: m.Best, Move: m.Name}
		if starts := startsOf(s.Info(), p.Players, request.Convention, m.Outcome); starts != nil {
			moves[i].Result = starts[(m.Player+1)%len(starts)].Result
		}
	}
	if !p.onOneBoard {
		return moves, nil
	}
	g, _ := boardGameOf(s)
	err = g.layMoves(ctx, position, found, moves)
	p.unlaid = errors.As(err, new(*input.Error)) // a script's move may be none that a board can show
	if err != nil && !p.unlaid {
		return nil, err
	}
	return moves, nil
}

// layMoves draws on its board the first move to each option. It goes part by part, as the solver
// does, so that the move drawn is the one named.
func (g boardGame) layMoves(ctx context.Context, position solver.Position, solved []solver.Move, moves []playerMove) error {
	info := g.solver.Info()
	board, parts, _ := g.layOut(position)
	for player := range info.Players {
		var onBoard []picture.Move
		for _, part := range parts {
			inPart, err := g.moves(ctx, part, player)
			if err != nil {
				return err
			}
			onBoard = append(onBoard, inPart...)
		}
		for _, m := range onBoard {
			to, err := g.positionOf(ctx, board.With(m...))
			if err != nil {
				return err
			}
			i, err := findMove(g.solver, solved, player, to)
			if err != nil {
				return err
			}
			if moves[i].Laid == "" {
				moves[i].Laid = svg(laid(info, board, m, player, moves[i].Move).Within(110, 72, 0.7))
			}
		}
	}
	return nil
}

// A moveList is the moves of one player that a page shows.
type moveList struct {
	player
	Moves []playerMove
	// Undrawn are the moves after those, if all were asked for. Otherwise Hidden counts them.
	Undrawn []playerMove
	Hidden  int
}

// MoveLists deals the moves out to the players, the best first.
func (p *positionPage) MoveLists() []moveList {
	lists := make([]moveList, len(p.Players))
	for i, mover := range p.Players {
		list := moveList{player: mover}
		for _, best := range []bool{true, false} {
			for _, m := range p.Moves {
				switch {
				case m.Player != mover.Letter || m.Best != best:
				case len(list.Moves) < maxMoves:
					list.Moves = append(list.Moves, m)
				case p.allMoves:
					list.Undrawn = append(list.Undrawn, m)
				default:
					list.Hidden++
				}
			}
		}
		lists[i] = list
	}
	return lists
}
