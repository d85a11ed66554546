package query

import (
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/cgtdb/cgtdb/solver/input"
)

func TestSheetCellsKeepTheirType(t *testing.T) {
	for _, test := range []struct {
		kind   Kind
		cell   string
		isText bool
	}{
		{Text, "1/2", true}, {Text, "+-1", true}, {Text, "=1+1", true}, {Text, "3", true}, {Text, " <>/>< ", true},
		{Text, "a_x0041_b", true},
		{Int, "-12", false}, {Decimal, "2.0625", false}, {Int, "1234567890123456789", true}, {Float, "NaN", true},
		{Decimal, "1.000030517578125", true}, {Decimal, "12345678901234.5", false},
	} {
		book, err := excelize.OpenReader(strings.NewReader(mustWrite(t, XLSX, []Column{{"c", test.kind}}, []string{test.cell})))
		if err != nil {
			t.Fatal(err)
		}
		sheet := book.GetSheetName(0)
		value, _ := book.GetCellValue(sheet, "A2")
		formula, _ := book.GetCellFormula(sheet, "A2")
		cellType, _ := book.GetCellType(sheet, "A2")
		styleID, _ := book.GetCellStyle(sheet, "A2")
		style, _ := book.GetStyle(styleID)
		if value != test.cell || formula != "" ||
			(cellType == excelize.CellTypeInlineString) != test.isText || (style.NumFmt == textFormat) != test.isText {
			t.Errorf("%q reads as %q, with formula %q, type %d and format %d", test.cell, value, formula, cellType, style.NumFmt)
		}
	}
}

func TestSheetRefusesWhatItWouldCutShort(t *testing.T) {
	for cell, cause := range map[string]string{strings.Repeat("0", excelize.TotalCellChars+1): "32,767 characters", "a\x01": "control"} {
		_, err := written(Format{Syntax: XLSX}, TextColumns("form"), []string{"0"}, []string{cell})
		if !input.IsBad(err) || !strings.Contains(err.Error(), "row 2, column form") || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want the place and %q", err, cause)
		}
	}

	e := newXLSX(io.Discard, TextColumns("n"))
	defer e.discard()
	e.rows = excelize.TotalRows - 1
	for i, fits := range []bool{true, false} {
		if err := e.row([][]byte{[]byte(strconv.Itoa(i))}); (err == nil) != fits || input.IsBad(err) == fits {
			t.Errorf("row %d of the sheet: got %v", excelize.TotalRows+i, err)
		}
	}
}
