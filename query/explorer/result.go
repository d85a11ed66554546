package explorer

import (
	"bytes"
	"encoding/json"
	"errors"
	"html/template"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/reach"
)

// A result is the start of a query's rows.
type result struct {
	Columns   []string `json:"columns"`
	Rows      [][]cell `json:"rows"`
	Shortened bool     `json:"shortened"`

	// Rulesets has that of each row, where it is known.
	Rulesets []string `json:"-"`

	plan           reach.Plan
	fields         []pgconn.FieldDescription
	origins        []origin
	maxRows, bytes int
}

type cell struct {
	Text string
	Null bool
	kind query.Kind

	// These say how to show it, if not as text. A game has a URL too.
	Game    *game
	URL     string
	Outcome template.HTML
	// NamesRuleset is set for a game whose row does not.
	NamesRuleset bool
}

// maxResultBytes shortens a table of long cells.
const maxResultBytes = 8 << 20

// errFull ends a query whose further rows would not be shown.
var errFull = errors.New("the table is full")

func (t *result) planned(plan reach.Plan) { t.plan = plan }

func (t *result) begin(fields []pgconn.FieldDescription) {
	t.Columns = []string{}
	for _, field := range fields {
		t.Columns = append(t.Columns, field.Name)
	}
	t.fields = slices.Clone(fields)
}

func (t *result) row(values [][]byte) error {
	if t.bytes > maxResultBytes {
		t.Shortened = true
		return errFull
	}
	if len(t.Rows) == t.maxRows {
		t.Shortened = true
		return nil // the last row fetched
	}
	row := make([]cell, len(values))
	for i, value := range values {
		row[i] = cell{Text: string(value), Null: value == nil, kind: query.KindOf(t.fields[i].DataTypeOID)}
		if row[i].kind == query.Bool && value != nil {
			row[i].Text = map[string]string{"t": "true", "f": "false"}[row[i].Text]
		}
		t.bytes += len(value) + 64
	}
	t.Rows = append(t.Rows, row)
	return nil
}

// MarshalJSON gives numbers, booleans and JSON their own types.
func (c cell) MarshalJSON() ([]byte, error) {
	if c.Null {
		return []byte("null"), nil
	}
	if c.kind != query.Text && json.Valid([]byte(c.Text)) {
		return []byte(c.Text), nil
	}
	var quoted bytes.Buffer
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(c.Text)
	return quoted.Bytes(), err
}

// Numeric reports whether a column holds numbers.
func (t *result) Numeric(column int) bool {
	return query.KindOf(t.fields[column].DataTypeOID).IsNumber()
}
