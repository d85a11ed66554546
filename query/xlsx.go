package query

import (
	"bytes"
	"io"
	"math"
	"math/big"
	"strconv"
	"unicode/utf16"

	"github.com/dustin/go-humanize"
	"github.com/xuri/excelize/v2"

	"github.com/cgtdb/cgtdb/solver/input"
)

const (
	// textFormat is the built-in number format "@". Without it, editing the cell 1/2 makes a date.
	textFormat = 49
	// A spreadsheet keeps 15 digits of a number.
	digitsKept    = 15
	largestNumber = 1e15
)

// xlsxEncoder writes one sheet. It refuses what a sheet cannot hold, which the library would cut short.
type xlsxEncoder struct {
	out       io.Writer
	columns   []Column
	book      *excelize.File
	sheet     *excelize.StreamWriter
	textStyle int
	rows      int // with the header
	values    []any
	err       error // from making the sheet
}

func newXLSX(out io.Writer, columns []Column) *xlsxEncoder {
	e := &xlsxEncoder{out: out, columns: columns, book: excelize.NewFile(), values: make([]any, len(columns))}
	e.err = e.begin()
	return e
}

func (e *xlsxEncoder) begin() (err error) {
	e.textStyle, err = e.book.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return err
	}
	bold, err := e.book.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	e.sheet, err = e.book.NewStreamWriter(e.book.GetSheetName(0))
	if err != nil {
		return err
	}
	if err := e.sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	for i, column := range e.columns {
		e.values[i] = excelize.Cell{StyleID: bold, Value: column.Name}
	}
	return e.writeValues()
}

func (e *xlsxEncoder) writeValues() error {
	e.rows++
	return e.sheet.SetRow("A"+strconv.Itoa(e.rows), e.values)
}

func (e *xlsxEncoder) row(cells [][]byte) error {
	if e.err != nil {
		return e.err
	}
	if e.rows == excelize.TotalRows {
		return input.Errorf("an .xlsx sheet holds at most %s rows under its header: select fewer, or write .csv or .parquet",
			humanize.Comma(excelize.TotalRows-1))
	}
	for i, cell := range cells {
		cause := unfitForSheet(cell)
		if cause != "" {
			return input.Errorf("row %d, column %s: an .xlsx cell cannot hold %s: write .csv or .parquet", e.rows, e.columns[i].Name, cause)
		}
		e.values[i] = e.value(e.columns[i].Kind, cell)
	}
	return e.writeValues()
}

func (e *xlsxEncoder) value(kind Kind, cell []byte) any {
	switch {
	case cell == nil:
		return nil
	case kind == Bool:
		return string(cell) == "true"
	case kind.IsNumber() && isFinite(cell):
		x, ok := toDouble(kind, cell)
		if ok && (kind == Float || math.Abs(x) < largestNumber && !losesDigits(cell, x)) {
			return x
		}
	}
	return excelize.Cell{StyleID: e.textStyle, Value: string(cell)}
}

// losesDigits holds for a temperature such as 1.000030517578125, but not for an average, which is rounded already.
func losesDigits(cell []byte, x float64) bool {
	if len(cell) <= digitsKept {
		return false
	}
	number, _ := new(big.Rat).SetString(string(cell)) // toDouble has read it
	kept, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'g', digitsKept, 64))
	return isDyadic(number) && kept.Cmp(number) != 0
}

func unfitForSheet(cell []byte) (cause string) {
	if len(cell) > excelize.TotalCellChars && len(utf16.Encode(bytes.Runes(cell))) > excelize.TotalCellChars {
		return "more than " + humanize.Comma(excelize.TotalCellChars) + " characters"
	}
	if bytes.ContainsFunc(cell, func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' }) {
		return "a control character"
	}
	return ""
}

func (e *xlsxEncoder) flush() error { return e.err }

func (e *xlsxEncoder) close() error {
	defer e.discard()
	if e.err != nil {
		return e.err
	}
	if err := e.sheet.Flush(); err != nil {
		return err
	}
	return e.book.Write(e.out)
}

// discard removes the temporary file that the library keeps a long sheet in.
func (e *xlsxEncoder) discard() { _ = e.book.Close() }
