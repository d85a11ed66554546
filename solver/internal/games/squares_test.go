package games

import (
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

func trial(t *testing.T, notation picture.Notation, moves func(picture.Board, int) []picture.Move) *solver.Solver {
	t.Helper()
	r, err := newSquareGame(solver.Info{Name: "trial", Players: 2, Convention: solver.Normal}, notation, moves)
	if err != nil {
		t.Fatal(err)
	}
	return solver.New(r, input.Limits{})
}

// valueOf returns a game's value, or else why it has none.
func valueOf(t *testing.T, s *solver.Solver, game string) string {
	p, err := s.Parse(t.Context(), game)
	if err != nil {
		return err.Error()
	}
	result, err := s.Solve(t.Context(), p, solver.Request{})
	if err != nil {
		return err.Error()
	}
	return result.Value
}

// nodeKayles takes a cell with its neighbours.
func nodeKayles(b picture.Board, _ int) (moves []picture.Move) {
	for c := range b.Cells() {
		near := slices.DeleteFunc(b.Tiling.Neighbours(c), func(d picture.Cell) bool { return b.At(d) == picture.Absent })
		moves = append(moves, picture.Cover(append(near, c)...))
	}
	return moves
}

// On a path this is Dawson's Chess, the octal game .137.
func TestALoneCellWithAMoveIsKept(t *testing.T) {
	s := trial(t, picture.Notation{Absent: "#", Free: "."}, nodeKayles)
	for i, want := range []string{"*", "*", "*2", "0", "*3", "*", "*", "0", "*3", "*3"} {
		if got := valueOf(t, s, strings.Repeat(".", i+1)); got != want {
			t.Errorf("a path of %d is %s, want %s", i+1, got, want)
		}
	}
	if got := valueOf(t, s, ".#.+."); got != "*" {
		t.Errorf("three lone cells are %s", got)
	}
}

func TestAStripIsEnumeratedAsOneRow(t *testing.T) {
	s := trial(t, picture.Notation{Tiling: picture.Strip, Absent: "#", Stones: stonesOf(2)}, clobberMoves)
	group := solver.Group{Size: 3, Components: 1}
	var listed []string
	for index := range 3 {
		for p, err := range s.Enumerate(t.Context(), group, solver.Shard{Index: index, Count: 3}) {
			if err != nil {
				t.Fatal(err)
			}
			listed = append(listed, p.String())
		}
	}
	slices.Sort(listed)
	count, _ := solver.Count(s.Ruleset(), group)
	if got := strings.Join(listed, " "); got != "ooo oox oxo oxx xoo xox xxo xxx" || count != 8 {
		t.Errorf("counted %d, and listed %s", count, got)
	}
}

func TestRulesThatLeaveTheirPartAreRefused(t *testing.T) {
	// A stone takes any other, or steps off the board, in one direction.
	toward := func(rows, cols int, onto func(picture.Piece) bool) *solver.Solver {
		return trial(t, picture.Notation{Absent: ".", Stones: stonesOf(2)}, func(b picture.Board, _ int) (moves []picture.Move) {
			for from := range b.Cells() {
				to := picture.Cell{Row: from.Row + rows, Col: from.Col + cols}
				if onto(b.At(to)) {
					moves = append(moves, picture.Move{{Cell: from}, {Cell: to, Piece: b.At(from)}})
				}
			}
			return moves
		})
	}
	diagonal := toward(1, 1, func(p picture.Piece) bool { return p != picture.Absent })
	if got := valueOf(t, diagonal, "x./.o"); got != "the rules of trial reach from one part of x./.o to another" {
		t.Errorf("a diagonal move gives %s", got)
	}
	offTheEdge := toward(0, -1, func(p picture.Piece) bool { return p == picture.Absent })
	if got := valueOf(t, offTheEdge, "xo"); got != "the rules of trial change an absent cell of xo" {
		t.Errorf("a move off the edge gives %s", got)
	}
	for _, notation := range []picture.Notation{{Free: "."}, {Tiling: picture.Triangles, Absent: ".", Free: "<>"}} {
		if _, err := newSquareGame(solver.Info{}, notation, nodeKayles); !input.IsBad(err) {
			t.Errorf("the notation %v gives %v", notation, err)
		}
	}
}
