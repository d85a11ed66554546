package explorer

import (
	"context"
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// unaskedLimits are for an outcome that nobody asked for, and that can cost far more than the form.
var unaskedLimits = input.Limits{Work: 200_000, Search: 400_000}

// judgeOthers adds the outcomes under the conventions that the page is not about.
func (p *positionPage) judgeOthers(ctx context.Context, s *solver.Solver, position solver.Position) error {
	conventions := solver.Conventions(s.Ruleset())
	defer func() {
		slices.SortFunc(p.Outcomes, func(a, b judgement) int {
			return slices.Index(conventions, a.Convention) - slices.Index(conventions, b.Convention)
		})
	}()
	for _, c := range conventions {
		known := slices.ContainsFunc(p.Outcomes, func(j judgement) bool { return j.Convention == c })
		hasForms := c.HasForms(s.Info().Players)
		judgesLiterals := hasForms && !c.Traits().Own
		if known || solver.IsLiteral(position) && !judgesLiterals {
			continue
		}
		judge := s
		if !hasForms {
			judge = solver.New(s.Ruleset(), unaskedLimits)
		}
		result, err := judge.Solve(ctx, position, solver.Request{Convention: c, OutcomeOnly: !hasForms})
		switch {
		case err == nil:
			p.Outcomes = append(p.Outcomes, judgement{c, result.Outcome})
		case !hasForms && pastLimit(err):
			p.Unjudged = append(p.Unjudged, c)
		default:
			return err
		}
	}
	return nil
}

// unlessDefault returns a convention as an address has it.
func unlessDefault(info solver.Info, c solver.Convention) string {
	if c == info.Convention {
		return ""
	}
	return string(c)
}

// Under returns the address of a game's page under a convention.
func (p *positionPage) Under(g game, c solver.Convention) string {
	return g.Link("/position", "convention", unlessDefault(p.info, c))
}

// Asked is the convention that the page's links pass on.
func (p *positionPage) Asked() string { return string(p.asked) }

// Next returns the address of another game's page, under any convention that this one was asked for.
func (p *positionPage) Next(g game) string { return p.Under(g, p.asked) }

// offerPlay links to a game under the page's convention.
func (p *positionPage) offerPlay() {
	if len(p.Moves) == 0 && !p.onOneBoard {
		return
	}
	by := ""
	if p.unlaid {
		by = byName
	}
	p.Play = p.Link("/play", "by", by, "convention", unlessDefault(p.info, p.Convention))
}
