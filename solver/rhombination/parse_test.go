package rhombination_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

var spellings = map[string]string{
	"<>/></<>":                 "<>/></<>",
	"<>|><|<>":                 "<>/></<>",
	"\n  <>\r\n  >< \r\n <>\n": "<>/></<>",
	"<>/\n></\n<>":             "<>/></<>",
	"|<>|\n|><|\n|<>|":         "<>/></<>",
	"<>/>":                     "<>/>.",
	"..../.<>./.>":             "<>/>.",
	"<>//<>":                   "<>+<>",
	"<>/>. + </>":              "</>+<>/>.",
	"<>..<":                    "<>",
	"><":                       "0",
	"...":                      "0",
	"0+0":                      "0",
	".>.":                      ">",
}

func TestStoredSpelling(t *testing.T) {
	for text, want := range spellings {
		if p, _ := solve(t, newSolver(t), text); p.String() != want {
			t.Errorf("%q is stored as %s, want %s", text, p, want)
		}
	}
}

func TestBadBoards(t *testing.T) {
	for text, want := range map[string]string{
		"<>/>x":     "column 5: 'x' is not part of a board",
		"<>/<>":     "column 4: the < in row 2 points the wrong way",
		"<>\n>>":    "line 2, column 2: the > in row 2 points the wrong way",
		"<>+<<":     "column 5: the < in row 1",
		"<>+":       "column 4: a game is missing",
		"//":        "column 1: the board has no cells",
		"{<>|<<|}":  "column 6: the < in row 1",
		"1_L+<>/>é": "column 9: 'é' is not part",
	} {
		if _, err := newSolver(t).Parse(t.Context(), text); !input.IsBad(err) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestHugeBoardsAreRefused(t *testing.T) {
	const n = 50_000
	for limit, text := range map[string]string{
		"work": strings.Repeat("</>/", n),
		// A short text whose two arms span a huge box.
		"length": strings.Repeat("<>", n) + "/" + strings.Repeat("><", n) + strings.Repeat("/</>", n),
	} {
		s := newSolver(t)
		p, err := s.Parse(t.Context(), text)
		if err == nil {
			_, err = s.Solve(t.Context(), p, solver.Request{})
		}
		if past, ok := errors.AsType[*input.LimitError](err); !ok || past.Limit != limit {
			t.Errorf("got %v, want the %s limit", err, limit)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := solver.New(newSolver(t).Ruleset(), input.Limits{Work: 100_000, Depth: 50})
		p, err := s.Parse(t.Context(), text)
		if err != nil {
			if !input.IsBad(err) {
				t.Fatalf("%q: %v does not blame the input", text, err)
			}
			return
		}
		again, err := newSolver(t).Parse(t.Context(), p.String())
		if err != nil || again.String() != p.String() || again.Size() != p.Size() {
			t.Fatalf("%q is stored as %s, which reads back as %v (%v)", text, p, again, err)
		}
	})
}
