package draw

import "slices"

// leastLabel is the size, in pixels, of the smallest text that can be read.
const leastLabel = 8.0

// legibleScale is the least factor at which every label that has room to grow can still be read.
func (f Figure) legibleScale() (scale float64) {
	for _, m := range f.marks {
		if m.font.room > 0 {
			scale = max(scale, leastLabel/m.font.room)
		}
	}
	return scale
}

func (f Figure) scaleToFit(width, height float64) float64 { return min(width/f.Width, height/f.Height) }

// layoutFor returns the compact layout, if the full one would be too small to read in a box.
func (f Figure) layoutFor(width, height float64) Figure {
	if f.compact == nil || f.scaleToFit(width, height) >= f.legibleScale() {
		return f
	}
	return f.compact().Titled(f.Title)
}

// Within returns f scaled to fit a box, by no more than a factor unless its labels need it.
// Those that would still be too small to read are left out.
func (f Figure) Within(width, height, factor float64) Figure {
	f = f.layoutFor(width, height)
	wanted := max(factor, f.legibleScale())
	return f.Scaled(min(wanted, f.scaleToFit(width, height))).legible()
}

// legibleNear is like Within, but outgrows the box sooner than lose a label.
func (f Figure) legibleNear(width, height, factor float64) Figure {
	f = f.layoutFor(width, height)
	wanted := min(factor, f.scaleToFit(width, height))
	return f.Scaled(max(wanted, f.legibleScale())).legible()
}

// legible lets small labels grow into their room, and drops those that have too little.
func (f Figure) legible() Figure {
	const rounding = 1e-9
	f.marks = slices.DeleteFunc(slices.Clone(f.marks), func(m mark) bool { return m.font.room > 0 && m.font.room < leastLabel-rounding })
	for i, m := range f.marks {
		if m.font.room > 0 {
			f.marks[i].font.size = max(m.font.size, leastLabel)
		}
	}
	return f
}
