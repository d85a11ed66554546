package draw

import (
	"fmt"
	"slices"
	"strings"
)

const (
	pointsPerPixel = 0.75
	// maxTeXPixels keeps a figure inside TeX's largest dimension, 16383 pt.
	maxTeXPixels = 20_000
	// maxTeXPaths is how many go in one command, since TikZ holds several copies of a command while it draws it.
	maxTeXPaths = 100
)

// maxTeXWords is a figure's share of pdflatex's 5 million words of memory, of which LaTeX and TikZ take nearly 2 million.
const maxTeXWords = 1_500_000

// FitsTeX reports whether TeX can hold the whole figure. The costs were measured with pdflatex.
func (f Figure) FitsTeX() bool {
	const perLabel, perPath, perPoint = 330, 100, 22
	words := 0
	for _, m := range f.marks {
		if m.kind == labelMark {
			words += perLabel + 2*len(m.text)
			continue
		}
		words += perPath
		for _, path := range m.paths {
			words += perPoint * len(path)
		}
	}
	return words <= maxTeXWords
}

// forTeX returns as much of the figure as TeX can hold, which may be only a note that it cannot.
func (f Figure) forTeX() Figure {
	for !f.FitsTeX() {
		if f.pruned == nil {
			return words(font{size: 11, colour: ink}, "TeX has too little memory for this picture: draw it as SVG.")
		}
		f = f.pruned()
	}
	return f.Scaled(min(1, maxTeXPixels/f.Width, maxTeXPixels/f.Height))
}

// TikZ returns the figure as one tikzpicture to \input, which needs only \usepackage{tikz}.
// Unless the figure [Figure.FitsTeX], the picture shows less, and says so.
func (f Figure) TikZ() string {
	f = f.forTeX()
	var b strings.Builder
	b.WriteString("% Drawn by cgtdb. Needs \\usepackage{tikz}; to fit a page, wrap it in \\resizebox{\\linewidth}{!}{...}.\n")
	fmt.Fprintf(&b, "\\begin{tikzpicture}[x=%[1]gpt, y=-%[1]gpt, line cap=round, line join=round, inner sep=0pt]\n", pointsPerPixel)
	defined := map[Colour]bool{"": true}
	for _, m := range f.marks {
		for _, c := range [...]Colour{m.style.fill, m.style.stroke, m.font.colour} {
			if !defined[c] {
				defined[c] = true
				fmt.Fprintf(&b, "\\definecolor{cgt%[1]s}{HTML}{%[1]s}\n", c)
			}
		}
	}
	fmt.Fprintf(&b, "\\useasboundingbox (0,0) rectangle %s;\n", point{f.Width, f.Height}.tikz())
	for _, m := range f.marks {
		if m.kind != pathMark {
			m.tikz(&b)
			continue
		}
		for some := range slices.Chunk(m.paths, maxTeXPaths) {
			m.paths = some
			m.tikz(&b)
		}
	}
	b.WriteString("\\end{tikzpicture}%\n")
	return b.String()
}

func (p point) tikz() string { return "(" + decimal(p.x) + "," + decimal(p.y) + ")" }

func texLength(pixels float64) string { return decimal(pixels*pointsPerPixel) + "pt" }

func (m mark) tikz(b *strings.Builder) {
	switch m.kind {
	case pathMark:
		fmt.Fprintf(b, "\\path[%s]", m.style.tikz())
		for _, path := range m.paths {
			// A line for each path: TeX's input buffer is finite.
			joint := "\n  "
			for _, p := range path {
				b.WriteString(joint + p.tikz())
				joint = " -- "
			}
			if m.closed {
				b.WriteString(" -- cycle")
			}
		}
	case discMark:
		fmt.Fprintf(b, "\\path[%s] %s circle[radius=%s]", m.style.tikz(), m.at.tikz(), texLength(m.radius))
	case labelMark:
		face := ""
		if m.font.mono {
			face = `\ttfamily`
		} else if m.font.bold {
			face = `\bfseries`
		}
		// Scaling the 10 pt font works with every font, even those that come in fixed sizes.
		fmt.Fprintf(b, `\node[anchor=%s, text=cgt%s, scale=%s, font=\fontsize{10}{12}\selectfont%s] at %s {%s}`,
			[...]string{middle: "base", start: "base west", end: "base east"}[m.font.anchor], m.font.colour,
			decimal(m.font.size*pointsPerPixel/10), face, point{m.at.x, m.at.y + 0.35*m.font.size}.tikz(), texText(m.text, m.font.mono))
	}
	b.WriteString(";\n")
}

func (s style) tikz() string {
	var options []string
	if s.fill != "" {
		options = append(options, "fill=cgt"+string(s.fill))
	}
	if s.stroke != "" {
		options = append(options, "draw=cgt"+string(s.stroke), "line width="+texLength(s.width))
	}
	if s.dashed {
		options = append(options, "dashed")
	}
	return strings.Join(options, ", ")
}

// texSymbols are set from the mathematical fonts, which have them under every font encoding.
var texSymbols = map[rune]string{
	'…': `\ldots{}`, '−': `$-$`, '±': `$\pm$`, '↑': `$\uparrow$`, '↓': `$\downarrow$`,
	'<': `$<$`, '>': `$>$`, '|': `$|$`, '{': `$\{$`, '}': `$\}$`, '\\': `$\backslash$`,
	'_': `\_`, '#': `\#`, '$': `\$`, '%': `\%`, '&': `\&`, '^': `\^{}`, '~': `\~{}`,
}

// texText escapes a label. Typewriter fonts have all of ASCII in its usual places.
func texText(text string, mono bool) string {
	var b strings.Builder
	for _, r := range text {
		symbol, special := texSymbols[r]
		switch {
		case special && mono && r <= '~':
			fmt.Fprintf(&b, `{\char%d}`, r)
		case special:
			b.WriteString(symbol)
		case r < ' ' || r > '~':
			b.WriteByte('?')
		case r == '-' || r == ',':
			b.WriteString(string(r) + "{}") // no ligatures
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
