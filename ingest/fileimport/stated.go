package fileimport

import (
	"context"
	"math/big"
	"strconv"

	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
)

// An Unconfirmed is a result that a row states and the solver does not confirm.
type Unconfirmed struct {
	Column string // outcome, birthday, value, temperature, mean, grundy, or result for any other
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
	impartial   *impartialRulesets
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
		{"mean", stated.Mean, (*solvedRow).mean},
		{"grundy", stated.Grundy, (*solvedRow).grundy},
		{"result", stated.Other, (*solvedRow).other},
	} {
		if cell.text == "" {
			continue
		}
		found, same, err := cell.check(r, ctx, cell.text)
		// Under a convention that is not understood, any claim may mean something else.
		if unsuited != nil && (cell.column == "outcome" || !same) {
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
	return r.measure(ctx, stated, "temperature", (*conway.Table).Temperature)
}

func (r *solvedRow) mean(ctx context.Context, stated string) (string, bool, error) {
	return r.measure(ctx, stated, "mean", (*conway.Table).Mean)
}

// measure checks a number that is taken from a two-player value.
func (r *solvedRow) measure(ctx context.Context, stated, name string, of func(*conway.Table, conway.Value) *big.Rat) (string, bool, error) {
	if err := r.needValue(name); err != nil {
		return "", false, err
	}
	var found *big.Rat
	if err := r.solver.Budget().Run(ctx, func() { found = of(r.solver.Values(), r.result.Conway) }); err != nil {
		return "", false, err
	}
	same, err := sameNumber(stated, found)
	return found.RatString(), same, err
}

func (*solvedRow) other(context.Context, string) (string, bool, error) {
	return "", false, input.Errorf("cgtdb does not check results of this kind")
}

func (r *solvedRow) needValue(purpose string) error {
	if r.solver.Info().Players > 2 {
		return input.Errorf("only two-player games have a %s", purpose)
	}
	return r.needForm()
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
