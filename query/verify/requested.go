package verify

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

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
	if t.Fast > 0 {
		lines = append(lines, fmt.Sprintf("solved %s only with the fast solver; the plain one needs a larger --max-steps", progress.Counted(t.Fast, "outcome")))
	}
	if t.Unsolved > 0 {
		lines = append(lines, fmt.Sprintf("did not solve %s past --max-steps, --max-work or --max-search", progress.Counted(t.Unsolved, "outcome")))
	}
	return lines
}

// checkRequestedOutcomes solves a sample of each ruleset's outcomes under each convention that is stored on request.
func (a *audit) checkRequestedOutcomes(ctx context.Context) error {
	counts, err := tables.CountRequested(ctx, a.tx)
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
		if err := a.checkPlaces(ctx, rows.Requested); err != nil {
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
	at := slices.IndexFunc(a.stored, func(r *storedRuleset) bool { return r.name == rows.Ruleset && r.Ruleset != nil })
	if at < 0 || !rows.Convention.Traits().OnRequest {
		return nil
	}
	r := a.stored[at].Ruleset
	if !slices.Contains(solver.Conventions(r)[1:], rows.Convention) {
		return nil
	}
	return r
}

// checkPlaces protects the reach of queries, which counts these rows by group.
func (a *audit) checkPlaces(ctx context.Context, rows tables.Requested) error {
	misplaced, err := rows.Misplaced(ctx, a.tx)
	for _, position := range misplaced {
		checkedRow{a, "outcomes", rows.Ruleset, position}.fault("its row under %s is repeated, or is of no stored position", rows.Convention)
	}
	return err
}

func (a *audit) solveRequested(ctx context.Context, r solver.Ruleset, rows tables.RequestedCount) error {
	sample := a.sampleOf(rows.Outcomes)
	bar := a.start(fmt.Sprintf("solving %s under %s", rows.Ruleset, rows.Convention), "positions", sample.Size)
	defer bar.Done()
	limits := a.Limits
	limits.Length, limits.Depth = math.MaxInt, input.MaxDepth // whatever the analysis allowed
	c := positionChecker{audit: a, info: r.Info(), fast: solver.New(r, limits)}
	return rows.Sample(ctx, a.tx, sample, func(some []tables.PositionOutcome) error {
		for _, stored := range some {
			if err := input.Catch(func() error { return c.checkRequested(ctx, stored, rows.Convention) }); err != nil {
				return fmt.Errorf("%s %.80s: %w", rows.Ruleset, stored.Position, err)
			}
			bar.Add(1)
		}
		return nil
	})
}

func (c *positionChecker) checkRequested(ctx context.Context, stored tables.PositionOutcome, convention solver.Convention) error {
	row := checkedRow{c.audit, "outcomes", c.info.Name, stored.Position}
	right, isPlain, err := c.outcomeUnder(ctx, stored.Position, convention)
	_, isPastLimit := errors.AsType[*input.LimitError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case isPastLimit:
		c.summary.Requested.Unsolved++
		return nil
	case err != nil:
		row.fault("it cannot be read: %v", err)
		return nil
	case isPlain:
		c.summary.Requested.Plain++
	default:
		c.summary.Requested.Fast++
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
