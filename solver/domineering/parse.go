package domineering

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

func (ruleset) Parse(s *solver.Solver, text string) (solver.Position, error) {
	p := parser{text: text, budget: s.Budget()}
	var room [8]solver.Position
	pieces := room[:0]
	for {
		var err error
		if pieces, err = p.term(pieces); err != nil {
			return nil, err
		}
		if p.skipSpace(); p.at == len(text) {
			break
		}
		if !p.take("+") {
			return nil, p.expected("+ or the end")
		}
	}
	if p.cells == 1 {
		return loneCell, nil
	}
	return join(pieces), nil
}

const spaces = " \t\r\n"

type parser struct {
	text    string
	at      int
	budget  *input.Budget
	cells   int // the free cells so far, lone ones included
	spelled int // the length of the rectangles so far, were they written out
}

func (p *parser) skipSpace() {
	for p.at < len(p.text) && p.text[p.at] <= ' ' && strings.IndexByte(spaces, p.text[p.at]) >= 0 {
		p.at++
	}
}

func (p *parser) take(token string) bool {
	found := strings.HasPrefix(p.text[p.at:], token)
	if found {
		p.at += len(token)
	}
	return found
}

func (p *parser) seesCell() bool {
	return p.at < len(p.text) && (p.text[p.at] == free || p.text[p.at] == blocked)
}

func (p *parser) seesDigit() bool {
	return p.at < len(p.text) && '0' <= p.text[p.at] && p.text[p.at] <= '9'
}

func (p *parser) expected(what string) error {
	if p.at == len(p.text) {
		return input.Syntax(p.text, p.at, "expected %s, but the text ends", what)
	}
	found, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return input.Syntax(p.text, p.at, "expected %s, not %q", what, found)
}

// term appends the pieces of one board.
func (p *parser) term(pieces []solver.Position) ([]solver.Position, error) {
	switch p.skipSpace(); {
	case p.seesCell():
		return p.board(pieces)
	case p.seesDigit():
		return p.rectangle(pieces)
	}
	return nil, p.expected("a board such as ..#/... or 4x5")
}

func (p *parser) board(pieces []solver.Position) ([]solver.Position, error) {
	var (
		b             bitboard // right only if the board turns out to fit
		height, width int
	)
	start := p.at
	for more := true; more; more = p.nextRow() {
		row, columns := p.row()
		if columns == 0 {
			return nil, p.expected("a row of . and #")
		}
		if p.at < len(p.text) && strings.IndexByte("/|+"+spaces, p.text[p.at]) < 0 {
			return nil, p.expected(". for a free cell or # for a blocked one")
		}
		if height == 0 {
			width = columns
		} else if columns != width {
			return nil, input.Syntax(p.text, p.at-columns,
				"ragged rows: row %d has length %d, but row 1 has length %d; fill the gaps with #", height+1, columns, width)
		}
		b |= row << (side * height)
		height++
	}
	if height <= side && width <= side {
		p.cells += b.size()
		return b.appendPieces(pieces), nil
	}
	rows := strings.FieldsFunc(p.text[start:p.at], func(r rune) bool { return r != free && r != blocked })
	return p.cut(pieces, grid(strings.Join(rows, string(rowEnd)))), nil
}

// row reads a run of cells, and returns the first 64 as bits.
func (p *parser) row() (row bitboard, columns int) {
	for _, mark := range []byte(p.text[p.at:]) {
		if mark != free && mark != blocked {
			break
		}
		row |= bitboard(^mark&1) << columns // of the two marks, only blocked is odd
		columns++
	}
	p.at += columns
	return row, columns
}

// nextRow reads what stands between two rows: a separator or a line break, with any spaces.
func (p *parser) nextRow() bool {
	start := p.at
	p.skipSpace()
	if p.at < len(p.text) && (p.text[p.at] == rowEnd || p.text[p.at] == '|') {
		p.at++
		p.skipSpace()
		return true
	}
	return p.seesCell() && strings.Contains(p.text[start:p.at], "\n")
}

// rectangle reads ROWSxCOLUMNS, or the 0 that stands for no board.
func (p *parser) rectangle(pieces []solver.Position) ([]solver.Position, error) {
	start := p.at
	height := p.number()
	if !p.take("x") && !p.take("X") && !p.take("×") {
		if height == 0 {
			return pieces, nil
		}
		return nil, p.expected("x and the number of columns, as in 4x5")
	}
	if !p.seesDigit() {
		return nil, p.expected("the number of columns, as in 4x5")
	}
	width := p.number()
	if height == 0 || width == 0 {
		return nil, input.Syntax(p.text, start, "a rectangle has at least one row and one column")
	}
	// A few digits can name a board whose spelling would fill the memory.
	limit := p.budget.Limits().Length
	if width > limit || height > (limit-p.spelled)/(width+1) {
		return nil, &input.LimitError{Limit: "length", Max: int64(limit)}
	}
	p.spelled += height * (width + 1)
	return p.cut(pieces, rectangle(height, width)), nil
}

// number reads digits. A number too large for an int is read as the largest.
func (p *parser) number() int {
	start := p.at
	for p.seesDigit() {
		p.at++
	}
	n, _ := strconv.Atoi(p.text[start:p.at])
	return n
}

func (p *parser) cut(pieces []solver.Position, g grid) []solver.Position {
	p.cells += g.size()
	return new(cutter).appendPieces(pieces, g, p.budget)
}
