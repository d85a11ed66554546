package fileimport

import (
	"cmp"
	"context"
	"math/big"
	"strconv"

	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// An Unconfirmed is a result that a row states and the solver does not confirm.
type Unconfirmed struct {
	Column string // outcome, birthday, value or temperature
	Stated string
	Found  string // what the solver finds instead, unless Unchecked is set
	// Unchecked is why it could be neither confirmed nor contradicted.
	Unchecked error
}

// A solvedRow is the solved position that a row's stated results are checked against.
type solvedRow struct {
	solver      *solver.Solver
	text        string // as the row has it
	position    solver.Position
	result      solver.Result
	outcomeOnly bool
}

// check returns the stated results that are not confirmed. Its error is never the input's fault.
func (r *solvedRow) check(ctx context.Context, stated files.Stated) ([]Unconfirmed, error) {
	unsuited := r.useConvention(ctx, stated.Convention)
	var unconfirmed []Unconfirmed
	for _, cell := range [...]struct {
		column, text string
		check        func(r *solvedRow, ctx context.Context, stated string) (found string, same bool, err error)
	}{
		{"outcome", stated.Outcome, (*solvedRow).outcome},
		{"birthday", stated.Birthday, (*solvedRow).birthday},
		{"value", stated.Value, (*solvedRow).value},
		{"temperature", stated.Temperature, (*solvedRow).temperature},
	} {
		if cell.text == "" {
			continue
		}
		found, same, err := cell.check(r, ctx, cell.text)
		if unsuited != nil && cell.column == "outcome" {
			err = unsuited
		}
		switch {
		case err != nil && !input.IsBad(err):
			return nil, err
		case err != nil:
			unconfirmed = append(unconfirmed, Unconfirmed{Column: cell.column, Stated: cell.text, Unchecked: err})
		case !same:
			unconfirmed = append(unconfirmed, Unconfirmed{Column: cell.column, Stated: cell.text, Found: found})
		}
	}
	return unconfirmed, nil
}

// useConvention solves again if the row names a convention other than the default.
func (r *solvedRow) useConvention(ctx context.Context, name string) error {
	c, err := solver.ParseConvention(r.solver.Ruleset(), name)
	if err != nil || c == r.result.Convention {
		return err
	}
	if !c.HasForms(r.solver.Info().Players) { // the stored position may have lost literal values that add up to 0
		if _, err := r.solver.ParseUnder(ctx, r.text, c); err != nil {
			return err
		}
	}
	result, err := r.solver.Solve(ctx, r.position, solver.Request{Convention: c, OutcomeOnly: r.outcomeOnly})
	if err == nil {
		r.result = result
	}
	return err
}

func (r *solvedRow) outcome(_ context.Context, stated string) (string, bool, error) {
	c, found := r.result.Convention, r.result.Outcome
	if c.Traits().Numeric {
		return found, sameOwnValue(stated, found), nil
	}
	return found, c.SameOutcome(stated, solver.Outcome(found), r.solver.Info().Players), nil
}

func (r *solvedRow) birthday(_ context.Context, stated string) (string, bool, error) {
	if err := r.needForm(); err != nil {
		return "", false, err
	}
	if r.result.Birthday < 0 {
		return "", false, input.Errorf("the birthday is too large to count")
	}
	found := strconv.FormatInt(r.result.Birthday, 10)
	if stated == found {
		return found, true, nil
	}
	same, err := sameNumber(stated, big.NewRat(r.result.Birthday, 1))
	return found, same, err
}

func (r *solvedRow) temperature(ctx context.Context, stated string) (string, bool, error) {
	if r.solver.Info().Players > 2 {
		return "", false, input.Errorf("only two-player games have a temperature")
	}
	if err := r.needForm(); err != nil {
		return "", false, err
	}
	var found *big.Rat
	if err := r.solver.Budget().Run(ctx, func() { found = r.solver.Values().Temperature(r.result.Conway) }); err != nil {
		return "", false, err
	}
	same, err := sameNumber(stated, found)
	return found.RatString(), same, err
}

func sameNumber(stated string, found *big.Rat) (bool, error) {
	x, ok := readNumber(stated)
	if !ok {
		return false, input.Errorf("it is not a number")
	}
	return x.Cmp(found) == 0, nil
}

// value compares games and not texts, so the stated value need not be in canonical form.
func (r *solvedRow) value(ctx context.Context, stated string) (found string, same bool, err error) {
	s := r.solver
	if r.result.Convention.Traits().Own && (r.result.Value != "" || !r.outcomeOnly) {
		return r.result.Value, sameOwnValue(stated, r.result.Value), nil
	}
	if stated == r.result.Value {
		return stated, true, nil
	}
	if err := r.needForm(); err != nil {
		return "", false, err
	}
	if !r.result.Convention.Reduces(s.Info().Players) {
		return r.form(ctx, stated)
	}
	if x, ok := readNumber(stated); ok {
		if !isDyadic(x) {
			return r.result.Value, false, nil
		}
		stated = x.RatString()
	}
	var v conway.Value
	stopped := s.Budget().Run(ctx, func() { v, err = s.Values().Parse(stated) })
	return r.result.Value, v == r.result.Conway, cmp.Or(stopped, err)
}

func isDyadic(x *big.Rat) bool { return x.Denom().TrailingZeroBits() == uint(x.Denom().BitLen()-1) }

// form takes the value of a game of three or more players to be its form: a game in any
// notation, or an id. It answers with the id, since a board's tree can run to megabytes.
func (r *solvedRow) form(ctx context.Context, stated string) (string, bool, error) {
	found := "the form " + r.result.ID.String()
	if id, err := form.ParseID(stated); err == nil {
		return found, id == r.result.ID, nil
	}
	game, err := r.solver.Parse(ctx, stated)
	if err != nil {
		return "", false, err
	}
	var g form.Form
	err = r.solver.Budget().Run(ctx, func() { g = r.solver.Form(game) })
	return found, g == r.result.Form, err
}

func (r *solvedRow) needForm() error {
	info := r.solver.Info()
	switch {
	case info.Formless:
		return input.Errorf("positions of %s have no form", info.Name)
	case !r.result.Convention.HasForms(info.Players):
		return input.Errorf("under %s a game of two players has only an outcome", r.result.Convention)
	case !r.result.HasForm:
		return input.Errorf("it needs the form, which --outcome-only skips")
	}
	return nil
}
