package kit

import (
	"errors"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/plus"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A Split says which cells make one part.
type Split uint8

// The ways to split a board.
const (
	Whole     Split = iota // it is never split
	BySides                // cells that share a side
	ByCorners              // squares that share a side or a corner
)

// CellOptions are what a game declares about its board of cells.
type CellOptions struct {
	Notation picture.Notation
	Split    Split
	// Symmetries names those that keep the game: see [SymmetryNames].
	Symmetries []string
	// Start has the symbols that an enumeration puts on the cells. By default that is every piece.
	Start string
	// Most, if set, is the most stones of one player that an enumeration puts on a board.
	Most int
	// Rectangles makes an enumeration list those, and a board's size the area of its box.
	Rectangles bool
}

// Cells is a board of squares, a strip, or triangles. It is a [Board], a [Lister] and a [Sheet].
//
// A plain text is rows of one length joined by /, with the first symbol of each piece. A part fills
// its bounding box, and its size is the cells that are not absent. Stones do not show which way a
// triangle points, so in a game that has any the top left one always points left, and there may be
// an absent row on top.
type Cells struct {
	notation   picture.Notation
	split      Split
	symmetries []Symmetry
	start      []picture.Piece
	most       int
	rectangles bool

	absent  byte
	pieces  [256]picture.Piece // by any of its symbols
	written [256]bool          // the symbols that a plain text has
}

const (
	rowEnd = '/'
	// notSymbols have other meanings in a game's text, a pattern or a table.
	notSymbols = `/|+0?,;{}[]()'"`
	// maxArea is that of [picture.Notation.Read].
	maxArea = 40_000
)

// NewCells checks a board's options.
func NewCells(options CellOptions) (*Cells, error) {
	n := options.Notation
	c := &Cells{notation: n, split: options.Split, most: options.Most, rectangles: options.Rectangles}
	if err := checkNotation(n); err != nil {
		return nil, err
	}
	switch {
	case options.Split == ByCorners && n.Tiling != picture.Squares:
		return nil, errors.New("only a grid of squares can be split by corners")
	case options.Rectangles && (options.Split != Whole || n.Tiling != picture.Squares):
		return nil, errors.New("only a grid of squares that is not split can be kept to rectangles")
	case options.Most < 0:
		return nil, errors.New("the most stones of a player cannot be negative")
	}
	c.absent = n.Absent[0]
	for i, symbols := range slices.Concat([]string{n.Absent, n.Free}, n.Stones) {
		for _, symbol := range []byte(symbols) {
			c.pieces[symbol] = picture.Piece(i)
		}
	}
	for _, piece := range n.Pieces() {
		c.written[c.symbol(picture.Cell{}, piece)] = true
		c.written[c.symbol(picture.Cell{Col: 1}, piece)] = true
	}
	for _, name := range options.Symmetries {
		symmetry, err := c.symmetryNamed(name)
		if err != nil {
			return nil, err
		}
		c.symmetries = append(c.symmetries, symmetry)
	}
	return c, c.setStart(options.Start)
}

func checkNotation(n picture.Notation) error {
	symbols := n.Symbols()
	for i, symbol := range symbols {
		switch {
		case symbol <= ' ' || symbol > '~' || strings.ContainsRune(notSymbols, symbol):
			return input.Errorf("%q cannot be a symbol: use ASCII letters, digits or signs other than %s", symbol, notSymbols)
		case strings.IndexRune(symbols, symbol) < i:
			return input.Errorf("the symbol %q is given twice", symbol)
		}
	}
	switch {
	case n.Absent == "" || slices.Contains(n.Stones, ""):
		return errors.New("an absent cell and each player's stone need a symbol")
	case len(n.Pieces()) == 1:
		return errors.New("a board needs free cells or stones")
	case n.Tiling == picture.Triangles && len(n.Free) != 2:
		return errors.New("free triangles need two symbols, as in <>")
	}
	return nil
}

func (c *Cells) Notation() picture.Notation { return c.notation }

func (c *Cells) Traits() Traits { return Traits{DropsIdle: true, Symmetries: c.symmetries} }

// Piece returns the piece that a symbol stands for.
func (c *Cells) Piece(symbol string) (picture.Piece, error) {
	if len(symbol) != 1 || !strings.Contains(c.notation.Symbols(), symbol) {
		return 0, input.Errorf("%.20q is not a symbol of this board, which has %s", symbol, c.notation.Symbols())
	}
	return c.pieces[symbol[0]], nil
}

func (c *Cells) symbol(at picture.Cell, piece picture.Piece) byte {
	player, isStone := piece.Owner()
	switch {
	case isStone:
		return c.notation.Stones[player][0]
	case piece == picture.Absent:
		return c.absent
	case c.isTriangles() && !at.PointsLeft():
		return c.notation.Free[1]
	}
	return c.notation.Free[0]
}

func (c *Cells) isTriangles() bool { return c.notation.Tiling == picture.Triangles }

// keepsParity reports whether the top left triangle must point left.
func (c *Cells) keepsParity() bool { return c.isTriangles() && len(c.notation.Stones) > 0 }

// Read also takes AxB for a rectangle of free squares.
func (c *Cells) Read(s *solver.Solver, term string) (string, error) {
	s.Budget().Look(len(term) / 64)
	if c.isPlain(term) {
		return term, nil
	}
	b, err := c.notation.Read(term)
	in := scan.Scanner{Text: term}
	isRectangle := in.Digits() != "" && in.Accept(plus.Times...)
	switch {
	case err != nil && isRectangle && c.notation.Free != "" && !c.isTriangles():
		return c.rectangle(term)
	case err != nil || b.Size() == 0:
		return "", err
	}
	return c.notation.Write(b), nil
}

func (c *Cells) isPlain(text string) bool {
	if text == "" || len(text) > maxArea {
		return false
	}
	g := c.Grid(text)
	if g.stride == 1 || (len(text)+1)%g.stride != 0 || c.notation.Tiling == picture.Strip && g.stride <= len(text) {
		return false
	}
	nextEnd := g.stride - 1
	for i := range len(text) {
		switch {
		case i == nextEnd && text[i] == rowEnd:
			nextEnd += g.stride
		case i == nextEnd || !c.written[text[i]]:
			return false
		case c.isTriangles() && text[i] != c.symbol(g.cellAt(i), c.pieces[text[i]]):
			return false
		}
	}
	return true
}

func (c *Cells) rectangle(term string) (string, error) {
	sides, err := plus.ParseSides(term, 2)
	switch {
	case err != nil:
		return "", err
	case sides.Volume() > maxArea:
		return "", input.Syntax(term, 0, "a board has at most %d cells", maxArea)
	case sides[0] > 1 && c.notation.Tiling == picture.Strip:
		return "", input.Syntax(term, 0, "a strip has one row")
	}
	row := strings.Repeat(c.notation.Free[:1], sides[1])
	return strings.Repeat(row+string(rowEnd), sides[0]-1) + row, nil
}

func (c *Cells) Size(_ *solver.Solver, text string) int {
	area := len(text) - strings.Count(text, string(rowEnd))
	if c.rectangles {
		return area
	}
	return area - strings.Count(text, c.notation.Absent[:1])
}

func (c *Cells) Picture(_ *solver.Solver, text string) picture.Picture {
	return c.notation.Picture(text)
}

func (c *Cells) Normalise(s *solver.Solver, text string) string {
	s.Budget().Look(textCost(text))
	return c.spell(c.Grid(text).appendPieces(make([]picture.Change, 0, 64)))
}

// spell writes pieces in their bounding box.
func (c *Cells) spell(pieces []picture.Change) string {
	if len(pieces) == 0 {
		return ""
	}
	first, last := c.boxOf(pieces)
	stride := last.Col - first.Col + 2
	length := (last.Row-first.Row+1)*stride - 1
	text := slices.Grow(make([]byte, 0, 128), length)[:length]
	for i := range text {
		text[i] = c.absent
	}
	for i := stride - 1; i < length; i += stride {
		text[i] = rowEnd
	}
	for _, p := range pieces {
		text[(p.Row-first.Row)*stride+p.Col-first.Col] = c.symbol(p.Cell, p.Piece)
	}
	return string(text)
}

// boxOf returns the corners of what spell writes.
func (c *Cells) boxOf(pieces []picture.Change) (first, last picture.Cell) {
	first, last = pieces[0].Cell, pieces[0].Cell
	for _, p := range pieces[1:] {
		first = picture.Cell{Row: min(first.Row, p.Row), Col: min(first.Col, p.Col)}
		last = picture.Cell{Row: max(last.Row, p.Row), Col: max(last.Col, p.Col)}
	}
	if c.keepsParity() && !first.PointsLeft() {
		first.Row--
	}
	return first, last
}

func (c *Cells) AppendParts(parts []string, s *solver.Solver, text string) []string {
	c.Grid(text).eachPart(solver.Cache[floodRoom](s), func(pieces []picture.Change) {
		spelling := c.spell(pieces)
		s.Budget().Look(len(spelling) / 32) // nested rings have far more cells in their boxes than the board
		parts = append(parts, spelling)
	})
	return parts
}
