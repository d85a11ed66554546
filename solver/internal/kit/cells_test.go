package kit

import (
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/picture"
)

var threeStones = []string{"Ll", "C", "R"}

var sampleCells = map[string]CellOptions{
	"whole":     {Notation: picture.Notation{Absent: "#", Free: ".", Stones: threeStones}},
	"sides":     {Notation: picture.Notation{Absent: "#", Free: ".", Stones: threeStones}, Split: BySides, Start: "."},
	"corners":   {Notation: picture.Notation{Absent: "#", Free: "."}, Split: ByCorners},
	"strip":     {Notation: picture.Notation{Tiling: picture.Strip, Absent: "#", Free: ".", Stones: threeStones}, Split: BySides},
	"triangles": {Notation: picture.Notation{Tiling: picture.Triangles, Absent: ".", Free: "<>"}, Split: BySides},
	"stones":    {Notation: picture.Notation{Tiling: picture.Triangles, Absent: ".", Free: "<>", Stones: threeStones}, Split: BySides},
}

func cellsOf(t testing.TB, options CellOptions) *Cells {
	t.Helper()
	c, err := NewCells(options)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestCellSpellings(t *testing.T) {
	for _, c := range []struct{ board, text, want string }{
		{"whole", "####|#l#.\n####", "L#."},
		{"whole", "2 x 3", ".../..."},
		{"whole", "##", "0"},
		{"whole", "../.", "column 4: ragged rows: row 2 has length 1, but row 1 has length 2"},
		{"whole", "201x200", "column 1: a board has at most 40000 cells"},
		{"sides", "L.#./###.", "./.+L."},
		{"corners", ".#./#.#/###/#..", "..+.#./#.#"},
		{"strip", "L.#RC", "L.+RC"},
		{"strip", "2x2", "column 1: a strip has one row"},
		{"triangles", ".><./.<>.", "></<>"},
		{"triangles", "><>/.>", "<>/>."},
		{"stones", "LC", "LC"},
		{"stones", ".LC/.<>", "../LC/<>"},
		{"stones", ">L/<>", "../>L/<>"},
	} {
		if got := spelled(cellsOf(t, sampleCells[c.board]), c.text); got != c.want {
			t.Errorf("%s: %q gives %s, want %s", c.board, c.text, got, c.want)
		}
	}
}

func TestEachBoardListsWhatItCounts(t *testing.T) {
	type listed interface {
		Board
		Lister
	}
	boards := []listed{Heaps{}, Heaps{Sort: true}, Heaps{Split: true}, Heaps{Fixed: 1}, Heaps{Fixed: 3}, Heaps{Fixed: 3, Sort: true}}
	for _, options := range sampleCells {
		boards = append(boards, cellsOf(t, options))
	}
	for i, board := range boards {
		s := solverOf(board)
		for size := range 9 {
			count, exact := board.Count(size)
			if count > 30_000 {
				break
			}
			var all []string
			for shard := range 5 {
				all = slices.AppendSeq(all, board.List(size, solver.Shard{Index: shard, Count: 5}))
			}
			for _, text := range all {
				if parts := board.AppendParts(nil, s, text); !slices.Equal(parts, []string{text}) || board.Size(s, text) != size {
					t.Fatalf("board %d lists %s at size %d, which is %q", i, text, size, parts)
				}
			}
			slices.Sort(all)
			if distinct := len(slices.Compact(slices.Clone(all))); !exact || int64(distinct) != count || distinct != len(all) {
				t.Errorf("board %d lists %d of size %d, %d of them distinct, and counts %d", i, len(all), size, distinct, count)
			}
		}
	}
}

// The classes under all symmetries are the free polyominoes and polyiamonds, OEIS A000105 and A000577,
// and under the turns alone the one-sided ones, A000988 and A006534.
func TestSymmetriesLeaveThePublishedNumberOfClasses(t *testing.T) {
	for _, c := range []struct {
		board, symmetries string
		size, classes     int
	}{
		{"sides", "turn mirror", 7, 108}, {"sides", "transpose flip", 7, 108}, {"sides", "turn half-turn", 7, 196},
		{"triangles", "turn flip", 9, 160}, {"triangles", "turn mirror", 9, 160}, {"triangles", "turn half-turn", 9, 307},
	} {
		options := sampleCells[c.board]
		options.Symmetries = strings.Fields(c.symmetries)
		board := cellsOf(t, options)
		s, classes := solverOf(board), map[string]bool{}
		for text := range board.List(c.size, solver.Shard{}) {
			classes[partOfSize(s.Ruleset().(*Game), text, c.size).Representative(s)] = true
		}
		if len(classes) != c.classes {
			t.Errorf("%s under %s: %d classes, want %d", c.board, c.symmetries, len(classes), c.classes)
		}
	}
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		board, text string
		pattern     Pattern
		want        string
	}{
		{"whole", "LC/C.", Pattern{"LC", ".L", false}, ".L/C."},
		{"whole", "LC/C.", Pattern{"LC", ".L", true}, ".C/L. .L/C."},
		{"whole", "../..", Pattern{"..", "##", true}, "##/.. #./#. .#/.# ../##"},
		{"whole", "L.L", Pattern{"#L", "?R", false}, "R.L"},
		{"whole", "L./.L", Pattern{"L?/?L", "C?/??", false}, "C./.L"},
		{"strip", "L.R.L", Pattern{"L.", ".L", true}, ".LR.L L.RL."},
		{"triangles", "<>/></<>", Pattern{"><", "..", false}, "<>/../<>"},
		{"triangles", "<>/><", Pattern{"<>", "..", true}, "../>< .>/.< <./>."},
		{"stones", "LC/CL", Pattern{"LC", ".L", true}, ".C/LL .L/CL LL/C."},
		{"whole", "..", Pattern{"..", "#", false}, `the patterns ".." and "#" differ in shape`},
		{"whole", "..", Pattern{"#.", "..", false}, `the pattern "#.": an absent cell is out of the game for good`},
		{"whole", "..", Pattern{"?.", "LL", false}, `the pattern "?.": a cell that is ? before must be ? after`},
		{"whole", "..", Pattern{"x", ".", false}, `the pattern "x": "x" is not a symbol of this board, which has #.LlCR`},
		{"triangles", "<>", Pattern{"<<", "..", false}, `the triangles of the pattern "<<" must alternate along rows and columns`},
	} {
		board := cellsOf(t, sampleCells[c.board])
		results, err := board.Replace(solverOf(board), c.text, c.pattern)
		slices.Sort(results)
		got := strings.Join(results, " ")
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%+v on %s gives %s, want %s", c.pattern, c.text, got, c.want)
		}
	}
}

func TestMovesAreNamedByTheCellsThatChange(t *testing.T) {
	for _, c := range []struct{ board, from, to, want string }{
		{"whole", "..L", "L#.", "c1-a1-b1"},
		{"strip", "LCR.", "R.", "a1-b1"},
		{"strip", "LC", "", "a1-b1"},
		{"strip", "LC", "LCR", ""},
		{"strip", "LCR", "L+R", ""},
		{"triangles", "></<>", "<>", "a1-b1"},
		{"stones", "../>L/<>", "../>C/<>", "b1"},
	} {
		board := cellsOf(t, sampleCells[c.board])
		if got := board.nameMove(solverOf(board), c.from, c.to, 0); got != c.want {
			t.Errorf("%s to %s is named %q, want %q", c.from, c.to, got, c.want)
		}
	}
}
