package files

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A Result is the rows of a query.
type Result interface {
	Columns() []string
	// Next returns a row's cells as text, with nil for NULL, and io.EOF after the last row.
	// They are valid until the next call.
	Next() ([][]byte, error)
}

// resultRows finds its columns as a table does, but takes each cell as it is: no spreadsheet has
// been at it.
type resultRows struct {
	result Result
	header *header
	number int
}

// OpenResult returns a reader of a query's rows. Of the options it heeds only Column.
func OpenResult(result Result, options Options) (*Reader, error) {
	names := slices.Clone(result.Columns())
	h := readHeader(names, options.Column)
	switch {
	case len(names) == 0:
		return nil, input.Errorf("it names no column")
	case len(names) == 1 && options.Column == "":
		h = loneColumn
	case h == nil:
		return nil, noPositionColumn(names, options, "write AS position after one")
	case h.err != nil:
		return nil, h.err
	}
	return &Reader{&resultRows{result: result, header: h}}, nil
}

func (r *resultRows) next() (Row, error) {
	cells, err := r.result.Next()
	if err != nil {
		return Row{}, err
	}
	r.number++
	var texts [fieldCount]string
	for f, at := range r.header.columns {
		if at >= 0 {
			texts[f] = string(cells[at])
		}
	}
	row := rowOf(r.number, &texts)
	positionCell := cells[r.header.columns[position]]
	if positionCell == nil {
		row.Err = input.Errorf("the position is NULL")
	} else if trim(row.Position) == "" {
		row.Err = errNoPosition
	}
	return row, nil
}
