package domineering

import (
	"context"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

var spellings = []struct{ read, stored string }{
	{"2x3", ".../..."}, {"2×3", ".../..."}, {"1X9", "........."}, {"1x1", "."},
	{"..|.#", "../.#"}, {" .. / .# ", "../.#"}, {"..\r\n.#\r\n", "../.#"},
	{"####/#..#/##.#/####", "../#."}, {"##########/########../#########.", "../#."},
	{"##/#.", "."}, {".#/#.", "0"}, {"###", "0"}, {"0", "0"},
	{"...#./####.", "./.+..."}, {"..#./###.", "..+./."}, {"..#.", ".."},
	{"2x2 + 1x2", "..+../.."}, {"..+..", "..+.."}, {"0+..", ".."},
}

func TestSpellings(t *testing.T) {
	s := newSolver()
	for _, c := range spellings {
		if got := parse(t, s, c.read).String(); got != c.stored {
			t.Errorf("%q is stored as %s, want %s", c.read, got, c.stored)
		}
	}
}

var refusals = []struct{ text, message string }{
	{".../..", "column 5: ragged rows: row 2 has length 2, but row 1 has length 3"},
	{"..\n...", "line 2, column 1: ragged rows"},
	{"../.o", "column 5: expected . for a free cell or # for a blocked one, not 'o'"},
	{"../", "column 4: expected a row"},
	{".. ..", "column 3: this space could mean several things"},
	{"4x", "column 3: expected the number of columns"},
	{"0x4", "column 1: a rectangle has at least one row"},
	{"2x2x2", "column 4: expected + or the end"},
	{"99999999999999999999x2", "the game is past the length limit"},
	{strings.Repeat("900x900+", 9) + "1x1", "the game is past the length limit"},
	{"1/3", "column 3: 1/3 is not a short game"},
	{"2x2+1/0", "column 7: the denominator is zero"},
	{"{3|2|1}", "column 5: ambiguous bars"},
}

func TestBadBoardsAreRefusedWithPlaceAndCause(t *testing.T) {
	s := newSolver()
	for _, c := range refusals {
		if _, err := s.Parse(context.Background(), c.text); !input.IsBad(err) || !strings.HasPrefix(err.Error(), c.message) {
			t.Errorf("%q: got %v, want %s", c.text, err, c.message)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range spellings {
		f.Add(c.read)
	}
	for _, c := range refusals {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, ctx := solver.New(ruleset{}, input.Limits{Length: 2_000, Work: 50_000, Search: 5_000}), context.Background()
		p, err := s.Parse(ctx, text)
		if err != nil {
			if !input.IsBad(err) {
				t.Errorf("%q: %v does not blame the input", text, err)
			}
			return
		}
		full, fullErr := s.Solve(ctx, p, solver.Request{})
		quick, quickErr := s.Solve(ctx, p, solver.Request{OutcomeOnly: true})
		if fullErr == nil && quickErr == nil && full.Outcome != quick.Outcome {
			t.Errorf("%q is in %s by its form and in %s by search", text, full.Outcome, quick.Outcome)
		}
		if again := parse(t, newSolver(), p.String()); !solver.IsLiteral(p) && again.String() != p.String() {
			t.Errorf("%q is stored as %s, which reads back as %s", text, p, again)
		}
	})
}
