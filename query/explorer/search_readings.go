package explorer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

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

	// isValue is set for literal games alone, and isEmpty for the empty position, which ../.. is in Rhombination.
	isValue, isEmpty bool
}

func (read reading) isPosition() bool { return !read.isValue && !read.isEmpty }

// maxSharedText is the longest text that goes to every ruleset, since a page repeats it for each.
const maxSharedText = 20_000

func (p *searchPage) isLong() bool { return len(p.Text) > maxSharedText }

// readEveryWay gives the whole text to each ruleset that may be meant.
func (e *Explorer) readEveryWay(r *request, p *searchPage) {
	for _, name := range e.rulesetsToTry(p) {
		if ruleset, err := e.rulesets.Lookup(name); err == nil {
			e.readIn(r, p, ruleset)
		}
	}
	p.Readings = e.withoutIdleReadings(p.Readings, orEmpty(p.Ruleset))
}

// rulesetsToTry names those of the menu, in its order, and those of their literal games.
func (e *Explorer) rulesetsToTry(p *searchPage) []string {
	chosen := orEmpty(p.Ruleset)
	var names []string
	for _, info := range e.menuRulesets(chosen) {
		names = append(names, info.Name)
		if literals, err := e.rulesets.Literals(info.Players); err == nil {
			names = append(names, literals.Info().Name)
		}
	}
	if p.isLong() {
		names = slices.DeleteFunc(names, func(name string) bool { return name != chosen })
	}
	return distinct(names)
}

// distinct keeps the first of each name.
func distinct(names []string) (kept []string) {
	for _, name := range names {
		if !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}

// withoutIdleReadings offers a value once, though every ruleset reads it, and no empty position beside a real one.
// A difference such as 2x2-2x3 is read as a value too, but stays, since it takes its ruleset to read it.
func (e *Explorer) withoutIdleReadings(readings []reading, chosen string) []reading {
	isValue := map[int]bool{} // by number of players
	for _, read := range readings {
		literals, err := e.rulesets.Literals(read.Players)
		if err == nil && literals.Info().Name == read.Ruleset {
			isValue[read.Players] = true
		}
	}
	hasPosition := slices.ContainsFunc(readings, reading.isPosition)
	return slices.DeleteFunc(readings, func(read reading) bool {
		if read.isPosition() || read.Ruleset == chosen || e.infoOf(read.Ruleset).Literal {
			return false
		}
		return isValue[read.Players] || read.isEmpty && hasPosition
	})
}

// readAfterRuleset reads a text such as "octal:0.137 4,5", which is the way to a ruleset that the menu lacks.
// It does so even if the whole text has been read, since a script without a kit reads anything.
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
	p.isContested = len(p.Readings) > 0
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
		p.Readings = append(p.Readings, readingOf(r, s, p.Read, position, isChosen))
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

// readingOf leads to the text as it was typed, so that the position's page has the notes on it too.
func readingOf(r *request, s *solver.Solver, text string, p solver.Position, isChosen bool) reading {
	info := s.Info()
	convention := ""
	asked := r.Get("convention")
	if isChosen && asked != "" {
		if _, err := s.ParseUnder(r, text, solver.Convention(asked)); err == nil {
			convention = asked
		}
	}
	hasLiteral, hasPosition := false, false
	for _, term := range solver.Terms(p) {
		if solver.IsLiteral(term) {
			hasLiteral = true
		} else if len(term.Parts()) > 0 {
			hasPosition = true
		}
	}
	return reading{
		game: gameOf(s, p), Players: info.Players, Summary: info.Summary, Convention: info.Convention,
		Notes:   spellingNotes(r, s, text),
		Address: game{info.Name, text}.Link("/position", "convention", convention),
		isValue: hasLiteral && !hasPosition, isEmpty: !hasLiteral && !hasPosition,
	}
}

func (p *searchPage) keepIfNearest(ruleset string, err error) {
	syntax, ok := errors.AsType[*input.SyntaxError](err)
	if ok && syntax.Offset > p.reached {
		p.reached = syntax.Offset
		p.nearest = fmt.Errorf("%s reads furthest, and stops at %w", ruleset, err)
	}
}
