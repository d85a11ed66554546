package files

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

const (
	// oneLineNotation appears in no drawn row, so a line that has it is a whole position.
	oneLineNotation = "/|+{}(),=@*_0123456789"
	// maxDrawnRows bounds the lines held while they may yet be a board.
	maxDrawnRows = 1000
)

// A plainText has one position a line, or boards drawn in blocks: runs of lines between blank
// lines or comments.
type plainText struct {
	lines   *lineReader
	options Options
	cells   string // the symbols that draw the rows of a board
	// mayBeList is set if the file is one block, or has a block of one-line positions. A
	// block that is no board is then a list, and not a board with a mistake in it.
	mayBeList bool
	listing   bool // the current block is a list
	pending   []line
	drawn     int
}

func newPlainText(lines *lineReader, sample []line, options Options) *plainText {
	t := &plainText{lines: lines, options: options}
	for _, n := range options.Notations {
		t.cells += n.Symbols()
	}
	var block []line
	blocks := 0
	for _, l := range sample {
		if l.blanks > 0 || isComment(l.text) {
			block = nil
		}
		if isComment(l.text) {
			continue
		}
		block = append(block, l)
		if len(block) == 1 {
			blocks++
		} else if slices.ContainsFunc(block, isWholePosition) {
			t.mayBeList = true
		}
	}
	t.mayBeList = t.mayBeList || blocks == 1
	return t
}

func isWholePosition(l line) bool {
	return l.tooLong || strings.ContainsAny(solver.PlainText(stripComment(l.text)), oneLineNotation)
}

func (t *plainText) isDrawnRow(l line) bool {
	row := solver.PlainText(trim(l.text))
	padding := " \t" // a spreadsheet puts tabs between the squares of a board
	if t.options.hasTriangle(row) {
		padding = " "
	}
	return strings.Trim(row, t.cells+padding) == ""
}

// stripComment cuts at a -- that stands alone, which leaves 1--1 to the parser.
func stripComment(text string) string {
	for at := 0; ; at += 2 {
		next := strings.Index(text[at:], "--")
		if next < 0 {
			return text
		}
		at += next
		before, after := text[:at], text[at+2:]
		if strings.TrimRight(before, " \t") != before && (after == "" || !strings.ContainsAny(after[:1], "0123456789{(*^")) {
			return before
		}
	}
}

// nextLine returns the next line that holds something, and whether it begins a block.
func (t *plainText) nextLine() (l line, begins bool, err error) {
	for {
		l, err = t.lines.next()
		if err != nil {
			return l, false, err
		}
		if !isComment(l.text) {
			l.text = loneCell(stripComment(l.text))
			if l.tooLong || trim(l.text) != "" {
				return l, begins || l.blanks > 0, nil
			}
		}
		begins = true
	}
}

func (t *plainText) next() (Row, error) {
	if len(t.pending) > 0 {
		l := t.pending[0]
		t.pending = t.pending[1:]
		return t.single(l), nil
	}
	first, begins, err := t.nextLine()
	if err != nil {
		return Row{}, err
	}
	if t.listing && !begins || t.options.Layout == Lines {
		return t.single(first), nil
	}
	block, whole, err := t.readBlock(first)
	if err != nil {
		return Row{}, err
	}
	t.listing = !whole
	if whole && len(block) > 1 {
		if row, ok := t.board(block); ok {
			return row, nil
		}
	}
	t.pending = block[1:]
	return t.single(first), nil
}

// readBlock reads to the end of a block, and then whole is set, or until it can be no board.
func (t *plainText) readBlock(first line) (block []line, whole bool, err error) {
	block = []line{first}
	for length := 0; ; {
		last := block[len(block)-1]
		length += len(last.text)
		if isWholePosition(last) || len(block) > maxDrawnRows || t.lines.overflows(length) {
			return block, false, nil
		}
		l, begins, err := t.nextLine()
		switch {
		case errors.Is(err, io.EOF):
			return block, true, nil
		case err != nil:
			return nil, false, err
		case begins:
			l.blanks = 1 // the comment that began its block is spent
			t.lines.putBack(l)
			return block, true, nil
		}
		block = append(block, l)
	}
}

// tabBetweenValues parts the cells of a table, though the solver would take them for heaps or for one value.
var tabBetweenValues = regexp.MustCompile(`[\d*] *\t\s*[\d*^v]`)

func (t *plainText) hasSeveralCells(text string) bool {
	if !strings.ContainsAny(text, "\t;") {
		return false
	}
	return tabBetweenValues.MatchString(solver.PlainText(text)) || !t.options.IsPosition(text)
}

func (t *plainText) single(l line) Row {
	if l.tooLong {
		return t.lines.tooLong(l)
	}
	if t.hasSeveralCells(trim(l.text)) {
		return badRow(l.number, l.text, input.Errorf("the line has several cells, but no header names a position column"))
	}
	return loneColumn.row(l.number, []string{l.text})
}

// board reads a block as one board, or returns false if it is a list.
func (t *plainText) board(block []line) (Row, bool) {
	if !slices.ContainsFunc(block, t.isDrawnRow) {
		return Row{}, false
	}
	rows, gapped := make([]string, len(block)), make([]string, len(block))
	indent := func(l line) int { return len(l.text) - len(strings.TrimLeftFunc(l.text, isPadding)) }
	ragged, staggered := false, false
	for i, l := range block {
		rows[i] = solver.PlainText(trim(l.text)) // a word processor makes one symbol of three dots
		gapped[i] = strings.Repeat(".", indent(l)) + rows[i]
		ragged = ragged || len(rows[i]) != len(rows[0])
		staggered = staggered || indent(l) != indent(block[0])
	}
	row := loneColumn.row(block[0].number, []string{strings.Join(rows, "/")})
	refuse := func(cause string) (Row, bool) {
		row.Err = input.Errorf("lines %d to %d %s", row.Line, block[len(block)-1].number, cause)
		return row, true
	}
	isList := func() bool {
		return t.options.Layout == Auto && !slices.ContainsFunc(rows, func(text string) bool { return !t.options.IsPosition(text) })
	}
	isBoard := t.options.IsPosition(row.Position)
	uneven := staggered && ragged
	stray := slices.IndexFunc(block, func(l line) bool { return !t.isDrawnRow(l) })
	switch {
	case !isBoard && t.mayBeList && t.drawn == 0 && isList() && (!uneven || !t.options.IsPosition(strings.Join(gapped, "/"))):
		return Row{}, false
	case uneven && stray < 0:
		return refuse("are indented unevenly; draw a board's gaps with . or #, not with spaces, or pass --layout lines if each line is a position")
	case !isBoard && stray >= 0:
		return refuse(fmt.Sprintf("are read as one board, but line %d is no row of one; "+
			"mend it, begin it with --, or pass --layout lines if each line is a position", block[stray].number))
	case !isBoard && isList():
		return refuse("are not one board; mend it, or pass --layout lines if each line is a position")
	case ragged && t.mayBeList && !t.options.hasTriangle(row.Position) && isList():
		// Triangles rarely alternate by chance, but any rows of squares make a board.
		return refuse("could be one ragged board or a position each; choose with --layout boards or --layout lines")
	}
	t.drawn++
	return row, true
}
