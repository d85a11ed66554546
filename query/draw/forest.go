package draw

import (
	"slices"
	"strconv"
	"strings"
)

// A forest is a graph without cycles that stands on the ground.
type forest []branch

// A branch is an edge. Its top is at (x, level), counted in leaves and edges.
type branch struct {
	colour Colour
	letter string
	number string // written beside it, if set
	parent int    // -1 on the ground
	above  []int
	level  int
	x      float64
}

// forestOrGraph stands a graph up if each of its edges in turn grows the next vertex from an earlier one.
func forestOrGraph(g graph) term {
	if !g.Grounded || len(g.Vertices) != len(g.Edges)+1 {
		return g
	}
	f := make(forest, len(g.Edges))
	for i, e := range g.Edges {
		if e.From > i || e.To != i+1 {
			return g
		}
		f[i] = branch{parent: e.From - 1, level: 1}
		f[i].colour, f[i].letter = g.owner(e.Piece)
		if f[i].letter == "" {
			f[i].colour, f[i].letter = green, "e"
		}
		if e.From > 0 {
			parent := &f[e.From-1]
			parent.above = append(parent.above, i)
			f[i].level += parent.level
		}
	}
	return f
}

// spread gives each leaf a column and centres every other edge under its branches.
func (f forest) spread() (leaves, height int) {
	for i, e := range f {
		if e.above == nil {
			f[i].x = float64(leaves)
			height = max(height, e.level)
			leaves++
		}
	}
	for i, e := range slices.Backward(f) {
		if e.above != nil {
			f[i].x = (f[e.above[0]].x + f[e.above[len(e.above)-1]].x) / 2
		}
	}
	return leaves, height
}

func (f forest) figure() Figure  { return f.spaced(34, 36) }
func (f forest) compact() Figure { return f.spaced(28, 19) }

// A numberedForest has its edges numbered from 1, as the names of moves and edits count them.
type numberedForest struct{ forest }

func (f numberedForest) figure() Figure {
	numbered := slices.Clone(f.forest)
	for i := range numbered {
		numbered[i].number = strconv.Itoa(i + 1)
	}
	return numbered.spaced(56, 36)
}

func (f forest) spaced(pitch, rise float64) Figure {
	leaves, height := f.spread()
	ground := rise*float64(height) + 3
	figure := Figure{Width: pitch * float64(max(leaves, 1)), Height: ground + 3}
	top := func(e branch) point { return point{pitch * (e.x + 0.5), ground - rise*float64(e.level)} }
	for _, e := range f {
		foot := point{top(e).x, ground}
		if e.parent >= 0 {
			foot = top(f[e.parent])
		}
		figure.lines(style{stroke: e.colour, width: 3}, []point{foot, top(e)})
		middle := foot.towards(top(e), 0.5)
		figure.badge(middle, e.colour, e.letter)
		if e.number != "" {
			figure.label(font{size: 8.5, room: 11.5, colour: grey, anchor: start}, middle.plus(point{8, 3}), e.number)
		}
	}
	for _, e := range f {
		figure.disc(style{fill: ink}, top(e), 2.6)
	}
	figure.lines(style{stroke: ink, width: 2}, []point{{0, ground}, {figure.Width, ground}})
	return figure
}

func (f forest) text() canvas {
	const pitch = 4
	leaves, height := f.spread()
	var c canvas
	columnOf := func(e branch) int { return 1 + int(e.x*pitch) }
	for _, e := range f {
		x, y := columnOf(e), 2*(height-e.level)
		c.write(x, y+1, e.letter)
		if len(e.above) > 1 {
			first, last := columnOf(f[e.above[0]]), columnOf(f[e.above[len(e.above)-1]])
			c.write(first, y, strings.Repeat("-", last-first))
		}
		for _, i := range e.above {
			c.write(columnOf(f[i]), y, "+")
		}
		c.write(x, y, "o")
	}
	c.write(0, 2*height, strings.Repeat("=", pitch*max(leaves, 1)-1))
	return c
}
