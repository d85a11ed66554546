package kit

import (
	"maps"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A motion maps a tiling onto itself.
type motion func(picture.Cell) picture.Cell

func mirror(c picture.Cell) picture.Cell   { return picture.Cell{Row: c.Row, Col: -1 - c.Col} }
func flip(c picture.Cell) picture.Cell     { return picture.Cell{Row: -c.Row, Col: c.Col} }
func halfTurn(c picture.Cell) picture.Cell { return mirror(flip(c)) }

func transpose(c picture.Cell) picture.Cell   { return picture.Cell{Row: c.Col, Col: c.Row} }
func quarterTurn(c picture.Cell) picture.Cell { return flip(transpose(c)) }

// sixthTurn turns a triangle about a corner of the grid. Measured by its row y, and by x in thirds of
// a column, its centre then moves linearly.
func sixthTurn(c picture.Cell) picture.Cell {
	x, y := 3*c.Col+2-(c.Row+c.Col)&1, c.Row
	x, y = (x+3*y)/2, (y-x)/2
	if x < 0 {
		x -= 2 // so that the division rounds down
	}
	return picture.Cell{Row: y, Col: x / 3}
}

// motions has each tiling's by name. A turn is the least one.
var motions = map[picture.Tiling]map[string]motion{
	picture.Squares:   {"mirror": mirror, "flip": flip, "half-turn": halfTurn, "turn": quarterTurn, "transpose": transpose},
	picture.Strip:     {"mirror": mirror},
	picture.Triangles: {"mirror": mirror, "flip": flip, "half-turn": halfTurn, "turn": sixthTurn},
}

// SymmetryNames lists those of a tiling.
func SymmetryNames(t picture.Tiling) []string { return slices.Sorted(maps.Keys(motions[t])) }

func (c *Cells) symmetryNamed(name string) (Symmetry, error) {
	move := motions[c.notation.Tiling][name]
	if move == nil {
		return Symmetry{}, input.Errorf("%.40q is no symmetry of this board, which has %s", name, strings.Join(SymmetryNames(c.notation.Tiling), ", "))
	}
	image := func(text string) string {
		pieces := c.Grid(text).appendPieces(make([]picture.Change, 0, 64))
		for i := range pieces {
			pieces[i].Cell = move(pieces[i].Cell)
		}
		return c.spell(pieces)
	}
	return Symmetry{name, image}, nil
}
