package files

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
)

// separators are tried in this order. Positions hold commas, but never the others.
const separators = "\t;,"

// noSeparator splits nothing, since no line holds it. It serves a table of one column, whose
// cells may hold bare commas, as in 1,2,3.
const noSeparator = '\n'

// maxCellLines is how far a quoted cell may run before its quote counts as never closed.
const maxCellLines = 256

var (
	errOpenQuote  = input.Errorf("a quote is never closed")
	errAfterQuote = input.Errorf(`text follows a closing quote; write a quote inside a quoted cell as ""`)
)

// A table reads CSV and its relatives. encoding/csv would read a record of any length, lose the
// rest of the file to one open quote, and refuse spaces round a quoted cell.
type table struct {
	lines     *lineReader
	header    *header
	separator byte
	cells     []string
}

// openTable returns nil if no line of the sample is a header.
func openTable(lines *lineReader, sample []line, options Options) (format, error) {
	t, at := &table{lines: lines}, 0
	for i, l := range sample {
		if isComment(l.text) {
			continue
		}
		for _, separator := range []byte(separators) {
			names, err := split(nil, l.text, separator)
			if err != nil {
				continue
			}
			if len(names) == 1 {
				separator = noSeparator
			} else {
				names[0] = strings.TrimPrefix(names[0], "#") // as NumPy and gnuplot write a header
			}
			h := readHeader(names, options.Column)
			if h.isLikelierThan(t.header) {
				t.header, t.separator, at = h, separator, i
			}
		}
	}
	if t.header == nil {
		return nil, nil
	}
	var titles []record
	for _, l := range sample[:at] {
		cells, err := split(nil, l.text, t.separator)
		if err == nil && !isComment(l.text) {
			titles = append(titles, record{l.number, cells})
		}
	}
	for range at + 1 {
		_, _ = lines.next() // the sample was put back, so this reads nothing
	}
	return t, t.header.check(sample[at].number, titles, options)
}

// refuseHeaderless gives one message, rather than one a row, for a table with no position column.
func refuseHeaderless(sample []line, options Options) error {
	if len(sample) == 0 {
		return nil
	}
	var widest []string
	for _, l := range sample {
		text := stripComment(l.text)
		if options.Column == "" && options.IsPosition(loneCell(text)) {
			return nil
		}
		for _, separator := range []byte(separators) {
			// The commas of a game with a mistake in it do not make a table.
			if separator == ',' && options.Column == "" && (strings.ContainsAny(text, "{(=") || strings.Trim(text, "0123456789,+- ") == "") {
				continue
			}
			if cells, err := split(nil, text, separator); err == nil && len(filled(cells)) > len(widest) {
				widest = filled(cells)
			}
		}
	}
	if len(widest) < 2 && options.Column == "" {
		return nil
	}
	return noPositionColumn(widest, options, addHeader)
}

func (t *table) next() (Row, error) {
	width := len(trimRow(t.header.names))
	for {
		l, err := t.lines.next()
		if err != nil {
			return Row{}, err
		}
		if l.tooLong {
			return t.lines.tooLong(l), nil
		}
		if isComment(l.text) && strings.IndexByte(l.text, t.separator) < 0 {
			continue
		}
		err = t.readRecord(l)
		if errors.Is(err, errOpenQuote) || errors.Is(err, errAfterQuote) {
			return badRow(l.number, l.text, err), nil
		} else if err != nil {
			return Row{}, err
		}
		cells := trimRow(t.cells)
		switch {
		case len(cells) == 0 || t.header.isRepeated(cells):
		case len(cells) > width:
			return badRow(l.number, l.text, input.Errorf("the row has %d cells but the header names %d; "+
				"name every column, and put quotes round a cell that holds %q", len(cells), width, t.separator)), nil
		case t.separator == noSeparator && len(t.header.names) == 1:
			return t.header.row(l.number, []string{stripComment(cells[0])}), nil
		default:
			return t.header.row(l.number, cells), nil
		}
	}
}

// readRecord splits the record that begins at first into t.cells. If its quotes are wrong, only the
// first line is spent.
func (t *table) readRecord(first line) (err error) {
	t.cells, err = split(t.cells[:0], first.text, t.separator)
	if !errors.Is(err, errOpenQuote) {
		return err
	}
	var more []line
	var text strings.Builder
	text.WriteString(first.text)
	for errors.Is(err, errOpenQuote) && !t.lines.overflows(text.Len()) {
		l, readErr := t.lines.next()
		if errors.Is(readErr, io.EOF) {
			break
		} else if readErr != nil {
			return readErr
		}
		more = append(more, l)
		if l.tooLong || l.number-first.number > maxCellLines {
			break
		}
		text.WriteString(strings.Repeat("\n", l.blanks+1) + l.text)
		if strings.Contains(l.text, `"`) {
			t.cells, err = split(t.cells[:0], text.String(), t.separator)
		}
	}
	if err != nil {
		t.lines.putBack(more...)
		return errOpenQuote
	}
	return nil
}

// split appends the cells of a record to cells. A quote is special only at the start of a cell.
func split(cells []string, text string, separator byte) ([]string, error) {
	isSpace := func(r rune) bool { return r != rune(separator) && isPadding(r) }
	for {
		cell, quoted := strings.CutPrefix(strings.TrimLeftFunc(text, isSpace), `"`)
		if quoted {
			end := closingQuote(cell)
			if end < 0 {
				return cells, errOpenQuote
			}
			cell, text = strings.ReplaceAll(cell[:end], `""`, `"`), strings.TrimLeftFunc(cell[end+1:], isSpace)
			if text != "" && text[0] != separator {
				return cells, errAfterQuote
			}
		} else if end := strings.IndexByte(cell, separator); end >= 0 {
			cell, text = cell[:end], cell[end:]
		} else {
			text = ""
		}
		cells = append(cells, cell)
		if text == "" {
			return cells, nil
		}
		text = text[1:]
	}
}

func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			i++
			if i == len(text) || text[i] != '"' {
				return i - 1
			}
		}
	}
	return -1
}

// loneCell reads a line of a list that a spreadsheet has saved as one column: it may be quoted,
// and empty cells may stand beside it.
func loneCell(text string) string {
	if !strings.ContainsAny(text, `"`+separators) {
		return text
	}
	for _, separator := range []byte(separators) {
		cells, err := split(nil, text, separator)
		texts := filled(cells)
		if err == nil && len(texts) <= 1 && !slices.Equal(cells, []string{text}) {
			return strings.Join(texts, "")
		}
	}
	return text
}
