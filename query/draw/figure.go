// Package draw makes pictures of games: positions, game trees, Hasse diagrams and
// thermographs, as SVG, as TikZ and as text for a terminal. It is not public API.
//
// Each subject is laid out once, as a [Figure] of paths, discs and labels, which both
// graphical back ends write. Text has layouts of its own.
package draw

import (
	"math"
	"strconv"
	"unicode/utf8"
)

// A Drawing is a subject that can be shown in every format.
type Drawing interface {
	Figure() Figure
	// Text returns lines for a terminal.
	Text() string
}

// A Figure is a laid-out picture. It is measured in CSS pixels, with y growing downwards.
type Figure struct {
	Width, Height float64
	// Title describes the picture to a reader who cannot see it.
	Title string
	marks []mark
	// compact, if set, lays the subject out more tightly, for a box in which its labels would be too small.
	compact func() Figure
	// pruned, if set, draws less of the subject, for TeX.
	pruned func() Figure
}

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }

// towards returns the point that lies the given share of the way to q.
func (p point) towards(q point, share float64) point {
	return point{p.x + (q.x-p.x)*share, p.y + (q.y-p.y)*share}
}

// A style paints a path or a disc. An empty colour paints nothing.
type style struct {
	fill, stroke Colour
	width        float64
	dashed       bool
}

type anchor uint8

const (
	middle anchor = iota
	start
	end
)

// A font sets a label, which is centred vertically on its point.
type font struct {
	size float64
	// room, if set, is the size up to which the label crowds nothing. It marks one that the picture can do without.
	room       float64
	colour     Colour
	anchor     anchor
	mono, bold bool
}

// width estimates how wide text is set, erring on the wide side: the reader's fonts are unknown.
func (f font) width(text string) float64 {
	em := 0.58
	if f.mono || f.bold {
		em = 0.64
	}
	return em * f.size * float64(utf8.RuneCountInString(text))
}

// A Link makes part of a figure clickable in SVG.
type Link struct {
	Href, Label string
	// ID and Class, if set, are attributes for a page's scripts and styles.
	ID, Class string
}

type markKind uint8

const (
	pathMark markKind = iota
	discMark
	labelMark
)

type mark struct {
	kind   markKind
	paths  [][]point
	closed bool
	at     point // the centre of a disc, or the anchor of a label
	radius float64
	text   string
	style  style
	font   font
	link   *Link
}

func (f *Figure) polygons(s style, paths ...[]point) {
	if len(paths) > 0 {
		f.marks = append(f.marks, mark{paths: paths, closed: true, style: s})
	}
}

func (f *Figure) lines(s style, paths ...[]point) {
	f.marks = append(f.marks, mark{paths: paths, style: s})
}

func (f *Figure) disc(s style, centre point, radius float64) {
	f.marks = append(f.marks, mark{kind: discMark, at: centre, radius: radius, style: s})
}

func (f *Figure) label(font font, at point, text string) {
	if font.colour != white {
		font.colour = font.colour.forText()
	}
	f.marks = append(f.marks, mark{kind: labelMark, at: at, text: text, font: font})
}

// linkLast makes the mark just added a link.
func (f *Figure) linkLast(link Link) { f.marks[len(f.marks)-1].link = &link }

// place copies another figure into f with its top left corner at a point, and grows f to hold it.
func (f *Figure) place(other Figure, corner point) { f.placeScaled(other, corner, 1) }

func (f *Figure) placeScaled(other Figure, corner point, scale float64) {
	for _, m := range other.marks {
		paths := make([][]point, len(m.paths))
		for i, path := range m.paths {
			paths[i] = make([]point, len(path))
			for j, p := range path {
				paths[i][j] = p.times(scale).plus(corner)
			}
		}
		m.paths, m.at = paths, m.at.times(scale).plus(corner)
		m.radius *= scale
		m.font.size *= scale
		m.font.room *= scale
		// Lines keep some of their weight, so that a thumbnail stays crisp.
		m.style.width *= math.Sqrt(scale)
		f.marks = append(f.marks, m)
	}
	f.Width = max(f.Width, corner.x+other.Width*scale)
	f.Height = max(f.Height, corner.y+other.Height*scale)
}

// Scaled returns f enlarged by a factor.
func (f Figure) Scaled(factor float64) Figure {
	scaled := Figure{Title: f.Title}
	scaled.placeScaled(f, point{}, factor)
	return scaled
}

// Titled returns f with a title.
func (f Figure) Titled(title string) Figure {
	f.Title = title
	return f
}

func (f Figure) padded(margin float64) Figure {
	padded := Figure{Title: f.Title, Width: f.Width + 2*margin, Height: f.Height + 2*margin}
	padded.place(f, point{margin, margin})
	return padded
}

// words returns a figure of one label.
func words(font font, text string) Figure {
	f := Figure{Width: max(font.width(text), 1), Height: font.size * 1.4}
	font.anchor = middle
	f.label(font, point{f.Width / 2, f.Height / 2}, text)
	return f
}

// row sets figures side by side, centred vertically.
func row(gap float64, figures ...Figure) Figure {
	var f Figure
	for _, part := range figures {
		f.Height = max(f.Height, part.Height)
	}
	x := 0.0
	for _, part := range figures {
		f.place(part, point{x, (f.Height - part.Height) / 2})
		x += part.Width + gap
	}
	return f
}

// column stacks figures, centred horizontally.
func column(gap float64, figures ...Figure) Figure {
	var f Figure
	for _, part := range figures {
		f.Width = max(f.Width, part.Width)
	}
	y := 0.0
	for _, part := range figures {
		f.place(part, point{(f.Width - part.Width) / 2, y})
		y += part.Height + gap
	}
	return f
}

// shorten cuts text to at most n characters, the last of which is then an ellipsis.
func shorten(text string, n int) string {
	if utf8.RuneCountInString(text) <= n {
		return text
	}
	return string([]rune(text)[:n-1]) + "…"
}

// decimal writes a coordinate to a hundredth of a pixel.
func decimal(x float64) string {
	rounded := math.Round(x*100) / 100
	if rounded == 0 {
		return "0" // not -0
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
