package compare

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// An effort bounds a search for boards. It finishes a size only if all of these allow it.
type effort struct {
	size          int
	boards, steps int64
	looks         int64 // the work that keeps no memory, as most of a script's
}

var (
	quickly    = effort{size: 32, boards: 70_000, steps: 20_000_000, looks: 100_000_000}
	thoroughly = effort{size: 64, boards: 1_500_000, steps: 500_000_000, looks: 500_000_000}
)

// looksWhenDecided is about half a second. Theory has then given the answer, and will give a witness.
const looksWhenDecided = 2_000_000

// literalSteps bounds the search for a small literal game.
const literalSteps = 5_000_000

func (c *comparison) hasBoards() bool {
	return solver.CanEnumerate(c.s.Ruleset(), 2) == nil && !c.s.Info().Entangled
}

func (c *comparison) findWitness(ctx context.Context) error {
	if c.hasBoards() {
		board, err := c.findBoard(ctx)
		if _, limited := errors.AsType[*input.LimitError](err); err != nil && !limited {
			return err
		}
		if board != "" {
			return c.replay(ctx, board, Board)
		}
		if c.options.BoardsOnly {
			c.Note = fmt.Sprintf("no board is a witness: none up to size %d", c.Searched)
			return nil
		}
	}
	c.s.Trim()
	var text string
	var kind Kind
	if err := c.s.Budget().Run(ctx, func() { text, kind = c.findLiteral() }); err != nil {
		return err
	}
	if text != "" {
		return c.replay(ctx, text, kind)
	}
	c.Note = "the forms differ, but no witness was found, and no theory says that there is one"
	if c.s.Info().Players == 3 {
		c.Note += "; --convention podium always decides"
	}
	return nil
}

// findBoard returns the first of the smallest boards that are witnesses, or "".
func (c *comparison) findBoard(ctx context.Context) (string, error) {
	works := false
	if err := c.s.Budget().Run(ctx, func() { works = c.separates(0, 0) }); err != nil {
		return "", err
	}
	if works {
		return "0", nil
	}
	most := quickly
	if c.options.BoardsOnly {
		most = thoroughly
	} else if c.Equal == No {
		most.looks = looksWhenDecided
	}
	bounded := c.options.MaxSize == 0
	if !bounded {
		most.size = c.options.MaxSize
	}
	most.steps += c.s.Budget().Spent()
	for size := 1; size <= most.size; size++ {
		group := solver.Group{Size: size, Components: 1}
		count, _ := solver.Count(c.s.Ruleset(), group)
		most.boards -= min(count, thoroughly.boards+1)
		if bounded && most.boards < 0 {
			break
		}
		for x, err := range c.s.Enumerate(ctx, group, solver.Shard{}) {
			if err == nil {
				works, err = c.tryBoard(ctx, x)
			}
			switch {
			case err != nil:
				return "", err
			case works:
				return x.String(), nil
			case bounded && (c.s.Budget().Spent() > most.steps || c.looks > most.looks):
				return "", nil
			}
		}
		c.Searched = size
	}
	return "", nil
}

func (c *comparison) tryBoard(ctx context.Context, x solver.Position) (works bool, err error) {
	if c.options.Progress != nil {
		c.options.Progress(x.Size())
	}
	if c.s.Trim() {
		if err := c.s.Budget().Run(ctx, c.solve); err != nil {
			return false, err
		}
	}
	budget := c.s.Budget()
	err = budget.Run(ctx, func() {
		kept := budget.Spent()
		used, pastLimit := budget.Apart(budget.Limits().Work, func() { works = c.separatesBoard(x) })
		if pastLimit != nil {
			input.Fail(pastLimit)
		}
		c.looks += used - (budget.Spent() - kept)
	})
	return works, err
}

func (c *comparison) separatesBoard(x solver.Position) bool {
	if c.reduced() {
		return c.separates(0, c.s.Value(x))
	}
	return c.separates(c.s.Form(x), 0)
}

// separates reports whether a form, or for two players a value, is a witness.
func (c *comparison) separates(x form.Form, v conway.Value) bool {
	if c.reduced() {
		return c.differ(c.valueOutcome(c.values[0], v), c.valueOutcome(c.values[1], v))
	}
	return c.differ(SumOutcome(c.s, c.forms[0], x, c.Convention), SumOutcome(c.s, c.forms[1], x, c.Convention))
}

// valueOutcome returns the class of g+x in normal play, without finding the sum.
func (c *comparison) valueOutcome(g, x conway.Value) string {
	return classByOrder[c.s.Values().Order(g, c.s.Values().Neg(x))]
}

var classByOrder = map[string]string{">": "L", "<": "R", "||": "N", "=": "P"}

// differ reports whether the outcomes of G+X and of H+X make X a witness.
func (c *comparison) differ(g, h string) bool {
	if c.player < 0 || g == h {
		return g != h
	}
	info := c.s.Info()
	for starter := range solver.Player(info.Players) {
		wins := func(outcome string) bool {
			return c.Convention.Ending(info, solver.Outcome(outcome), starter).Wins(solver.Player(c.player))
		}
		if wins(h) && !wins(g) {
			return true
		}
	}
	return false
}

// findLiteral returns the text of a witness that is no board, or "".
func (c *comparison) findLiteral() (string, Kind) {
	c.solve()
	if c.reduced() {
		return c.negative(), Constructed
	}
	if c.s.Info().Players == 2 { // the text of any other would be read back as a value
		if c.separates(0, 0) {
			return "0", Literal
		}
		return "", ""
	}
	forms, limit := c.s.Forms(), c.s.Budget().Spent()+literalSteps
	birthday := max(forms.Birthday(c.forms[0]), forms.Birthday(c.forms[1]))
	for x := range smallGames(forms, min(2*birthday+2, c.s.Budget().Limits().Depth-birthday)) {
		if c.s.Budget().Spent() > limit {
			break
		}
		if !c.separates(x, 0) {
			continue
		}
		if x == 0 && c.s.Info().Entangled {
			return "[0]", Literal // a bare 0 is a position, and no two of those can be added
		}
		return spell(forms, x), Literal
	}
	if forms.Players() == 3 && c.Convention == solver.Podium {
		return spell(forms, construct(sumsOf(c.s), c.forms[0], c.forms[1], c.player)), Constructed
	}
	return "", ""
}

// negative returns the shorter of -G and -H. Either makes one sum 0 and the other not.
func (c *comparison) negative() string {
	values := c.s.Values()
	text := values.Text(values.Neg(c.values[1]))
	if other := values.Text(values.Neg(c.values[0])); len(other) < len(text) {
		text = other
	}
	// After a +, -1 would read as the switch +-1; and in a game of heaps, 1 is a heap.
	if p, err := c.s.Ruleset().Parse(c.s, text); strings.IndexAny(text, "+-") == 0 || err == nil && !solver.IsLiteral(p) {
		return "(" + text + ")"
	}
	return text
}

// replay accepts a witness only after reading it back and solving both sums in full.
func (c *comparison) replay(ctx context.Context, witness string, kind Kind) error {
	x, err := c.s.Parse(ctx, witness)
	if err != nil {
		return err
	}
	var outcomes [2]string
	for i, p := range c.games {
		sum := p
		if len(x.Parts()) > 0 { // the sum of two empty positions may be a literal value
			if err := c.s.Budget().Run(ctx, func() { sum = c.s.Sum(p, x) }); err != nil {
				return err
			}
		}
		result, err := c.s.Solve(ctx, sum, solver.Request{Convention: c.Convention})
		if err != nil {
			return err
		}
		outcomes[i] = result.Outcome
	}
	if !c.differ(outcomes[0], outcomes[1]) {
		return fmt.Errorf("compare: the witness %.200s fails on replay, with %s and %s; this is a bug", witness, outcomes[0], outcomes[1])
	}
	c.Witness, c.Kind, c.GOutcome, c.HOutcome = witness, kind, outcomes[0], outcomes[1]
	c.settle(No, No)
	return nil
}
