package draw

import (
	"cmp"
	"math"
	"slices"

	"github.com/cgtdb/cgtdb/solver/picture"
)

const (
	triangleSide = 30.0
	squareSide   = 22.0
)

var triangleWidth = triangleSide * math.Sqrt(3) / 2

// A board is a term, with a letter for each player.
type board struct {
	picture.Board
	letters string
}

// A vertex is a corner of a cell, counted in columns and rows so that equal corners compare equal.
type vertex struct{ x, y int }

// corners goes clockwise round a cell.
func (b board) corners(c picture.Cell) []vertex {
	x, y := c.Col, c.Row
	switch {
	case b.Tiling != picture.Triangles:
		return []vertex{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}
	case c.PointsLeft():
		return []vertex{{x, y + 1}, {x + 1, y}, {x + 1, y + 2}}
	}
	return []vertex{{x, y}, {x + 1, y + 1}, {x, y + 2}}
}

// A projection takes the corners of cells to the page.
type projection func(vertex) point

// flat returns the upright projection of the cells from first to last, and an empty figure of their size.
func (b board) flat(first, last picture.Cell) (projection, Figure) {
	step, far := point{squareSide, squareSide}, vertex{last.Col + 1, last.Row + 1}
	if b.Tiling == picture.Triangles {
		step = point{triangleWidth, triangleSide / 2}
		far.y++
	}
	project := func(v vertex) point {
		return point{float64(v.x-first.Col) * step.x, float64(v.y-first.Row) * step.y}
	}
	return project, Figure{Width: project(far).x, Height: project(far).y}
}

func (b board) polygons(cells []picture.Cell, project projection) [][]point {
	polygons := make([][]point, len(cells))
	for i, c := range cells {
		for _, v := range b.corners(c) {
			polygons[i] = append(polygons[i], project(v))
		}
	}
	return polygons
}

// outline returns the sides that only one of the cells has, joined into loops.
func (b board) outline(cells []picture.Cell, project projection) [][]point {
	var sides [][2]vertex
	has := map[[2]vertex]bool{}
	for _, c := range cells {
		corners := b.corners(c)
		for i, v := range corners {
			side := [2]vertex{v, corners[(i+1)%len(corners)]}
			sides = append(sides, side)
			has[side] = true
		}
	}
	next := map[vertex][]vertex{}
	for _, side := range sides {
		if !has[[2]vertex{side[1], side[0]}] {
			next[side[0]] = append(next[side[0]], side[1])
		}
	}
	var loops [][]point
	for _, side := range sides {
		var loop []point
		for v := side[0]; len(next[v]) > 0; {
			loop = append(loop, project(v))
			ahead := next[v]
			next[v] = ahead[1:]
			v = ahead[0]
		}
		if loop != nil {
			loops = append(loops, loop)
		}
	}
	return loops
}

var (
	cellStyle    = style{fill: surface, stroke: rule, width: 0.8}
	outlineStyle = style{stroke: ink, width: 1.5}
)

// paint adds the board's cells, its outline and its stones to a figure.
func (b board) paint(f *Figure, project projection) {
	cells := slices.Collect(b.Cells())
	polygons := b.polygons(cells, project)
	f.polygons(cellStyle, polygons...)
	f.polygons(outlineStyle, b.outline(cells, project)...)
	for i, c := range cells {
		if player, isStone := b.At(c).Owner(); isStone {
			f.stone(centre(polygons[i]), b.letters, player)
		} else if b.Neutral != "" {
			f.token(centre(polygons[i]), grey, b.Neutral)
		}
	}
}

// stone names its player, for readers and printers without colour.
func (f *Figure) stone(at point, letters string, player int) {
	f.token(at, PlayerColour(len(letters), player), letters[player:player+1])
}

func (f *Figure) token(at point, colour Colour, letter string) {
	f.disc(style{fill: colour.forText()}, at, 7.5)
	f.label(font{size: 9, room: 13, colour: white, bold: true}, at, letter)
}

func (b board) figure() Figure {
	project, f := b.flat(b.Bounds())
	b.paint(&f, project)
	return f
}

func (b board) text() canvas {
	var c canvas
	first, last := b.Bounds()
	for _, cell := range cellsWithin(first, last) {
		x, y := cell.Col-first.Col, cell.Row-first.Row
		switch {
		case b.At(cell) == picture.Absent && !b.isSurrounded(cell):
		case b.Tiling == picture.Triangles:
			c.triangle(7*x, 2*y, cell.PointsLeft(), b.inside(cell))
		default:
			c.square(4*x, 2*y, b.inside(cell))
		}
	}
	return c
}

// isSurrounded holds for an absent cell that, left blank, would look like a free one.
func (b board) isSurrounded(c picture.Cell) bool {
	return !slices.ContainsFunc(b.Tiling.Neighbours(c), func(d picture.Cell) bool { return b.At(d) == picture.Absent })
}

func (b board) inside(c picture.Cell) string {
	if player, isStone := b.At(c).Owner(); isStone {
		return " " + b.letters[player:player+1] + " "
	}
	if b.At(c) == picture.Absent {
		return "###"
	}
	return " " + cmp.Or(b.Neutral, " ") + " "
}

// cellsWithin lists a box in reading order.
func cellsWithin(first, last picture.Cell) (cells []picture.Cell) {
	for row := first.Row; row <= last.Row; row++ {
		for col := first.Col; col <= last.Col; col++ {
			cells = append(cells, picture.Cell{Row: row, Col: col})
		}
	}
	return cells
}

func (c *canvas) square(x, y int, inside string) {
	c.write(x, y, "+---+")
	c.write(x, y+1, "|"+inside+"|")
	c.write(x, y+2, "+---+")
}

func (c *canvas) triangle(x, y int, pointsLeft bool, inside string) {
	const rising, falling = ".-'", "'-."
	if !pointsLeft {
		for i, line := range []string{falling, inside + falling, inside + rising, rising} {
			c.write(x, y+i, "|"+line)
		}
		return
	}
	for i, line := range []string{rising, rising + inside, falling + inside, falling} {
		c.write(x+7-len(line), y+i, line+"|")
	}
}

// centre returns the mean of some points.
func centre(points []point) point {
	var sum point
	for _, p := range points {
		sum = sum.plus(p)
	}
	return sum.times(1 / float64(len(points)))
}
