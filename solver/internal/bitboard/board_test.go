package bitboard

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// largest has the shape that fills each frame.
var largest = [][2]int{{7, 7}, {7, 8}, {6, 9}, {5, 12}, {4, 15}, {3, 20}, {2, 31}, {1, 64}}

func read(t *testing.T, rows, cols int, symbolAt func(row, col int) byte) (Board, Frame) {
	t.Helper()
	var text []byte
	for row := range rows {
		for col := range cols {
			text = append(text, symbolAt(row, col))
		}
		text = append(text, '/')
	}
	b, f, fits := Read(string(text[:len(text)-1]), '.')
	if !fits {
		t.Fatalf("%dx%d does not fit", rows, cols)
	}
	return b, f
}

func TestEachCellHasItsNeighbours(t *testing.T) {
	for _, shape := range largest {
		rows, cols := shape[0], shape[1]
		for at := range rows * cols {
			// The cell is Left's, those at its sides are Right's, and those at its corners are free.
			b, f := read(t, rows, cols, func(row, col int) byte {
				down, across := row-at/cols, col-at%cols
				return "xo.#"[min(down*down+across*across, 3)]
			})
			all, _ := read(t, rows, cols, func(int, int) byte { return '.' })
			if f.Beside(b.Mine)&all.Free != b.Theirs || f.Around(b.Mine)&all.Free != b.Cells() {
				t.Fatalf("cell %d of %dx%d has the wrong neighbours", at, rows, cols)
			}
		}
	}
}

func TestAKeyIsThatOfABoardsImagesAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, shape := range slices.Repeat(largest, 20) {
		rows, cols := shape[0], shape[1]
		symbols := make([]byte, rows*cols)
		for i := range symbols {
			symbols[i] = ".xo"[random.IntN(3)]
		}
		at := func(row, col int) byte { return symbols[row*cols+col] }
		b, f := read(t, rows, cols, at)
		mirrored, _ := read(t, rows, cols, func(row, col int) byte { return at(row, cols-1-col) })
		flipped, _ := read(t, rows, cols, func(row, col int) byte { return at(rows-1-row, col) })
		turned, _ := read(t, cols, rows, func(col, row int) byte { return at(rows-1-row, col) })
		for _, image := range []Board{mirrored, flipped, turned} {
			if f.Key(image) != f.Key(b) {
				t.Fatalf("an image of %s, in %d rows, has another key", symbols, rows)
			}
		}
		changed := random.IntN(len(symbols))
		symbols[changed] = '#'
		other, _ := read(t, rows, cols, at)
		if f.Key(other) == f.Key(b) {
			t.Fatalf("cell %d of %s, in %d rows, is not in its key", changed, symbols, rows)
		}
	}
}

func TestALongerBoardDoesNotFit(t *testing.T) {
	for _, shape := range largest[1:] {
		row := strings.Repeat(".", shape[1]+1)
		if _, _, fits := Read(strings.Repeat(row+"/", shape[0]-1)+row, '.'); fits {
			t.Errorf("%dx%d fits", shape[0], shape[1]+1)
		}
	}
}
