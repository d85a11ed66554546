package draw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/picture"
)

// A sequence is a term that is plotted as rank against turn, with a letter for each player.
type sequence struct {
	picture.Sequence
	letters string
}

func (s sequence) mover(turn int) (Colour, string) {
	player := turn % len(s.letters)
	return PlayerColour(len(s.letters), player), s.letters[player : player+1]
}

func (s sequence) figure() Figure { return s.spaced(22, 15) }

// compact leaves out the elements that nobody has played.
func (s sequence) compact() Figure {
	used := slices.Sorted(slices.Values(s.Played))
	tight := s
	tight.Levels, tight.Played = nil, nil
	for _, level := range used {
		tight.Levels = append(tight.Levels, s.Levels[level])
	}
	for _, level := range s.Played {
		tight.Played = append(tight.Played, slices.Index(used, level))
	}
	return tight.spaced(16, 13)
}

func (s sequence) spaced(step, rise float64) Figure {
	caption := words(font{size: 11, room: 11, colour: ink, mono: true}, shorten(s.Caption, maxLabel))
	if len(s.Levels) == 0 {
		return caption
	}
	scale := font{size: 10, room: 12, colour: grey, anchor: end}
	margin := 0.0
	for _, level := range s.Levels {
		margin = max(margin, font{size: scale.room}.width(shorten(level, maxLabel))+5)
	}
	f := Figure{Width: margin + step*float64(max(len(s.Played), 3)), Height: rise * float64(len(s.Levels))}
	y := func(level int) float64 { return f.Height - rise*(float64(level)+0.5) }
	for i, level := range s.Levels {
		f.lines(style{stroke: faint, width: 0.8}, []point{{margin, y(i)}, {f.Width, y(i)}})
		f.label(scale, point{margin - 5, y(i)}, shorten(level, maxLabel))
	}
	path := make([]point, len(s.Played))
	for turn, level := range s.Played {
		path[turn] = point{margin + step*(float64(turn)+0.5), y(level)}
	}
	if !s.Partial && len(path) > 1 {
		f.lines(style{stroke: rule, width: 1}, path)
	}
	for turn, at := range path {
		colour, letter := s.mover(turn)
		f.badge(at, colour, letter)
	}
	return column(4, f, caption)
}

func (s sequence) text() canvas {
	margin := 0
	for _, level := range s.Levels {
		margin = max(margin, len(level))
	}
	var c canvas
	for i, level := range s.Levels {
		c.write(0, len(s.Levels)-1-i, fmt.Sprintf("%*s |%s", margin, level, strings.Repeat(" .", max(len(s.Played), 3))))
	}
	for turn, level := range s.Played {
		_, letter := s.mover(turn)
		c.write(margin+3+2*turn, len(s.Levels)-1-level, letter)
	}
	c.write(0, len(s.Levels), s.Caption)
	return c
}
