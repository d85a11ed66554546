package draw

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/cgtdb/cgtdb/solver/picture"
)

// A graph is a term whose vertices are set round a circle, with a letter for each player.
type graph struct {
	picture.Graph
	letters string
}

// owner returns the colour and the letter of a piece, which are ink and nothing if it is nobody's.
func (g graph) owner(piece picture.Piece) (Colour, string) {
	if player, owned := piece.Owner(); owned {
		return PlayerColour(len(g.letters), player), g.letters[player : player+1]
	}
	return ink, ""
}

func (g graph) figure() Figure  { return g.on(g.ring(7)) }
func (g graph) compact() Figure { return g.on(g.ring(4.5)) }

// A ring has places for so many vertices, clockwise from the top.
type ring struct {
	places  int
	spacing float64 // what each adds to the radius
	margin  float64
}

// labelledMargin has room for a label beside a vertex.
const labelledMargin = 20

func (g graph) ring(spacing float64) ring {
	r := ring{places: len(g.Vertices), spacing: spacing, margin: 9}
	if slices.ContainsFunc(g.Vertices, isStone) { // a stone has its number beside it
		r.margin = labelledMargin
	}
	return r
}

func isStone(piece picture.Piece) bool {
	_, owned := piece.Owner()
	return owned
}

func (r ring) radius() float64 { return r.spacing * float64(r.places) }

// at returns the place of a vertex, or a point so much further from the centre.
func (r ring) at(v int, beyond float64) point {
	sin, cos := math.Sincos(2 * math.Pi * float64(v) / float64(r.places))
	middle := r.margin + r.radius()
	return point{middle, middle}.plus(point{sin, -cos}.times(r.radius() + beyond))
}

// along is where an edge is marked: off its middle, at which two diameters would cross.
func (r ring) along(from, to int) point { return r.at(from, 0).towards(r.at(to, 0), 0.42) }

func (g graph) on(r ring) Figure {
	side := 2 * (r.radius() + r.margin)
	f := Figure{Width: side, Height: side}
	for _, e := range g.Edges {
		colour, letter := g.owner(e.Piece)
		f.lines(style{stroke: colour, width: 1.5}, []point{r.at(e.From, 0), r.at(e.To, 0)})
		f.badge(r.along(e.From, e.To), colour, letter)
	}
	for v, piece := range g.Vertices {
		if player, isStone := piece.Owner(); isStone {
			f.stone(r.at(v, 0), g.letters, player)
			f.label(font{size: 8.5, room: 11.5, colour: grey}, r.at(v, 14), strconv.Itoa(v))
		} else if piece != picture.Absent {
			f.badge(r.at(v, 0), ink, strconv.Itoa(v))
		}
	}
	return f
}

// text lists the vertices, and under them an edge a line.
func (g graph) text() canvas {
	lines := []string{""}
	for v, piece := range g.Vertices {
		_, letter := g.owner(piece)
		if piece != picture.Absent {
			lines[0] += fmt.Sprintf("%d(%1s) ", v, letter)
		}
	}
	for _, e := range g.Edges {
		_, letter := g.owner(e.Piece)
		lines = append(lines, fmt.Sprintf("%d -%s- %d", e.From, letter, e.To))
	}
	return textCanvas(lines...)
}

// badge names the player of an edge, if it has one, for readers and printers without colour.
func (f *Figure) badge(at point, colour Colour, name string) {
	if name == "" {
		return
	}
	letters := font{size: 8.5, room: 11.5, colour: colour, bold: true}
	if len(name) > 1 {
		letters.room = 9
	}
	f.disc(style{fill: white, stroke: colour, width: 1}, at, 6.5)
	f.label(letters, at, name)
}
