package verify

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/conformance"
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// An answer is what a position's row should say.
type answer struct {
	outcome, value string
	details        map[string]string
	birthday       string
	id             form.ID
	// conway is the plain solver's two-player value, in place of its text.
	conway *naive.Game
	form   *naive.Game // the plain solver's, even where the ruleset has a value of its own
}

// lacksFieldOf is all that tells a row without a form from one stored with --outcome-only.
func (a answer) lacksFieldOf(stored tables.StoredPosition) bool {
	for name, field := range stored.Details {
		if field != nil && a.details[name] == "" {
			return true
		}
	}
	return stored.Value != "" && a.value == ""
}

// A positionChecker solves the positions of one ruleset, on one goroutine.
type positionChecker struct {
	*audit
	info    solver.Info
	plain   plainSolver
	fast    *solver.Solver // reads spellings, and solves only what the plain solver cannot
	follows bool           // the plain solver has no rules for the ruleset
}

func (a *audit) newChecker(r solver.Ruleset) *positionChecker {
	limits := a.Limits
	limits.Length, limits.Depth = math.MaxInt, input.MaxDepth // whatever the import allowed
	return &positionChecker{audit: a, info: r.Info(), fast: solver.New(r, limits)}
}

func (c *positionChecker) check(ctx context.Context, stored tables.StoredPosition) error {
	c.plain.trim()
	c.fast.Trim()
	row := checkedRow{c.audit, "positions", c.info.Name, stored.Position}
	p, err := c.fast.Parse(ctx, stored.Position)
	if err == nil && !c.checkSpelling(row, stored, p) {
		return nil
	}
	if err == nil {
		err = c.plain.meter.Run(ctx, c.Steps, func() error { return c.checkAnswers(ctx, row, stored, p, c.solvePlainly) })
	}
	tooLarge := errors.Is(err, naive.ErrTooLarge)
	if tooLarge {
		err = c.checkAnswers(ctx, row, stored, p, c.solveFast)
	}
	var limit *input.LimitError
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, &limit):
		atomic.AddInt64(&c.summary.Positions.Unsolved, 1)
	case err != nil:
		row.fault("it cannot be read: %v", err)
	case tooLarge:
		atomic.AddInt64(&c.summary.Positions.Fast, 1)
	default:
		atomic.AddInt64(&c.summary.Positions.Plain, 1)
		if c.follows && conformance.HasTwin(c.fast.Ruleset()) {
			atomic.AddInt64(&c.summary.Twinned, 1)
		} else if c.follows {
			atomic.AddInt64(&c.summary.Followed, 1)
		}
	}
	return nil
}

// checkSpelling reports whether the row is worth solving.
func (c *positionChecker) checkSpelling(row checkedRow, stored tables.StoredPosition, p solver.Position) bool {
	if p.String() != stored.Position {
		row.expect("position", stored.Position, p.String())
		return false
	}
	parts := p.Parts()
	row.expect("size", strconv.Itoa(stored.Size), strconv.Itoa(p.Size()))
	row.expect("components", strconv.Itoa(stored.Components), strconv.Itoa(len(parts)))
	row.view = "sums"
	var g, x string
	if len(parts) == 2 {
		g, x = parts[0].String(), parts[1].String()
	}
	row.expect("g", stored.Parts[0], g)
	row.expect("x", stored.Parts[1], x)
	return true
}

type solveFunc func(ctx context.Context, p solver.Position, outcomeOnly bool) (answer, error)

// checkAnswers reports nothing unless it can solve everything, so that another solver may try next.
func (c *positionChecker) checkAnswers(ctx context.Context, row checkedRow, stored tables.StoredPosition, p solver.Position, solve solveFunc) error {
	outcomeOnly := stored.Birthday == nil && stored.FormID == "" && (stored.Value == "" || c.info.Convention.Traits().Own)
	right, err := solve(ctx, p, outcomeOnly)
	if err == nil && outcomeOnly && right.lacksFieldOf(stored) {
		right, err = solve(ctx, p, false)
	}
	if err != nil {
		return err
	}
	var partOutcomes [2]string
	parts := p.Parts()
	if len(parts) == 2 {
		for i, part := range parts {
			alone, err := solve(ctx, part, true)
			if err != nil {
				return err
			}
			partOutcomes[i] = alone.outcome
		}
	}

	row.expect("outcome", stored.Outcome, right.outcome)
	row.expect("birthday", digits(stored.Birthday), right.birthday)
	if right.id.IsZero() {
		row.expect("form_id", stored.FormID, "")
	} else {
		row.expect("form_id", stored.FormID, right.id.String())
	}
	if right.conway != nil {
		c.plain.expectValue(row, "value", stored.Value, right.conway)
	} else {
		row.expect("value", stored.Value, right.value)
	}
	row.view = "sums"
	row.expect("g_outcome", stored.Outcomes[0], partOutcomes[0])
	row.expect("x_outcome", stored.Outcomes[1], partOutcomes[1])
	row.view = "details"
	for _, name := range slices.Sorted(maps.Keys(right.details)) {
		text := ""
		if stored.Details[name] != nil {
			text = fmt.Sprint(stored.Details[name])
		}
		row.expect(name, text, right.details[name])
	}
	return nil
}

// solvePlainly leaves out what an import with --outcome-only does not store.
func (c *positionChecker) solvePlainly(ctx context.Context, p solver.Position, outcomeOnly bool) (answer, error) {
	t := c.plain.table(c.info.Players)
	var right answer
	own := c.info.Convention.Traits().Own
	if own {
		e, err := t.Evaluate(string(c.info.Convention), p.String(), outcomeOnly)
		if errors.Is(err, naive.ErrNoRules) {
			err = naive.ErrTooLarge // a convention that the plain solver lacks is as far out of its reach
		}
		right = answer{outcome: e.Outcome, value: e.Value, details: e.Fields}
		if err != nil || outcomeOnly || c.info.Formless {
			return right, err
		}
	}

	g, err := c.treeOf(ctx, t, p)
	if err != nil {
		return answer{}, err
	}
	if !own {
		right.outcome = t.Outcome(g, string(c.info.Convention))
	}
	if !outcomeOnly {
		g = t.Form(g)
		right.form = g
		right.id, right.birthday = storedID(g), strconv.Itoa(g.Birthday)
		if !own && c.info.Convention.Reduces(c.info.Players) {
			right.conway = g
		}
	}
	return right, nil
}

// treeOf prefers the plain solver's own rules, which a script of the same name is not.
func (c *positionChecker) treeOf(ctx context.Context, t *naive.Table, p solver.Position) (g *naive.Game, err error) {
	if c.info.Script == "" {
		g, err = t.Read(c.info.Name, p.String())
		if !errors.Is(err, naive.ErrNoRules) {
			return g, err
		}
	}
	c.follows = !c.info.Literal // whose options are all that there is to it
	script := conformance.Plain(c.fast.Ruleset())
	if script != nil && !solver.IsLiteral(p) {
		return c.treeByScript(ctx, t, script, p.String())
	}
	err = abort.Catch(func() { g = naive.Walk(t, p) })
	return g, err
}

func (c *positionChecker) solveFast(ctx context.Context, p solver.Position, outcomeOnly bool) (answer, error) {
	result, err := c.fast.Solve(ctx, p, solver.Request{OutcomeOnly: outcomeOnly})
	right := answer{outcome: result.Outcome, value: result.Value, id: result.ID, details: map[string]string{}}
	if result.Birthday >= 0 {
		right.birthday = strconv.FormatInt(result.Birthday, 10)
	}
	if evaluator, ok := c.fast.Ruleset().(solver.Evaluator); ok {
		for i, field := range result.Fields {
			right.details[evaluator.Fields()[i]] = field
		}
	}
	return right, err
}
