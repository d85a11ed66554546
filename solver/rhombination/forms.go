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

func (b *builder) prefetch(split splitOptions) {
	for _, p := range split.pieces {
		b.keyed.Prefetch(p.key)
	}
}

// options returns the forms of each player's options, in the room of some earlier ones.
func (b *builder) options(split splitOptions, options [players][]form.Form) [players][]form.Form {
	start := 0
	for player, ends := range split.ends {
		options[player] = options[player][:0]
		for _, end := range ends {
			var g form.Form
			for _, p := range split.pieces[start:end] {
				g = b.forms.Add(g, b.piece(p))
			}
			options[player], start = append(options[player], g), end
		}
	}
	return options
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
		pieceRoom [64]piece
		endRoom   [players][16]int
		room      [players][16]form.Form
	)
	split := b.shape.options(p.cells, splitOptions{pieceRoom[:0], [players][]int{endRoom[0][:0], endRoom[1][:0], endRoom[2][:0]}})
	b.budget.Look(len(split.pieces))
	b.prefetch(split)
	options := b.options(split, [players][]form.Form{room[0][:0], room[1][:0], room[2][:0]})
	g := b.forms.Make(options[:])
	known.Put(key, uint32(g))
	if b.solved != nil {
		b.solved(p, g)
	} else if known != &b.large {
		known.Put(b.shape.halfTurnKey(p.cells), uint32(g))
	}
	return g
}
