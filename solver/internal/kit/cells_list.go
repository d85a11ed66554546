package kit

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/animals"
	"github.com/cgtdb/cgtdb/solver/picture"
)

func (c *Cells) setStart(symbols string) error {
	for _, symbol := range symbols {
		piece, err := c.Piece(string(symbol))
		if err != nil {
			return err
		}
		if piece == picture.Absent {
			return input.Errorf("an enumeration cannot start with %q, which is an absent cell", symbol)
		}
		c.start = append(c.start, piece)
	}
	slices.Sort(c.start)
	c.start = slices.Compact(c.start)
	if symbols == "" {
		c.start = c.notation.Pieces()[1:]
	}
	return nil
}

// List yields the connected shapes, with each of the starting pieces on every cell.
func (c *Cells) List(size int, shard solver.Shard) iter.Seq[string] {
	return func(yield func(string) bool) {
		ofShapes, ofFillings := shard, solver.Shard{}
		if c.notation.Tiling == picture.Strip { // its one shape is dealt out by how its first cells are filled
			ofShapes, ofFillings = ofFillings, ofShapes
		}
		pieces := make([]picture.Change, max(size, 0))
		dealtAt, dealt := min(size, bits.Len(uint(shard.Count))+3), 0
		var fill func(from int) bool
		fill = func(from int) bool {
			if from == dealtAt {
				dealt++
				if !ofFillings.Has(dealt - 1) {
					return true
				}
			}
			if from == size {
				return yield(c.spell(pieces))
			}
			for _, piece := range c.start {
				pieces[from].Piece = piece
				if !fill(from + 1) {
					return false
				}
			}
			return true
		}
		for shape := range c.shapes().List(size, ofShapes.Index, ofShapes.Count) {
			for i, cell := range shape {
				pieces[i].Cell = cell
			}
			if !fill(0) {
				return
			}
		}
	}
}

func (c *Cells) Count(size int) (positions int64, exact bool) {
	positions, exact = c.shapes().Count(size)
	pieces := int64(len(c.start))
	for range min(size, 64) {
		if positions > math.MaxInt64/pieces {
			return math.MaxInt64, false
		}
		positions *= pieces
	}
	return positions, exact
}

func (c *Cells) shapes() animals.Family {
	switch {
	case c.notation.Tiling == picture.Strip:
		return animals.Rows
	case c.isTriangles():
		return animals.Polyiamonds
	case c.split == ByCorners:
		return animals.Polyplets
	}
	return animals.Family{List: animals.Polyominoes, Count: animals.CountPolyominoes}
}
