package kit

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
	"github.com/cgtdb/cgtdb/solver/internal/sums"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A Game is a [solver.Ruleset], a [solver.Joiner], a [solver.Pictured] and a [solver.MoveNamer].
// An [Enumeration] and a [Play] can be set beside it.
type Game struct {
	info   solver.Info
	board  Board
	traits Traits
	moves  Moves
	ctx    context.Context // ends the calls that come without a solver
	spares sync.Pool       // of *solver.Solver
}

// NewGame returns the ruleset of some moves on a board. The limits hold for each call that comes without a solver.
func NewGame(info solver.Info, board Board, moves Moves, limits input.Limits) *Game {
	g := &Game{info: info, board: board, traits: board.Traits(), moves: moves, ctx: context.Background()}
	g.spares.New = func() any { return solver.New(g, limits) }
	return g
}

// Until makes a context end the calls that come without one. It returns the game.
func (g *Game) Until(ctx context.Context) *Game {
	g.ctx = ctx
	return g
}

// Alone lends a solver to a method that is given none. A failure unwinds past it.
func (g *Game) Alone(work func(s *solver.Solver)) {
	s := g.spares.Get().(*solver.Solver)
	err := s.Budget().Run(g.ctx, func() { work(s) })
	s.Trim()
	g.spares.Put(s)
	if err != nil {
		input.Fail(err)
	}
}

func (g *Game) Info() solver.Info { return g.info }

func (g *Game) Parse(s *solver.Solver, text string) (solver.Position, error) {
	var parts []solver.Position
	err := scan.ReadTerms(text, "a position is missing beside +", func(padded string) error {
		term := scan.Trim(padded)
		plain, err := g.board.Read(s, term)
		if err != nil {
			return input.Within(padded, strings.Index(padded, term), err)
		}
		parts = g.appendParts(parts, s, plain)
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case len(parts) == 1: // a lone cell is kept, so that it can be stored
		return parts[0], nil
	}
	return g.join(s, parts), nil
}

// Terms yields the plain texts that a result of [Board.Read] joins.
func Terms(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if strings.IndexByte(text, '+') < 0 {
			if text != "" {
				yield(text)
			}
			return
		}
		for _, term := range scan.Terms(text, false) {
			if term != "" && !yield(term) {
				return
			}
		}
	}
}

func (g *Game) appendParts(parts []solver.Position, s *solver.Solver, text string) []solver.Position {
	room := solver.Cache[scratch](s)
	for term := range Terms(text) {
		room.spellings = g.board.AppendParts(room.spellings[:0], s, term)
		for _, spelling := range room.spellings {
			parts = append(parts, g.newPart(s, spelling))
		}
	}
	return parts
}

// scratch is a solver's own room, which spares most options two allocations.
type scratch struct {
	spellings []string
	parts     []solver.Position
	idle      map[string]bool // by the spelling of a part of size 1
}

// dropped spells a lone cell that is only counted among the pieces of a move.
const dropped = ""

func (g *Game) Join(parts []solver.Position) (sum solver.Position) {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p solver.Position) bool { return p.String() == dropped })
	g.Alone(func(s *solver.Solver) { sum = g.join(s, parts) })
	return sum
}

// join may change the slice, but does not keep it.
func (g *Game) join(s *solver.Solver, parts []solver.Position) solver.Position {
	if g.traits.DropsIdle {
		parts = slices.DeleteFunc(parts, func(p solver.Position) bool { return p.Size() == 1 && g.isIdle(s, p.String()) })
	}
	if len(parts) == 1 {
		return parts[0]
	}
	slices.SortFunc(parts, sums.Order)
	return &sum{game: g, parts: slices.Clone(parts)}
}

func (g *Game) isIdle(s *solver.Solver, spelling string) bool {
	room := solver.Cache[scratch](s)
	idle, known := room.idle[spelling]
	if known {
		return idle
	}
	idle = true
	for player := range g.info.Players {
		idle = idle && len(g.moves(s, spelling, player)) == 0
	}
	s.Budget().Spend(textCost(spelling))
	if room.idle == nil {
		room.idle = map[string]bool{}
	}
	room.idle[spelling] = idle
	return idle
}

func (g *Game) Picture(p solver.Position) (shown picture.Picture) {
	g.Alone(func(s *solver.Solver) { shown = g.board.Picture(s, p.String()) })
	return shown
}

// NamedMoves names a move as its board does, or else by its place in the list.
func (g *Game) NamedMoves(p solver.Position, player int) iter.Seq2[string, []solver.Position] {
	return func(yield func(string, []solver.Position) bool) {
		var moves []NamedMove
		g.Alone(func(s *solver.Solver) { moves = g.board.NameMoves(s, p.String(), player, g.moves) })
		uses := map[string]int{}
		for i, move := range moves {
			var pieces []solver.Position
			g.Alone(func(s *solver.Solver) { pieces = g.appendParts(nil, s, move.Result) })
			for range move.Stranded {
				pieces = append(pieces, partOfSize(g, dropped, 1))
			}
			name := cmp.Or(move.Name, "move"+strconv.Itoa(i+1))
			uses[name]++
			if uses[name] > 1 {
				name += "(" + strconv.Itoa(uses[name]) + ")"
			}
			if !yield(name, pieces) {
				return
			}
		}
	}
}

// An Enumeration is a [solver.Enumerator].
type Enumeration struct {
	game   *Game
	lister Lister
}

// Enumeration returns that of the positions that a lister spells.
func (g *Game) Enumeration(lister Lister) Enumeration { return Enumeration{g, lister} }

func (e Enumeration) Count(size int) (int64, bool) { return e.lister.Count(size) }

func (e Enumeration) Connected(size int, shard solver.Shard) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		for spelling := range e.lister.List(size, shard) {
			if !yield(partOfSize(e.game, spelling, size)) {
				return
			}
		}
	}
}

// A Play makes a [solver.BoardGame] of a game.
type Play struct {
	game  *Game
	sheet Sheet
}

// Play returns the game as it is played on a sheet.
func (g *Game) Play(sheet Sheet) Play { return Play{g, sheet} }

func (p Play) Notation() picture.Notation { return p.sheet.Notation() }
func (p Play) Examples() []string         { return []string{p.game.info.Example} }

func (p Play) BoardMoves(b picture.Board, player int) (moves []picture.Move) {
	p.game.Alone(func(s *solver.Solver) { moves = p.sheet.Trace(s, b, player, p.game.moves) })
	return moves
}
