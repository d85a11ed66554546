// Package heaps has the games played on heaps of counters: Nim, Moore's Nim and partizan
// subtraction games. A position is its heaps in ascending order, such as 1,1,2, and its size is
// their total.
package heaps

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/parameter"
	"github.com/cgtdb/cgtdb/solver/internal/plus"
)

// rules are what the three games have in common. Only their moves differ.
type rules struct {
	info solver.Info
	// moves yields the heaps after each move, in any order and with zeros. It may reuse the slice.
	moves func(heaps []int64, player int) iter.Seq[[]int64]
}

func newRules(name, summary string, players int) *rules {
	info := solver.Info{Name: name, Summary: summary, Example: "1,2,3", Players: players, Convention: solver.Podium}
	if players == 2 {
		info.Convention = solver.Normal
	}
	return &rules{info: info}
}

// parsePlayers reads the N that ends a ruleset's name, and returns it with its shortest spelling.
func parsePlayers(pattern, text string) (players int, suffix string, err error) {
	if players, err = parameter.Players(pattern, text); err != nil {
		return 0, "", err
	}
	if players != 3 {
		suffix = ":" + strconv.Itoa(players)
	}
	return players, suffix, nil
}

func (r *rules) Info() solver.Info { return r.info }

func (r *rules) Parse(_ *solver.Solver, text string) (solver.Position, error) {
	var heaps []int64
	for rest := text; ; rest = rest[1:] {
		at := len(text) - len(strings.TrimLeft(rest, plus.Spaces))
		rest = strings.TrimLeft(text[at:], "0123456789")
		digits := text[at : len(text)-len(rest)]
		if digits == "" {
			return nil, plus.Unexpected(text, at, "the size of a heap, as in 1,1,2,")
		}
		heap, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			return nil, input.Syntax(text, at, "a heap holds at most %d counters", int64(math.MaxInt64))
		}
		heaps = append(heaps, heap)
		rest = strings.TrimLeft(rest, plus.Spaces)
		switch at = len(text) - len(rest); {
		case rest == "":
			return r.position(heaps), nil
		case rest[0] == '+' && r.info.Entangled:
			return nil, input.Syntax(text, at, "join heaps with commas: a move of %s spans several, so they are not a sum", r.info.Name)
		case rest[0] != ',' && rest[0] != '+':
			return nil, plus.Unexpected(text, at, "a comma or the end")
		}
	}
}

func (r *rules) Connected(size int, shard solver.Shard) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		if size > 0 && shard.Has(0) {
			yield(r.position([]int64{int64(size)}))
		}
	}
}

func (r *rules) Count(size int) (int64, bool) { return int64(max(min(size, 1), 0)), true }

func (r *rules) Join(parts []solver.Position) solver.Position {
	var heaps []int64
	for _, part := range parts {
		heaps = append(heaps, heapsOf(part)...)
	}
	return r.position(heaps)
}

type position struct {
	rules *rules
	heaps []int64 // positive, ascending
}

// position takes over the slice.
func (r *rules) position(heaps []int64) *position {
	slices.Sort(heaps)
	empty, _ := slices.BinarySearch(heaps, 1)
	return &position{r, heaps[empty:]}
}

func heapsOf(p solver.Position) []int64 { return p.(*position).heaps }

func (p *position) String() string {
	if len(p.heaps) == 0 {
		return "0"
	}
	var text []byte
	for _, heap := range p.heaps {
		text = strconv.AppendInt(append(text, ','), heap, 10)
	}
	return string(text[1:])
}

func (p *position) Size() int {
	var size int64
	for _, heap := range p.heaps {
		size += min(heap, plus.MaxSize-size)
	}
	return int(size)
}

func (p *position) Parts() []solver.Position {
	parts := make([]solver.Position, len(p.heaps))
	for i := range parts {
		parts[i] = &position{p.rules, p.heaps[i : i+1]}
	}
	return parts
}

func (p *position) Options(player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		for after := range p.rules.moves(p.heaps, player) {
			if !yield(p.rules.position(slices.Clone(after))) {
				return
			}
		}
	}
}
