package kit

import (
	"iter"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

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

// Listed is that of [solver.Info].
func (c *Cells) Listed() string {
	var symbols []byte
	for _, piece := range c.start {
		symbols = append(symbols, c.symbol(picture.Cell{}, piece))
	}
	var limits []string
	if len(c.start) < len(c.notation.Pieces())-1 {
		limits = append(limits, "only "+string(symbols)+" on their cells")
	}
	if c.most > 0 {
		limits = append(limits, "at most "+strconv.Itoa(c.most)+" of each player's stones")
	}
	if c.rectangles {
		limits = append(limits, "every cell of a rectangle")
	}
	switch {
	case limits == nil:
		return ""
	case slices.Equal(c.start, []picture.Piece{picture.Free}) && !c.rectangles:
		return "empty boards"
	}
	return "boards with " + strings.Join(limits, " and ")
}

// List yields the connected shapes, with each of the starting pieces on every cell.
func (c *Cells) List(size int, shard solver.Shard) iter.Seq[string] {
	return func(yield func(string) bool) {
		ofShapes, ofFillings := shard, solver.Shard{}
		if c.notation.Tiling == picture.Strip || c.rectangles { // so few shapes are dealt out by how their first cells are filled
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
				if c.isUsedUp(piece, pieces[:from]) {
					continue
				}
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

// isUsedUp reports whether a player has put down all the stones that he may.
func (c *Cells) isUsedUp(piece picture.Piece, placed []picture.Change) bool {
	if c.most == 0 || piece == picture.Free {
		return false
	}
	used := 0
	for _, p := range placed {
		if p.Piece == piece {
			used++
		}
	}
	return used == c.most
}

func (c *Cells) Count(size int) (positions int64, exact bool) {
	positions, exact = c.shapes().Count(size)
	if c.most > 0 && positions > 0 {
		total := float64(positions) * c.sparseFillings(size)
		if total >= math.MaxInt64/2 {
			return math.MaxInt64, false
		}
		return int64(math.Round(total)), exact && total < 1e12
	}
	pieces := int64(len(c.start))
	for range min(size, 64) {
		if positions > math.MaxInt64/pieces {
			return math.MaxInt64, false
		}
		positions *= pieces
	}
	return positions, exact
}

// sparseFillings counts the ways to fill so many cells, with no more stones than a player may have.
func (c *Cells) sparseFillings(size int) (fillings float64) {
	ways := map[int]float64{size: 1} // by the cells that are left
	for _, piece := range c.start {
		if piece == picture.Free {
			continue
		}
		after := map[int]float64{}
		for left, count := range ways {
			for stones := 0; stones <= min(c.most, left); stones++ {
				after[left-stones] += count
				count *= float64(left-stones) / float64(stones+1)
			}
		}
		ways = after
	}
	if c.start[0] != picture.Free {
		return ways[0]
	}
	for _, count := range ways {
		fillings += count
	}
	return fillings
}

func (c *Cells) shapes() animals.Family {
	switch {
	case c.rectangles:
		return animals.Rectangles
	case c.notation.Tiling == picture.Strip:
		return animals.Rows
	case c.isTriangles():
		return animals.Polyiamonds
	case c.split == ByCorners:
		return animals.Polyplets
	}
	return animals.Family{List: animals.Polyominoes, Count: animals.CountPolyominoes}
}
