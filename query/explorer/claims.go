package explorer

import (
	"net/http"
	"slices"
	"time"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

type claim struct {
	Claim     string     `json:"claim"`
	Statement string     `json:"statement"`
	Source    string     `json:"source"`
	Status    string     `json:"status"`
	Checked   *string    `json:"checked"`
	CheckedAt *time.Time `json:"checked_at"`
	Note      *string    `json:"note"`
	Query     *string    `json:"query"`

	Counterexamples []counterexample `json:"counterexamples" db:"-"`
}

type counterexample struct {
	Claim      string             `json:"-"`
	Ruleset    string             `json:"ruleset"`
	G          *string            `json:"g"`
	X          *string            `json:"x"`
	Detail     string             `json:"detail"`
	Convention *solver.Convention `json:"convention"`

	Exhibits []exhibit `json:"-" db:"-"`
}

// An exhibit is a named game in an argument. Its outcome is empty if it was not solved.
type exhibit struct {
	game
	Name, Outcome string
	Convention    solver.Convention
}

// URL leads to the game's page under the argument's convention.
func (x exhibit) URL() string { return x.Link("/position", "convention", string(x.Convention)) }

const (
	selectClaims = "SELECT claim, statement, source, status, checked, checked_at, note, query\nFROM claims"
	// A login that may only read cannot migrate a schema that lacks the column convention.
	selectCounterexamples = "SELECT claim, ruleset, g, x, detail, to_jsonb(counterexamples) ->> 'convention' AS convention\nFROM counterexamples"
)

// A claimsPage lists the claims, each with its first counterexample.
type claimsPage struct {
	Claims []claim `json:"claims"`
	source
}

func (*claimsPage) Title() string { return "Claims" }

func (e *Explorer) claims(r *request) (page, error) {
	p := &claimsPage{}
	var err error
	p.Claims, err = collect[claim](e, r, &p.source, selectClaims+" ORDER BY claim")
	if err != nil {
		return nil, err
	}
	firsts, err := collect[counterexample](e, r, &p.source, selectCounterexamples+" WHERE rank = 1")
	if err != nil {
		return nil, err
	}
	for i := range p.Claims {
		p.Claims[i].Counterexamples = slices.DeleteFunc(slices.Clone(firsts), func(c counterexample) bool { return c.Claim != p.Claims[i].Claim })
	}
	return p, nil
}

// With returns the claims that have a status.
func (p *claimsPage) With(status string) []claim {
	return slices.DeleteFunc(slices.Clone(p.Claims), func(c claim) bool { return c.Status != status })
}

type claimPage struct {
	claim
	source
}

func (p *claimPage) Title() string { return p.Claim }

// Rulesets names those of the evidence.
func (p *claimPage) Rulesets() (names []string) {
	for _, c := range p.Counterexamples {
		if len(c.Exhibits) > 0 {
			names = append(names, c.Ruleset)
		}
	}
	return names
}

func (e *Explorer) claim(r *request) (page, error) {
	p, name := &claimPage{}, text(r.Get("name"))
	claims, err := collect[claim](e, r, &p.source, selectClaims+" WHERE claim = $1", name)
	if err != nil {
		return nil, err
	}
	if len(claims) == 0 {
		return nil, refuse(http.StatusNotFound, "there is no claim named %.80q", r.Get("name"))
	}
	p.claim = claims[0]
	p.Counterexamples, err = collect[counterexample](e, r, &p.source, selectCounterexamples+" WHERE claim = $1 ORDER BY rank", name)
	if err != nil {
		return nil, err
	}
	// The games share a small budget. Those that it does not reach are drawn without outcomes.
	limits := e.optionalLimits()
	limits.Work = max(1, limits.Work/int64(max(1, len(p.Counterexamples))))
	for i := range p.Counterexamples {
		if err := e.exhibit(r, &p.Counterexamples[i], limits); err != nil && !input.IsBad(err) {
			return nil, err
		}
	}
	return p, nil
}

// exhibit solves a counterexample's games, and their sum. A user's claim may name any text as a game.
func (e *Explorer) exhibit(r *request, c *counterexample, limits input.Limits) error {
	var terms []solver.Position
	var request solver.Request
	if c.Convention != nil {
		request.Convention = *c.Convention
	}
	for i, spelling := range []*string{c.G, c.X} {
		if spelling != nil {
			c.Exhibits = append(c.Exhibits, exhibit{game: game{c.Ruleset, *spelling}, Name: "gx"[i : i+1], Convention: request.Convention})
		}
	}
	s, release, err := e.solverOf(r, c.Ruleset, limits)
	if err != nil {
		return err
	}
	defer release()
	for _, shown := range c.Exhibits {
		term, err := s.Parse(r, shown.Position)
		if err != nil {
			return err
		}
		terms = append(terms, term)
	}
	if len(terms) == 2 && !s.Info().Formless {
		if err := s.Budget().Run(r, func() {
			terms = append(terms, s.Sum(terms...))
			c.Exhibits = append(c.Exhibits, exhibit{game: gameOf(s, terms[2]), Name: "g + x", Convention: request.Convention})
		}); err != nil {
			return err
		}
	}
	for i, term := range terms {
		if s.Info().Formless {
			break // only a search could tell, and that may be long
		}
		result, err := s.Solve(r, term, request)
		if err != nil {
			return err
		}
		c.Exhibits[i].Outcome, c.Exhibits[i].Convention = result.Outcome, result.Convention
	}
	return nil
}
