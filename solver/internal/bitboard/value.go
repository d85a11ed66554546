package bitboard

import (
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Rules are a game's, on a board that fits a word. They are a [solver.ValueSolver] and a [solver.Searcher].
type Rules struct {
	// Free is the stored symbol of a free cell, if the game has any.
	Free byte
	// Moves appends the boards that the mover can leave, still as he sees them.
	Moves func(f Frame, b Board, after []Board) []Board
	// Seeds returns a cell or more of each piece in which anyone can ever move.
	Seeds func(f Frame, b Board) uint64
	// Piece grows a seed into cells that are a game of their own.
	Piece func(f Frame, b Board, seed uint64) uint64
	// IsSmall picks the pieces that a search replaces by their values.
	IsSmall func(piece Board) bool
	// Promise is higher for the moves that a search should try first.
	Promise func(f Frame, after Board) int
}

// Value is that of [solver.ValueSolver].
func (r *Rules) Value(s *solver.Solver, part solver.Position) (conway.Value, bool) {
	b, f, fits := Read(part.String(), r.Free)
	if !fits {
		return 0, false
	}
	return r.valuerOf(s, f).sum(b), true
}

// A valuer finds the values of the boards of one frame, with the mover as Left.
type valuer struct {
	*Rules
	frame  Frame
	values *conway.Table
	budget *input.Budget
	known  map[Board]conway.Value // of pieces, both lowered and by key
}

type valuers [room + 1]*valuer

func (r *Rules) valuerOf(s *solver.Solver, f Frame) *valuer {
	all := solver.Cache[valuers](s)
	if all[f] == nil {
		all[f] = &valuer{r, f, s.Values(), s.Budget(), map[Board]conway.Value{}}
	}
	return all[f]
}

func (v *valuer) sum(b Board) (sum conway.Value) {
	for seeds := v.Seeds(v.frame, b); seeds != 0; {
		cells := v.Piece(v.frame, b, First(seeds))
		seeds &^= cells
		sum = v.values.Add(sum, v.piece(b.Within(cells)))
	}
	return sum
}

// entryCost is the work that stands for the memory of a piece and its key.
const entryCost = 4

// piece solves one board for all its images and their negatives.
func (v *valuer) piece(b Board) conway.Value {
	g, ok := v.known[b.lowered()]
	if ok {
		return g
	}
	v.budget.Spend(entryCost)
	key := v.frame.Key(b)
	g, ok = v.known[key]
	if !ok {
		g = v.byNegativeOrMoves(b)
		v.known[key] = g
	}
	v.known[b.lowered()] = g
	return g
}

func (v *valuer) byNegativeOrMoves(b Board) conway.Value {
	negative, ok := v.known[v.frame.Key(b.Swapped())]
	if ok {
		return v.values.Neg(negative)
	}
	var options [2][usualMoves]conway.Value
	left := v.appendOptions(options[0][:0], b, false)
	right := v.appendOptions(options[1][:0], b.Swapped(), true)
	return v.values.Make(left, right)
}

// usualMoves is as many as are kept on the stack.
const usualMoves = 48

// appendOptions appends the mover's. Those of a swapped board are swapped back.
func (v *valuer) appendOptions(options []conway.Value, b Board, swapped bool) []conway.Value {
	moves := v.Moves(v.frame, b, make([]Board, 0, usualMoves))
	v.budget.Look(1 + len(moves)/2)
	for _, after := range moves {
		if swapped {
			after = after.Swapped()
		}
		options = append(options, v.sum(after))
	}
	return options
}
