package domineering

import (
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

func (ruleset) Value(s *solver.Solver, part solver.Position) (conway.Value, bool) {
	v := valuerOf(s)
	switch part.(type) {
	case smallPiece, largePiece:
		refuseHopeless(part, v.budget)
		return v.piece(part), true
	}
	return 0, false
}

// A valuer finds canonical forms, one connected piece at a time and once for all its images.
type valuer struct {
	values *conway.Table
	budget *input.Budget
	small  memo.Map // by representative bitboard
	large  map[grid]conway.Value
}

func valuerOf(s *solver.Solver) *valuer {
	v := solver.Cache[valuer](s)
	if v.values == nil {
		*v = valuer{values: s.Values(), budget: s.Budget(), large: map[grid]conway.Value{}}
	}
	return v
}

func (v *valuer) piece(p solver.Position) conway.Value {
	if small, ok := p.(smallPiece); ok {
		return v.smallPiece(bitboard(small))
	}
	return v.largePiece(grid(p.(largePiece)))
}

// oriented turns the value of a representative into that of the board it stands for.
func (v *valuer) oriented(g conway.Value, transposed bool) conway.Value {
	if transposed {
		return v.values.Neg(g)
	}
	return g
}

// smallPiece returns the value of a connected, cornered board.
func (v *valuer) smallPiece(b bitboard) conway.Value {
	b, transposed := b.representative()
	known, ok := v.small.Get(uint64(b))
	g := conway.Value(known)
	if !ok {
		g = v.solveSmall(b)
		v.small.Put(uint64(b), uint32(g))
	}
	return v.oriented(g, transposed)
}

func (v *valuer) solveSmall(b bitboard) conway.Value {
	var (
		room    [2][side * (side - 1)]conway.Value
		options [2][]conway.Value
	)
	for player := range options {
		cells, step := b.moves(player)
		v.budget.Spend(cells.size())
		options[player] = room[player][:cells.size()]
		for i := range options[player] {
			cell := cells & -cells
			cells &^= cell
			options[player][i] = v.sum(b &^ (cell | cell<<step))
		}
	}
	return v.values.Make(options[left], options[right])
}

// sum returns the value of any set of cells.
func (v *valuer) sum(b bitboard) (sum conway.Value) {
	b &= b.neighbours() // drops the lone cells
	for b != 0 {
		piece := b.firstPiece()
		b &^= piece
		sum = v.values.Add(sum, v.smallPiece(piece.cornered()))
	}
	return sum
}

func (v *valuer) largePiece(board grid) conway.Value {
	v.budget.Spend(len(board) / cellsPerStep)
	board, transposed := board.representative()
	if height, width := board.extent(); height == 1 {
		return v.oriented(v.values.Integer(int64(-width/2)), transposed) // only Right can move in a row
	}
	g, ok := v.large[board]
	if !ok {
		g = v.solveLarge(board)
		v.large[board] = g
	}
	return v.oriented(g, transposed)
}

func (v *valuer) solveLarge(board grid) conway.Value {
	var (
		options [2][]conway.Value
		room    [6]solver.Position // a domino has six neighbours
	)
	v.budget.Enter()
	for player := range options {
		for first, second := range board.moves(player) {
			var sum conway.Value
			for _, piece := range board.appendPieces(room[:0], v.budget, first, second) {
				sum = v.values.Add(sum, v.piece(piece))
			}
			options[player] = append(options[player], sum)
		}
	}
	v.budget.Leave()
	return v.values.Make(options[left], options[right])
}
