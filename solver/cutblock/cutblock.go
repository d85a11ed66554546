// Package cutblock has Propp's Cutblock and its two-player ancestor, Cutcake. A move splits a
// block in two across the mover's axis. A position is blocks such as 1x2x3+3x2x1, and its size is
// their volume.
package cutblock

import (
	"iter"
	"math/bits"
	"strconv"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/internal/plus"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// blocks is what the two games have in common. There is an axis for each player.
type blocks struct{ axes int }

type (
	cutblock struct{ blocks }
	cutcake  struct{ blocks }
)

// New returns Cutblock, which takes no parameters.
func New(string) (solver.Ruleset, error) { return cutblock{blocks{3}}, nil }

// NewCutcake returns Cutcake, which takes no parameters.
func NewCutcake(string) (solver.Ruleset, error) { return cutcake{blocks{2}}, nil }

func (cutblock) Info() solver.Info {
	return solver.Info{
		Name: "cutblock", Summary: "split a block across your axis", Example: "1x2x3+3x2x1",
		Players: 3, Convention: solver.Elimination,
	}
}

func (cutcake) Info() solver.Info {
	return solver.Info{
		Name: "cutcake", Summary: "split a rectangle across your axis", Example: "4x2+3x3",
		Players: 2, Convention: solver.Normal,
	}
}

func (cutcake) Value(s *solver.Solver, part solver.Position) (conway.Value, bool) {
	sides := part.(block).sides
	return s.Values().Integer(int64(cutcakeValue(sides[0], sides[1]))), true
}

// cutcakeValue is the lead in moves of the first side's owner (Berlekamp, Conway and Guy):
// halve both sides, rounding down, until one is 1.
func cutcakeValue(own, other int) int {
	halvings := bits.Len(uint(min(own, other))) - 1
	return own>>halvings - other>>halvings
}

func (r blocks) Parse(_ *solver.Solver, text string) (solver.Position, error) {
	return plus.Parse(text, 1, func(term string) ([]solver.Position, error) {
		sides, err := plus.ParseSides(term, r.axes)
		return []solver.Position{block{sides, r.axes}}, err
	})
}

func (blocks) Join(parts []solver.Position) solver.Position { return plus.Join(parts, 1) }

func (r blocks) Connected(size int, shard solver.Shard) iter.Seq[solver.Position] {
	return plus.Boxes(size, r.axes, shard, func(sides plus.Sides) solver.Position { return block{sides, r.axes} })
}

func (r blocks) Count(size int) (int64, bool) { return int64(len(plus.AllSides(size, r.axes))), true }

func (blocks) Picture(p solver.Position) picture.Picture {
	if b, connected := p.(block); connected {
		return picture.Block(b.sides[:b.axes])
	}
	return nil
}

type block struct {
	sides plus.Sides
	axes  int
}

func (b block) String() string { return b.sides.Text(b.axes) }

func (b block) Size() int { return b.sides.Volume() }

func (b block) Parts() []solver.Position { return []solver.Position{b} }

func (b block) Options(player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		for cut := 1; cut <= b.sides[player]/2; cut++ {
			if !yield(plus.Join(b.split(player, cut), 1)) {
				return
			}
		}
	}
}

// NamedMoves names a cut by its distance from one end, as in cut2.
func (blocks) NamedMoves(p solver.Position, player int) iter.Seq2[string, []solver.Position] {
	return func(yield func(string, []solver.Position) bool) {
		b := p.(block)
		for cut := 1; cut < b.sides[player]; cut++ {
			if !yield("cut"+strconv.Itoa(cut), b.split(player, cut)) {
				return
			}
		}
	}
}

func (b block) split(axis, cut int) []solver.Position {
	near, far := b, b
	near.sides[axis], far.sides[axis] = cut, b.sides[axis]-cut
	return []solver.Position{near, far}
}
