package explorer

import (
	"fmt"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/compare"
)

// A comparePage has the fields that cgtdb compare prints.
type comparePage struct {
	Ruleset string `json:"ruleset"`
	G       string `json:"g"`
	H       string `json:"h"`
	*comparison

	BoardsOnly bool      `json:"-"`
	Examples   []example `json:"-"`
}

type comparison struct {
	Convention solver.Convention `json:"convention"`
	Equal      *bool             `json:"equal"`
	Order      *string           `json:"order"`
	Witness    *string           `json:"witness"`
	Kind       *string           `json:"kind"`
	GOutcome   *string           `json:"g_outcome"`
	HOutcome   *string           `json:"h_outcome"`
	NoneUpTo   *int              `json:"none_up_to"`
	CincottiL  *string           `json:"cincotti_l"`
	CincottiC  *string           `json:"cincotti_c"`
	CincottiR  *string           `json:"cincotti_r"`
	Note       *string           `json:"note"`

	Headline string `json:"-"`
	// Games are G, H and any witness. Sums are G and H with the witness added.
	Games []exhibit `json:"-"`
	Sums  []exhibit `json:"-"`
}

type example struct{ Ruleset, G, H string }

var comparisons = []example{
	{defaultRuleset, "<>./.<./<></><>/<..", "0"},
	{defaultRuleset, "1_L+1_C+1_R", "0"},
	{"domineering", "3x3", "2x2"},
}

func (*comparePage) Title() string { return "Compare" }

// Compared reports whether there is a verdict to show.
func (p *comparePage) Compared() bool { return p.comparison != nil }

func (e *Explorer) compare(r *request) (page, error) {
	s, release, err := e.solver(r, e.config.Limits)
	if err != nil {
		return nil, err
	}
	defer release()
	p := &comparePage{Ruleset: s.Info().Name, G: r.Get("g"), H: r.Get("h"), BoardsOnly: r.Get("boards-only") != "", Examples: comparisons}
	if p.G == "" || p.H == "" {
		return p, nil
	}
	var games [2]solver.Position
	for i, spelling := range []string{p.G, p.H} {
		if games[i], err = s.Parse(r, spelling); err != nil {
			return p, fmt.Errorf("%c, %w", "GH"[i], err)
		}
	}
	verdict, err := compare.Games(r, s, games[0], games[1], compare.Options{BoardsOnly: p.BoardsOnly})
	if err != nil {
		return p, err
	}
	c := newComparison(verdict)
	if err := c.exhibit(r, s, games, verdict); err != nil {
		return p, err
	}
	p.G, p.H, p.comparison = games[0].String(), games[1].String(), c
	return p, nil
}

func newComparison(v compare.Verdict) *comparison {
	c := &comparison{
		Convention: v.Convention, Order: orNull(v.Order), Note: orNull(v.Note), Headline: "No theory decides whether they are equal",
		Witness: orNull(v.Witness), Kind: orNull(string(v.Kind)), GOutcome: orNull(v.GOutcome), HOutcome: orNull(v.HOutcome),
		CincottiL: orNull(v.Cincotti[0]), CincottiC: orNull(v.Cincotti[1]), CincottiR: orNull(v.Cincotti[2]),
	}
	switch v.Equal {
	case compare.Yes:
		c.Equal, c.Headline = new(true), "They are equal"
	case compare.No:
		c.Equal, c.Headline = new(false), "They are not equal"
	}
	if v.Searched > 0 {
		c.NoneUpTo = &v.Searched
	}
	return c
}

func (c *comparison) exhibit(r *request, s *solver.Solver, games [2]solver.Position, v compare.Verdict) error {
	for i, g := range games {
		result, err := s.Solve(r, g, solver.Request{Convention: v.Convention})
		if err != nil {
			return err
		}
		c.Games = append(c.Games, exhibit{gameOf(s, g), "GH"[i : i+1], result.Outcome, v.Convention})
	}
	if v.Witness == "" {
		return nil
	}
	x, err := s.Parse(r, v.Witness)
	if err != nil {
		return err
	}
	c.Games = append(c.Games, exhibit{game: game{s.Info().Name, v.Witness}, Name: "the witness X"})
	return s.Budget().Run(r, func() {
		for i, outcome := range []string{v.GOutcome, v.HOutcome} {
			c.Sums = append(c.Sums, exhibit{gameOf(s, s.Sum(games[i], x)), "GH"[i:i+1] + " + X", outcome, v.Convention})
		}
	})
}
