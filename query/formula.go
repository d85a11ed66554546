package query

import (
	"bytes"
	"strconv"
)

// A formulaGuard finds the CSV cells that a spreadsheet would run and that are not our own notation.
type formulaGuard struct{}

func (g *formulaGuard) wouldRun(cell []byte) bool {
	if len(cell) == 0 {
		return false
	}
	switch cell[0] {
	case '@', '\t', '\r':
		return true
	case '=':
		return len(bytes.Trim(cell, "=<>|")) > 0
	case '+', '-':
		_, err := strconv.ParseFloat(string(cell), 64)
		return err != nil && len(bytes.Trim(cell, "+-0123456789/*^v{}|,() ")) > 0
	}
	return false
}
