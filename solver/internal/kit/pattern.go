package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A Pattern is a move drawn as the cells before and after it, in rows joined by /.
// A ? before stands for any cell or none, and a ? after leaves the cell as it is.
type Pattern struct {
	Before, After string
	// Turns lets it point in every direction of the tiling.
	Turns bool
}

const anyCell = '?'

// A stencil is a pattern in one direction. Its first cell is one that a board must have.
type stencil []stencilCell

type stencilCell struct {
	picture.Cell
	before, after picture.Piece
}

// Placing returns the pattern that puts a piece on the free cells of a shape.
func (c *Cells) Placing(shape string, piece picture.Piece, turns bool) Pattern {
	before, after := []byte(shape), []byte(shape)
	for i, symbol := range before {
		switch {
		case c.pieces[symbol] == picture.Free:
			after[i] = c.symbol(picture.Cell{}, piece)
		case strings.IndexByte(c.notation.Absent, symbol) >= 0:
			before[i], after[i] = anyCell, anyCell
		}
	}
	return Pattern{string(before), string(after), turns}
}

type knownStencils map[*Cells]map[Pattern][]stencil

// Replace returns a plain text for each place at which a pattern fits another.
func (c *Cells) Replace(s *solver.Solver, text string, p Pattern) (results []string, err error) {
	known := solver.Cache[knownStencils](s)
	stencils, ok := (*known)[c][p]
	if !ok {
		s.Budget().Spend(8 * len(p.Before))
		stencils, err = c.stencils(p)
		if err != nil {
			return nil, err
		}
		known.add(c, p, stencils)
	}
	g := c.Grid(text)
	pieces := g.appendPieces(make([]picture.Change, 0, 64))
	for _, st := range stencils {
		s.Budget().Look(1 + len(pieces)*len(st)/64)
		for _, anchor := range pieces {
			if g.fits(st, anchor) {
				s.Budget().Look(len(text) / 32)
				results = append(results, g.stamped(st, anchor.Cell))
			}
		}
	}
	return results, nil
}

func (k *knownStencils) add(c *Cells, p Pattern, stencils []stencil) {
	if *k == nil {
		*k = knownStencils{}
	}
	if (*k)[c] == nil {
		(*k)[c] = map[Pattern][]stencil{}
	}
	(*k)[c][p] = stencils
}

// place returns where one of its cells falls if the first is on an anchor.
func (st stencil) place(i int, anchor picture.Cell) picture.Cell {
	return picture.Cell{Row: anchor.Row + st[i].Row - st[0].Row, Col: anchor.Col + st[i].Col - st[0].Col}
}

func (g Grid) fits(st stencil, anchor picture.Change) bool {
	if anchor.Piece != st[0].before || g.cells.isTriangles() && anchor.PointsLeft() != st[0].PointsLeft() {
		return false
	}
	for i := 1; i < len(st); i++ {
		if g.At(st.place(i, anchor.Cell)) != st[i].before {
			return false
		}
	}
	return true
}

func (g Grid) stamped(st stencil, anchor picture.Cell) string {
	text := append(make([]byte, 0, 128), g.text...)
	for i, cell := range st {
		if cell.after != cell.before {
			at := st.place(i, anchor)
			text[g.indexOf(at)] = g.cells.symbol(at, cell.after)
		}
	}
	return string(text)
}

// stencils reads a pattern, and turns it in each way that differs.
func (c *Cells) stencils(p Pattern) ([]stencil, error) {
	st, err := c.readStencil(p)
	if err != nil {
		return nil, err
	}
	turn := motions[c.notation.Tiling]["turn"]
	if turn == nil {
		turn = mirror
	}
	var all []stencil
	for {
		st = c.anchored(st)
		if slices.ContainsFunc(all, func(known stencil) bool { return slices.Equal(known, st) }) {
			return all, nil
		}
		all = append(all, slices.Clone(st))
		if !p.Turns {
			return all, nil
		}
		for i := range st {
			st[i].Cell = turn(st[i].Cell)
		}
	}
}

// anchored sorts a stencil and moves it to the origin, so that equal ones are seen to be equal.
func (c *Cells) anchored(st stencil) stencil {
	rank := func(cell stencilCell) picture.Piece { return -min(cell.before, picture.Free) } // absent cells last
	slices.SortFunc(st, func(a, b stencilCell) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
	})
	origin := st[0].Cell
	if c.isTriangles() && !origin.PointsLeft() {
		origin.Col--
	}
	for i := range st {
		st[i].Row -= origin.Row
		st[i].Col -= origin.Col
	}
	return st
}

func (c *Cells) readStencil(p Pattern) (st stencil, err error) {
	before, after := strings.Split(p.Before, string(rowEnd)), strings.Split(p.After, string(rowEnd))
	sameLength := func(a, b string) bool { return len(a) == len(b) }
	if !slices.EqualFunc(before, after, sameLength) {
		return nil, input.Errorf("the patterns %.40q and %.40q differ in shape", p.Before, p.After)
	}
	if len(before) > 1 && c.notation.Tiling == picture.Strip {
		return nil, input.Errorf("the pattern %.40q has several rows, and a strip has one", p.Before)
	}
	for row := range before {
		for col := range len(before[row]) {
			was, becomes := before[row][col:col+1], after[row][col:col+1]
			if was[0] == anyCell && becomes[0] == anyCell {
				continue
			}
			cell, err := c.readStencilCell(was, becomes)
			if err != nil {
				return nil, input.Errorf("the pattern %.40q: %w", p.Before, err)
			}
			cell.Cell = picture.Cell{Row: row, Col: col}
			st = append(st, cell)
		}
	}
	if !slices.ContainsFunc(st, func(cell stencilCell) bool { return cell.before != cell.after }) {
		return nil, input.Errorf("the pattern %.40q changes nothing", p.Before)
	}
	return st, c.orient(st, before)
}

func (c *Cells) readStencilCell(was, becomes string) (cell stencilCell, err error) {
	if was[0] == anyCell {
		return cell, input.Errorf("a cell that is ? before must be ? after")
	}
	cell.before, err = c.Piece(was)
	cell.after = cell.before
	if err == nil && becomes[0] != anyCell {
		cell.after, err = c.Piece(becomes)
	}
	if err == nil && cell.before == picture.Absent && cell.after != picture.Absent {
		return cell, input.Errorf("an absent cell is out of the game for good")
	}
	return cell, err
}

// orient moves a stencil of triangles down a row, if its free ones then point as they are drawn.
func (c *Cells) orient(st stencil, rows []string) error {
	if !c.isTriangles() {
		return nil
	}
	var right, wrong bool
	for _, cell := range st {
		if cell.before == picture.Free {
			asDrawn := rows[cell.Row][cell.Col] == c.symbol(cell.Cell, picture.Free)
			right, wrong = right || asDrawn, wrong || !asDrawn
		}
	}
	if right && wrong {
		return input.Errorf("the triangles of the pattern %.40q must alternate along rows and columns", strings.Join(rows, string(rowEnd)))
	}
	if wrong {
		for i := range st {
			st[i].Row++
		}
	}
	return nil
}
