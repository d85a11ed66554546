package conformance

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// The work of a check. A short one takes a few tenths of a second, and a full one some seconds.
const (
	ShortWork = 1_500_000
	FullWork  = 40_000_000
)

// Options say how far to check a script.
type Options struct {
	Work    int64 // after which no further position is begun
	MaxSize int
	Limits  input.Limits
	// Games are checked after the sizes, beside the script's example.
	Games []string
}

// A Report says how far a script was found right.
type Report struct {
	// Size is that up to which every listed position was checked.
	Size int
	// Positions counts those that were checked, and Texts all that play reaches from them.
	Positions, Texts int
	// TooLarge lists the games that were asked for and not checked.
	TooLarge []string
}

// Script checks a script's positions from the smallest up. If it finds a fault, it names the smallest
// text with one among all that positions of that size reach.
func Script(ctx context.Context, r solver.Ruleset, options Options) (Report, error) {
	c := &checker{auditor: newAuditor(r, options.Limits), ctx: ctx, left: options.Work, most: options.Work}
	err := input.Catch(func() error {
		if err := c.checkSizes(options.MaxSize); err != nil || c.smallest != nil {
			return err
		}
		return c.checkGames(append([]string{r.Info().Example}, options.Games...))
	})
	c.report.Texts = c.texts
	if c.smallest != nil {
		return c.report, FaultError{c.smallest.err}
	}
	return c.report, err
}

// A FaultError is a declaration that a script's own moves contradict.
type FaultError struct{ error }

func (f FaultError) Unwrap() error { return f.error }

type checker struct {
	*auditor
	ctx        context.Context
	left, most int64
	report     Report
}

const (
	// largestSize ends the check of a script that has next to no positions.
	largestSize = 100
	// solvedPlainly is how many positions of each size get the slowest checks, if they take under plainWork.
	solvedPlainly = 3
	plainWork     = 20_000
	// mostCompared is the largest group whose shards are compared.
	mostCompared = 2_000
)

func (c *checker) checkSizes(maxSize int) error {
	if solver.CanEnumerate(c.fast.Ruleset(), 1) != nil {
		return nil
	}
	for size := 1; size <= min(maxSize, largestSize) && c.left > 0 && c.smallest == nil; size++ {
		whole, err := c.checkSize(size)
		if err != nil || !whole {
			return err
		}
		c.report.Size = size
	}
	return nil
}

func (c *checker) checkSize(size int) (whole bool, err error) {
	group, listed := solver.Group{Size: size, Components: 1}, 0
	for p, err := range c.fast.Enumerate(c.ctx, group, solver.Shard{}) {
		if err != nil {
			c.findCause(err)
			return false, err
		}
		before := c.left
		passed, err := c.checkText(p.String())
		if !passed {
			return false, err
		}
		listed++
		if listed <= solvedPlainly && c.smallest == nil && before-c.left < plainWork && c.left > c.most/2 {
			err = c.checkResults(p)
		}
		if err != nil {
			return false, err
		}
	}
	whole, err = c.checkLeftOut(size)
	if err != nil || !whole || listed > mostCompared {
		return whole, err
	}
	return true, Enumeration(c.ctx, c.fast, group)
}

// checkLeftOut is needed because no listed position need reach one that a false normalise has merged away.
func (c *checker) checkLeftOut(size int) (whole bool, err error) {
	for text := range c.script.LeftOut(size) {
		passed, err := c.checkText(text)
		if !passed {
			return false, err
		}
	}
	return true, nil
}

// checkText neither passes nor fails a position for which there is too little work.
func (c *checker) checkText(text string) (passed bool, err error) {
	if c.left <= 0 {
		return false, nil
	}
	err = c.check(text, c.visitText, c.plain.Budget().Limits().Work)
	if isPastLimit(err) && !isMistake(err) { // the import will say so, if it is past the limit for the solver too
		return false, nil
	}
	return err == nil, err
}

// A listError is a fault in a script's list of positions.
type listError interface {
	error
	Listed() []string
}

// findCause looks among the texts of a wrong list for a false declaration, which would be the fault to mend.
func (c *checker) findCause(err error) {
	list, ok := errors.AsType[listError](err)
	if !ok {
		return
	}
	c.left = ShortWork
	for _, text := range list.Listed() {
		if c.left <= 0 || c.check(text, c.visitText, c.left) != nil {
			return
		}
	}
}

type visitor func(ctx context.Context, text string)

func (c *checker) check(text string, visit visitor, allowance int64) error {
	used, err := c.audit(c.ctx, func() { visit(c.ctx, text) }, allowance)
	c.left -= used + textWork
	if err == nil {
		c.report.Positions++
	}
	if input.IsBad(err) && !isPastLimit(err) && c.isSolved(text) {
		return fmt.Errorf("%w; moves must be right on each position as it was returned, before it is normalised or split", err)
	}
	return err
}

// isSolved reports whether the script solves a game when it has its shortcuts.
func (c *checker) isSolved(text string) bool {
	s := solver.New(c.fast.Ruleset(), input.Limits{Work: ShortWork})
	p, err := s.Parse(c.ctx, text)
	if err == nil {
		_, err = s.Solve(c.ctx, p, solver.Request{})
	}
	return err == nil
}

func (c *checker) checkResults(p solver.Position) error {
	for _, check := range []func(context.Context, *solver.Solver, solver.Position) error{Spelling, Parts, Results, OutcomeOnly} {
		if err := check(c.ctx, c.fast, p); err != nil {
			return err
		}
	}
	return c.fast.Budget().Run(c.ctx, func() { c.script.Features(c.fast, p) })
}

// checkGames has an allowance of its own, since the sizes use all theirs.
func (c *checker) checkGames(games []string) error {
	c.left = c.most / 2
	for i, game := range games {
		if c.left <= 0 {
			c.report.TooLarge = append(c.report.TooLarge, games[i:]...)
			return nil
		}
		if game == "0" || c.seen[game] {
			continue
		}
		_, err := c.fast.Parse(c.ctx, game)
		if err != nil && !isPastLimit(err) {
			return fmt.Errorf("the game %.80s: %w", game, err)
		}
		err = c.check(game, c.visitTyped, c.left/2+1)
		if isPastLimit(err) {
			c.report.TooLarge = append(c.report.TooLarge, game)
			err = c.checkEndings(game)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkEndings plays a game that is too large at random, and checks each play from its end as far back as
// a little work allows.
func (c *checker) checkEndings(game string) error {
	const plays = 8
	random, allowance := rand.New(rand.NewPCG(1, 1)), c.most/(10*plays)
	for range plays {
		used, err := c.audit(c.ctx, func() { c.visitEnding(c.ctx, game, random) }, allowance)
		c.left -= used
		if err != nil && !isPastLimit(err) {
			return err
		}
	}
	return nil
}

func isPastLimit(err error) bool { return errors.As(err, new(*input.LimitError)) }

// isMistake tells a limit that one call of a script has passed, as by an endless loop, from one that a large game has.
func isMistake(err error) bool { return errors.As(err, new(*input.Error)) }
