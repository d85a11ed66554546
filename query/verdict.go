package query

import (
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/compare"
)

// A Field is a cell with its column, for an answer of one row. A nil Cell is NULL.
type Field struct {
	Column
	Cell []byte
}

// TextField returns a field that is not NULL.
func TextField(name, text string) Field { return Field{Column{name, Text}, []byte(text)} }

// WriteFields writes one row.
func WriteFields(out io.Writer, format Format, fields []Field) error {
	columns, cells := make([]Column, len(fields)), make([][]byte, len(fields))
	for i, field := range fields {
		columns[i], cells[i] = field.Column, field.Cell
	}
	w := NewWriter(out, format, columns)
	if err := w.Row(cells); err != nil {
		return err
	}
	return w.Close()
}

// ParseCompared reads the two games of a comparison. An error says which is at fault.
func ParseCompared(ctx context.Context, s *solver.Solver, g, h string, c solver.Convention) (games [2]solver.Position, err error) {
	c, err = compare.Convention(s.Ruleset(), c)
	if err != nil {
		return games, err
	}
	for i, text := range []string{g, h} {
		games[i], err = s.ParseUnder(ctx, text, c)
		if err != nil {
			return games, fmt.Errorf("%c, %.40q: %w", "GH"[i], text, err)
		}
	}
	return games, nil
}

// ComparisonFields returns what was compared, and then the [VerdictFields].
func ComparisonFields(info solver.Info, games [2]solver.Position, v compare.Verdict) []Field {
	compared := []Field{
		TextField("ruleset", info.Name), TextField("convention", string(v.Convention)),
		TextField("g", games[0].String()), TextField("h", games[1].String()),
	}
	return append(compared, VerdictFields(v)...)
}

// VerdictFields returns what a comparison found, with NULL for what it did not.
func VerdictFields(v compare.Verdict) []Field {
	var fields []Field
	add := func(name string, kind Kind, text string, known bool) {
		field := Field{Column: Column{name, kind}}
		if known {
			field.Cell = []byte(text)
		}
		fields = append(fields, field)
	}
	text := func(name, text string) { add(name, Text, text, text != "") }
	answer := func(name string, a compare.Answer) {
		add(name, Bool, strconv.FormatBool(a == compare.Yes), a != compare.Unknown)
	}

	answer("equal", v.Equal)
	text("order", v.Order)
	answer("at_least", v.AtLeast)
	text("witness", v.Witness)
	text("kind", string(v.Kind))
	text("g_outcome", v.GOutcome)
	text("h_outcome", v.HOutcome)
	add("none_up_to", Int, strconv.Itoa(v.Searched), v.Searched > 0)
	text("cincotti_l", v.Cincotti[0])
	text("cincotti_c", v.Cincotti[1])
	text("cincotti_r", v.Cincotti[2])
	text("note", v.Note)
	return fields
}
