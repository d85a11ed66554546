package domineering

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/expected"
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
)

func newSolver() *solver.Solver { return solver.New(ruleset{}, input.Limits{}) }

func parse(t testing.TB, s *solver.Solver, text string) solver.Position {
	t.Helper()
	p, err := s.Parse(context.Background(), text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p
}

func solve(t testing.TB, s *solver.Solver, text string) solver.Result {
	t.Helper()
	result, err := s.Solve(context.Background(), parse(t, s, text), solver.Request{})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return result
}

// randomGrid blocks cells of a rectangle until only so many are free.
func randomGrid(random *rand.Rand, height, width, cells int) grid {
	text := []byte(rectangle(height, width))
	for left := height * width; left > cells; {
		if i := random.IntN(len(text)); text[i] == free {
			text[i] = blocked
			left--
		}
	}
	return grid(text)
}

// randomBoard is square or, as often, too long for a bitboard.
func randomBoard(random *rand.Rand, cells int) grid {
	height := 1 + random.IntN(5)
	width := (cells+height-1)/height + random.IntN(3)
	g := randomGrid(random, height, width, cells)
	if random.IntN(2) == 0 {
		return g.transposed()
	}
	return g
}

// sortedBytes is the same for two texts that differ in the order of options.
func sortedBytes(text string) string {
	bytes := []byte(text)
	slices.Sort(bytes)
	return string(bytes)
}

func TestRectanglesAgreeWithCGSuite(t *testing.T) {
	s := newSolver()
	values := s.Values()
	for _, row := range expected.Rows(t, "domineering-rectangles.tsv") {
		size, result := row["size"], solve(t, s, row["size"])
		want, err := values.Parse(row["cgsuite"])
		if err != nil || result.Conway != want || sortedBytes(result.Value) != sortedBytes(row["cgsuite"]) {
			t.Errorf("%s is %s, want %s (%v)", size, result.Value, row["cgsuite"], err)
		}
		for column, got := range map[string]string{
			"board": parse(t, s, size).String(), "outcome": result.Outcome,
			"mean": values.Mean(result.Conway).RatString(), "temperature": values.Temperature(result.Conway).RatString(),
		} {
			if got != row[column] {
				t.Errorf("%s: %s is %s, want %s", size, column, got, row[column])
			}
		}
	}
}

func TestSubsetsOfRectanglesHaveThePublishedNumberOfValues(t *testing.T) {
	for width, want := range map[int]int{4: 717, 5: 5891} {
		s, values := newSolver(), map[conway.Value]bool{}
		text := []byte(rectangle(4, width))
		for subset := range 1 << (4 * width) {
			for i := range 4 * width {
				text[i+i/width] = ".#"[subset>>i&1]
			}
			p, err := ruleset{}.Parse(s, string(text))
			if err != nil {
				t.Fatal(err)
			}
			values[s.Value(p)] = true
		}
		if len(values) != want {
			t.Errorf("the subsets of 4x%d have %d values, want %d", width, len(values), want)
		}
	}
}

func TestBoardHotterThanBerlekampsBound(t *testing.T) {
	s := newSolver()
	result := solve(t, s, ".#######./.#######./....#..../###.#.###/###...###/#....####/##...####/#..######")
	if got := s.Values().Temperature(result.Conway).RatString(); got != "33/16" {
		t.Errorf("the temperature is %s, want 33/16", got)
	}
}

// agreeWithNaive checks a board's value and its listed moves against the rules as written.
func agreeWithNaive(t *testing.T, s *solver.Solver, board string) {
	t.Helper()
	plain := naive.NewTable(2)
	tree, err := plain.Read("domineering", board)
	if err != nil {
		t.Fatal(err)
	}
	if result := solve(t, s, board); result.ID != plain.Form(tree).ID {
		t.Errorf("%s is not %s to the naive solver", board, result.Value)
	}
	if naive.Walk(plain, parse(t, s, board)) != tree {
		t.Errorf("%s lists the wrong moves", board)
	}
}

func TestRandomBoardsAgreeWithTheNaiveSolver(t *testing.T) {
	s, random := newSolver(), rand.New(rand.NewPCG(1, 0))
	for range 250 {
		agreeWithNaive(t, s, string(randomBoard(random, 2+random.IntN(15))))
	}
}

// The boards that docs/results.md shows.
func TestNotableBoardsOfTheSurvey(t *testing.T) {
	s := newSolver()
	for board, want := range map[string]string{
		"###.##/###.../##..##/...###/#.####/#.####":                             "*2",
		"###.####/###...../##..##.#/...#####/#.######/#.######":                 "*3",
		"#.#.#/#...#/..#../#.#.#":                                               "^^",
		"#.##./#..../..#.#/#.#../##..#/###.#":                                   "^3*",
		"###../#...#/#..../...##/.#.##":                                         "+-(2*)",
		"####./####./##.#./##.../....#/#...#/..###":                             "{3*|-1*}",
		"#####.#/#####.#/#.##.../#....##/..##..#/#.##.##":                       "^3",
		"########./###.##.../###....##/##..#####/...######/#.#######/#.#######": "*2",
	} {
		if got := solve(t, s, board).Value; got != want {
			t.Errorf("%s is %s, want %s", board, got, want)
		}
		agreeWithNaive(t, s, board)
	}
}

// The fast path itself transposes, so the transposed board is solved by walking its moves.
type walked struct{ solver.Ruleset }

func TestTransposingNegatesAndReflectingChangesNothing(t *testing.T) {
	s, walker := newSolver(), solver.New(walked{ruleset{}}, input.Limits{})
	random := rand.New(rand.NewPCG(2, 0))
	for range 150 {
		board := randomBoard(random, 2+random.IntN(16))
		g := solve(t, s, string(board)).Conway
		if solve(t, walker, string(board.transposed())).ID != s.Values().ID(s.Values().Neg(g)) {
			t.Errorf("the transpose of %s is not its negative", board)
		}
		if solve(t, walker, string(board.mirrored())).ID != s.Values().ID(g) {
			t.Errorf("the mirror image of %s has another value", board)
		}
	}
}

func TestEnumerationListsEachFixedPolyominoOnce(t *testing.T) {
	s := newSolver()
	for size, want := range []int{0, 1, 2, 6, 19, 63, 216, 760, 2725, 9910, 36446} {
		var boards []string
		for index := range 3 {
			for p := range (ruleset{}).Connected(size, solver.Shard{Index: index, Count: 3}) {
				boards = append(boards, p.String())
				if p.Size() != size || parse(t, s, p.String()) != p {
					t.Fatalf("%s is not a connected board of %d cells in its stored spelling", p, size)
				}
			}
		}
		listed := len(boards)
		slices.Sort(boards)
		counted, exact := ruleset{}.Count(size)
		if listed != want || len(slices.Compact(boards)) != want || counted != int64(want) || !exact {
			t.Errorf("%d cells: %d boards listed and %d counted, want %d distinct", size, listed, counted, want)
		}
	}
}

func TestBoardsTooLargeForAFormAreRefusedWithAWayOut(t *testing.T) {
	for board, work := range map[string]int64{"7x7": 0, "700x700": 0, "5x6": 100_000, "2x5000": 1_000_000} {
		s := solver.New(ruleset{}, input.Limits{Work: work})
		_, err := s.Solve(context.Background(), parse(t, s, board), solver.Request{})
		if _, ok := errors.AsType[*input.LimitError](err); !ok || !strings.Contains(err.Error(), "--outcome-only") {
			t.Errorf("%s: got %v", board, err)
		}
		if spent := s.Budget().Spent(); spent > 2_000_000 {
			t.Errorf("%s is refused only after %d steps", board, spent)
		}
	}
}

func TestRectanglesCostMoreThanTheirBound(t *testing.T) {
	for _, size := range []string{"3x3", "3x5", "3x8", "3x9", "4x4", "4x6", "5x5"} {
		s := newSolver()
		solve(t, s, size)
		if bound := int64(1) << grid(parse(t, s, size).String()).widestOpening(); bound < 16 || s.Budget().Spent() <= bound {
			t.Errorf("%s takes %d steps, and its bound is %d", size, s.Budget().Spent(), bound)
		}
	}
}
