package impartial

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/plus"
)

// A reader reads
//
//	sum  = game {"+" game}
//	game = "0" | "*" [digits] | "{" [game {"," game}] "}"
type reader struct {
	budget *input.Budget
	text   string
	at     int
}

func (r ruleset) Parse(s *solver.Solver, text string) (solver.Position, error) {
	in := reader{budget: s.Budget(), text: text}
	parts, err := in.list('+')
	if err != nil {
		return nil, err
	}
	if in.at < len(text) {
		return nil, plus.Unexpected(text, in.at, "+ or the end")
	}
	return r.Join(parts), nil
}

// accept skips spaces, and then the symbol if it comes next.
func (r *reader) accept(symbol byte) bool {
	r.at = len(r.text) - len(strings.TrimLeft(r.text[r.at:], plus.Spaces))
	if r.at == len(r.text) || r.text[r.at] != symbol {
		return false
	}
	r.at++
	return true
}

func (r *reader) list(separator byte) (games []solver.Position, err error) {
	for more := true; more; more = r.accept(separator) {
		g, err := r.game()
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	return games, nil
}

func (r *reader) game() (solver.Position, error) {
	switch {
	case r.accept('0'):
		return r.build(nil), nil
	case r.accept('*'):
		return r.heap()
	case !r.accept('{'):
		return nil, plus.Unexpected(r.text, r.at, "a game such as 0 or {0,{0}}")
	}
	if r.accept('}') {
		return r.build(nil), nil
	}
	r.budget.Enter()
	options, err := r.list(',')
	r.budget.Leave()
	switch {
	case err != nil:
		return nil, err
	case !r.accept('}'):
		return nil, plus.Unexpected(r.text, r.at, "a comma or }")
	}
	return r.build(options), nil
}

// maxHeap keeps the spelling of a Nim heap, which doubles with each counter, under 200 KB.
const maxHeap = 16

func (r *reader) heap() (solver.Position, error) {
	start := r.at
	r.at = len(r.text) - len(strings.TrimLeft(r.text[start:], "0123456789"))
	counters, err := 1, error(nil)
	if r.at > start {
		counters, err = strconv.Atoi(r.text[start:r.at])
	}
	if err != nil || counters > maxHeap {
		return nil, input.Syntax(r.text, r.at, "a heap past *%d is too long to spell in braces; use the ruleset nim", maxHeap)
	}
	var heaps []solver.Position
	for range counters + 1 {
		heaps = append(heaps, r.build(slices.Clone(heaps)))
	}
	return heaps[counters], nil
}

// build charges for the game's spelling, which copies those of its options.
func (r *reader) build(options []solver.Position) solver.Position {
	for _, option := range options {
		r.budget.Spend(1 + len(option.String())/8)
	}
	return newGame(options)
}
