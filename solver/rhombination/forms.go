package rhombination

import (
	"math/bits"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

// solvedPieces is a solver's forms of pieces, by key.
type solvedPieces struct{ memo.Map }

// A builder finds the forms of the pieces of a shape.
type builder struct {
	shape  *shape
	forms  *form.Table
	budget *input.Budget
	keyed  *solvedPieces
	large  memo.Map // the pieces too large for a key, by their cells
	// solved, if set, is told of each new piece, and keys its turns.
	solved func(p piece, g form.Form)
}

func newBuilder(s *solver.Solver) builder {
	return builder{forms: s.Forms(), budget: s.Budget(), keyed: solver.Cache[solvedPieces](s)}
}

func (ruleset) Form(s *solver.Solver, part solver.Position) (form.Form, bool) {
	if part.Size() > maxShape {
		// The general walk spells out every option, in time proportional to this.
		s.Budget().Spend(part.Size() * part.Size())
		return 0, false
	}
	var (
		room  [maxShape]cell
		whole shape
	)
	whole.set(part.(*board).appendCells(room[:0]))
	b := newBuilder(s)
	b.shape = &whole
	return b.piece(whole.firstPiece(whole.all())), true
}

func (b *builder) sum(pieces []piece) form.Form {
	var g form.Form
	for _, p := range pieces {
		g = b.forms.Add(g, b.piece(p))
	}
	return g
}

func (b *builder) piece(p piece) form.Form {
	known, key := &b.keyed.Map, p.key
	if bits.OnesCount64(p.cells) > maxKeyed {
		known, key = &b.large, p.cells
	}
	if g, ok := known.Get(key); ok {
		return form.Form(g)
	}
	var (
		moves   [maxShape / 2]uint64
		pieces  [4]piece // a rhombus has four sides
		room    [players][maxShape / 2]form.Form
		options [players][]form.Form
	)
	for player := range options {
		options[player] = room[player][:0]
		for _, move := range b.shape.appendMoves(moves[:0], p.cells, player) {
			b.budget.Spend(2)
			options[player] = append(options[player], b.sum(b.shape.appendPieces(pieces[:0], p.cells&^move)))
		}
	}
	g := b.forms.Make(options[:])
	known.Put(key, uint32(g))
	if b.solved != nil {
		b.solved(p, g)
	} else if known != &b.large {
		known.Put(b.shape.halfTurnKey(p.cells), uint32(g))
	}
	return g
}
