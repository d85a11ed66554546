// Package input says what is wrong with a game that the solver will not answer:
// its text is malformed ([SyntaxError]), it is past a limit ([LimitError]), or its ruleset [Fail]s.
package input

import (
	"context"
	"errors"
	"fmt"
)

// Limits bound what one game may cost. A zero field takes its value from [DefaultLimits].
type Limits struct {
	// Length is the longest text of a game, in bytes.
	Length int
	// Depth is the deepest nesting of braces, and the tallest game tree that is walked.
	Depth int
	// Work is the number of steps spent on a form or a value. A step is about one option
	// looked at: it takes some 200 ns and keeps some 10 to 30 bytes.
	Work int64
	// Search is the number of positions that a pruned search visits. Its memory is fixed.
	Search int64
}

// MaxDepth is the largest Limits.Depth that is honoured, so that no game overflows the stack.
const MaxDepth = 200_000

// DefaultLimits refuses a hopeless form within seconds and a hopeless search within minutes.
func DefaultLimits() Limits {
	return Limits{Length: 1 << 20, Depth: 5_000, Work: 20_000_000, Search: 2_000_000_000}
}

// A LimitError reports a game past one of the [Limits].
type LimitError struct {
	Limit string // "length", "depth", "work" or "search"
	Max   int64
	Hint  string // what else the user can try; may be empty
}

func (e *LimitError) Error() string {
	text := fmt.Sprintf("the game is past the %s limit of %d; raise it with --max-%s", e.Limit, e.Max, e.Limit)
	if e.Hint != "" {
		text += ", or " + e.Hint
	}
	return text
}

// A Budget holds a computation to its [Limits] and to a context.
//
// Solvers recurse deeply and memoise as they return, so an exhausted budget does not
// return an error through every frame: it unwinds to the enclosing [Budget.Run], and no
// half-computed result is ever memoised. Outside Run, and on a nil Budget, nothing is limited.
// A Budget is not safe for concurrent use.
type Budget struct {
	limits Limits
	// Progress, if set, is called now and then during a search with the positions visited so far.
	Progress func(visited int64)

	ctx            context.Context // nil outside Run
	work, search   int64
	nextPoll, kept int64
	depth          int
}

// pollEvery is the number of steps between looks at the context.
const pollEvery = 1 << 16

// NewBudget returns a budget with the given limits.
func NewBudget(limits Limits) *Budget {
	defaults := DefaultLimits()
	limits.Length = positiveOr(limits.Length, defaults.Length)
	limits.Depth = positiveOr(limits.Depth, defaults.Depth)
	limits.Work = positiveOr(limits.Work, defaults.Work)
	limits.Search = positiveOr(limits.Search, defaults.Search)
	limits.Depth = min(limits.Depth, MaxDepth)
	return &Budget{limits: limits}
}

func positiveOr[N int | int64](limit, fallback N) N {
	if limit > 0 {
		return limit
	}
	return fallback
}

// Limits returns the limits in force.
func (b *Budget) Limits() Limits {
	if b == nil {
		return DefaultLimits()
	}
	return b.limits
}

// Run calls compute with a full budget. It returns a [*LimitError] if the budget runs out, the
// context's error if that ends first, and the error of a [Fail]. A nested Run spends what is left
// of the outer budget.
func (b *Budget) Run(ctx context.Context, compute func()) error {
	if b != nil {
		if err := ctx.Err(); err != nil {
			return err
		}
		if b.ctx == nil {
			b.work, b.search, b.depth, b.nextPoll = 0, 0, 0, pollEvery
		}
		outer, depth := b.ctx, b.depth
		b.ctx = ctx
		defer func() { b.ctx, b.depth = outer, depth }()
	}
	return Catch(func() error {
		compute()
		return nil
	})
}

// Apart runs one attempt at a result, with an allowance of work in place of what is left. It returns
// the work that it used, which is charged to no limit, and the error of a work limit that it passed.
// Any other failure unwinds as usual.
func (b *Budget) Apart(work int64, attempt func()) (used int64, err error) {
	if b == nil || b.ctx == nil {
		attempt()
		return 0, nil
	}
	before, start := b.work, b.limits.Work-min(work, b.limits.Work)
	b.work, b.nextPoll = start, 0
	err = b.Run(b.ctx, attempt)
	used = b.work - start
	b.work, b.nextPoll = before, 0
	limit, isLimit := errors.AsType[*LimitError](err)
	if err != nil && (!isLimit || limit.Limit != "work") {
		Fail(err)
	}
	return used, err
}

// Spend charges steps of work. Charge before allocating, so that a huge request is refused unmet.
func (b *Budget) Spend(steps int) {
	if b == nil {
		return
	}
	b.kept += int64(steps)
	if b.ctx == nil {
		return
	}
	if int64(steps) > b.limits.Work-b.work {
		b.kept -= int64(steps)
		Fail(&LimitError{Limit: "work", Max: b.limits.Work})
	}
	b.work += int64(steps)
	b.poll()
}

// Look is like [Budget.Spend] for steps that keep no memory, and so do not count as [Budget.Spent].
func (b *Budget) Look(steps int) {
	if b != nil {
		b.Spend(steps)
		b.kept -= int64(steps)
	}
}

// Visit charges positions of a pruned search. Hot loops may charge a few thousand at a time.
func (b *Budget) Visit(positions int) {
	if b == nil || b.ctx == nil {
		return
	}
	if int64(positions) > b.limits.Search-b.search {
		Fail(&LimitError{Limit: "search", Max: b.limits.Search})
	}
	b.search += int64(positions)
	b.poll()
}

func (b *Budget) poll() {
	if b.work+b.search < b.nextPoll {
		return
	}
	b.nextPoll = b.work + b.search + pollEvery
	if err := b.ctx.Err(); err != nil {
		Fail(err)
	}
	if b.Progress != nil && b.search > 0 {
		b.Progress(b.search)
	}
}

// Enter charges one level of recursion, until the matching [Budget.Leave]. Leave need not be deferred.
func (b *Budget) Enter() {
	if b != nil {
		b.depth++
		b.Height(b.depth)
	}
}

// Leave ends the level that [Budget.Enter] began.
func (b *Budget) Leave() {
	if b != nil {
		b.depth--
	}
}

// Height refuses a tree of the given height if it is past the depth limit.
func (b *Budget) Height(height int) {
	if b != nil && b.ctx != nil && height > b.limits.Depth {
		Fail(&LimitError{Limit: "depth", Max: int64(b.limits.Depth)})
	}
}

// Spent returns all the work ever charged, which bounds the memory that caches have kept.
func (b *Budget) Spent() int64 {
	if b == nil {
		return 0
	}
	return b.kept
}
