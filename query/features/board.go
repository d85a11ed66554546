package features

import (
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// outline has the features of a board that add up over its parts.
type outline struct {
	Perimeter int `json:"perimeter"`
	Holes     int `json:"holes"`
}

// shape has those that only a connected board has.
type shape struct {
	Width      int `json:"width"`
	Height     int `json:"height"`
	Symmetries int `json:"symmetries"`
}

func measure(game solver.BoardGame, p solver.Position) (total *outline, connected *shape) {
	total = new(outline)
	parts := p.Parts()
	for _, part := range parts {
		board, ok := game.Picture(part).(picture.Board)
		if !ok {
			input.Fail(input.Errorf("the board is too large to measure cell by cell"))
		}
		total.Perimeter += perimeter(board)
		total.Holes += holes(board)
		if len(parts) == 1 {
			first, last := board.Bounds()
			connected = &shape{Width: last.Col - first.Col + 1, Height: last.Row - first.Row + 1, Symmetries: symmetries(board)}
		}
	}
	return total, connected
}

// perimeter counts the sides between a cell and an absent one.
func perimeter(b picture.Board) (sides int) {
	for c := range b.Cells() {
		for _, neighbour := range b.Tiling.Neighbours(c) {
			if b.At(neighbour) == picture.Absent {
				sides++
			}
		}
	}
	return sides
}

// holes counts the regions of absent cells, joined by their sides, that stay within the board's box.
func holes(b picture.Board) (count int) {
	first, last := b.Bounds()
	width := last.Col + 1
	seen := make([]bool, (last.Row+1)*width)
	var pending []picture.Cell
	// visit reports whether a cell is new to the search, and so joins the region in hand.
	visit := func(c picture.Cell) bool {
		index := c.Row*width + c.Col
		if seen[index] || b.At(c) != picture.Absent {
			return false
		}
		seen[index] = true
		pending = append(pending, c)
		return true
	}
	// flood visits the rest of that region, and reports whether it is enclosed.
	flood := func() bool {
		enclosed := true
		for len(pending) > 0 {
			c := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			for _, n := range b.Tiling.Neighbours(c) {
				if n.Row < first.Row || n.Row > last.Row || n.Col < first.Col || n.Col > last.Col {
					enclosed = false
					continue
				}
				visit(n)
			}
		}
		return enclosed
	}
	for row := first.Row; row <= last.Row; row++ {
		for col := first.Col; col <= last.Col; col++ {
			isNew := visit(picture.Cell{Row: row, Col: col})
			enclosed := flood()
			if isNew && enclosed {
				count++
			}
		}
	}
	return count
}
