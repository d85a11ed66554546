package picture

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A Notation says how a ruleset writes a board: in rows joined by /, with a symbol for each cell.
// Each string lists the ASCII symbols that are read as one piece, the first being the one written.
type Notation struct {
	Tiling Tiling
	Absent string
	// Free is empty if the game has only stones. On Triangles it is the two kinds, as in "<>".
	Free   string
	Stones []string // for each player, if the game has any
}

// maxArea is the most cells, absent ones included, that a board is read with.
const maxArea = 40_000

// Pieces lists what can stand on a cell, beginning with [Absent].
func (n Notation) Pieces() []Piece {
	pieces := []Piece{Absent}
	if n.Free != "" {
		pieces = append(pieces, Free)
	}
	for player := range n.Stones {
		pieces = append(pieces, Stone(player))
	}
	return pieces
}

// Symbols returns every symbol that stands for a cell.
func (n Notation) Symbols() string { return n.Absent + n.Free + strings.Join(n.Stones, "") }

func (n Notation) symbols(c Cell, piece Piece) string {
	player, isStone := piece.Owner()
	switch {
	case isStone:
		return n.Stones[player]
	case piece == Absent:
		return n.Absent
	case n.Tiling != Triangles:
		return n.Free
	case c.PointsLeft():
		return n.Free[:1]
	}
	return n.Free[1:]
}

// Write spells a board from row 0 and column 0, so that Read returns it unmoved.
func (n Notation) Write(b Board) string {
	_, last := b.Bounds()
	var text []byte
	for row := range last.Row + 1 {
		for col := range last.Col + 1 {
			c := Cell{row, col}
			text = append(text, n.symbols(c, b.At(c))[0])
		}
		text = append(text, '/')
	}
	return string(text[:len(text)-1])
}

// Read reads rows joined by /, | or line breaks, and keeps their place in the tiling. If the triangles
// would point the wrong way, they all move down one row. Bad text is an [*input.SyntaxError].
func (n Notation) Read(text string) (Board, error) {
	b, err := n.read(text, 0)
	if err != nil && n.Tiling == Triangles {
		return n.read(text, 1)
	}
	return b, err
}

func (n Notation) read(text string, firstRow int) (Board, error) {
	changes := make([]Change, 0, min(len(text), maxArea))
	pieces, rows, width := n.Pieces(), 0, 0
	for start, row := range rowsOf(text) {
		c := Cell{Row: firstRow + rows}
		for at, symbol := range row {
			k := slices.IndexFunc(pieces, func(p Piece) bool { return strings.ContainsRune(n.symbols(c, p), symbol) })
			if k < 0 {
				return Board{}, input.Syntax(text, start+at, "%q is not a cell: write one of %s", symbol, n.written())
			}
			changes = append(changes, Change{c, pieces[k]})
			c.Col++
		}
		rows++
		switch {
		case c.Col == 0:
			return Board{}, input.Syntax(text, start, "row %d is empty", rows)
		case rows > 1 && n.Tiling == Strip:
			return Board{}, input.Syntax(text, start, "a strip has one row")
		case rows > 1 && n.Tiling == Squares && c.Col != width:
			return Board{}, input.Syntax(text, start, "ragged rows: row %d has length %d, but row 1 has length %d", rows, c.Col, width)
		case rows*max(width, c.Col) > maxArea:
			return Board{}, input.Syntax(text, start, "a board has at most %d cells", maxArea)
		}
		width = max(width, c.Col)
	}
	return Board{Tiling: n.Tiling, Neutral: n.neutral()}.With(changes...), nil
}

// neutral takes a free cell that is written as a letter, among stones, for a piece like them.
func (n Notation) neutral() string {
	if n.Free == "" || len(n.Stones) == 0 || n.Tiling == Triangles || !unicode.IsLetter(rune(n.Free[0])) {
		return ""
	}
	return n.Free[:1]
}

// rowsOf yields each row with its offset. A / at the end of a line does not add a row.
func rowsOf(text string) iter.Seq2[int, string] {
	const spaces = " \t\r\n"
	return func(yield func(int, string) bool) {
		for rest := text; ; {
			rest = strings.TrimLeft(rest, spaces)
			end := strings.IndexAny(rest, "/|\n")
			if end < 0 {
				end = len(rest)
			}
			if !yield(len(text)-len(rest), strings.TrimRight(rest[:end], spaces)) || end == len(rest) {
				return
			}
			rest = rest[end+1:]
		}
	}
}

// written lists the usual symbol of each piece.
func (n Notation) written() string {
	var symbols []string
	for _, piece := range n.Pieces() {
		symbols = append(symbols, n.symbols(Cell{}, piece)[:1])
	}
	return strings.Join(symbols, " ")
}

// Picture returns the board that a text spells, or nil if it spells none, as a sum does not.
func (n Notation) Picture(text string) Picture {
	b, err := n.Read(text)
	if err != nil {
		return nil
	}
	return b
}
