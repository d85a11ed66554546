package games_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/conformance"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// twinOf returns the script that is shown for a ruleset. It has none of the ruleset's Go code.
func twinOf(t *testing.T, s *solver.Solver) *solver.Solver {
	t.Helper()
	source, err := rulesets.Twin(s.Ruleset())
	if err != nil {
		t.Fatal(err)
	}
	r, err := rulesets.Script(t.Context(), "twin.star", source, input.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return solver.New(r, input.Limits{})
}

// randomBoard walks over a grid, and leaves a symbol on so many cells.
func randomBoard(random *rand.Rand, cells int, symbols string) string {
	shapes := [][2]int{{3, 3}, {2, 4}, {1, 12}, {12, 1}, {2, 12}, {12, 3}, {7, 7}}
	shape := shapes[random.IntN(len(shapes))]
	rows, cols := shape[0], shape[1]
	text := []byte(strings.Repeat(strings.Repeat("#", cols)+"/", rows))
	row, col := 0, 0
	for range cells {
		text[row*(cols+1)+col] = symbols[random.IntN(len(symbols))]
		if random.IntN(rows+cols) < rows {
			row, col = (row+1)%rows, random.IntN(3)/2+col
		} else {
			col++
		}
		col %= cols
	}
	return string(text[:len(text)-1])
}

func TestGoSolversAgreeWithTheirTwins(t *testing.T) {
	board := func(cells int, symbols string) func(*rand.Rand) string {
		return func(random *rand.Rand) string { return randomBoard(random, cells, symbols) }
	}
	for name, draw := range map[string]func(*rand.Rand) string{
		"amazons": board(8, "....xo"), "clobber": board(12, "xo"), "nogo": board(8, "....xo"), "cram": board(16, "."),
		"toads": func(random *rand.Rand) string { return randomText(random, 10, "ttff..") },
		"chomp": func(random *rand.Rand) string {
			return fmt.Sprint(4+random.IntN(3), ",", 3+random.IntN(2), ",", random.IntN(4))
		},
		"rgb-hackenbush": func(random *rand.Rand) string {
			stalk := func() string { return randomText(random, 1+random.IntN(2), "lre") }
			return fmt.Sprintf("%s(%s;%s(%s;%s))", stalk(), stalk(), stalk(), stalk(), stalk())
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, random := newSolver(t, name), rand.New(rand.NewPCG(1, 15))
			twin, searcher := twinOf(t, s), newSolver(t, name)
			for compared := 0; compared < 40; {
				text := draw(random)
				p, err := s.Parse(t.Context(), text)
				if err != nil && strings.Contains(err.Error(), "no liberty") {
					continue
				}
				compared++
				if parse(t, twin, text).String() != p.String() {
					t.Fatalf("its twin does not spell %s as %s", text, p)
				}
				for _, c := range []solver.Convention{solver.Normal, solver.Misere} {
					want := solve(t, twin, text, solver.Request{Convention: c, OutcomeOnly: c != solver.Normal})
					got := solve(t, searcher, text, solver.Request{Convention: c, OutcomeOnly: true})
					if got.Outcome != want.Outcome {
						t.Errorf("%s is %s under %s, want %s", text, got.Outcome, c, want.Outcome)
					}
				}
				got, want := solve(t, s, text, solver.Request{}), solve(t, twin, text, solver.Request{})
				if got.Value != want.Value {
					t.Errorf("%s is %s, want %s", text, got.Value, want.Value)
				}
			}
		})
	}
}

func randomText(random *rand.Rand, length int, symbols string) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = symbols[random.IntN(len(symbols))]
	}
	return string(text)
}

// A period that is found too soon would show here, since the twin solves every heap.
func TestRandomOctalGamesAgreeWithTheirTwins(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 8))
	for range 30 {
		code := randomText(random, 1, "0004") + "." + randomText(random, random.IntN(3), "01234567") + randomText(random, 1, "1234567")
		s := newSolver(t, "octal:"+code)
		twin := twinOf(t, s)
		for heap := 70; heap > 0; heap-- {
			got, want := solve(t, s, strconv.Itoa(heap), solver.Request{}), solve(t, twin, strconv.Itoa(heap), solver.Request{})
			if got.Value != want.Value {
				t.Fatalf("in %s a heap of %d is %s, want %s", code, heap, got.Value, want.Value)
			}
		}
	}
}

// No command checks the shortcuts of a shipped script, as they do a user's.
func TestTheScriptsShortcutsAreSound(t *testing.T) {
	for _, name := range strings.Fields("amazons nogo konane cram toppling:3 toads push shove col snort:3 octal:4.726 chomp rgb-hackenbush") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report, err := conformance.Script(t.Context(), twinOf(t, newSolver(t, name)).Ruleset(), conformance.Options{Work: 600_000, MaxSize: 5})
			if err != nil || report.Size < 3 {
				t.Errorf("it is checked to size %d, with error %v", report.Size, err)
			}
		})
	}
}

// spanningBoard is a staircase of one symbol from corner to corner. Its first and last few cells are drawn from others.
func spanningBoard(random *rand.Rand, rows, cols int, filling byte, atEnds string) string {
	const fromEnd = 3
	text := []byte(strings.Repeat(strings.Repeat("#", cols)+"/", rows))
	isMirrored := random.IntN(2) == 0
	row, col := 0, 0
	for step := range rows + cols - 1 {
		at := row*(cols+1) + col
		if isMirrored {
			at = row*(cols+1) + cols - 1 - col
		}
		text[at] = filling
		left := rows + cols - 2 - step
		if min(step, left) < fromEnd {
			text[at] = atEnds[random.IntN(len(atEnds))]
		}
		if random.IntN(max(left, 1)) < rows-1-row {
			row++
		} else {
			col++
		}
	}
	return string(text[:len(text)-1])
}

// Each shape fills a frame to its last bit, or is just too large for it.
func TestBoardsThatFillAWord(t *testing.T) {
	shapes := [][2]int{{7, 7}, {7, 8}, {8, 8}, {9, 6}, {5, 12}, {4, 15}, {20, 3}, {2, 31}, {2, 32}, {1, 64}, {1, 65}}
	for _, game := range []struct {
		name    string
		filling byte
		atEnds  string
		shapes  [][2]int
	}{
		{"amazons", 'x', "..oxx", shapes[:6]}, {"clobber", 'x', "xo", shapes}, {"nogo", 'x', "..o", shapes}, {"cram", '.', ".", shapes[:8]},
		{"toads", 't', "ff.", [][2]int{{1, 31}, {1, 32}, {1, 33}, {1, 36}}},
	} {
		t.Run(game.name, func(t *testing.T) {
			t.Parallel()
			s, random := newSolver(t, game.name), rand.New(rand.NewPCG(1, 64))
			twin, searcher := twinOf(t, s), newSolver(t, game.name)
			for _, shape := range slices.Repeat(game.shapes, 3) {
				text := spanningBoard(random, shape[0], shape[1], game.filling, game.atEnds)
				if _, err := s.Parse(t.Context(), text); input.IsBad(err) && game.name == "nogo" {
					continue
				}
				got, want := solve(t, s, text, solver.Request{}), solve(t, twin, text, solver.Request{})
				searched := solve(t, searcher, text, solver.Request{OutcomeOnly: true})
				if got.Value != want.Value || searched.Outcome != want.Outcome {
					t.Errorf("%s is %s and by search %s, want %s", text, got.Value, searched.Outcome, want.Value)
				}
			}
		})
	}
}
