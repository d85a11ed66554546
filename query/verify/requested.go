package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// requestedLines says how far the outcomes that are stored on request were checked, if there are any.
func requestedLines(t Tally) (lines []string) {
	if t.Stored > 0 {
		lines = append(lines, fmt.Sprintf("solved %s from 'analyze --convention' again with the plain solver", progress.Counted(t.Plain, "outcome")))
	}
	return append(lines, t.pastLimitLines("outcome")...)
}

// checkRequestedOutcomes solves a sample of each ruleset's outcomes under each convention that is stored on request.
func (a *audit) checkRequestedOutcomes(ctx context.Context) error {
	counts, err := a.snapshot.CountRequested(ctx)
	if err != nil {
		return err
	}
	for _, rows := range counts {
		a.summary.Requested.Stored += rows.Outcomes
		r := a.rulesetOf(rows.Requested)
		if r == nil {
			checkedRow{a, "outcomes", rows.Ruleset, "all"}.fault("no analysis of a stored ruleset gives rows under %.60s", rows.Convention)
			continue
		}
		if err := a.checkPlaces(ctx, rows); err != nil {
			return err
		}
		if err := a.solveRequested(ctx, r, rows); err != nil {
			return err
		}
	}
	return nil
}

// rulesetOf returns nil unless the ruleset is stored, and gets the convention on request.
func (a *audit) rulesetOf(rows tables.Requested) solver.Ruleset {
	stored := a.storedRuleset(rows.Ruleset)
	if stored == nil || stored.Ruleset == nil || !rows.Convention.Traits().OnRequest {
		return nil
	}
	r := stored.Ruleset
	if !slices.Contains(solver.Conventions(r)[1:], rows.Convention) {
		return nil
	}
	return r
}

// checkPlaces protects the reach of queries, which counts these rows by group.
func (a *audit) checkPlaces(ctx context.Context, rows tables.RequestedCount) error {
	fault := func(position string) {
		checkedRow{a, "outcomes", rows.Ruleset, position}.fault("its row under %s is repeated, or is of no stored position", rows.Convention)
	}
	if a.Quick {
		return a.samplePlaces(ctx, rows, fault)
	}
	return a.snapshot.Misplaced(ctx, rows.Requested, fault)
}

func (a *audit) solveRequested(ctx context.Context, r solver.Ruleset, rows tables.RequestedCount) error {
	sample := a.sampleOf(rows.Outcomes)
	bar := a.start(fmt.Sprintf("solving %s under %s", rows.Ruleset, rows.Convention), "positions", sample.Size)
	defer bar.Done()
	outcomes := rowCheck[tables.PositionOutcome]{
		spelling: func(stored tables.PositionOutcome) string { return stored.Position },
		check: func(c *positionChecker, ctx context.Context, stored tables.PositionOutcome) error {
			return c.checkRequested(ctx, stored, rows.Convention)
		},
		pick: func(ctx context.Context, take func(tables.PositionOutcome)) error {
			return a.snapshot.SampleRequested(ctx, rows.Requested, sample, oneByOne(take))
		},
	}
	return outcomes.onAllCores(ctx, a, r, bar)
}

func (c *positionChecker) checkRequested(ctx context.Context, stored tables.PositionOutcome, convention solver.Convention) error {
	row := checkedRow{c.audit, "outcomes", c.info.Name, stored.Position}
	right, isPlain, err := c.outcomeUnder(ctx, stored.Position, convention)
	_, isPastLimit := errors.AsType[*input.LimitError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case isPastLimit:
		atomic.AddInt64(&c.summary.Requested.Unsolved, 1)
		return nil
	case err != nil:
		row.fault("it cannot be read: %v", err)
		return nil
	case isPlain:
		atomic.AddInt64(&c.summary.Requested.Plain, 1)
	default:
		atomic.AddInt64(&c.summary.Requested.Fast, 1)
	}
	row.expect("the outcome under "+string(convention), stored.Outcome, right)
	return nil
}

// outcomeUnder asks the fast solver only about what is too large for the plain one.
func (c *positionChecker) outcomeUnder(ctx context.Context, spelling string, convention solver.Convention) (outcome string, isPlain bool, err error) {
	c.plain.trim()
	c.fast.Trim()
	p, err := c.fast.Parse(ctx, spelling)
	if err != nil {
		return "", false, err
	}
	t := c.plain.table(c.info.Players)
	t.EarlyForms = false // they keep only the value in normal play
	err = c.plain.meter.Run(ctx, c.Steps, func() error {
		g, err := c.treeOf(ctx, t, p)
		if err == nil {
			outcome = t.Outcome(g, string(convention))
		}
		return err
	})
	if !errors.Is(err, naive.ErrTooLarge) {
		return outcome, true, err
	}
	result, err := c.fast.Solve(ctx, p, solver.Request{Convention: convention, OutcomeOnly: true})
	return result.Outcome, false, err
}
