package conformance_test

import (
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/conformance"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// kayles takes a pin or two from a row, and leaves gaps.
const kayles = `players = 2
def moves(row, player):
    return [row[:i] + "." * n + row[i + n:] for n in (1, 2) for i in range(len(row)) if row[i:i + n] == "i" * n]
`

const (
	rows     = "def positions(size): return ['i' * size]\n"
	pins     = "def size(row): return row.count('i')\n"
	trueSums = "def parts(row): return row.split('.')\n"
)

func load(t *testing.T, source string) solver.Ruleset {
	t.Helper()
	r, err := rulesets.Script(t.Context(), "mine.star", source, input.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestFaultsAreNamedAtASmallestPosition(t *testing.T) {
	const dominoes = "players = 2\ndef moves(p, player): return board.place(p, ['./.', '..'][player])\n"
	for source, want := range map[string]string{
		kayles + rows + pins + trueSums: "",
		kayles + rows + pins + "def parts(row): return ['i'] * row.count('i')": "mine.star:6:5: parts is not a true sum: " +
			"ii is taken for i+i, but L's move from ii to .. has no match in i+i",
		kayles + rows + pins + "def normalise(row): return row.replace('.', '')": "mine.star:6:5: normalise changes the game: " +
			"i.i is taken for ii, but L's move from ii to .. has no match in i.i",
		// Equal in normal play, but not the same tree.
		kayles + rows + pins + "def normalise(row): return '' if row.strip('.') == 'i.i' else row": "normalise changes the game: i.i is taken for 0",
		kayles + rows + trueSums: "mine.star:5:5: sizes do not add: . has size 1, but as the sum 0 it has size 0; define size(position)",
		kayles + rows + trueSums + "def size(row): return row.count('i') + int('i.i' in row)": "mine.star:6:5: sizes do not add: " +
			"i.i has size 3, but as the sum i+i it has size 2",
		kayles + "def positions(size): return ['i' * size] * (1 + size // 3)": "mine.star:4:5: positions(3) lists iii twice",
		kayles + "def positions(size): return ['i' * min(size, 2)]":           "mine.star:4:5: positions(3) lists ii, whose size is 2",
		kayles + pins + trueSums + "def positions(size): return ['.'.join(['i'] * size)]": "mine.star:6:5: " +
			"positions(2) lists i.i, which is not connected: it is i+i",
		kayles + rows + "def features(row): return [1]":                                    `mine.star:5:5: features("i"): it must return a dict, not the list [1]`,
		kayles + pins + "example = 'iii'\ndef normalise(row): return row.replace('.', '')": "normalise changes the game: i.i is taken for ii",
		dominoes + "board = grid(split=True, symmetry='mirror')":                           "",
		"players = 2\nboard = ruleset('domineering')\nmoves = lambda p, player: [p[:2] + '#' + p[3:]] if p == '.....' else ['##'] if p == '..#..' else []": "" +
			"mine.star:2:1: the board cannot be split: ..#.. is taken for ..+..",
		dominoes + "board = grid(symmetry='transpose')": "mine.star:3:1: the symmetry transpose changes the game: .. is taken for ./.",
		"players = 2\nboard = strip(split=True)\ndef moves(p, player): return board.place(p, '.') + board.place(p, '.#.')": "mine.star:2:1: " +
			"the board cannot be split: .#. is taken for .+.",
		"players = 2\nboard = heaps(sort=True)\ndef moves(h, player): return [h[1:], h[:-1] + [h[-1] // 2]]": "the board's own spelling changes the game",
		"players = 2\nboard = heaps(count=2, sort=True)\ndef moves(h, player): return [[h[0], h[1] - 1]]": "a heap is a whole number from 0; " +
			"moves must be right on each position as it was returned, before it is normalised or split",
	} {
		_, err := conformance.Script(t.Context(), load(t, source), conformance.Options{Work: conformance.ShortWork, MaxSize: 6})
		if want == "" && err != nil || want != "" && (!input.IsBad(err) || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s\ngives %v\nwant  %s", source, err, want)
		}
	}
}

// No listed heap reaches one that normalise takes for a smaller.
func TestAFalsePeriodIsFound(t *testing.T) {
	r := load(t, `players = 2
board = heaps(split=True)
moves = lambda heap, player: [heap - 1]
normalise = lambda heap: heap - 2 if heap > 5 else heap`)
	for _, options := range []conformance.Options{{MaxSize: 6}, {MaxSize: 2, Games: []string{"6"}}} {
		options.Work = conformance.ShortWork
		_, err := conformance.Script(t.Context(), r, options)
		if err == nil || !strings.Contains(err.Error(), "normalise changes the game: 6 is taken for 4") {
			t.Errorf("%+v gives %v", options, err)
		}
	}
}

func TestTheReportSaysHowFarItGot(t *testing.T) {
	const wrongFromSix = kayles + rows + "def parts(row): return ['iii', 'iii'] if row == 'iiiiii' else [row]\nnormalise = lambda row: row.lower()"
	r := load(t, wrongFromSix)
	huge := strings.Repeat("i", 60)
	report, err := conformance.Script(t.Context(), r, conformance.Options{Work: 200_000, MaxSize: 5, Games: []string{"IIIII", huge}})
	if err != nil || report.Size != 5 || report.Positions != 6 || len(report.TooLarge) != 1 {
		t.Errorf("up to size 5: %+v with error %v", report, err)
	}
	if _, err := conformance.Script(t.Context(), r, conformance.Options{Work: 200_000, MaxSize: 5, Games: []string{"IIIIII"}}); !input.IsBad(err) {
		t.Errorf("the game of size 6 gives %v", err)
	}
	report, err = conformance.Script(t.Context(), r, conformance.Options{Work: 300, MaxSize: 9})
	if err != nil || report.Size < 1 || report.Size > 4 {
		t.Errorf("with little work: %+v with error %v", report, err)
	}
}
