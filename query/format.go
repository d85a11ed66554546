package query

import (
	"io"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A Format is a way to write rows. The zero Format is a table.
type Format struct {
	Syntax Syntax
	// Raw leaves CSV cells as they are even if a spreadsheet would run them as formulas.
	Raw bool
}

// A Syntax names a format.
type Syntax string

// The syntaxes.
const (
	Table     Syntax = "table"
	CSV       Syntax = "csv"
	JSONLines Syntax = "json"
)

// ParseFormat reads the name of a format for a terminal or a pipe.
func ParseFormat(name string) (Format, error) {
	switch syntax := Syntax(name); syntax {
	case Table, CSV, JSONLines:
		return Format{Syntax: syntax}, nil
	}
	return Format{}, input.Errorf("unknown format %q: the formats are table, csv and json", name)
}

func (f Format) encoder(out io.Writer, columns []Column) encoder {
	switch f.Syntax {
	case CSV:
		return newCSV(out, columns, f.Raw)
	case JSONLines:
		return newJSON(out, columns)
	default:
		return newTable(out, columns)
	}
}
