package files

import (
	"encoding/xml"
	"math"
	"math/big"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// uncalculated stands in a record for a formula that has no cached value.
const uncalculated = "=(a formula)"

// A misreadCell is one that excelize does not give as the workbook has it: a number of over 15
// digits, which it rounds, or a formula without a cached value, which it takes for an empty cell.
type misreadCell struct {
	row, column int // from 1
	isFormula   bool
	number      float64
}

// mend puts the cell right among those of its row.
func (m misreadCell) mend(cells []string) []string {
	for len(cells) < m.column {
		cells = append(cells, "")
	}
	cell := &cells[m.column-1]
	if m.isFormula {
		*cell = uncalculated
		return cells
	}
	_, err := strconv.ParseFloat(*cell, 64)
	if err == nil { // otherwise it is shown as a date, which is stored as a number too
		*cell = exactDecimal(m.number)
	}
	return cells
}

// exactDecimal writes out all the digits of x. A fraction m/2^k has k decimal places.
func exactDecimal(x float64) string {
	denominator := new(big.Rat).SetFloat64(x).Denom()
	return strconv.FormatFloat(x, 'f', denominator.BitLen()-1, 64)
}

// A misreadFinder follows the XML of a sheet, in which a cell is <c r="B2" t="TYPE"><f>FORMULA</f><v>VALUE</v></c>.
type misreadFinder struct {
	found []misreadCell

	// Of the current cell:
	row, column                   int
	cellType                      string
	hasFormula, hasValue, inValue bool
	value                         []byte
}

func (f *misreadFinder) see(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		f.begin(token)
	case xml.CharData:
		if f.inValue {
			f.value = append(f.value, token...)
		}
	case xml.EndElement:
		f.inValue = false
		if token.Name.Local == "c" {
			f.endCell()
		}
	}
}

// begin counts rows and cells too, since they need not say where they are.
func (f *misreadFinder) begin(element xml.StartElement) {
	switch element.Name.Local {
	case "row":
		f.row++
		f.column = 0
		if row, err := strconv.Atoi(attribute(element, "r")); err == nil {
			f.row = row
		}
	case "c":
		f.column++
		if column, _, err := excelize.CellNameToCoordinates(attribute(element, "r")); err == nil {
			f.column = column
		}
		f.cellType = attribute(element, "t")
		f.hasFormula, f.hasValue, f.value = false, false, f.value[:0]
	case "f":
		f.hasFormula = true
	case "v", "is":
		f.hasValue, f.inValue = true, true
	}
}

func (f *misreadFinder) endCell() {
	const digitsKept = 15
	isNumber := f.cellType == "" || f.cellType == "n"
	isEmpty := !f.hasValue || isNumber && len(f.value) == 0 // a formula may well give the empty text
	switch {
	case f.column == 0:
	case f.hasFormula && isEmpty:
		f.found = append(f.found, misreadCell{row: f.row, column: f.column, isFormula: true})
	case isNumber && len(f.value) > digitsKept:
		x, err := strconv.ParseFloat(string(f.value), 64)
		if err == nil && isExact(x) {
			f.found = append(f.found, misreadCell{row: f.row, column: f.column, number: x})
		}
	}
}

// isExact tells an integer or a fraction m/2^k from a number such as 0.1 or 1/3, which fills all 53
// bits of a double and is better off rounded.
func isExact(x float64) bool {
	const doubleBits, spareBits = 53, 8
	if !(math.Abs(x) < 1<<doubleBits) { // NaN is neither below nor above
		return false
	}
	return x == math.Trunc(x) || big.NewFloat(x).MinPrec() <= doubleBits-spareBits
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
