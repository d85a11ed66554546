// Package heaps has the games played on heaps of counters: Nim, Moore's Nim and partizan
// subtraction games. A position is its heaps in ascending order, such as 1,1,2, and its size is
// their total.
package heaps

import (
	"cmp"
	"iter"
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// rules are what the three games have in common. Only their moves differ.
type rules struct {
	info solver.Info
	// moves yields the heaps after each move, in any order and with zeros. It may reuse the slice.
	moves func(heaps []int64, player int, yield func([]int64) bool)
}

func newRules(name, summary string, players int) *rules {
	return &rules{info: solver.Info{
		Name: name, Summary: summary, Example: "1,2,3", Players: players, Convention: solver.DefaultConvention(players),
	}}
}

func (r *rules) Info() solver.Info { return r.info }

func (r *rules) Parse(_ *solver.Solver, text string) (solver.Position, error) {
	var heaps []int64
	in := scan.Scanner{Text: text}
	for {
		more, err := kit.ScanHeaps(&in)
		heaps = append(heaps, more...)
		switch {
		case err != nil:
			return nil, err
		case in.Done():
			return r.position(heaps), nil
		case r.info.Entangled:
			return nil, input.Syntax(text, in.At, "join heaps with commas: a move of %s spans several, so they are not a sum", r.info.Name)
		}
		in.Take("+")
	}
}

func (*rules) Edits(text string) ([]solver.Edit, picture.Picture) { return kit.Heaps{}.Edits(text) }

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

func (*rules) Picture(p solver.Position) picture.Picture {
	return picture.Heaps(slices.Clone(heapsOf(p)))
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

func (p *position) String() string { return cmp.Or(kit.SpellHeaps(p.heaps), "0") }
func (p *position) Size() int      { return kit.Counters(p.heaps) }

func (p *position) Parts() []solver.Position {
	parts := make([]solver.Position, len(p.heaps))
	for i := range parts {
		parts[i] = &position{p.rules, p.heaps[i : i+1]}
	}
	return parts
}

func (p *position) Options(player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		p.rules.moves(p.heaps, player, func(after []int64) bool { return yield(p.rules.position(slices.Clone(after))) })
	}
}
