package draw

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// A block has one side for each player.
type block []int

func (b block) figure() Figure { return b.measured(squareSide) }

func (b block) compact() Figure {
	const longestSide = 40 // in pixels
	step := min(squareSide/2, longestSide/float64(slices.Max(b)))
	return b.measured(step)
}

// measured writes the length of each side beside it, in the colour of the player who cuts across it.
func (b block) measured(step float64) Figure {
	const below = 15
	lengths := font{size: 11, room: 13, bold: true}
	left := 4 + font{size: lengths.room, bold: true}.width(strconv.Itoa(slices.Max(b)))
	body := b.body(step)
	var f Figure
	f.place(body, point{left, 0})
	f.Height += below
	side := func(player int, anchor anchor, at point) {
		lengths.colour, lengths.anchor = PlayerColour(len(b), player), anchor
		f.label(lengths, at, strconv.Itoa(b[player]))
	}
	last := len(b) - 1
	width, height := step*float64(b[0]), step*float64(b[last])
	side(0, middle, point{left + width/2, body.Height + 9})
	side(last, end, point{left - 3, body.Height - height/2})
	if len(b) == 3 {
		depth := point{0.5, -0.4}.times(step * float64(b[1]))
		at := point{left + width + 6, body.Height + 5}.plus(depth.times(0.5))
		side(1, start, at)
		f.Width = max(f.Width, at.x+left-4)
	}
	return f
}

// body draws each possible cut in its player's colour.
func (b block) body(step float64) Figure {
	// One step along each player's side.
	axes := []point{{step, 0}, {0, step}}
	var corner point // where all the visible faces meet
	if len(b) == 3 {
		axes = []point{{step, 0}, {0.5 * step, -0.4 * step}, {0, step}}
		corner.y = 0.4 * step * float64(b[1])
	}
	cutWidth := 1.3 * math.Sqrt(step/squareSide)
	edge := func(player int) point { return axes[player].times(float64(b[player])) }
	var f Figure
	face := func(origin point, p, q int, fill Colour) {
		shape := []point{origin, origin.plus(edge(p)), origin.plus(edge(p)).plus(edge(q)), origin.plus(edge(q))}
		f.polygons(style{fill: fill}, shape)
		for _, pair := range [][2]int{{p, q}, {q, p}} {
			for cut := 1; cut < b[pair[0]]; cut++ {
				from := origin.plus(axes[pair[0]].times(float64(cut)))
				f.lines(style{stroke: PlayerColour(len(b), pair[0]), width: cutWidth}, []point{from, from.plus(edge(pair[1]))})
			}
		}
		f.polygons(outlineStyle, shape)
		for _, p := range shape {
			f.Width, f.Height = max(f.Width, p.x), max(f.Height, p.y)
		}
	}
	face(corner, 0, len(b)-1, surface)
	if len(b) == 3 {
		face(corner, 0, 1, pale)
		face(corner.plus(edge(0)), 1, 2, faint)
	}
	return f
}

// text draws the front face, and names the depth of a solid block.
func (b block) text() canvas {
	var c canvas
	height := b[len(b)-1]
	for y := range height {
		for x := range b[0] {
			c.square(4*x, 2*y, "   ")
		}
	}
	if len(b) == 3 {
		c.write(0, 2*height+1, fmt.Sprintf("%d deep", b[1]))
	}
	return c
}
