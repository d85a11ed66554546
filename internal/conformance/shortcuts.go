package conformance

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// An auditor holds what a script declares to what its moves alone give. It compares whole trees even
// for two players, since games that are equal in normal play can differ under other conventions.
type auditor struct {
	script      solver.Scripted
	fast, plain *solver.Solver
	seen        map[string]bool
	texts       int // checked so far
	smallest    *fault
}

// A fault is a declaration that is false of a text.
type fault struct {
	position solver.Position
	err      error
}

func newAuditor(r solver.Ruleset, limits input.Limits) *auditor {
	script := r.(solver.Scripted)
	return &auditor{script: script, fast: solver.New(r, limits), plain: solver.New(script.Plain(), limits), seen: map[string]bool{}}
}

// audit runs a visit, which checks every text that play reaches from one and notes any fault. It returns
// the work that it took, and an error if that passed the allowance or the script made a mistake.
func (a *auditor) audit(ctx context.Context, visit func(), allowance int64) (used int64, err error) {
	if a.plain.Trim() {
		clear(a.seen)
	}
	budget := a.plain.Budget()
	stopped := budget.Run(ctx, func() { used, err = budget.Apart(allowance, visit) })
	return used, cmp.Or(stopped, err)
}

func (a *auditor) parse(ctx context.Context, text string) solver.Position {
	if text == "" {
		return a.plain.Sum()
	}
	p, err := a.plain.Parse(ctx, text)
	if err != nil {
		input.Fail(err)
	}
	return p
}

// Work of the checks beside the solver's, for each text and for each option.
const (
	textWork   = 20
	optionWork = 6
)

func (a *auditor) visitText(ctx context.Context, text string) { a.visit(ctx, a.parse(ctx, text)) }

func (a *auditor) visitTyped(ctx context.Context, text string) {
	for _, part := range a.typedParts(ctx, text) {
		a.visit(ctx, part)
	}
}

// typedParts lets normalise be done with a text first, if reading what people type is part of its job.
func (a *auditor) typedParts(ctx context.Context, text string) (parts []solver.Position) {
	for _, part := range a.parse(ctx, text).Parts() {
		if solver.IsLiteral(part) {
			continue
		}
		normal := a.normalised(part)
		if normal == part.String() {
			parts = append(parts, part)
		} else {
			parts = append(parts, a.typedParts(ctx, normal)...)
		}
	}
	return parts
}

// visitEnding visits the positions of one random play of a game, from the last to the first.
func (a *auditor) visitEnding(ctx context.Context, text string, random *rand.Rand) {
	var play []solver.Position
	for options := a.typedParts(ctx, text); len(options) > 0; {
		p := options[random.IntN(len(options))]
		play = append(play, p)
		options = nil
		for player := range a.plain.Info().Players {
			options = slices.AppendSeq(options, p.Options(player))
		}
		a.plain.Budget().Look(1 + len(options))
		a.plain.Budget().Height(len(play))
	}
	for _, p := range slices.Backward(play) {
		a.visit(ctx, p)
	}
}

func (a *auditor) normalised(part solver.Position) string {
	if a.script.HasKit() {
		return part.String()
	}
	for name, text := range a.script.Shortcuts(a.plain, part.String()) {
		if name == "normalise" {
			return text
		}
		break
	}
	return part.String()
}

func (a *auditor) visit(ctx context.Context, p solver.Position) {
	if solver.IsLiteral(p) {
		return
	}
	for _, part := range p.Parts() {
		if a.seen[part.String()] {
			continue
		}
		a.plain.Budget().Spend(textWork)
		a.plain.Form(part) // first, so that a cycle is found as one
		for player := range a.plain.Info().Players {
			for option := range part.Options(player) {
				a.plain.Budget().Look(optionWork)
				a.visit(ctx, option)
			}
		}
		a.checkShortcuts(ctx, part)
	}
}

func (a *auditor) checkShortcuts(ctx context.Context, p solver.Position) {
	var declared []solver.Position
	err := input.Catch(func() error {
		for name, text := range a.script.Shortcuts(a.plain, p.String()) {
			same := a.parse(ctx, text)
			if a.plain.Form(same) != a.plain.Form(p) {
				return a.explain(name, p, same)
			}
			declared = append(declared, same)
		}
		return nil
	})
	if err != nil && (isPastLimit(err) || !input.IsBad(err)) {
		input.Fail(err)
	}
	if err != nil && (a.smallest == nil || isSmaller(p, a.smallest.position)) {
		a.smallest = &fault{p, err}
	}
	a.seen[p.String()] = true
	a.texts++
	for _, same := range declared {
		a.visit(ctx, same)
	}
}

func isSmaller(p, q solver.Position) bool {
	return cmp.Or(p.Size()-q.Size(), len(p.String())-len(q.String()), strings.Compare(p.String(), q.String())) < 0
}

func (a *auditor) explain(name string, p, same solver.Position) error {
	var problem string
	defined := name
	switch {
	case name == "parts":
		problem = "parts is not a true sum"
	case name == "normalise":
		problem = "normalise changes the game"
	case name == "board" && len(same.Parts()) > 1:
		problem = "the board cannot be split"
	case name == "board":
		problem = "the board's own spelling changes the game"
	default:
		defined, problem = "board", "the "+name+" changes the game"
	}
	difference := cmp.Or(a.unmatchedMove(p, same), a.unmatchedMove(same, p))
	return input.Errorf("%s: %s: %.200s is taken for %.200s, but %s", a.script.Place(defined), problem, p, same, difference)
}

// unmatchedMove describes a move in one game that leads to a tree which no move in the other does.
func (a *auditor) unmatchedMove(p, other solver.Position) string {
	info := a.plain.Info()
	for player := range info.Players {
		reached := map[form.Form]bool{}
		for option := range other.Options(player) {
			reached[a.plain.Form(option)] = true
		}
		for option := range p.Options(player) {
			if !reached[a.plain.Form(option)] {
				return fmt.Sprintf("%s's move from %.200s to %.200s has no match in %.200s", info.Letter(solver.Player(player)), p, option, other)
			}
		}
	}
	return ""
}
