package explorer

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A searchPage has every meaning of a text.
type searchPage struct {
	Text    string  `json:"q"`
	Ruleset *string `json:"ruleset"`
	// URL is null unless the meaning is plain. A browser is then sent there.
	URL      *string   `json:"url"`
	Readings []reading `json:"readings"`
	// Forms are the first stored forms whose ids begin with the text.
	Forms     []storedForm `json:"forms"`
	MoreForms bool         `json:"more_forms"`
	// Refusal says why the chosen ruleset does not read the text.
	Refusal *string `json:"refusal"`
	// Untried are the rulesets that could not read it within a search's share of the limits.
	Untried []string `json:"untried"`

	// Read is the text without any name of a ruleset before it.
	Read string `json:"-"`
	// Examples are shown until something is typed.
	Examples []solver.Info `json:"-"`
	// listsAll keeps a browser on the page, even if the meaning is plain.
	listsAll bool
	// nearest is the complaint of the ruleset that read furthest, up to the offset reached.
	nearest error
	reached int
}

// A reading is the game that one ruleset takes a text for.
type reading struct {
	game
	Players int    `json:"players"`
	Summary string `json:"summary"`
	Stored  bool   `json:"stored"`
	// Outcome is null unless the position is stored. It is under the ruleset's own Convention.
	Outcome    *string           `json:"outcome"`
	Convention solver.Convention `json:"convention"`
	Notes      []string          `json:"notes"`
	Address    string            `json:"url"`

	// mayRepeatValue is set if the game has no position of its ruleset in it.
	mayRepeatValue bool
}

func (*searchPage) Title() string { return "Search" }

func (p *searchPage) destination() string {
	if p.listsAll {
		return ""
	}
	return orEmpty(p.URL)
}

func newSearchPage(r *request) *searchPage {
	return &searchPage{
		Text: r.Get("q"), Read: r.Get("q"), Ruleset: orNull(r.Get("ruleset")),
		Readings: []reading{}, Forms: []storedForm{}, Untried: []string{}, listsAll: r.Get("all") != "",
	}
}

func (e *Explorer) search(r *request) (page, error) {
	p := newSearchPage(r)
	if p.Ruleset != nil {
		ruleset, err := r.ruleset()
		if err != nil {
			return p, err
		}
		p.Ruleset = new(ruleset.Info().Name)
	}
	if strings.TrimSpace(p.Text) == "" {
		p.Examples = e.menuRulesets("")
		return p, nil
	}
	if limit := e.config.Limits.Length; len(p.Text) > limit {
		return p, &input.LimitError{Limit: "length", Max: int64(limit)}
	}
	release, err := e.solvers.take(r, "solvers")
	if err != nil {
		return p, err
	}
	defer release()
	e.readEveryWay(r, p)
	if len(p.Readings) == 0 {
		e.readAfterRuleset(r, p)
	}
	if err := e.markStored(r, p); err != nil {
		return p, err
	}
	prefix, isPrefix := idPrefixOf(p.Text)
	if isPrefix {
		p.Forms, p.MoreForms, err = e.formsBeginning(r, &source{}, prefix)
		if err != nil {
			return p, err
		}
	}
	if len(p.Readings)+len(p.Forms)+len(p.Untried) == 0 {
		return p, p.notFound(isPrefix)
	}
	p.URL = orNull(p.plainMeaning())
	return p, nil
}

// readEveryWay gives the text to each ruleset of the menu, and to those of literal games.
func (e *Explorer) readEveryWay(r *request, p *searchPage) {
	var names []string
	for _, info := range e.menuRulesets(orEmpty(p.Ruleset)) {
		names = append(names, info.Name)
		if literals, err := e.rulesets.Literals(info.Players); err == nil {
			names = append(names, literals.Info().Name)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if ruleset, err := e.rulesets.Lookup(name); err == nil {
			e.readIn(r, p, ruleset)
		}
	}
	p.Readings = e.withoutRepeatedValues(p.Readings)
}

// withoutRepeatedValues offers a value once, though every ruleset reads it. A difference such as
// 2x2-2x3 is read as a value too, but stays, since it takes its ruleset to read it.
func (e *Explorer) withoutRepeatedValues(readings []reading) []reading {
	isValue := map[int]bool{} // by number of players
	for _, read := range readings {
		literals, err := e.rulesets.Literals(read.Players)
		if err == nil && literals.Info().Name == read.Ruleset {
			isValue[read.Players] = true
		}
	}
	return slices.DeleteFunc(readings, func(read reading) bool { return read.mayRepeatValue && isValue[read.Players] })
}

// readAfterRuleset reads a text such as "octal:0.137 4,5", which is the way to a ruleset that the menu lacks.
func (e *Explorer) readAfterRuleset(r *request, p *searchPage) {
	text := strings.TrimSpace(p.Text)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return
	}
	ruleset, err := e.rulesets.Lookup(text[:end])
	if err != nil {
		return
	}
	p.Ruleset, p.Read = new(ruleset.Info().Name), strings.TrimSpace(text[end:])
	p.Refusal, p.Untried = nil, []string{}
	e.readIn(r, p, ruleset)
}

// readIn adds one ruleset's reading, or else why there is none.
func (e *Explorer) readIn(r *request, p *searchPage, ruleset solver.Ruleset) {
	info := ruleset.Info()
	isChosen := info.Name == orEmpty(p.Ruleset)
	limits := e.optionalLimits()
	if !isChosen && !info.Literal {
		limits.Work = min(limits.Work, unaskedLimits.Work)
	}
	s := solver.New(ruleset, limits)
	err := input.Catch(func() error {
		position, err := s.Parse(r, p.Read)
		if err != nil {
			return err
		}
		read := readingOf(r, s, p.Read, position, isChosen)
		read.mayRepeatValue = !isChosen && !info.Literal && !hasPosition(position)
		p.Readings = append(p.Readings, read)
		return nil
	})
	switch {
	case err == nil:
	case pastLimit(err):
		p.Untried = append(p.Untried, info.Name)
	case isChosen:
		p.Refusal = new(withoutFlags(err.Error()))
	default:
		p.keepIfNearest(info.Name, err)
	}
}

// hasPosition reports whether a game is more than literal games and the empty position.
func hasPosition(p solver.Position) bool {
	return slices.ContainsFunc(solver.Terms(p), func(term solver.Position) bool {
		return !solver.IsLiteral(term) && len(term.Parts()) > 0
	})
}

// readingOf leads to the text as it was typed, so that the position's page has the notes on it too.
func readingOf(r *request, s *solver.Solver, text string, p solver.Position, isChosen bool) reading {
	info := s.Info()
	convention := ""
	if asked := r.Get("convention"); isChosen && asked != "" {
		if _, err := s.ParseUnder(r, text, solver.Convention(asked)); err == nil {
			convention = asked
		}
	}
	return reading{
		game: gameOf(s, p), Players: info.Players, Summary: info.Summary, Convention: info.Convention,
		Notes:   spellingNotes(r, s, text),
		Address: game{info.Name, text}.Link("/position", "convention", convention),
	}
}

func (p *searchPage) keepIfNearest(ruleset string, err error) {
	syntax, ok := errors.AsType[*input.SyntaxError](err)
	if ok && syntax.Offset > p.reached {
		p.reached = syntax.Offset
		p.nearest = fmt.Errorf("%s reads furthest, and stops at %w", ruleset, err)
	}
}

// markStored adds the stored outcomes. It puts the chosen ruleset first, and then those that store the position.
func (e *Explorer) markStored(r *request, p *searchPage) error {
	var spellings []string
	for _, read := range p.Readings {
		spellings = append(spellings, read.Position)
	}
	rows, _ := e.pool.Query(r, `SELECT `+cardColumns+` FROM positions WHERE position = ANY ($1)`, spellings) // CollectRows reports the error
	cards, err := pgx.CollectRows(rows, pgx.RowToStructByPos[card])
	if err != nil {
		return err
	}
	for i := range p.Readings {
		read := &p.Readings[i]
		at := slices.IndexFunc(cards, func(c card) bool { return c.game == read.game })
		if at >= 0 {
			read.Stored, read.Outcome = true, &cards[at].Outcome
		}
	}
	rank := func(read reading) int {
		switch {
		case read.Ruleset == orEmpty(p.Ruleset):
			return 0
		case read.Stored:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(p.Readings, func(a, b reading) int { return cmp.Compare(rank(a), rank(b)) })
	return nil
}

// plainMeaning returns the address of what the text must mean, or nothing if the reader has to choose.
// What the chosen ruleset refuses may be a slip, so another's reading of it is only offered.
func (p *searchPage) plainMeaning() string {
	switch {
	case len(p.Forms) == 1 && len(p.Readings) == 0:
		return link("/form", "id", p.Forms[0].FormID)
	case len(p.Forms) > 0 || len(p.Readings) == 0:
		return ""
	case p.Readings[0].Ruleset == orEmpty(p.Ruleset):
		return p.Readings[0].Address
	case p.Ruleset == nil && len(p.Readings) == 1 && len(p.Untried) == 0:
		return p.Readings[0].Address
	}
	return ""
}

func (p *searchPage) notFound(isPrefix bool) error {
	switch {
	case isPrefix:
		return refuse(http.StatusNotFound, "no stored form has an id that begins with %.40q, and no ruleset reads it as a game", p.Text)
	case p.Refusal != nil:
		return input.Errorf("%s does not read this, and nor does any other ruleset: %s", *p.Ruleset, *p.Refusal)
	case p.nearest != nil:
		return input.Errorf("no ruleset reads this; %w", p.nearest)
	}
	return input.Errorf("no ruleset reads this, and it is no form id")
}
