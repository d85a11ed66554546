package explorer

import (
	"cmp"
	"context"
	"html/template"
	"slices"
	"time"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// An editorPage changes a position: by its cells, by small steps, or else only as text.
type editorPage struct {
	game
	Board    string  `json:"board"`
	Cells    int     `json:"cells"`
	Outcome  *string `json:"outcome"` // null past the limits
	Birthday *int64  `json:"birthday"`
	Value    *string `json:"value"`
	// Subjects stand in for a sheet if the position is on no board.
	Subjects   []subject         `json:"subjects,omitempty"`
	Convention solver.Convention `json:"convention"`
	// Playable is set once the first turns of a game from here have been judged.
	Playable bool `json:"playable"`
	// Notes say what could not be found out.
	Notes []string `json:"notes"`

	// Sheets has one for each board. A position that is on none has Figures.
	Sheets   []template.HTML `json:"-"`
	Figures  []template.HTML `json:"-"`
	Growths  []editOffer     `json:"-"`
	Sheet    string          `json:"-"` // their size, as an address has it
	Stones   bool            `json:"-"`
	Text     string          `json:"-"` // of the field in which a position is typed
	Starts   []start         `json:"-"`
	Examples []game          `json:"-"`
	Rulesets []string        `json:"-"`
	Setup    setup           `json:"-"`
}

// maxEditedTerms is the number of terms of a sum that are edited side by side.
const maxEditedTerms = 8

func (*editorPage) Title() string { return "Editor" }

// editor returns the page beside any error, so that what was typed or drawn can be mended.
func (e *Explorer) editor(r *request, s *solver.Solver) (page, error) {
	choice, err := setupOf(r, s.Ruleset())
	p := &editorPage{
		game: game{Ruleset: choice.Ruleset}, Board: choice.Board, Text: choice.Board, Convention: choice.Convention, Notes: []string{},
		Examples: examplesOf(s), Rulesets: e.editorRulesets(choice.Ruleset), Setup: choice,
	}
	if err != nil {
		return p, err
	}
	return p, input.Catch(func() error {
		position, err := p.layOut(r, s)
		if err != nil {
			return err
		}
		// A click waits for only a share of a page's time.
		if err := p.solve(r, s, position, e.config.TimeLimit*3/10); err != nil {
			return err
		}
		p.tryPlay(r, s, e.config.TimeLimit/10)
		return nil
	})
}

// layOut shows the request's position, and reads it. The way to a legal board may lead through one
// that is not, as in NoGo, so the sheets come first.
func (p *editorPage) layOut(r *request, s *solver.Solver) (solver.Position, error) {
	g, onBoard := boardGameOf(s)
	if onBoard {
		if err := p.laySheets(r, g); err != nil {
			return nil, err
		}
	} else {
		p.Board = cmp.Or(p.Board, s.Info().Example)
		p.Setup.Board, p.Text = p.Board, p.Board
	}
	position, err := s.ParseUnder(r, cmp.Or(p.Setup.Board, "0"), p.Convention)
	if err != nil {
		return nil, err
	}
	p.game = gameOf(s, position)
	if p.Sheets != nil {
		p.Text = p.Position
		return position, nil
	}
	p.Cells = position.Size()
	return position, s.Budget().Run(r, func() { p.laySteps(s, position) })
}

// solve is no failure past the limits, where the last click must still be there to undo.
func (p *editorPage) solve(ctx context.Context, s *solver.Solver, position solver.Position, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	info := s.Info()
	request := solver.Request{Convention: solver.Convention(p.Setup.asked)}
	result, err := solveOrSearch(ctx, s, position, &request)
	if pastLimit(err) {
		return nil
	}
	if err != nil {
		return err
	}
	p.Convention, p.Outcome, p.Value = result.Convention, &result.Outcome, orNull(result.Value)
	if result.Birthday >= 0 {
		p.Birthday = &result.Birthday
	}
	if request.OutcomeOnly && !info.Formless && result.Convention.HasForms(info.Players) {
		missing := "birthday"
		if result.Convention.Reduces(info.Players) && p.Value == nil {
			missing = "value and birthday"
		}
		p.Notes = append(p.Notes, "Its "+missing+" would take longer than a click waits, so a search found the outcome alone. The position's own page tries for longer.")
	}
	p.Starts = startsOf(info, p.Setup.Players, result.Convention, result.Outcome)
	return nil
}

// tryPlay does what the first page of a game would. That judges every move, which can be far more work than the outcome.
func (p *editorPage) tryPlay(ctx context.Context, s *solver.Solver, limit time.Duration) {
	if p.Outcome == nil || p.Setup.Board == "" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	m, err := newMatch(ctx, s, p.Setup)
	if err == nil {
		_, _, err = m.answer(ctx)
	}
	switch {
	case err == nil:
		p.Playable = true
	case pastLimit(err):
		p.Notes = append(p.Notes, "It may be too large to play: judging each of its moves would take longer than a click waits.")
	default:
		p.Notes = append(p.Notes, sentence("it cannot be played: "+err.Error()))
	}
}

// Page is the address of the position's own page.
func (p *editorPage) Page() string {
	return p.Link("/position", "convention", p.Setup.asked)
}

// Opening returns the address of the editor with another position, or with none.
func (p *editorPage) Opening(position string) string {
	return p.Setup.link("/editor", "game", position)
}

func examplesOf(s *solver.Solver) (examples []game) {
	info := s.Info()
	g, onBoard := boardGameOf(s)
	if !onBoard {
		return []game{{info.Name, info.Example}}
	}
	for _, example := range g.Examples() {
		examples = append(examples, game{info.Name, example})
	}
	return examples
}

// editorRulesets names those that are edited by cells, then by steps, and then the rest of the search's menu.
func (e *Explorer) editorRulesets(chosen string) []string {
	names := slices.Concat(solver.NamesOf[solver.BoardGame](e.rulesets), solver.NamesOf[solver.Editor](e.rulesets))
	for _, info := range e.menuRulesets(chosen) {
		names = append(names, info.Name)
	}
	return distinct(names)
}

// isEditableByParts reports whether the editor can open a position part by part. It can unless those are boards
// too large or too many for its sheets.
func isEditableByParts(s *solver.Solver, p solver.Position) bool {
	g, onBoard := boardGameOf(s)
	if !onBoard || solver.IsLiteral(p) {
		return true
	}
	_, ok := g.boardsOfParts(p)
	return ok
}
