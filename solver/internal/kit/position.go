package kit

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/internal/sums"
)

// A part is a connected position.
type part struct {
	game     *Game
	spelling string
	size     int
	itself   [1]solver.Position // so that Parts allocates nothing
}

func (g *Game) newPart(s *solver.Solver, spelling string) *part {
	return partOfSize(g, spelling, g.board.Size(s, spelling))
}

func partOfSize(g *Game, spelling string, size int) *part {
	p := &part{game: g, spelling: spelling, size: size}
	p.itself[0] = p
	return p
}

func (p *part) String() string           { return p.spelling }
func (p *part) Size() int                { return p.size }
func (p *part) Parts() []solver.Position { return p.itself[:] }

func (p *part) Options(player int) iter.Seq[solver.Position] {
	return p.game.optionsAlone(p.Parts(), player)
}

func (p *part) OptionsIn(s *solver.Solver, player int) iter.Seq[solver.Position] {
	return p.game.options(s, p.Parts(), player)
}

// Representative is the least of the part's images under the group of the declared symmetries.
func (p *part) Representative(s *solver.Solver) string {
	orbit := append(make([]string, 0, 12), p.spelling)
	for i := 0; i < len(orbit); i++ {
		for _, symmetry := range p.game.traits.Symmetries {
			s.Budget().Look(textCost(p.spelling))
			image := symmetry.Image(orbit[i])
			if !slices.Contains(orbit, image) {
				orbit = append(orbit, image)
			}
		}
	}
	return slices.Min(orbit)
}

// A sum has no parts, or two or more in stored order.
type sum struct {
	game  *Game
	parts []solver.Position
}

func (m *sum) String() string {
	spellings := make([]string, len(m.parts))
	for i, p := range m.parts {
		spellings[i] = p.String()
	}
	return cmp.Or(strings.Join(spellings, cmp.Or(m.game.traits.Joint, "+")), "0")
}

func (m *sum) Size() (size int) {
	for _, p := range m.parts {
		size += min(p.Size(), sums.MaxSize-size)
	}
	return size
}

func (m *sum) Parts() []solver.Position { return slices.Clip(m.parts) }

func (m *sum) Options(player int) iter.Seq[solver.Position] {
	return m.game.optionsAlone(m.parts, player)
}

func (m *sum) OptionsIn(s *solver.Solver, player int) iter.Seq[solver.Position] {
	return m.game.options(s, m.parts, player)
}

func (m *sum) Representative(*solver.Solver) string { return m.String() }

// options yields what a move in any one of the parts leaves.
func (g *Game) options(s *solver.Solver, parts []solver.Position, player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		room := solver.Cache[scratch](s)
		for i, p := range parts {
			if i > 0 && p.String() == parts[i-1].String() {
				continue
			}
			for _, result := range g.moves(s, p.String(), player) {
				s.Budget().Look(textCost(result) + len(parts))
				room.parts = append(append(room.parts[:0], parts[:i]...), parts[i+1:]...)
				room.parts = g.appendParts(room.parts, s, result)
				if !yield(g.join(s, room.parts)) {
					return
				}
			}
		}
	}
}

func (g *Game) optionsAlone(parts []solver.Position, player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		var options []solver.Position
		g.Alone(func(s *solver.Solver) { options = slices.Collect(g.options(s, parts, player)) })
		slices.Values(options)(yield)
	}
}
