package explorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html/template"
	"slices"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

type positionPage struct {
	game
	Stored      bool              `json:"stored"`
	RunID       *int              `json:"run_id"`
	Size        int               `json:"size"`
	Components  int               `json:"components"`
	Convention  solver.Convention `json:"convention"`
	Outcome     string            `json:"outcome"`
	Birthday    *int64            `json:"birthday"`
	FormID      *string           `json:"form_id"`
	Value       *string           `json:"value"`
	Temperature *string           `json:"temperature"`
	Mean        *string           `json:"mean"`
	Details     map[string]string `json:"details"`
	Outcomes    []judgement       `json:"outcomes"`
	// Form is null if it is long or unknown.
	Form       *string      `json:"form"`
	Options    []formSide   `json:"options"`
	Moves      []playerMove `json:"moves"`
	Equal      []card       `json:"equal"`
	MoreEqual  bool         `json:"more_equal"`
	Symmetries []image      `json:"symmetries"`
	// Notes say what could not be found out.
	Notes []string `json:"notes"`
	source
	EqualList     equalList `json:"equal_list"`
	SpellingNotes []string  `json:"spelling_notes"`

	Players     []player      `json:"-"`
	Figure      template.HTML `json:"-"`
	Thermograph template.HTML `json:"-"`
	Editable    bool          `json:"-"`
	Starts      []start       `json:"-"`
	Effects     []string      `json:"-"` // of the symmetries
	Play        string        `json:"-"` // the address of a game from here, if any
	// Unjudged are the conventions whose outcomes are left until they are asked for.
	Unjudged []solver.Convention `json:"-"`
	// Listed is set if the position is stored, under whatever convention.
	Listed   bool `json:"-"`
	info     solver.Info
	asked    solver.Convention // empty unless the address names one
	unlaid   bool              // a move could not be shown on the board
	literals solver.Ruleset    // has the options of a two-player form
	// FormStored is set if the form has a page.
	FormStored bool `json:"-"`
	// Typed is the game as the address has it.
	Typed string `json:"-"`
	// allMoves is set if the page lists even the moves that it does not draw.
	allMoves bool
	// onOneBoard is set if the parts fit side by side on a board, on which moves can then be drawn.
	onOneBoard bool
	// rowFormID is that of the stored row, if it has one.
	rowFormID string
}

type judgement struct {
	Convention solver.Convention `json:"convention"`
	Outcome    string            `json:"outcome"`
}

// A formSide is one player's options in a form.
type formSide struct {
	Player  string       `json:"player"`
	Options []formOption `json:"options"`
	Class   string       `json:"-"`
}

type formOption struct {
	FormID *string `json:"form_id"`
	URL    string  `json:"url"`
	Label  string  `json:"-"`
}

// maxFormText is the longest form that is written out.
const maxFormText = 160

func (p *positionPage) Title() string { return p.Label() }

func (e *Explorer) position(r *request, s *solver.Solver) (page, error) {
	asked, err := r.convention(s.Ruleset())
	if err != nil {
		return nil, err
	}
	position, err := s.ParseUnder(r, r.Get("game"), asked)
	if err != nil {
		return nil, err
	}
	p := &positionPage{
		game: gameOf(s, position), Size: position.Size(), Components: len(position.Parts()), Players: playersOf(s.Ruleset()),
		Details: map[string]string{}, Equal: []card{}, Symmetries: []image{}, Notes: []string{},
		info: s.Info(), asked: asked,
		SpellingNotes: r.spellingNotes, Typed: r.Get("game"), allMoves: r.Get("moves") == "all",
	}
	if g, ok := boardGameOf(s); ok {
		_, p.onOneBoard = g.boardOf(r, position)
	}
	p.Editable = p.onOneBoard || isEditableByParts(s, position)
	p.literals, err = e.rulesets.Literals(s.Info().Players)
	if err != nil {
		return nil, err
	}
	if err := e.lookUp(r, p); err != nil {
		return nil, err
	}
	// Solving stops early enough to leave time for what is stored.
	ctx, cancel := context.WithTimeout(r, e.config.TimeLimit*3/4)
	defer cancel()
	if err := p.solve(ctx, s, position); err != nil {
		return nil, err
	}
	p.offerPlay()
	p.Starts = startsOf(s.Info(), p.Players, p.Convention, p.Outcome)
	if p.FormID == nil {
		return p, nil
	}
	err = e.pool.QueryRow(r, `SELECT EXISTS (SELECT FROM forms WHERE form_id = $1)`, *p.FormID).Scan(&p.FormStored)
	if err != nil {
		return nil, err
	}
	if err := e.addEqual(r, p); err != nil {
		return nil, err
	}
	return p, nil
}

// addEqual lists the other positions that have the page's form.
func (e *Explorer) addEqual(r *request, p *positionPage) (err error) {
	q := equalQuery{formID: *p.FormID}
	q.address = func(page string) string { return p.Link("/position", "convention", p.Asked(), "page", page) + "#equal" }
	if p.rowFormID == *p.FormID {
		q.except = p.game
	}
	p.EqualList, err = e.equalPositions(r, &p.source, q)
	p.Equal, p.MoreEqual = p.EqualList.Cards, p.EqualList.More()
	return err
}

// OtherRulesets names those of the equal positions, without the page's own.
func (p *positionPage) OtherRulesets() []string {
	return slices.DeleteFunc(p.EqualList.Rulesets(), func(name string) bool { return name == p.Ruleset })
}

// lookUp fills in what is stored. Under a convention that is not its row's, that is at most the outcome.
func (e *Explorer) lookUp(r *request, p *positionPage) error {
	type stored struct {
		Convention    solver.Convention
		Outcome       string
		Birthday      *int64
		FormID, Value *string
		RunID         *int
	}
	rows, err := collect[stored](e, r, &p.source, `SELECT convention, outcome, birthday, form_id, value, run_id
FROM positions WHERE ruleset = $1 AND position = $2`, text(p.Ruleset), text(p.Position))
	if err != nil || len(rows) == 0 {
		return err
	}
	row := rows[0]
	p.Listed, p.RunID, p.FormStored = true, row.RunID, row.FormID != nil
	p.rowFormID = orEmpty(row.FormID)
	if p.asked == "" || p.asked == row.Convention {
		p.Stored, p.Convention, p.Outcome = true, row.Convention, row.Outcome
		p.Birthday, p.FormID, p.Value = row.Birthday, row.FormID, row.Value
	}
	p.Outcomes, err = collect[judgement](e, r, &p.source, `SELECT convention, outcome
FROM outcomes WHERE ruleset = $1 AND position = $2`, text(p.Ruleset), text(p.Position))
	for _, j := range p.Outcomes {
		if j.Convention == p.asked {
			p.Stored, p.Convention, p.Outcome = true, j.Convention, j.Outcome
		}
	}
	return err
}

// pastLimit tells work that was too much from work that failed.
func pastLimit(err error) bool {
	_, limit := errors.AsType[*input.LimitError](err)
	return limit || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errTooManyMoves)
}

// orNote turns work that is past a limit into a note, since the page can do without it.
func (p *positionPage) orNote(what string, err error) error {
	if !pastLimit(err) {
		return err
	}
	p.Notes = append(p.Notes, what+" would take more than this explorer's limits allow.")
	return nil
}

// solve adds what only the solver knows, as far as the limits let it.
func (p *positionPage) solve(ctx context.Context, s *solver.Solver, position solver.Position) error {
	drawing, err := draw.Game(ctx, s, position)
	if err != nil {
		drawing = draw.Written(p.Position)
	}
	p.Figure = svg(drawing.Figure().Within(460, 300, 2.4))

	request := solver.Request{Convention: p.asked}
	result, err := solveOrSearch(ctx, s, position, &request)
	switch {
	case err != nil && p.Stored:
		return p.orNote("Solving it again, for its moves,", err)
	case err != nil:
		return err
	case request.OutcomeOnly && result.Convention.HasForms(s.Info().Players):
		p.Notes = append(p.Notes, "Its form is past this explorer's limits, so a pruned search found the outcome alone.")
	}
	if p.Stored && (result.Outcome != p.Outcome || p.FormID != nil && result.HasForm && *p.FormID != result.ID.String()) {
		p.Notes = append(p.Notes, fmt.Sprintf("The stored row disagrees with the solver, which finds %s: run cgtdb verify.", result.Outcome))
	}
	p.fillIn(s, result)
	request.Convention = result.Convention
	p.Moves, err = p.listMoves(ctx, s, position, request)
	if err != nil {
		return p.orNote("Listing its moves", err)
	}
	if result.HasForm {
		if err := p.describeForm(ctx, s, position, result); err != nil {
			return p.orNote("Describing its form", err)
		}
	}
	if !request.OutcomeOnly {
		if err := p.judgeOthers(ctx, s, position); err != nil {
			return p.orNote("Judging it under the other conventions", err)
		}
	}
	return p.orNote("Solving its turns and reflections", p.solveImages(ctx, s, position, request))
}

// solveOrSearch falls back on a pruned search if the form is too much, and then changes the request.
func solveOrSearch(ctx context.Context, s *solver.Solver, p solver.Position, request *solver.Request) (solver.Result, error) {
	sooner, cancel := withShareOfTime(ctx, 2.0/3)
	defer cancel()
	result, err := s.Solve(sooner, p, *request)
	if pastLimit(err) && !solver.IsLiteral(p) {
		request.OutcomeOnly = true
		return s.Solve(ctx, p, *request)
	}
	return result, err
}

// fillIn takes from a result whatever is not stored.
func (p *positionPage) fillIn(s *solver.Solver, result solver.Result) {
	if !p.Stored {
		p.Convention, p.Outcome = result.Convention, result.Outcome
		p.Outcomes = append(p.Outcomes, judgement{result.Convention, result.Outcome})
	}
	p.Value = cmp.Or(p.Value, orNull(result.Value))
	if p.Birthday == nil && result.Birthday >= 0 {
		p.Birthday = &result.Birthday
	}
	if p.FormID == nil && !result.ID.IsZero() {
		p.FormID = orNull(result.ID.String())
	}
	for i, field := range result.Fields {
		if field != "" {
			p.Details[s.Ruleset().(solver.Evaluator).Fields()[i]] = field
		}
	}
}
