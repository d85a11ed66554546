package rhombination

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
)

// A board is a position in its stored spelling.
type board struct {
	spelling string
	size     int
	parts    []*board // nil unless there are several
}

var empty = &board{spelling: "0"}

func pieceOf(cells []cell) *board {
	var room [128]byte
	return &board{spelling: string(appendSpelling(room[:0], cells)), size: len(cells)}
}

// join adds connected boards. A lone triangle counts only when it is the whole board.
func join(pieces []*board) *board {
	if len(pieces) > 1 {
		pieces = slices.DeleteFunc(pieces, func(b *board) bool { return b.size == 1 })
	}
	switch len(pieces) {
	case 0:
		return empty
	case 1:
		return pieces[0]
	}
	slices.SortFunc(pieces, func(a, b *board) int {
		return cmp.Or(cmp.Compare(a.size, b.size), strings.Compare(a.spelling, b.spelling))
	})
	sum := &board{parts: pieces}
	spellings := make([]string, len(pieces))
	for i, piece := range pieces {
		spellings[i] = piece.spelling
		sum.size += piece.size
	}
	sum.spelling = strings.Join(spellings, "+")
	return sum
}

func (b *board) String() string { return b.spelling }
func (b *board) Size() int      { return b.size }

func (b *board) pieces() []*board {
	if b.parts != nil || b.size == 0 {
		return b.parts
	}
	return []*board{b}
}

func (b *board) Parts() []solver.Position {
	var parts []solver.Position
	for _, piece := range b.pieces() {
		parts = append(parts, piece)
	}
	return parts
}

// appendCells appends the cells of a connected board in reading order.
func (b *board) appendCells(cells []cell) []cell {
	// The first triangle decides whether the picture begins in an even or an odd row.
	first := strings.IndexAny(b.spelling, "<>")
	row, column := (first+strings.IndexByte("<>", b.spelling[first]))&1, 0
	for i := range len(b.spelling) {
		switch b.spelling[i] {
		case '/':
			row, column = row+1, -1
		case '<', '>':
			cells = append(cells, cellAt(row, column))
		}
		column++
	}
	return cells
}

func (b *board) Options(player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		pieces := b.pieces()
		for n, piece := range pieces {
			cells := piece.appendCells(nil)
			var moves [][2]int
			links(cells, func(owner, i, j int) {
				if owner == player {
					moves = append(moves, [2]int{i, j})
				}
			})
			for _, move := range moves {
				after := slices.Concat(pieces[:n], pieces[n+1:])
				for _, rest := range split(slices.Concat(cells[:move[0]], cells[move[0]+1:move[1]], cells[move[1]+1:])) {
					after = append(after, pieceOf(rest))
				}
				if !yield(join(after)) {
					return
				}
			}
		}
	}
}
