package draw

import (
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A Picture shows a position as a row of terms.
type Picture struct {
	spelling string
	terms    []term
}

// A term is one part of a sum.
type term interface {
	figure() Figure
	text() canvas
}

// The largest things that are drawn. Past them, nothing could be told apart.
const (
	maxTerms     = 64
	maxBlockSide = 40
	maxHeaps     = 100
	maxEdges     = 2_000
	maxPlayed    = 200
)

// Position returns the picture of a position. A term that has none, such as a literal game or a
// huge block, is written out.
func Position(r solver.Ruleset, p solver.Position) Picture {
	var terms []term
	for _, summand := range solver.Terms(p) {
		terms = append(terms, termsOf(r, summand)...)
	}
	for i, t := range terms {
		if text, written := t.(literal); written && i > 0 && strings.IndexAny(string(text), "+-") == 0 {
			terms[i] = "(" + text + ")"
		}
	}
	if len(terms) > maxTerms || r.Info().Literal {
		return Written(p.String())
	}
	return Picture{p.String(), terms}
}

// Shape returns the picture of one term, which is written out if it has none.
func Shape(info solver.Info, shape picture.Picture, spelling string) Picture {
	return Picture{spelling, []term{termOf(shape, info.Letters(), spelling)}}
}

// Written returns the picture that is only a text.
func Written(spelling string) Picture { return Picture{spelling, []term{literal(spelling)}} }

func termsOf(r solver.Ruleset, p solver.Position) (terms []term) {
	shape, parts := pictureOf(r, p), p.Parts()
	whole := shape != nil && shape != picture.Tree{}
	if whole || len(parts) < 2 || len(parts) > maxTerms {
		return []term{termOf(shape, r.Info().Letters(), p.String())}
	}
	for _, part := range parts {
		terms = append(terms, termsOf(r, part)...)
	}
	return terms
}

func pictureOf(r solver.Ruleset, p solver.Position) picture.Picture {
	if pictured, ok := r.(solver.Pictured); ok && !solver.IsLiteral(p) {
		return pictured.Picture(p)
	}
	return nil
}

func termOf(shape picture.Picture, letters, spelling string) term {
	var t term
	drawable := false
	switch shape := shape.(type) {
	case picture.Board:
		t, drawable = board{shape, letters}, shape.Size() > 0
	case picture.Layers:
		t, drawable = layers{shape, letters}, len(shape) > 0
	case picture.Block:
		t, drawable = block(shape), slices.Max(shape) <= maxBlockSide
	case picture.Heaps:
		t, drawable = heaps(shape), len(shape) > 0 && len(shape) <= maxHeaps
	case picture.Sequence:
		t, drawable = sequence{shape, letters}, len(shape.Played) <= maxPlayed
	case picture.Graph:
		t, drawable = forestOrGraph(graph{shape, letters}), len(shape.Vertices) > 0 && len(shape.Edges) <= maxEdges
	}
	if !drawable {
		return literal(spelling)
	}
	return t
}

// Numbered returns the picture with a number on each edge of a forest.
func (p Picture) Numbered() Picture {
	p.terms = slices.Clone(p.terms)
	for i, t := range p.terms {
		if f, ok := t.(forest); ok {
			p.terms[i] = numberedForest{f}
		}
	}
	return p
}

// Pictorial reports whether any term is drawn rather than written out.
func (p Picture) Pictorial() bool {
	for _, t := range p.terms {
		if _, written := t.(literal); !written {
			return true
		}
	}
	return false
}

// A compactor is a term that also has a tighter layout, in which its labels take a larger share.
type compactor interface{ compact() Figure }

func compactFigure(t term) Figure {
	if c, ok := t.(compactor); ok {
		return c.compact()
	}
	return t.figure()
}

// Figure sets the terms in a row with plus signs between them.
func (p Picture) Figure() Figure {
	f := p.sum(term.figure)
	f.compact = func() Figure { return p.sum(compactFigure) }
	return f
}

func (p Picture) sum(figureOf func(term) Figure) Figure {
	var parts []Figure
	for i, t := range p.terms {
		if i > 0 {
			parts = append(parts, words(font{size: 18, colour: grey}, "+"))
		}
		parts = append(parts, figureOf(t))
	}
	return row(6, parts...).padded(2).Titled(shorten(p.spelling, 200))
}

// Text is Figure in characters.
func (p Picture) Text() string {
	var blocks []canvas
	for i, t := range p.terms {
		if i > 0 {
			blocks = append(blocks, textCanvas("+"))
		}
		blocks = append(blocks, t.text())
	}
	return beside(2, blocks...).String()
}

// A literal is a term that is written out.
type literal string

// maxLabel is the number of characters of a term that a figure has room for.
const maxLabel = 32

func (l literal) figure() Figure {
	return words(font{size: 18, colour: ink, mono: true}, typeset(string(l)))
}

// typeset fits a game to a label, and gives a two-player value the signs that books use.
func typeset(game string) string {
	if strings.Trim(game, "0123456789{}()|,/*+-^v") == "" {
		game = strings.NewReplacer("^", "↑", "v", "↓", "+-", "±").Replace(game)
	}
	return shorten(game, maxLabel)
}

func (l literal) text() canvas { return textCanvas(string(l)) }
