package draw

import (
	"slices"
	"strconv"
)

// heaps are the sizes of heaps of counters.
type heaps []int64

// The tallest heap that is drawn whole, in a full picture and in a compact one. A taller one has a gap in it.
const (
	maxCounters     = 12
	compactCounters = 4
)

func (h heaps) height(tallest int64) int { return int(min(slices.Max(h), tallest)) }

// isGap reports whether a level, counted from the ground, stands for the counters left out of a heap.
func isGap(size, tallest int64, level int) bool {
	gapLevel := (tallest - 1) * 5 / 6 // near the top, but with a counter above it
	return size > tallest && int64(level) == gapLevel
}

func (h heaps) figure() Figure  { return h.upTo(maxCounters) }
func (h heaps) compact() Figure { return h.upTo(compactCounters) }

func (h heaps) upTo(tallest int64) Figure {
	const pitch = 15.0
	count := font{size: 11, room: 15, colour: grey}
	ground := pitch * float64(h.height(tallest))
	f := Figure{Height: ground + 16}
	for _, size := range h {
		number := strconv.FormatInt(size, 10)
		width := max(pitch+5, font{size: count.room}.width(number)+3)
		x := f.Width + width/2
		for level := range int(min(size, tallest)) {
			at := point{x, ground - pitch*(float64(level)+0.5)}
			if isGap(size, tallest, level) {
				f.dots(at)
			} else {
				f.disc(style{fill: surface, stroke: ink, width: 1.3}, at, pitch/2-1)
			}
		}
		f.label(count, point{x, ground + 9}, number)
		f.Width += width
	}
	return f
}

// dots draws an upright ellipsis.
func (f *Figure) dots(at point) {
	for _, rise := range []float64{-4, 0, 4} {
		f.disc(style{fill: grey}, at.plus(point{0, rise}), 1.2)
	}
}

func (h heaps) text() canvas {
	var c canvas
	x, ground := 0, h.height(maxCounters)
	for _, size := range h {
		for level := range int(min(size, maxCounters)) {
			counter := "o"
			if isGap(size, maxCounters, level) {
				counter = ":"
			}
			c.write(x, ground-1-level, counter)
		}
		number := strconv.FormatInt(size, 10)
		c.write(x, ground, number)
		x += len(number) + 2
	}
	return c
}
