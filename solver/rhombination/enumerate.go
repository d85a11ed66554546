package rhombination

import (
	"iter"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/internal/animals"
)

func (ruleset) Count(size int) (int64, bool) { return animals.Polyiamonds.Count(size) }

// A grid is just large enough for every board of one size that begins in the middle of its top row.
type grid struct {
	size, width int
	cells       []cell
	neighbours  [][]int32
}

func newGrid(size int) *grid {
	g := &grid{size: size, width: size + 4}
	for row := range max(size, 1) {
		for column := range g.width {
			g.cells = append(g.cells, cellAt(row, column))
		}
	}
	g.neighbours = make([][]int32, len(g.cells))
	links(g.cells, func(_, i, j int) {
		g.neighbours[i], g.neighbours[j] = append(g.neighbours[i], int32(j)), append(g.neighbours[j], int32(i))
	})
	return g
}

// grow visits a shard of the boards: those that begin with one kind of triangle, then the other.
func (g *grid) grow(shard solver.Shard, visit func(indexes []int32) bool) {
	middle := int32(g.width/2 - 1)
	if animals.Grow(g.neighbours, middle, g.size, shard.Index, shard.Count, visit) {
		animals.Grow(g.neighbours, middle+1, g.size, shard.Index, shard.Count, visit)
	}
}

func (g *grid) appendCells(cells []cell, indexes []int32) []cell {
	for _, i := range indexes {
		cells = append(cells, g.cells[i])
	}
	return cells
}

func (ruleset) Connected(size int, shard solver.Shard) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		g := newGrid(size)
		var cells []cell
		g.grow(shard, func(indexes []int32) bool {
			cells = g.appendCells(cells[:0], indexes)
			return yield(pieceOf(cells))
		})
	}
}
