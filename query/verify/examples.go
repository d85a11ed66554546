package verify

import (
	"context"
	"errors"
	"strconv"
	"sync/atomic"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// solveExamples solves a sample of those in a ruleset's surveys.
func (a *audit) solveExamples(ctx context.Context, r *surveyedRuleset) error {
	sample := a.sampleOf(r.classes)
	bar := a.start("solving the surveys of "+r.name, "examples", sample.Size)
	defer bar.Done()
	examples := rowCheck[tables.SizedSurveyRow]{
		spelling: func(stored tables.SizedSurveyRow) string { return stored.Example },
		check:    (*positionChecker).checkExample,
		pick: func(ctx context.Context, take func(tables.SizedSurveyRow)) error {
			return a.snapshot.SampleSurveyRows(ctx, r.name, sample, oneByOne(take))
		},
	}
	return examples.onAllCores(ctx, a, r.Ruleset, bar)
}

func (c *positionChecker) checkExample(ctx context.Context, stored tables.SizedSurveyRow) error {
	c.plain.trim()
	c.fast.Trim()
	row := checkedRow{c.audit, "surveys", c.info.Name, stored.Example}
	p, err := c.fast.Parse(ctx, stored.Example)
	if err == nil && !c.checkExampleSpelling(row, stored, p) {
		return nil
	}
	if err == nil {
		err = c.plain.meter.Run(ctx, c.Steps, func() error { return c.checkClassPlainly(ctx, row, stored.SurveyClass, p) })
	}
	tooLarge := errors.Is(err, naive.ErrTooLarge)
	if tooLarge {
		err = c.checkClassFast(ctx, row, stored.SurveyClass, p)
	}
	_, isPastLimit := errors.AsType[*input.LimitError](err)
	surveys := &c.summary.Surveys
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case isPastLimit:
		atomic.AddInt64(&surveys.Examples.Unsolved, 1)
	case err != nil:
		row.fault("it cannot be read: %v", err)
	case tooLarge:
		atomic.AddInt64(&surveys.Examples.Fast, 1)
	default:
		atomic.AddInt64(&surveys.Examples.Plain, 1)
		if c.follows {
			atomic.AddInt64(&surveys.Followed, 1)
		}
	}
	return nil
}

// checkExampleSpelling reports whether the example is worth solving.
func (c *positionChecker) checkExampleSpelling(row checkedRow, stored tables.SizedSurveyRow, p solver.Position) bool {
	if solver.IsLiteral(p) && !c.info.Literal {
		row.fault("it is a literal game, and no position of the ruleset")
		return false
	}
	if p.String() != stored.Example {
		row.expect("example", stored.Example, p.String())
		return false
	}
	row.expect("size", strconv.Itoa(stored.Size), strconv.Itoa(p.Size()))
	components := len(p.Parts())
	if components != 1 {
		row.fault("it has %d components, but should be connected", components)
	}
	return true
}

// checkClassPlainly reports nothing unless it can solve everything, so that the fast solver may try next.
func (c *positionChecker) checkClassPlainly(ctx context.Context, row checkedRow, stored tables.SurveyClass, p solver.Position) error {
	right, err := c.solvePlainly(ctx, p, false)
	if err != nil {
		return err
	}
	temperature := ""
	if right.form != nil && c.info.Convention.Reduces(c.info.Players) {
		exact := c.plain.table(c.info.Players).Temperature(right.form)
		places, _ := exact.FloatPrec() // it is dyadic
		temperature = exact.FloatString(places)
	}
	if right.conway != nil {
		c.plain.expectValue(row, "value", stored.Value, right.conway)
	} else {
		row.expect("value", stored.Value, right.value)
	}
	row.expect("outcome", stored.Outcome, right.outcome)
	row.expect("birthday", tables.BirthdayText(stored.Birthday), right.birthday)
	row.expect("temperature", stored.Temperature, temperature)
	return nil
}

func (c *positionChecker) checkClassFast(ctx context.Context, row checkedRow, stored tables.SurveyClass, p solver.Position) error {
	result, err := c.fast.Solve(ctx, p, solver.Request{})
	if err != nil {
		return err
	}
	var right tables.SurveyClass
	if err := c.fast.Budget().Run(ctx, func() { right = tables.SurveyClassOf(c.fast, result) }); err != nil {
		return err
	}
	row.expect("value", stored.Value, right.Value)
	row.expect("outcome", stored.Outcome, right.Outcome)
	row.expect("birthday", tables.BirthdayText(stored.Birthday), tables.BirthdayText(right.Birthday))
	row.expect("temperature", stored.Temperature, right.Temperature)
	return nil
}
