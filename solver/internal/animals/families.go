package animals

import (
	"iter"
	"slices"

	"github.com/cgtdb/cgtdb/solver/picture"
)

// A Family is the shapes of one kind, up to translation.
type Family struct {
	// List yields a shard of those of one size, as cells that must not be kept.
	List func(size, shard, shards int) iter.Seq[[]picture.Cell]
	// Count is exact, or an estimate that saturates at math.MaxInt64.
	Count func(size int) (shapes int64, exact bool)
}

// Rows has one shape of each size.
var Rows = Family{
	List: func(size, shard, _ int) iter.Seq[[]picture.Cell] {
		return func(yield func([]picture.Cell) bool) {
			if size < 1 || shard > 0 {
				return
			}
			row := make([]picture.Cell, size)
			for col := range row {
				row[col].Col = col
			}
			yield(row)
		}
	},
	Count: func(size int) (int64, bool) { return int64(min(max(size, 0), 1)), true },
}

// Rectangles has one shape for each height that divides the size.
var Rectangles = Family{
	List: func(size, shard, shards int) iter.Seq[[]picture.Cell] {
		return func(yield func([]picture.Cell) bool) {
			for i, height := range divisors(size) {
				if i%max(shards, 1) != shard {
					continue
				}
				cells, width := make([]picture.Cell, size), size/height
				for k := range cells {
					cells[k] = picture.Cell{Row: k / width, Col: k % width}
				}
				if !yield(cells) {
					return
				}
			}
		}
	},
	Count: func(size int) (int64, bool) { return int64(len(divisors(size))), true },
}

func divisors(n int) (found []int) {
	for d := 1; d*d <= n; d++ {
		if n%d == 0 {
			found = append(found, d, n/d)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// fixedPolyiamonds is OEIS A001420.
var fixedPolyiamonds = []int64{
	0, 2, 3, 6, 14, 36, 94, 250, 675, 1838, 5053, 14016, 39169, 110194, 311751, 886160,
	2529260, 7244862, 20818498, 59994514, 173338962, 501994070, 1456891547, 4236446214, 12341035217, 36009329450,
}

// Polyiamonds are triangles joined by their sides. The first may point either way.
var Polyiamonds = Family{
	List: func(size, shard, shards int) iter.Seq[[]picture.Cell] {
		return shapes(size, shard, shards, 2, picture.Triangles.Neighbours)
	},
	Count: func(size int) (int64, bool) { return Count(fixedPolyiamonds, size, 2.9) },
}

// fixedPolyplets is OEIS A006770.
var fixedPolyplets = []int64{0, 1, 4, 20, 110, 638, 3832, 23592, 147941, 940982, 6053180, 39299408, 257105146}

// Polyplets are squares joined by their sides or corners.
var Polyplets = Family{
	List: func(size, shard, shards int) iter.Seq[[]picture.Cell] {
		return shapes(size, shard, shards, 1, kingNeighbours)
	},
	Count: func(size int) (int64, bool) { return Count(fixedPolyplets, size, 6.5) },
}

func kingNeighbours(c picture.Cell) []picture.Cell {
	near := picture.Squares.Neighbours(c)
	for _, row := range [2]int{c.Row - 1, c.Row + 1} {
		near = append(near, picture.Cell{Row: row, Col: c.Col - 1}, picture.Cell{Row: row, Col: c.Col + 1})
	}
	return near
}

// shapes grows those whose first cell is one of a few in the middle of the top row, with room to grow either way.
func shapes(size, shard, shards, firsts int, near func(picture.Cell) []picture.Cell) iter.Seq[[]picture.Cell] {
	return func(yield func([]picture.Cell) bool) {
		if size < 1 {
			return
		}
		height, width := size, 2*size-2+firsts
		places := make([]picture.Cell, height*width)
		neighbours := make([][]int32, len(places))
		for i := range places {
			places[i] = picture.Cell{Row: i / width, Col: i % width}
			for _, c := range near(places[i]) {
				if 0 <= c.Row && c.Row < height && 0 <= c.Col && c.Col < width {
					neighbours[i] = append(neighbours[i], int32(c.Row*width+c.Col))
				}
			}
		}
		cells := make([]picture.Cell, size)
		visit := func(numbers []int32) bool {
			for i, number := range numbers {
				cells[i] = places[number]
			}
			return yield(cells)
		}
		for first := range firsts {
			if !Grow(neighbours, int32(size-1+first), size, shard, shards, visit) {
				return
			}
		}
	}
}
