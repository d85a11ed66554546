package explorer

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// gameColumns are the names under which the views and the solver's functions give games.
var gameColumns = []string{"position", "to_position", "smallest", "g", "x", "h", "witness", "example"}

const (
	// maxPictures is the number of cells that are drawn, which bounds the size of a page.
	maxPictures = 1000
	// maxIllustrated is the length of the longest cell that is more than text.
	maxIllustrated = 2000
)

// An origin is the column of a view that a result's column repeats. It is empty for a computed one.
type origin struct{ View, Column string }

// holdsValues is set for the columns that have two-player values under the names of games.
func (o origin) holdsValues() bool {
	return o.View == "value_order" && slices.Contains(gameColumns, o.Column)
}

func (e *Explorer) originsOf(r *request, t *result) ([]origin, error) {
	var views []uint32
	var columns []uint16
	for _, field := range t.fields {
		views = append(views, field.TableOID)
		columns = append(columns, field.TableAttributeNumber)
	}
	rows, _ := e.pool.Query(r, `SELECT coalesce(c.relname, ''), coalesce(a.attname, '')
		FROM unnest($1::oid[], $2::integer[]) WITH ORDINALITY field (view, number, nth)
		LEFT JOIN pg_class c ON c.oid = field.view
		LEFT JOIN pg_attribute a ON (a.attrelid, a.attnum) = (field.view, field.number)
		ORDER BY nth`, views, columns) // CollectRows reports the error
	return pgx.CollectRows(rows, pgx.RowToStructByPos[origin])
}

// An illustrator finds the cells of a result that are games. It draws none whose ruleset is in doubt.
type illustrator struct {
	*result
	// values reads two-player values, and byDefault the boards of the default ruleset.
	values, byDefault *solver.Solver
	// named has the rulesets that the query names, and read those whose rows it reads.
	named []*solver.Solver
	read  []string

	pictures int
	// These are the games whose rows name no ruleset: evidence from the view counterexamples, and unplaced from anywhere else.
	evidence, unplaced []unplacedGame
}

type unplacedGame struct {
	*cell
	origin origin
}

// illustrate finds the cells that are games, outcomes, forms and claims.
func (e *Explorer) illustrate(r *request, t *result, sql string, read []string) (err error) {
	t.origins, err = e.originsOf(r, t)
	if err != nil {
		return err
	}
	values, err := e.rulesets.Literals(2)
	if err != nil {
		return err
	}
	in := &illustrator{
		result: t, read: read, named: e.rulesetsNamedIn(sql),
		values: solver.New(values, pictureLimits), byDefault: solver.New(e.rulesets.Default(), pictureLimits),
	}
	for _, row := range t.Rows {
		in.findGames(r, row)
	}
	stored, err := e.holdersOf(r, storedGamesSQL, in.unplaced)
	if err != nil {
		return err
	}
	for _, g := range in.unplaced {
		in.place(r, g, stored[g.Text])
	}
	cited, err := e.holdersOf(r, evidenceSQL, in.evidence)
	if err != nil {
		return err
	}
	for _, g := range in.evidence {
		g.placeAmong(cited[g.Text])
	}
	for _, row := range t.Rows {
		e.linkCells(t, row)
	}
	return nil
}

// rulesetsNamedIn returns a solver for each ruleset whose name a query has in quotes.
func (e *Explorer) rulesetsNamedIn(sql string) (solvers []*solver.Solver) {
	var names []string
	for i, between := range strings.Split(sql, "'") {
		if i%2 == 1 {
			names = append(names, between)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		ruleset, err := e.rulesets.Lookup(name)
		if err == nil && ruleset.Info().Name == name {
			solvers = append(solvers, solver.New(ruleset, pictureLimits))
		}
	}
	return solvers
}

func (c cell) isShortText() bool {
	return !c.Null && c.kind == query.Text && len(c.Text) <= maxIllustrated
}

// beside returns a row's text in a column, or nothing if there is no such column. A join may have
// it twice, under any name. If the two differ, neither is known to be that of a game in the row.
func (t *result) beside(row []cell, column string) string {
	var texts []string
	for i, name := range t.Columns {
		if name == column || t.origins[i].Column == column {
			texts = append(texts, row[i].Text)
		}
	}
	texts = slices.Compact(texts)
	if len(texts) != 1 {
		return ""
	}
	return texts[0]
}

func (in *illustrator) findGames(ctx context.Context, row []cell) {
	ruleset := in.beside(row, "ruleset")
	for i := range row {
		c, from := &row[i], in.origins[i]
		if !c.isShortText() || in.pictures == maxPictures {
			continue
		}
		isCalledGame := slices.Contains(gameColumns, in.Columns[i])
		isGame := isCalledGame || slices.Contains(gameColumns, from.Column)
		switch {
		case from.holdsValues():
			c.Game = &game{in.values.Info().Name, c.Text}
		case isCalledGame && ruleset != "":
			c.Game = &game{ruleset, c.Text}
		case isBoard(ctx, in.byDefault, c.Text):
			c.Game = &game{in.byDefault.Info().Name, c.Text}
		case isGame && from.View == "counterexamples":
			in.evidence = append(in.evidence, unplacedGame{c, from})
		case isGame:
			in.unplaced = append(in.unplaced, unplacedGame{c, from})
		default:
			continue
		}
		in.pictures++
	}
}

// isBoard knows a board of two or more cells by sight, whatever its column is called.
func isBoard(ctx context.Context, s *solver.Solver, text string) bool {
	g, ok := boardGameOf(s)
	if !ok || strings.Trim(text, g.Notation().Symbols()+"/+") != "" {
		return false
	}
	p, err := s.Parse(ctx, text)
	return err == nil && p.Size() > 1
}

// These find the games that have some spellings.
const (
	storedGamesSQL = `SELECT ruleset, position FROM positions WHERE position = ANY ($1)`
	evidenceSQL    = `SELECT DISTINCT ruleset, spelling FROM counterexamples, unnest(ARRAY[g, x]) spelling WHERE spelling = ANY ($1)`
)

// holdersOf returns the rulesets in which a query finds each spelling.
func (e *Explorer) holdersOf(r *request, sql string, games []unplacedGame) (map[string][]string, error) {
	if len(games) == 0 {
		return nil, nil
	}
	var spellings []string
	for _, g := range games {
		spellings = append(spellings, g.Text)
	}
	rows, _ := e.pool.Query(r, sql, spellings) // CollectRows reports the error
	stored, err := pgx.CollectRows(rows, pgx.RowToStructByPos[game])
	holders := map[string][]string{}
	for _, g := range stored {
		holders[g.Position] = append(holders[g.Position], g.Ruleset)
	}
	return holders, err
}

// place looks for a game's ruleset among those that the query names, and those of its holders that the query reads.
func (in *illustrator) place(ctx context.Context, g unplacedGame, holders []string) {
	var possible []string
	for _, s := range in.named {
		if spellsAs(ctx, s, g.Text) {
			possible = append(possible, s.Info().Name)
		}
	}
	isComputed := g.origin == origin{}
	mayBeValue := isComputed && len(possible) == 0 && spellsAs(ctx, in.values, g.Text)
	for _, name := range holders {
		isRead := len(in.read) == 0 || slices.Contains(in.read, name)
		if isRead && !slices.Contains(possible, name) {
			possible = append(possible, name)
		}
	}
	if mayBeValue && len(possible) > 0 {
		possible = append(possible, in.values.Info().Name)
	}
	g.placeAmong(possible)
}

// placeAmong gives a game its ruleset if only one is possible. If several are, it leads to a search, which offers them.
func (g unplacedGame) placeAmong(possible []string) {
	switch {
	case len(possible) == 1:
		g.Game = &game{possible[0], g.Text}
	case len(possible) > 1:
		g.URL = link("/search", "q", g.Text)
	}
}

// spellsAs reports whether a text is a game of the solver's ruleset, in its stored spelling.
func spellsAs(ctx context.Context, s *solver.Solver, text string) bool {
	spelling := ""
	err := input.Catch(func() error {
		p, err := s.Parse(ctx, text)
		if err == nil {
			spelling = p.String()
		}
		return err
	})
	return err == nil && spelling == text
}

// linkCells says where a row's games, forms and claims lead, and colours its outcomes.
func (e *Explorer) linkCells(t *result, row []cell) {
	named := t.beside(row, "ruleset")
	ruleset, convention := named, t.beside(row, "convention")
	for i := range row {
		c := &row[i]
		if c.Game == nil {
			continue
		}
		c.URL = c.Game.Link("/position", "convention", e.conventionIn(c.Game.Ruleset, convention))
		c.NamesRuleset = c.Game.Ruleset != named
		if ruleset == "" {
			ruleset = c.Game.Ruleset
		}
	}
	t.Rulesets = append(t.Rulesets, ruleset)
	for i := range row {
		c, name := &row[i], t.Columns[i]
		switch {
		case !c.isShortText() || c.URL != "":
		case t.fields[i].DataTypeOID == pgtype.UUIDOID:
			c.URL = link("/form", "id", c.Text)
		case name == "claim":
			c.URL = link("/claim", "name", c.Text)
		case strings.HasSuffix(name, "outcome"):
			c.Outcome = e.outcomeHTML(ruleset, solver.Convention(convention), c.Text)
		}
	}
}

// conventionIn returns a convention as an address of a ruleset's game has it, or nothing if it does not suit.
func (e *Explorer) conventionIn(ruleset, name string) string {
	known, err := e.rulesets.Lookup(ruleset)
	if err != nil {
		return ""
	}
	c, err := solver.ParseConvention(known, name)
	if err != nil {
		return ""
	}
	return unlessDefault(known.Info(), c)
}
