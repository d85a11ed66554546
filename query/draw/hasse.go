package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Diagram is the Hasse diagram of a set of games: greater games stand higher.
type Diagram struct {
	heading string
	colour  Colour
	// ranks holds the classes of equal games from the top down.
	ranks [][]*class
}

// A class is a node of the diagram. One without games is a bend in an edge that skips a rank.
type class struct {
	games        []Picture
	value        string
	rank         int
	covers       []*class // the greatest classes below it
	above, below []*class // its neighbours in the next ranks
	x            float64
}

// newDiagram orders classes by atMost, a partial order on their indices.
func newDiagram(classes []*class, atMost [][]bool) *Diagram {
	n := len(classes)
	below := func(i, j int) bool { return i != j && atMost[i][j] }
	// A class has more classes above it than any class above it has, so this order is top down.
	order, greater := make([]int, n), make([]int, n)
	for i := range n {
		order[i] = i
		for j := range n {
			if below(i, j) {
				greater[i]++
			}
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return greater[i] - greater[j] })
	d := &Diagram{}
	for _, i := range order {
		for _, j := range order {
			if below(i, j) && !slices.ContainsFunc(order, func(k int) bool { return below(i, k) && below(k, j) }) {
				classes[j].covers = append(classes[j].covers, classes[i])
				classes[i].rank = max(classes[i].rank, classes[j].rank+1)
			}
		}
		d.add(classes[i])
	}
	for _, upper := range classes {
		for _, lower := range upper.covers {
			for from := upper; from != lower; {
				to := lower
				if from.rank+1 < lower.rank {
					to = &class{rank: from.rank + 1}
					d.add(to)
				}
				from.below, to.above = append(from.below, to), append(to.above, from)
				from = to
			}
		}
	}
	d.reduceCrossings()
	return d
}

func (d *Diagram) add(c *class) {
	for len(d.ranks) <= c.rank {
		d.ranks = append(d.ranks, nil)
	}
	d.ranks[c.rank] = append(d.ranks[c.rank], c)
}

// reduceCrossings sweeps down and up, sorting each rank by the mean place of its neighbours in the
// last: the barycentre method of Sugiyama, Tagawa and Toda.
func (d *Diagram) reduceCrossings() {
	const sweeps = 8
	for sweep := range sweeps {
		for i := range d.ranks {
			rank := d.ranks[i]
			if sweep%2 == 1 {
				rank = d.ranks[len(d.ranks)-1-i]
			}
			for _, c := range rank {
				neighbours := [...][]*class{c.above, c.below}[sweep%2]
				if len(neighbours) > 0 {
					c.x = 0
					for _, other := range neighbours {
						c.x += other.x / float64(len(neighbours))
					}
				}
			}
			slices.SortStableFunc(rank, func(a, b *class) int { return cmp.Compare(a.x, b.x) })
			for place, c := range rank {
				c.x = float64(place) - float64(len(rank)-1)/2
			}
		}
	}
}

// maxEquals is the number of equal games that one node shows.
const maxEquals = 3

func (c *class) figure() Figure {
	if c.games == nil {
		return Figure{Width: 1}
	}
	var parts []Figure
	for i, game := range c.games[:min(len(c.games), maxEquals)] {
		if i > 0 {
			parts = append(parts, words(font{size: 12, colour: grey}, "="))
		}
		parts = append(parts, game.Figure().legibleNear(240, 110, 0.7))
	}
	if len(c.games) > maxEquals {
		parts = append(parts, words(font{size: 10, colour: grey}, fmt.Sprintf("and %d more", len(c.games)-maxEquals)))
	}
	f := row(4, parts...)
	if c.value != c.games[0].spelling {
		f = column(1, f, words(font{size: 10, colour: grey, mono: true}, typeset(c.value)))
	}
	return f
}

// Figure joins each class to those that it covers.
func (d *Diagram) Figure() Figure {
	const gapX, gapY = 30.0, 40.0
	figures, widths := map[*class]Figure{}, make([]float64, len(d.ranks))
	var f Figure
	for i, rank := range d.ranks {
		for _, c := range rank {
			figures[c] = c.figure()
			widths[i] += figures[c].Width + gapX
		}
		f.Width = max(f.Width, widths[i])
	}
	tops, bottoms := map[*class]point{}, map[*class]point{}
	line := style{stroke: d.colour, width: 1.2}
	y := 0.0
	for i, rank := range d.ranks {
		height := 0.0
		for _, c := range rank {
			height = max(height, figures[c].Height)
		}
		x := (f.Width - widths[i] + gapX) / 2
		for _, c := range rank {
			figure := figures[c]
			spare := (height - figure.Height) / 2
			f.place(figure, point{x, y + spare})
			tops[c], bottoms[c] = point{x + figure.Width/2, y}, point{x + figure.Width/2, y + height}
			// Edges meet at the rank's borders, and a shorter figure reaches out to them.
			if spare > 1 {
				if c.above != nil {
					f.lines(line, []point{tops[c], tops[c].plus(point{0, spare})})
				}
				if c.below != nil {
					f.lines(line, []point{bottoms[c], bottoms[c].plus(point{0, -spare})})
				}
			}
			for _, upper := range c.above {
				f.lines(line, []point{bottoms[upper], tops[c]})
			}
			x += figure.Width + gapX
		}
		y += height + gapY
	}
	return column(10, f, words(font{size: 11, colour: grey}, d.heading)).padded(6).Titled(d.heading)
}

// Text numbers the classes from the top down, and lists what each covers.
func (d *Diagram) Text() string {
	numbers := map[*class]int{}
	for _, c := range slices.Concat(d.ranks...) {
		if c.games != nil {
			numbers[c] = len(numbers) + 1
		}
	}
	var b strings.Builder
	for _, rank := range d.ranks {
		for _, c := range rank {
			if c.games == nil {
				continue
			}
			var equals []string
			for _, game := range c.games {
				equals = append(equals, game.spelling)
			}
			fmt.Fprintf(&b, "[%d] %s", numbers[c], strings.Join(equals, " = "))
			if c.value != equals[0] {
				b.WriteString("   value " + c.value)
			}
			covers := slices.SortedFunc(slices.Values(c.covers), func(a, b *class) int { return numbers[a] - numbers[b] })
			for i, lower := range covers {
				fmt.Fprintf(&b, "%s [%d]", [...]string{"   covers", ""}[min(i, 1)], numbers[lower])
			}
			b.WriteByte('\n')
		}
		b.WriteByte('\n')
	}
	return b.String() + d.heading + "\n"
}
