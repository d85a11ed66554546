package answers

import (
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

// A printer writes answers as rows. In CSV and JSON a game's moves are one more cell,
// which keeps to one row a game. In a table they are a table of their own under its row.
type printer struct {
	out     io.Writer
	format  query.Format
	columns []query.Column
	rows    *query.Writer // nil before the first row, so that a refused game prints no header
	games   int

	ruleset   string
	cells     []func(*answer) string // of the columns after the birthday; empty text is NULL
	moveTable bool
}

func newPrinter(q Question, out io.Writer, format query.Format) *printer {
	info := q.Ruleset.Info()
	p := &printer{out: out, format: format, ruleset: info.Name, moveTable: q.Moves && format.Syntax == query.Table}
	p.columns = append(query.TextColumns("ruleset", "convention", "position", "outcome"), query.Column{Name: "birthday", Kind: query.Int})
	add := func(name string, kind query.Kind, cell func(*answer) string) {
		p.columns = append(p.columns, query.Column{Name: name, Kind: kind})
		p.cells = append(p.cells, cell)
	}
	add("form_id", query.Text, func(a *answer) string { return a.facts.id })
	add("value", query.Text, func(a *answer) string { return a.value })
	if cmp.Or(q.Request.Convention, info.Convention).Reduces(info.Players) {
		add("temperature", query.Text, func(a *answer) string { return a.facts.temperature })
		add("mean", query.Text, func(a *answer) string { return a.facts.mean })
	}
	if evaluator, ok := q.Ruleset.(solver.Evaluator); ok {
		for i, name := range evaluator.Fields() {
			add(name, query.Text, func(a *answer) string { return a.field(i) })
		}
	}
	if q.Form {
		add("form", query.Text, func(a *answer) string { return a.facts.text })
	}
	if q.Moves && !p.moveTable {
		add("moves", query.JSON, movesCell)
	}
	return p
}

func (p *printer) writer() *query.Writer {
	if p.rows == nil {
		p.rows = query.NewWriter(p.out, p.format, p.columns)
	}
	return p.rows
}

func (p *printer) print(a *answer) error {
	p.games++
	row := p.writer().Text(p.ruleset).Text(string(a.convention)).Text(a.position).Text(a.outcome).IntOrNull(a.birthday)
	for _, cell := range p.cells {
		row.TextOrNull(cell(a))
	}
	if err := row.End(); err != nil || !p.moveTable {
		return err
	}
	return p.printMoves(a.moves)
}

func movesCell(a *answer) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // boards are made of < and >
	_ = encoder.Encode(a.moves)  // strings and booleans always encode
	return strings.TrimSpace(text.String())
}

func (a *answer) field(i int) string {
	if i < len(a.fields) {
		return a.fields[i]
	}
	return ""
}

// printMoves ends the table that holds a game's row, and follows it with that of its moves.
func (p *printer) printMoves(moves []move) error {
	above := p.rows
	p.rows = nil
	if p.games > 1 {
		if _, err := io.WriteString(p.out, "\n"); err != nil {
			return err
		}
	}
	if err := above.Close(); err != nil {
		return err
	}
	if _, err := io.WriteString(p.out, "\n"); err != nil {
		return err
	}
	rows := query.NewWriter(p.out, p.format, query.TextColumns("player", "to", "outcome", "winner", "best", "move"))
	for _, m := range moves {
		winner, best := "", ""
		if m.Winner != nil {
			winner = *m.Winner
		}
		if m.Best {
			best = "yes"
		}
		if err := rows.Text(m.Player).Text(m.To).Text(m.Outcome).Text(winner).Text(best).Text(m.Move).End(); err != nil {
			return err
		}
	}
	return rows.Close()
}

func (p *printer) flush() error {
	if p.rows == nil {
		return nil
	}
	return p.rows.Flush()
}

// close completes the output, which for no games is only a header.
func (p *printer) close() error {
	if p.rows == nil && p.games > 0 {
		return nil
	}
	return p.writer().Close()
}
