package features

import "github.com/cgtdb/cgtdb/solver/picture"

// A point is the centre of a cell. Its y is the row, and its x is in units that make it an integer.
type point struct{ x, y int }

// A pointGroup is the turns and reflections that keep a tiling and its origin.
type pointGroup struct {
	column  int // the width of a column, in the units of x
	turn    func(point) point
	turns   int // the order of turn
	mirrors bool
}

var pointGroups = map[picture.Tiling]pointGroup{
	picture.Squares: {column: 1, turns: 4, mirrors: true, turn: func(p point) point { return point{-p.y, p.x} }},
	// A strip can only be read backwards.
	picture.Strip: {column: 1, turns: 2, turn: func(p point) point { return point{-p.x, -p.y} }},
	// The origin is the tip of the triangle a1. A unit of y is √3 units of x, and x+y is always even.
	picture.Triangles: {column: 3, turns: 6, mirrors: true, turn: func(p point) point { return point{(p.x - 3*p.y) / 2, (p.x + p.y) / 2} }},
}

func centre(tiling picture.Tiling, c picture.Cell) point {
	switch {
	case tiling != picture.Triangles:
		return point{c.Col, c.Row}
	case c.PointsLeft():
		return point{3*c.Col + 2, c.Row}
	}
	return point{3*c.Col + 1, c.Row}
}

// symmetries counts the motions of the tiling that take a board to itself, each stone to its like.
func symmetries(b picture.Board) (order int) {
	var image []point
	var pieces []picture.Piece
	for c := range b.Cells() {
		image = append(image, centre(b.Tiling, c))
		pieces = append(pieces, b.At(c))
	}
	group := pointGroups[b.Tiling]
	home := corner(image)

	// fits reports whether a translation of the tiling lays the image on the board.
	fits := func() bool {
		from := corner(image)
		shift := point{home.x - from.x, home.y - from.y}
		if shift.x%group.column != 0 {
			return false
		}
		for i, p := range image {
			moved := point{p.x + shift.x, p.y + shift.y}
			c := picture.Cell{Row: moved.y, Col: moved.x / group.column}
			if b.At(c) != pieces[i] || centre(b.Tiling, c) != moved {
				return false
			}
		}
		return true
	}
	countTurns := func() {
		for range group.turns {
			apply(group.turn, image)
			if fits() {
				order++
			}
		}
	}

	countTurns()
	if group.mirrors {
		apply(func(p point) point { return point{p.x, -p.y} }, image)
		countTurns()
	}
	return order
}

func apply(motion func(point) point, points []point) {
	for i, p := range points {
		points[i] = motion(p)
	}
}

// corner returns the least x and the least y.
func corner(points []point) point {
	least := points[0]
	for _, p := range points {
		least = point{min(least.x, p.x), min(least.y, p.y)}
	}
	return least
}
