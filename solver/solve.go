package solver

import (
	"context"
	"errors"

	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Request says what to find out. The zero Request asks for everything under the default convention.
type Request struct {
	Convention  Convention
	OutcomeOnly bool // skip the form, so that a pruned search can reach further
}

// A Result is what is known of a position.
type Result struct {
	Convention Convention
	Outcome    string
	Birthday   int64   // -1 if unknown
	ID         form.ID // zero if unknown
	// Value is the ruleset's own value under its own convention, else a two-player value, else empty.
	Value  string
	Fields []string // as in [Evaluation]; nil under any other convention

	// If HasForm is set, Conway is the form if the convention [Convention.Reduces] the game, and else Form.
	// It is never set without [Convention.HasForms].
	HasForm bool
	Form    form.Form
	Conway  conway.Value
}

// Solve solves a position within the limits.
func (s *Solver) Solve(ctx context.Context, p Position, request Request) (result Result, err error) {
	err = s.run(ctx, p, request, func(request Request) { result = s.solve(p, request) })
	return result, err
}

// run checks a request's convention, and computes within the limits.
func (s *Solver) run(ctx context.Context, p Position, request Request, compute func(Request)) (err error) {
	request.Convention, err = s.conventionFor(p, request.Convention)
	if err != nil {
		return err
	}
	if !request.Convention.HasForms(s.info.Players) && IsLiteral(p) {
		return literalError(request.Convention)
	}
	s.formWork = 0
	err = s.budget.Run(ctx, func() { compute(request) })
	limit, ok := errors.AsType[*input.LimitError](err)
	if ok && !request.OutcomeOnly && s.canSkipForm(p, request.Convention) {
		limit.Hint = "skip the form with --outcome-only"
	}
	return err
}

// conventionFor checks a convention. A literal game cannot be judged by a ruleset's own.
func (s *Solver) conventionFor(p Position, asked Convention) (Convention, error) {
	c := s.info.Convention
	if _, own := s.ruleset.(Evaluator); own && IsLiteral(p) {
		switch asked {
		case c:
			return "", input.Errorf("convention %s is for positions of %s, not for literal games", c, s.info.Name)
		case "":
			return DefaultConvention(s.info.Players), nil
		}
	}
	if asked == "" || asked == c {
		return c, nil
	}
	return ParseConvention(s.ruleset, string(asked))
}

func (s *Solver) canSkipForm(p Position, c Convention) bool {
	_, evaluates := s.ruleset.(Evaluator)
	return !IsLiteral(p) && (evaluates && c == s.info.Convention || c.row().search != nil)
}

func (s *Solver) solve(p Position, request Request) Result {
	c := request.Convention
	result := Result{Convention: c, Birthday: -1}
	evaluator, evaluates := s.ruleset.(Evaluator)
	evaluates = evaluates && c.row().Own
	if evaluates {
		own := evaluator.Evaluate(s, p, request.OutcomeOnly)
		result.Outcome, result.Value, result.Fields = own.Outcome, own.Value, own.Fields
		if request.OutcomeOnly || s.info.Formless {
			return result
		}
	} else if request.OutcomeOnly {
		result.Outcome = s.outcomeOnly(p, c)
		return result
	}
	if !c.HasForms(s.info.Players) { // the id of the whole tree could be taken for that of a value
		result.Outcome = s.Outcome(s.Form(p), c)
		return result
	}

	result.HasForm = true
	if !c.Reduces(s.info.Players) {
		g := s.Form(p)
		result.Form, result.ID, result.Birthday = g, s.forms.ID(g), int64(s.forms.Birthday(g))
		if !evaluates {
			result.Outcome = s.Outcome(g, c)
		}
		return result
	}
	v := s.Value(p)
	result.Conway, result.ID = v, s.Values().ID(v)
	if days, ok := s.Values().Birthday(v); ok {
		result.Birthday = days
	}
	if !evaluates {
		result.Outcome, result.Value = c.row().respell(s.Values().Outcome(v)), s.Values().Text(v)
	}
	return result
}
