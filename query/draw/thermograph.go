package draw

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/conway"
)

// Walls is a thermograph, drawn as Conway does: temperature runs up, and values grow to the left.
type Walls struct {
	graph conway.Thermograph
	// foot is where the walls meet, at the temperature and the mean.
	foot conway.Point
}

// at returns a corner's distance to the right of the mast and above temperature 0.
// Subtracting exactly first keeps the shape of a game near a huge number.
func (w Walls) at(corner conway.Point) point {
	x, _ := new(big.Rat).Sub(w.foot.Value, corner.Value).Float64()
	y, _ := corner.Temperature.Float64()
	const far = 1e300
	return point{max(-far, min(x, far)), min(y, far)}
}

// extent returns the bottom left and top right of the part of the plane to show.
func (w Walls) extent() (low, high point) {
	low = point{min(w.at(w.graph.Left[0]).x, -0.5), -1}
	high = point{max(w.at(w.graph.Right[0]).x, 0.5), max(w.at(w.foot).y, 0)}
	high.y += max(0.5, (high.y+1)/4)
	return low, high
}

// valueAt returns a wall's value at a temperature, which is not below -1.
func valueAt(wall []conway.Point, temperature *big.Rat) *big.Rat {
	for i, next := range wall[1:] {
		if temperature.Cmp(next.Temperature) <= 0 {
			slope := big.NewRat(int64(next.Value.Cmp(wall[i].Value)), 1)
			rise := new(big.Rat).Sub(temperature, wall[i].Temperature)
			return rise.Add(wall[i].Value, rise.Mul(rise, slope))
		}
	}
	return wall[len(wall)-1].Value
}

func (w Walls) summary() string {
	return fmt.Sprintf("temperature %s, mean %s", w.foot.Temperature.RatString(), w.foot.Value.RatString())
}

// Figure draws Left's wall and Right's in their colours, with the mast and the stops.
func (w Walls) Figure() Figure {
	const margin, overhang = 56.0, 24.0
	low, high := w.extent()
	const side = 200 // with the margins it fits a phone, so that the labels need not shrink
	scale := min(side/(high.x-low.x), side/(high.y-low.y))
	page := func(p point) point { return point{margin + overhang + (p.x-low.x)*scale, 8 + (high.y-p.y)*scale} }
	corner := page(point{high.x, low.y})
	f := Figure{Width: corner.x + overhang + margin/2, Height: corner.y + 8, Title: "a thermograph with " + w.summary()}
	number := font{size: 11, colour: grey, anchor: end}

	// The most telling heights come first, since one that crowds an earlier one is dropped.
	zero := conway.Point{Temperature: new(big.Rat), Value: w.foot.Value}
	var heights []float64
	for _, c := range slices.Concat([]conway.Point{w.foot, zero}, w.graph.Left, w.graph.Right) {
		y := page(w.at(c)).y
		if !slices.ContainsFunc(heights, func(other float64) bool { return math.Abs(other-y) < 12 }) {
			heights = append(heights, y)
			f.lines(style{stroke: faint, width: 0.8}, []point{{margin, y}, {corner.x + overhang, y}})
			f.label(number, point{margin - 5, y}, fraction(c.Temperature, 8))
		}
	}
	ground := page(point{}).y
	f.lines(style{stroke: grey, width: 1}, []point{{margin, ground}, {corner.x + overhang, ground}}, []point{{margin, 8}, {margin, corner.y}})

	top := page(point{0, high.y})
	var stops [2]*big.Rat
	for player, wall := range [][]conway.Point{w.graph.Left, w.graph.Right} {
		var path []point
		for _, c := range wall {
			path = append(path, page(w.at(c)))
		}
		f.lines(style{stroke: PlayerColour(2, player), width: 2.4}, path)
		stops[player] = valueAt(wall, zero.Temperature)
	}
	f.lines(style{stroke: ink, width: 2.4}, []point{page(w.at(w.foot)), top}, []point{top.plus(point{-4, 7}), top, top.plus(point{4, 7})})
	for player, stop := range stops {
		colour := PlayerColour(2, player)
		if stops[0].Cmp(stops[1]) == 0 {
			if player == 0 {
				continue
			}
			colour = ink
		}
		at := page(w.at(conway.Point{Temperature: zero.Temperature, Value: stop}))
		f.disc(style{fill: colour}, at, 3.2)
		side := [...]anchor{end, start}[player]
		f.label(font{size: 11, colour: colour, bold: true, anchor: side}, at.plus(point{float64(12*player - 6), -10}), fraction(stop, 12))
	}
	caption := "temperature " + fraction(w.foot.Temperature, 24) + ", mean " + fraction(w.foot.Value, 24)
	return column(2, f, words(font{size: 11, colour: grey}, caption)).padded(4).Titled(f.Title)
}

// fraction sets a number in at most n characters, with a real minus sign.
func fraction(x *big.Rat, n int) string {
	return shorten(strings.Replace(x.RatString(), "-", "−", 1), n)
}

// Text plots the walls roughly and then lists their corners exactly.
func (w Walls) Text() string {
	const rows, margin = 14, 6
	low, high := w.extent()
	// A step that is a power of two puts temperature 0, and most corners, on a row.
	step := math.Exp2(math.Ceil(math.Log2(max((high.y-low.y)/rows, (high.x-low.x)/64))))
	var c canvas
	top := math.Ceil(high.y / step)
	for level := top; level*step >= -1; level-- {
		y, temperature := int(top-level), new(big.Rat).SetFloat64(level*step)
		if level == 0 {
			c.write(margin, y, strings.Repeat("-", int((high.x-low.x)/step)+5))
		}
		c.write(0, y, fmt.Sprintf("%*s", margin-1, shorten(temperature.RatString(), margin-1)))
		above := new(big.Rat).SetFloat64((level + 0.01) * step)
		for side, wall := range [][]conway.Point{w.graph.Left, w.graph.Right} {
			value, stroke := valueAt(wall, temperature), "|"
			if value.Cmp(valueAt(wall, above)) != 0 {
				stroke = `/\`[side : side+1]
			}
			x := w.at(conway.Point{Temperature: temperature, Value: value}).x
			c.write(margin+2+int(math.Round((x-low.x)/step)), y, stroke)
		}
	}
	text := c.String() + "\n" + w.summary() + "\n"
	for side, wall := range [][]conway.Point{w.graph.Left, w.graph.Right} {
		corners := make([]string, len(wall))
		for i, corner := range wall {
			corners[i] = corner.Value.RatString() + " at " + corner.Temperature.RatString()
		}
		text += fmt.Sprintf("%s wall: %s\n", [...]string{"Left's", "Right's"}[side], strings.Join(corners, ", "))
	}
	return text
}
