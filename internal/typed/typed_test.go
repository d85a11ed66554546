package typed_test

import (
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/typed"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func notesOn(t *testing.T, ruleset, text string) []string {
	t.Helper()
	r, err := rulesets.Lookup(ruleset)
	if err != nil {
		t.Fatal(err)
	}
	return typed.Notes(t.Context(), solver.New(r, input.Limits{Work: 1 << 16}), text)
}

func TestAProbableMistakeGetsOneNote(t *testing.T) {
	for _, c := range [][3]string{
		{"tree:2", "1/2^2", "in 1/2^2, ^ is up, not a power"},
		{"tree:2", "3^2^2^2", "^ is up, not a power"},
		{"domineering", "2x2+2 ^ 3", "^ is up, not a power"},
		{"tree:2", "2 * 3", "2 plus the nimber *3, not a product"},
		{"domineering", "2*3", "the rectangle is 2x3"},
		{"nim", "(1,2,3)", "(1,2,3) is Greene's number"},
		{"nim", "1+(1, 2, 3)", "the position of nim is 1, 2, 3"},
		{"nim:2", "3-1", "3-1 is read as integers, which come to (2)"},
		{"nim:2", "5+3-1", "3-1 is read as integers, which come to (2)"},
		{"col", "0 -- 1", "0 -- 1 is read as integers"},
		{"tree:2", "2*(3+5)", "2*(3+5) is a number plus a nimber, not a product"},
		{"tree:2", "{0 *|0}", "0 * is one game"},
		{"tree:2", "{0|↑ ∗}", "↑ * is one game"},
		{"tree:2", "{* 2|0}", "* 2 is one game"},
		{"toads", "tt--ff", "so the game is tt; write an empty cell as a dot"},
		{"toads", "t f", "so the game is tf;"},
		{"clobber", "x\t\to", "so the game is xo;"},
		{"clobber", "x-o/o-x", "write an empty cell as a dot"},
		{"col", "-0-1", "is read as integers"},
		{"col", "0-1,1-2-(0-1)", "the position of col is [0-1]"},
		{"nim:2", "1,3-5", "3-5 is no range"},
		{"nim:2", "1-3,5", "1-3 is no range"},
		{"nim:2", "1,000", "1,000 is two numbers"},
		{"nim:2", "1 000", "1 000 is two numbers"},
		{"tree:2", "3+−1", "is read as in 3+ -1"},
		{"tree:2", "+−1", "is read as in +-1"},
		{"rhombination", "<>. ><> <><", "so the game is <>+<>+<>"},
		{"domineering3d", "..\n..", "so the game is 4x1x1"},
		{"hackenbush", "AB CA", "so the game is ABCA@"},
	} {
		notes := notesOn(t, c[0], c[1])
		if len(notes) != 1 || !strings.Contains(notes[0], c[2]) {
			t.Errorf("%s %q gets %q, want %q", c[0], c[1], notes, c[2])
		}
	}
}

func TestOrdinarySpellingsGetNone(t *testing.T) {
	for ruleset, texts := range map[string][]string{
		"tree:2":       {"^2", "1/2^^", "2*3", "3-1", "3+-1", "{1 | 0}", "1/3^2", "1 *", "{0, * | 0}", "1+*(3+5)"},
		"amazons":      {"x . o", "x..o-x..o", "xo + ox", "xo\nox", "xo-1"},
		"rhombination": {"(1,2,3)", "<>.\n><>\n<><", "< > / > <", "<> + <>", "<>. / ><> / <><"},
		"domineering":  {"2 x 3", "..\n..", "2x3-2x3", "2x2+-1"},
		"nim:2":        {"18 11 9", "(1,3,6)", "(3)", "-3", "100,200", "1,2 - 3", "1 2-3", "[3]-[1]"},
		"nim":          {"[1,2,3]", "(1,2)"},
		"col":          {"0-1", "0-1 1-2", "0-1+0-1", "0-1+1", "(0-1,1-2)"},
		"hackenbush":   {"AB@ CA@"},
	} {
		for _, text := range texts {
			if notes := notesOn(t, ruleset, text); notes != nil {
				t.Errorf("%s %q gets %q", ruleset, text, notes)
			}
		}
	}
	for _, r := range rulesets.All() {
		if notes := notesOn(t, r.Info().Name, r.Info().Example); notes != nil {
			t.Errorf("the example of %s gets %q", r.Info().Name, notes)
		}
	}
}

// FuzzNotes also holds a text to the same game as its plain respelling.
func FuzzNotes(f *testing.F) {
	for _, seed := range []string{"1½^2", "(1,2,3)", "2 × 3−(1∗)", "0–1 1–2", "<>. ><>", "3+−1", "\xff‖"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"tree:2", "nim", "nim:2", "domineering", "col", "rhombination"} {
			notesOn(t, name, text)
			r, _ := rulesets.Lookup(name)
			s := solver.New(r, input.Limits{Work: 1 << 16})
			p, err := s.Parse(t.Context(), text)
			if err != nil {
				continue
			}
			plain, err := s.Parse(t.Context(), solver.PlainText(text))
			if err != nil || plain.String() != p.String() {
				t.Errorf("%s reads %q as %s, but its plain text as %v, %v", name, text, p, plain, err)
			}
		}
	})
}
