package explorer

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A match is a game in which the players move in turn.
type match struct {
	arena
	referee
	starter, you, mover solver.Player
	played              []numberedMove
	// out has the players who were stuck and have left, and outAfter the number of moves made before each did.
	out      []solver.Player
	outAfter []int
}

// An arena holds the position of a match: on a board, on graphs, or only as its ruleset spells it. It solves nothing.
type arena interface {
	position(ctx context.Context) (solver.Position, error)
	legalMoves(ctx context.Context, player solver.Player) ([]numberedMove, error)
	// after returns the position that a move would leave.
	after(ctx context.Context, move numberedMove) (solver.Position, error)
	play(move numberedMove)
}

// A numberedMove has the number by which an address knows it.
type numberedMove struct {
	player solver.Player
	number int
	name   string
	cells  picture.Move    // on a board
	to     solver.Position // off a board; on graphs, only what becomes of one part
	part   int
	result solver.Move     // once it is judged
	from   solver.Position // once it is made
}

// newMatch sets a game out, before its first move.
func newMatch(ctx context.Context, s *solver.Solver, choice setup) (*match, error) {
	rule := ruleOfPlay(s.Info(), choice.Convention)
	text := cmp.Or(choice.Board, "0")
	start, err := s.ParseUnder(ctx, text, rule)
	if err != nil {
		return nil, err
	}
	m := &match{referee: newReferee(s, rule), starter: choice.starter, you: choice.you}
	m.arena = &namedArena{solver: s, start: start, now: start}
	if choice.By != byName {
		if onBoard, ok := boardArenaOf(ctx, s, choice.placed, start); ok {
			m.arena = onBoard
		} else if onGraphs, ok := graphArenaOf(ctx, s, text); ok {
			m.arena = onGraphs
		}
	}
	if choice.FixedTurn {
		m.starter, err = m.playerWithMoves(ctx)
	}
	m.mover = m.starter
	return m, err
}

// playerWithMoves finds whose turn a position says it is. If the game is over, any player will do.
func (m *match) playerWithMoves(ctx context.Context) (solver.Player, error) {
	for player := range solver.Player(m.solver.Info().Players) {
		moves, err := m.legalMoves(ctx, player)
		if err != nil || len(moves) > 0 {
			return player, err
		}
	}
	return m.starter, nil
}

// replay makes the moves that an address lists.
func (m *match) replay(ctx context.Context, numbers string) error {
	for field := range strings.FieldsFuncSeq(numbers, func(r rune) bool { return r == '.' }) {
		moves, err := m.beginTurn(ctx)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(moves, func(move numberedMove) bool { return strconv.Itoa(move.number) == field })
		if i < 0 {
			return input.Errorf("move %d, %.20q, is not one that its player can make", len(m.played)+1, field)
		}
		if err := m.makeMove(ctx, moves[i]); err != nil {
			return err
		}
	}
	return nil
}

// beginTurn returns the mover's moves, or none if the game is over. Under elimination, stuck players
// first leave, as long as two remain.
func (m *match) beginTurn(ctx context.Context) ([]numberedMove, error) {
	for {
		moves, err := m.legalMoves(ctx, m.mover)
		remaining := m.solver.Info().Players - len(m.out)
		if err != nil || len(moves) > 0 || !m.rule.Traits().Eliminates || remaining == 2 {
			return moves, err
		}
		m.out = append(m.out, m.mover)
		m.outAfter = append(m.outAfter, len(m.played))
		m.mover = m.nextPlayer()
	}
}

func (m *match) nextPlayer() solver.Player {
	players := solver.Player(m.solver.Info().Players)
	next := (m.mover + 1) % players
	for slices.Contains(m.out, next) {
		next = (next + 1) % players
	}
	return next
}

func (m *match) makeMove(ctx context.Context, move numberedMove) (err error) {
	move.from, err = m.position(ctx)
	if err != nil {
		return err
	}
	m.play(move)
	m.played = append(m.played, move)
	m.mover = m.nextPlayer()
	return nil
}

// answer plays the opponents' best moves. It returns how the game will end, and the reader's choices,
// of which there are none if it is over.
func (m *match) answer(ctx context.Context) (solver.Ending, []numberedMove, error) {
	for {
		ending, moves, err := m.judgeTurn(ctx)
		if err != nil || len(moves) == 0 || m.mover == m.you {
			return ending, moves, err
		}
		move, err := m.choose(ctx, ending, moves)
		if err != nil {
			return ending, nil, err
		}
		if err := m.makeMove(ctx, move); err != nil {
			return ending, nil, err
		}
	}
}

// judgeTurn gives each of the arena's moves the result of the solver's own move to the same position.
func (m *match) judgeTurn(ctx context.Context) (ending solver.Ending, moves []numberedMove, err error) {
	moves, err = m.beginTurn(ctx)
	if err != nil {
		return ending, nil, err
	}
	position, err := m.position(ctx)
	if err != nil {
		return ending, nil, err
	}
	ending, solved, err := m.judge(ctx, position, m.mover, m.out)
	if err != nil {
		return ending, nil, err
	}
	for i, move := range moves {
		to, err := m.after(ctx, move)
		if err != nil {
			return ending, nil, err
		}
		found, err := findMove(m.solver, solved, int(m.mover), to)
		if err != nil {
			return ending, nil, err
		}
		moves[i].result = solved[found]
		moves[i].result.To = to
	}
	return ending, moves, nil
}

// bestOf returns the first of the best moves, or the first of all if none of them is best.
func bestOf(moves []numberedMove) numberedMove {
	best := slices.IndexFunc(moves, func(move numberedMove) bool { return move.result.Best })
	return moves[max(best, 0)]
}

// endingAfter reads out the result of a move that the mover has not yet made.
func (m *match) endingAfter(move numberedMove) solver.Ending {
	return m.rule.Ending(m.solver.Info(), solver.Outcome(move.result.Outcome), m.nextPlayer())
}
