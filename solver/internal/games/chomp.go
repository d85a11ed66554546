package games

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
	"github.com/cgtdb/cgtdb/solver/internal/plus"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
	"github.com/cgtdb/cgtdb/solver/picture"
)

type chomp struct {
	*kit.Game
	kit.Enumeration
	twin
}

// NewChomp returns the game of Frederik Schuh and David Gale.
func NewChomp(string) (solver.Ruleset, error) {
	info := solver.Info{
		Name: "chomp", Summary: "take a cell with all right of it and below it, but never the top left one", Example: "3,3,1",
		Players: 2, Convention: solver.Normal,
	}
	g := kit.NewGame(info, bars{}, chompMoves, input.Limits{})
	return chomp{g, g.Enumeration(bars{}), twinOf("chomp", 2)}, nil
}

// bars is the board of Chomp. A position is the lengths of its rows from the top, which never rise.
type bars struct{ kit.Heaps }

// mostSquares is that of any other board.
const mostSquares = 40_000

// rowLength finds each number of 3,2,4 or of 3 2 4.
var rowLength = regexp.MustCompile(`\d+`)

func (bars) Traits() kit.Traits { return kit.Traits{DropsIdle: true} }

// Read also takes AxB for A rows of B cells.
func (bars) Read(s *solver.Solver, term string) (string, error) {
	in := scan.Scanner{Text: term}
	if in.Digits() != "" && in.Accept(plus.Times...) {
		return readBar(term)
	}
	s.Budget().Look(len(term) / 32)
	in = scan.Scanner{Text: term}
	rows, err := kit.ScanHeaps(&in)
	if err != nil {
		return "", err
	}
	for i := 1; i < len(rows); i++ {
		if rows[i] > rows[i-1] {
			offset := rowLength.FindAllStringIndex(term, i+1)[i][0]
			return "", input.Syntax(term, offset, "row %d is longer than the one above it", i+1)
		}
	}
	if kit.Counters(rows) > mostSquares {
		return "", tooManySquares(term)
	}
	return kit.Heaps{}.Plain(rows)
}

// tooManySquares is final, or a long row would be read as an integer.
func tooManySquares(term string) error {
	return scan.Final(input.Syntax(term, 0, "a board has at most %d cells", mostSquares))
}

func readBar(term string) (string, error) {
	sides, err := plus.ParseSides(term, 2)
	if err != nil {
		return "", err
	}
	if sides.Volume() > mostSquares {
		return "", tooManySquares(term)
	}
	return kit.SpellHeaps(slices.Repeat([]int64{int64(sides[1])}, sides[0])), nil
}

// bites yields each cell that may be taken, with the rows that are then left. Those must not be kept, and may end in empty ones.
func bites(rows []int64) iter.Seq2[picture.Cell, []int64] {
	return func(yield func(picture.Cell, []int64) bool) {
		left := make([]int64, len(rows))
		for row, length := range rows {
			copy(left, rows[:row])
			for col := int64(max(1-row, 0)); col < length; col++ {
				for below := row; below < len(rows); below++ {
					left[below] = min(rows[below], col)
				}
				if !yield(picture.Cell{Row: row, Col: int(col)}, left) {
					return
				}
			}
		}
	}
}

func (bars) NameMoves(s *solver.Solver, text string, _ int, _ kit.Moves) (moves []kit.NamedMove) {
	for cell, left := range bites(kit.HeapsOf(text)) {
		s.Budget().Spend(1 + len(text)/16)
		result, _ := kit.Heaps{}.Plain(slices.Clone(left))
		moves = append(moves, kit.NamedMove{Name: cell.String(), Result: result})
	}
	return moves
}

func chompMoves(s *solver.Solver, text string, player int) []string {
	return kit.Results(bars{}.NameMoves(s, text, player, nil))
}

// Picture leaves a sum to be drawn part by part.
func (bars) Picture(_ *solver.Solver, text string) picture.Picture {
	rows := kit.HeapsOf(text)
	if strings.Contains(text, "+") || int64(len(rows))*rows[0] > mostSquares {
		return nil
	}
	var cells []picture.Change
	for row, length := range rows {
		for col := range int(length) {
			cells = append(cells, picture.Change{Cell: picture.Cell{Row: row, Col: col}, Piece: picture.Free})
		}
	}
	return picture.Board{}.With(cells...)
}

// List yields the partitions.
func (bars) List(size int, shard solver.Shard) iter.Seq[string] {
	return func(yield func(string) bool) {
		for ascending := range (kit.Heaps{Sort: true}).List(size, shard) {
			rows := kit.HeapsOf(ascending)
			slices.Reverse(rows)
			if !yield(kit.SpellHeaps(rows)) {
				return
			}
		}
	}
}

func (bars) Count(size int) (int64, bool) { return kit.Heaps{Sort: true}.Count(size) }

// Edits adds or takes a cell wherever a partition is left.
func (r chomp) Edits(text string) (edits []solver.Edit, shown picture.Picture) {
	const mostRows = 16
	plain, err := bars{}.Read(solver.New(r, input.Limits{}), scan.Trim(text))
	if err != nil || strings.Contains(text, "+") || strings.Count(plain, ",") >= mostRows {
		return nil, nil
	}
	rows := append(kit.HeapsOf(plain), 0)
	above := int64(math.MaxInt64)
	for i, length := range rows {
		add := func(label string, after int64) {
			changed := slices.Replace(slices.Clone(rows), i, i+1, after)
			result, _ := kit.Heaps{}.Plain(changed)
			edits = append(edits, solver.Edit{Subject: "row " + strconv.Itoa(i+1), Label: label, Text: cmp.Or(result, "0")})
		}
		if length > 0 && length > rows[i+1] {
			add("take a cell", length-1)
		}
		if length < above {
			add("add a cell", length+1)
		}
		above = length
	}
	return edits, bars{}.Picture(nil, cmp.Or(plain, "0"))
}

func (chomp) Value(s *solver.Solver, part solver.Position) (conway.Value, bool) {
	known := solver.Cache[chompNimbers](s)
	if *known == nil {
		*known = chompNimbers{}
	}
	return s.Values().Nimber(int64(known.of(kit.HeapsOf(part.String()), s.Budget()))), true
}

// chompNimbers are by the lengths of the rows, as varints.
type chompNimbers map[string]int

func (known chompNimbers) of(rows []int64, budget *input.Budget) int {
	key := make([]byte, 0, 32)
	for len(rows) > 0 && rows[len(rows)-1] == 0 {
		rows = rows[:len(rows)-1]
	}
	for _, length := range rows {
		key = binary.AppendUvarint(key, uint64(length))
	}
	nimber, ok := known[string(key)]
	if ok {
		return nimber
	}
	cells := kit.Counters(rows)
	budget.Spend(2 + len(rows)/8)
	budget.Look(cells * (8 + len(rows)) / 32)
	budget.Enter()
	reached := make([]bool, cells) // no nimber is above the number of moves
	for _, left := range bites(rows) {
		reached[known.of(left, budget)] = true
	}
	budget.Leave()
	nimber = slices.Index(reached, false)
	known[string(key)] = nimber
	return nimber
}
