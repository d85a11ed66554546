// Package files streams positions out of text, CSV, TSV, JSON, xlsx, b-files and MCGS's test files,
// gzipped or not. It tells the formats apart by content and undoes what editors and spreadsheets do to a file,
// but it solves nothing. It also reads the [Result] of a query. It is not public API.
package files

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A Row is one position of a file, with what the file says about it. Absent cells are empty.
type Row struct {
	Line     int // where it begins, from 1; the row's number in a workbook or a query
	Position string
	Ruleset  string
	Label    string
	Stated   Stated
	// Err is why the row cannot be read. Position then holds as much of it as helps to find it.
	Err error
}

// Stated is the results that a file states for a position, as it spells them.
type Stated struct {
	Convention  string // the one that Outcome is stated under
	Outcome     string
	Birthday    string
	Value       string
	Temperature string
	Mean        string
	Grundy      string // the nim value
	Other       string // results of a kind that nothing checks
}

// A Layout says how to read consecutive lines of a text, where their look leaves that open.
type Layout string

// The layouts.
const (
	Auto   Layout = ""       // rows of a board as one board, unless they only make sense apart
	Lines  Layout = "lines"  // as one position each
	Boards Layout = "boards" // as one board
	BFile  Layout = "b-file" // as a heap and its nim value each
)

// Options say what a file cannot say for itself.
type Options struct {
	Column string // the name of the position column, if it has none of the usual ones
	Sheet  string // the sheet of a workbook, if several hold positions
	Layout Layout
	// MaxLength is the longest position in bytes; zero means the solver's default.
	MaxLength int
	// GridRuleset is given to JSON lines that name no ruleset and draw a grid as cgt-tools does.
	GridRuleset string
	// Notations are those in which a board may be drawn over several lines.
	Notations []picture.Notation
	// IsPosition reports whether the expected ruleset reads a text. It must be set: it tells
	// titles from positions, and drawn boards from lists.
	IsPosition func(text string) bool
}

func (o Options) hasTriangle(text string) bool {
	return slices.ContainsFunc(o.Notations, func(n picture.Notation) bool {
		return n.Tiling == picture.Triangles && strings.ContainsAny(text, n.Free)
	})
}

// sampleLines is how many lines, blank ones aside, are searched for a header.
const sampleLines = 100

// headLength is how many bytes tell a format.
const headLength = 512

// A format yields rows, and io.EOF after the last.
type format interface {
	next() (Row, error)
}

// A Reader yields the rows of one file. Its memory does not grow with a text's length.
type Reader struct{ format format }

// Open reads enough of source to tell its format. Close does not close source.
// Once ctx ends, reading fails, even in a long stretch that holds no row.
func Open(ctx context.Context, source io.Reader, options Options) (*Reader, error) {
	if options.MaxLength <= 0 {
		options.MaxLength = input.DefaultLimits().Length
	}
	content, err := unpack(stoppableReader{ctx, source})
	if err != nil {
		return nil, err
	}
	head, err := peek(content, headLength)
	if err != nil {
		return nil, err
	}
	var f format
	if bytes.HasPrefix(head, zipMagic) {
		f, err = openWorkbook(ctx, content, options)
	} else {
		f, err = openLines(content, head, options)
	}
	if err != nil {
		return nil, err
	}
	return &Reader{f}, nil
}

func openLines(content *bufio.Reader, head []byte, options Options) (format, error) {
	text, err := decode(content, head)
	if err != nil {
		return nil, err
	}
	if array, err := openJSONArray(text, options); array != nil || err != nil {
		return array, err
	}
	lines := &lineReader{source: text, maxLength: options.MaxLength}
	sample, err := lines.sample()
	if err != nil {
		return nil, err
	}
	switch {
	case options.Layout == BFile:
		return bFile{lines}, nil
	case options.Layout == Auto && resemblesBFile(sample):
		return nil, errMayBeBFile
	case isMCGS(sample):
		return &mcgsFile{tokens: mcgsTokens{lines: lines}}, nil
	}
	if table, err := openTable(lines, sample, options); table != nil || err != nil {
		return table, err
	}
	if isJSON, err := detectJSON(sample); isJSON || err != nil {
		return &jsonLines{jsonObjects{options: options}, lines}, err
	}
	if err := refuseHeaderless(sample, options); err != nil {
		return nil, err
	}
	return newPlainText(lines, sample, options), nil
}

// Next returns the next row, and io.EOF after the last. A bad row has its Err set and does not
// end the file; an error does.
func (r *Reader) Next() (Row, error) { return r.format.next() }

// Drawn returns how many rows so far were boards drawn over several lines.
func (r *Reader) Drawn() int {
	if text, ok := r.format.(*plainText); ok {
		return text.drawn
	}
	return 0
}

// Close removes a workbook's temporary files.
func (r *Reader) Close() error {
	if closer, ok := r.format.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

func badRow(line int, text string, err error) Row {
	return Row{Line: line, Position: strings.ReplaceAll(text, "\x00", ""), Err: err}
}
