package explorer

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"html/template"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/reach"
	"github.com/cgtdb/cgtdb/solver"
)

// A result is the start of a query's rows.
type result struct {
	Columns   []string `json:"columns"`
	Rows      [][]cell `json:"rows"`
	Shortened bool     `json:"shortened"`

	plan           reach.Plan
	types          []uint32
	maxRows, bytes int
}

type cell struct {
	Text string
	Null bool
	kind query.Kind

	// At most one of these says how to show it.
	Game    *game
	URL     string
	Outcome template.HTML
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
		t.types = append(t.types, field.DataTypeOID)
	}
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
		row[i] = cell{Text: string(value), Null: value == nil, kind: query.KindOf(t.types[i])}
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
func (t *result) Numeric(column int) bool { return query.KindOf(t.types[column]).IsNumber() }

// Shown is as much of the text as a table has room for.
func (c cell) Shown() string { return clip(c.Text, 1000) }

// gameColumns are the names under which the views hold games.
var gameColumns = []string{"position", "smallest", "g", "x", "h", "witness", "example"}

// isBoard knows a board of two or more cells by sight, whatever its column is called.
func isBoard(ctx context.Context, s *solver.Solver, text string) bool {
	g, ok := boardGameOf(s)
	if !ok || strings.Trim(text, g.Notation().Symbols()+"/+") != "" {
		return false
	}
	p, err := s.Parse(ctx, text)
	return err == nil && p.Size() > 1
}

// maxPictures is the number of cells that are drawn, which bounds the size of a page.
const maxPictures = 1000

// illustrate finds the cells that are games, outcomes, forms and claims. A game's ruleset is that of
// its row, or else the only one that stores it.
func (e *Explorer) illustrate(r *request, t *result) error {
	beside := func(row []cell, column string) string {
		if i := slices.Index(t.Columns, column); i >= 0 {
			return row[i].Text
		}
		return ""
	}
	byDefault := solver.New(e.rulesets.Default(), pictureLimits)
	unknown, pictures := map[string][]*cell{}, 0
	for _, row := range t.Rows {
		ruleset := beside(row, "ruleset")
		for i := range row {
			switch c, name := &row[i], t.Columns[i]; {
			case c.Null || c.kind != query.Text || len(c.Text) > 2000:
			case t.types[i] == pgtype.UUIDOID:
				c.URL = link("/form", "id", c.Text)
			case name == "claim":
				c.URL = link("/claim", "name", c.Text)
			case strings.HasSuffix(name, "outcome"):
				c.Outcome = e.outcomeHTML(ruleset, solver.Convention(beside(row, "convention")), c.Text)
			case pictures == maxPictures:
			case ruleset != "" && slices.Contains(gameColumns, name):
				c.Game = &game{ruleset, c.Text}
				pictures++
			case isBoard(r, byDefault, c.Text):
				c.Game = &game{byDefault.Info().Name, c.Text}
				pictures++
			case slices.Contains(gameColumns, name):
				unknown[c.Text] = append(unknown[c.Text], c)
				pictures++
			}
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	spellings := slices.Collect(maps.Keys(unknown))
	rows, _ := e.pool.Query(r, `SELECT min(ruleset), position FROM positions WHERE position = ANY ($1)
		GROUP BY position HAVING count(*) = 1`, spellings) // CollectRows reports the error
	games, err := pgx.CollectRows(rows, pgx.RowToStructByPos[game])
	for _, g := range games {
		for _, c := range unknown[g.Position] {
			c.Game = &g
		}
	}
	return err
}
