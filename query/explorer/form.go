package explorer

import (
	"cmp"
	"html/template"
	"slices"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
)

type formPage struct {
	storedForm
	// Form is null if it is long.
	Form          *string        `json:"form"`
	Outcomes      []judgement    `json:"outcomes"`
	Coalitions    *coalitions    `json:"coalition_values"`
	Options       []storedOption `json:"options"`
	Positions     []card         `json:"positions"`
	MorePositions bool           `json:"more_positions"`
	source
	PositionList equalList `json:"position_list"`

	// Ruleset is that of the literal games with so many players.
	Ruleset     string        `json:"-"`
	Sides       []player      `json:"-"`
	Figure      template.HTML `json:"-"`
	Thermograph template.HTML `json:"-"`
	// Holder is a game that has the form, if one is at hand.
	Holder game `json:"-"`
	// Convention is that of Outcome, and of the options' outcomes.
	Convention solver.Convention `json:"-"`
}

type storedForm struct {
	FormID   string  `json:"form_id"`
	Players  int     `json:"players"`
	Birthday int     `json:"birthday"`
	Outcome  string  `json:"outcome"`
	Value    *string `json:"value"`
}

type coalitions struct {
	Left   string `json:"left_value"`
	Center string `json:"center_value"`
	Right  string `json:"right_value"`
}

// A storedOption comes with a stored position that has its form, if there is one.
type storedOption struct {
	Player   string  `json:"player"`
	FormID   string  `json:"form_id"`
	Birthday int     `json:"birthday"`
	Outcome  string  `json:"outcome"`
	Value    *string `json:"value"`
	Ruleset  *string `json:"ruleset"`
	Position *string `json:"position"`
}

// maxSpelledBirthday keeps form_text, which walks every subgame, to forms that have few.
const maxSpelledBirthday = 3

func (p *formPage) Title() string { return "Form " + p.ShortID() }

func (e *Explorer) form(r *request) (_ page, err error) {
	p := &formPage{}
	p.storedForm, err = e.formNamed(r, &p.source, r.Get("id"))
	if err != nil {
		return nil, err
	}
	key := text(p.FormID)
	p.Options, err = collect[storedOption](e, r, &p.source, `SELECT o.player, o.option_id, f.birthday, f.outcome, f.value, p.ruleset, p.position
FROM options o
CROSS JOIN LATERAL (SELECT * FROM forms WHERE form_id = o.option_id LIMIT 1) f
LEFT JOIN LATERAL (SELECT * FROM positions WHERE form_id = o.option_id LIMIT 1) p ON true
WHERE o.form_id = $1 ORDER BY o.option_id`, key)
	if err != nil {
		return nil, err
	}
	address := func(page string) string { return link("/form", "id", p.FormID, "page", page) + "#equal" }
	p.PositionList, err = e.equalPositions(r, &p.source, equalQuery{formID: p.FormID, address: address})
	if err != nil {
		return nil, err
	}
	p.Positions, p.MorePositions = p.PositionList.Cards, p.PositionList.More()
	if p.Players == 3 {
		rows, err := collect[coalitions](e, r, &p.source, `SELECT left_value, center_value, right_value
FROM coalition_values WHERE form_id = $1`, key)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			p.Coalitions = &row
		}
	}
	if err := e.judgeForm(r, p); err != nil && !pastLimit(err) {
		return nil, err
	}
	return p, nil
}

// judgeForm adds the form's picture, text and outcomes. It solves a game that has the form:
// a stored position if there is one, or else the tree itself.
func (e *Explorer) judgeForm(r *request, p *formPage) error {
	literals, err := e.rulesets.Literals(p.Players)
	if err != nil {
		return err
	}
	info := literals.Info()
	p.Ruleset, p.Sides, p.Outcomes = info.Name, playersOf(literals), []judgement{{info.Convention, p.Outcome}}
	p.Convention = info.Convention
	holder, err := e.holderOf(r, p)
	if err != nil || holder.Position == "" {
		return err
	}
	p.Holder = holder
	s, release, err := e.solverOf(r, holder.Ruleset, e.optionalLimits())
	if err != nil {
		return err
	}
	defer release()
	position, err := s.Parse(r, holder.Position)
	if err != nil {
		return err
	}
	result, err := s.Solve(r, position, solver.Request{Convention: info.Convention})
	if err != nil {
		return err
	}
	literal := s.Literal(result.Form)
	if p.Players == 2 {
		literal = s.LiteralValue(result.Conway)
		p.Thermograph, err = thermographOf(r, s, literal)
		if err != nil {
			return err
		}
	}
	if spelling := literal.String(); len(spelling) <= maxFormText {
		drawing, err := draw.Game(r, solver.New(literals, e.optionalLimits()), literal)
		if err != nil {
			return err
		}
		p.Form, p.Figure = &spelling, svg(drawing.Figure().Within(520, 300, 1.6))
	} else {
		p.Figure = e.picture(holder, 460, 300, 2.4)
	}
	for _, c := range solver.Conventions(literals)[1:] {
		if result, err = s.Solve(r, literal, solver.Request{Convention: c}); err != nil {
			return err
		}
		p.Outcomes = append(p.Outcomes, judgement{c, result.Outcome})
	}
	return nil
}

// holderOf returns a game that has the form, or the zero game if none is at hand.
func (e *Explorer) holderOf(r *request, p *formPage) (game, error) {
	switch {
	case p.Value != nil:
		return game{p.Ruleset, *p.Value}, nil
	case len(p.Positions) > 0:
		return p.Positions[0].game, nil
	case p.Birthday > maxSpelledBirthday:
		return game{}, nil
	}
	rows, err := collect[game](e, r, &p.source, `SELECT $1::text AS ruleset, coalesce(form_text($2), '') AS position`, text(p.Ruleset), text(p.FormID))
	if err != nil {
		return game{}, err
	}
	return rows[0], nil
}

// Rulesets names those of the positions on the page.
func (p *formPage) Rulesets() []string {
	names := p.PositionList.Rulesets()
	for _, option := range p.Options {
		if option.Value == nil && option.Ruleset != nil {
			names = append(names, *option.Ruleset)
		}
	}
	return names
}

// OptionsOf returns one player's options, the youngest first.
func (p *formPage) OptionsOf(player string) []storedOption {
	options := slices.DeleteFunc(slices.Clone(p.Options), func(o storedOption) bool { return o.Player != player })
	slices.SortStableFunc(options, func(a, b storedOption) int { return cmp.Compare(a.Birthday, b.Birthday) })
	return options
}
