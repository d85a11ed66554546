package draw

import (
	"fmt"
	"math"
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

func (g graph) figure() Figure {
	const margin = 9
	radius := 7 * float64(len(g.Vertices))
	at := func(v int) point {
		sin, cos := math.Sincos(2 * math.Pi * float64(v) / float64(len(g.Vertices)))
		return point{margin + radius*(1+sin), margin + radius*(1-cos)}
	}
	f := Figure{Width: 2 * (radius + margin), Height: 2 * (radius + margin)}
	for _, e := range g.Edges {
		colour, letter := g.owner(e.Piece)
		f.lines(style{stroke: colour, width: 1.5}, []point{at(e.From), at(e.To)})
		f.badge(at(e.From).towards(at(e.To), 0.4), colour, letter)
	}
	for v, piece := range g.Vertices {
		if player, isStone := piece.Owner(); isStone {
			f.stone(at(v), g.letters, player)
		} else if piece != picture.Absent {
			f.badge(at(v), ink, strconv.Itoa(v))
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
	if name != "" {
		f.disc(style{fill: white, stroke: colour, width: 1}, at, 6.5)
		f.label(font{size: 8.5, colour: colour, bold: true}, at, name)
	}
}
