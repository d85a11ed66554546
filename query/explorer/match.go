package explorer

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A match is a game in which the players move in turn.
type match struct {
	arena
	solver       *solver.Solver
	request      solver.Request
	starter, you int
	played       []numberedMove
}

// An arena holds the position of a match: on a board, or only as its ruleset spells it.
type arena interface {
	position(ctx context.Context) (solver.Position, error)
	legalMoves(ctx context.Context, player int) ([]numberedMove, error)
	// judgedMoves is legalMoves with the solver's result for each.
	judgedMoves(ctx context.Context, player int) ([]numberedMove, error)
	play(move numberedMove)
}

// A numberedMove has the number by which an address knows it.
type numberedMove struct {
	number int
	name   string
	cells  picture.Move // on a board
	result solver.Move  // once it is judged
}

func (m *match) playerAt(turn int) int { return (m.starter + turn) % m.solver.Info().Players }
func (m *match) mover() int            { return m.playerAt(len(m.played)) }

func (m *match) makeMove(move numberedMove) {
	m.play(move)
	m.played = append(m.played, move)
}

// answer plays the opponents' best moves, and returns the reader's choices. There are none if the game is over.
func (m *match) answer(ctx context.Context) ([]numberedMove, error) {
	for {
		moves, err := m.judgedMoves(ctx, m.mover())
		if err != nil || len(moves) == 0 || m.mover() == m.you {
			return moves, err
		}
		m.makeMove(bestOf(moves))
	}
}

// bestOf returns the first of the best moves, or the first of all if none of them is best.
func bestOf(moves []numberedMove) numberedMove {
	best := slices.IndexFunc(moves, func(move numberedMove) bool { return move.result.Best })
	return moves[max(best, 0)]
}

// ending reads out an outcome for the player who is to move.
func (m *match) ending(outcome string, mover int) solver.Ending {
	info := m.solver.Info()
	return m.request.Convention.Ending(info, solver.Outcome(outcome), solver.Player(mover%info.Players))
}

// playableConventions lists those under which a game ends when a player cannot move.
func playableConventions(r solver.Ruleset) []solver.Convention {
	return slices.DeleteFunc(solver.Conventions(r), func(c solver.Convention) bool {
		return !c.Traits().ByStarter || c.Traits().Eliminates
	})
}

func conventionToPlay(r *request, ruleset solver.Ruleset) (solver.Convention, error) {
	c, err := solver.ParseConvention(ruleset, r.Get("convention"))
	playable := playableConventions(ruleset)
	if err != nil || slices.Contains(playable, c) {
		return c, err
	}
	var names []string
	for _, other := range playable {
		names = append(names, string(other))
	}
	hint := ""
	if len(names) > 0 {
		hint = "; choose " + english.WordSeries(names, "or")
	}
	return c, input.Errorf("a game here ends when a player cannot move, which is not so under the convention %s%s", c, hint)
}

// arena sets out the game of a request, on a board if it can.
func (e *Explorer) arena(r *request, s *solver.Solver, request solver.Request) (arena, error) {
	text := cmp.Or(r.Get("board"), r.Get("game"), "0")
	start, err := s.ParseUnder(r, text, request.Convention)
	if err != nil {
		return nil, err
	}
	if r.Get("by") != byName {
		g, board, err := e.board(r, s)
		if err == nil {
			return &boardArena{boardGame: g, request: request, start: board, now: board}, nil
		}
	}
	return &namedArena{solver: s, request: request, start: start, now: start}, nil
}

// match replays the moves that a request lists.
func (e *Explorer) match(r *request, s *solver.Solver) (*match, error) {
	c, err := conventionToPlay(r, s.Ruleset())
	if err != nil {
		return nil, err
	}
	you, err := s.Info().ParsePlayer(cmp.Or(r.Get("you"), s.Info().Letter(0)))
	if err != nil {
		return nil, err
	}
	starter, err := s.Info().ParsePlayer(cmp.Or(r.Get("starter"), s.Info().Letter(you)))
	if err != nil {
		return nil, err
	}
	m := &match{solver: s, request: solver.Request{Convention: c, OutcomeOnly: true}, starter: int(starter), you: int(you)}
	m.arena, err = e.arena(r, s, m.request)
	if err != nil {
		return nil, err
	}
	for field := range strings.FieldsFuncSeq(r.Get("moves"), func(r rune) bool { return r == '.' }) {
		moves, err := m.legalMoves(r, m.mover())
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(moves, func(move numberedMove) bool { return strconv.Itoa(move.number) == field })
		if i < 0 {
			return nil, input.Errorf("move %d, %.20q, is not one that its player can make", len(m.played)+1, field)
		}
		m.makeMove(moves[i])
	}
	return m, nil
}
