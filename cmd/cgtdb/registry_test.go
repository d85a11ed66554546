package main

import (
	"fmt"
	"io"
	"iter"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/explorer"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// chop is a ruleset from outside package solver: take one of your stones from a strip, with all
// that lie to its right. That is a Hackenbush stalk, so xo is 1/2 and xoo is 1/4.
type chop struct {
	solver.Registry        // the others
	failing         string // the method that fails, if any
	convention      solver.Convention
}

type stalk struct {
	rules  *chop
	stones string
}

func (c *chop) Lookup(name string) (solver.Ruleset, error) {
	if name == "chop" {
		return c, nil
	}
	return c.Registry.Lookup(name)
}

func (c *chop) enter(method string) {
	if method == c.failing {
		input.Fail(input.Errorf("the rules are wrong in %s", method))
	}
}

func (c *chop) Info() solver.Info {
	return solver.Info{Name: "chop", Players: 2, Convention: c.convention, Example: "xo"}
}

func (c *chop) Notation() picture.Notation {
	return picture.Notation{Tiling: picture.Strip, Absent: ".", Stones: []string{"x", "o"}}
}

func (c *chop) Examples() []string { return []string{"xo"} }

func (c *chop) Parse(_ *solver.Solver, text string) (solver.Position, error) {
	c.enter("Parse")
	if text != "0" && strings.Trim(text, "xo") != "" {
		return nil, input.Syntax(text, 0, "a stalk is made of x and o")
	}
	return stalk{c, strings.TrimPrefix(text, "0")}, nil
}

func (c *chop) Picture(p solver.Position) picture.Picture {
	c.enter("Picture")
	return c.Notation().Picture(p.String())
}

func (c *chop) BoardMoves(b picture.Board, player int) (moves []picture.Move) {
	c.enter("BoardMoves")
	cells := slices.Collect(b.Cells())
	for i, cell := range cells {
		if b.At(cell) == picture.Stone(player) {
			moves = append(moves, picture.Cover(cells[i:]...))
		}
	}
	return moves
}

func (c *chop) Count(size int) (int64, bool) { return int64(min(size, 1)) << size, true }

func (c *chop) Connected(size int, shard solver.Shard) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		c.enter("Connected")
		for n := range 1 << size {
			stones := strings.NewReplacer("0", "x", "1", "o").Replace(fmt.Sprintf("%0*b", size, n))
			if shard.Has(n) && !yield(stalk{c, stones}) {
				return
			}
		}
	}
}

func (s stalk) String() string {
	s.rules.enter("String")
	if s.stones == "" {
		return "0"
	}
	return s.stones
}

func (s stalk) Size() int {
	s.rules.enter("Size")
	return len(s.stones)
}

func (s stalk) Parts() []solver.Position {
	s.rules.enter("Parts")
	return []solver.Position{s}[:min(1, len(s.stones))]
}

func (s stalk) Options(player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		s.rules.enter("Options")
		for i := range s.stones {
			if s.stones[i] == "xo"[player] && !yield(stalk{s.rules, s.stones[:i]}) {
				return
			}
		}
	}
}

// withChop adds the ruleset to the program's registry, so its tests cannot run in parallel.
func withChop(t *testing.T) *chop {
	rules := &chop{Registry: registry, convention: solver.Normal}
	registry = rules
	t.Cleanup(func() { registry = rules.Registry })
	return rules
}

func TestCommandsServeAnAddedRulesetAndReportItsFailure(t *testing.T) {
	rules, url := withChop(t), testdb.MigratedURL(t)
	file := filepath.Join(t.TempDir(), "stalks.txt")
	if err := os.WriteFile(file, []byte("xoooo\noxxxx\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ line, want, methods string }{
		{"solve --ruleset chop xoo", "1/4", "Parse Parts Options"},
		{"solve --ruleset chop --moves xoo", "R       xo ", "Parse Parts Options"},
		{"compare --ruleset chop xo xoo", ">", "Parse Parts Options"},
		{"enumerate --ruleset chop --max-size 3", "oxo", "Connected"},
		{"draw --ruleset chop --format svg xoo", "<circle", "Parse Parts Picture"},
		{"import --ruleset chop --max-size 3", "14", "Connected String Size Parts Options"},
		{"import --ruleset chop " + file, "2 new", "Parse String Size Parts Options"},
		{"verify", "followed their ruleset's own moves in 16 positions", "String Size Parts Options"},
	} {
		command := func(failing string) (status int, output string) {
			rules.failing = failing
			var text strings.Builder
			status = run(t.Context(), append([]string{"--database", url}, strings.Fields(c.line)...), nil, &text, &text)
			return status, text.String()
		}
		for method := range strings.FieldsSeq(c.methods) {
			if status, output := command(method); status == exitDone || !strings.Contains(output, "rules are wrong in "+method) || strings.Contains(output, "PANIC") {
				t.Errorf("%s with a fault in %s: status %d\n%s", c.line, method, status, output)
			}
		}
		if status, output := command(""); status != exitDone || !strings.Contains(output, c.want) {
			t.Errorf("%s: status %d, and want %q in\n%s", c.line, status, c.want, output)
		}
	}
}

func TestPagesServeAnAddedRulesetAndReportItsFailure(t *testing.T) {
	rules := withChop(t)
	db, err := store.Open(t.Context(), store.Config{URL: testdb.MigratedURL(t), Rulesets: rules})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	pages, err := explorer.New(t.Context(), db, explorer.Config{NoConsole: true, Logger: slog.New(slog.NewTextHandler(io.Discard, nil))})
	if err != nil {
		t.Fatal(err)
	}
	defer pages.Close()
	for _, c := range []struct{ address, want, methods string }{
		{"/position?game=xoo", "1/4", "Parse Size Parts Options Picture"},
		{"/position.json?game=xoo", "1/4", "Parse Size Parts Options"},
		{"/drawing.svg?game=xoo", "<circle", "Parse Parts Picture"},
		{"/editor?board=xoo", "1/4", "Parse Options"},
		{"/play.json?board=xoo", "a1-b1-c1", "Parse Options BoardMoves"},
	} {
		get := func(failing string) *httptest.ResponseRecorder {
			rules.failing = failing
			reply := httptest.NewRecorder()
			pages.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "http://localhost"+c.address+"&ruleset=chop", nil))
			return reply
		}
		for method := range strings.FieldsSeq(c.methods) {
			if reply := get(method); reply.Code != http.StatusBadRequest || !strings.Contains(reply.Body.String(), "rules are wrong in "+method) {
				t.Errorf("%s with a fault in %s: status %d\n%s", c.address, method, reply.Code, reply.Body)
			}
		}
		if reply := get(""); reply.Code != http.StatusOK || !strings.Contains(reply.Body.String(), c.want) {
			t.Errorf("%s: status %d, and want %q in\n%s", c.address, reply.Code, c.want, reply.Body)
		}
	}

	rules.convention = solver.Elimination
	reply := httptest.NewRecorder()
	pages.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "http://localhost/play.json?board=xoo&ruleset=chop", nil))
	if reply.Code != http.StatusOK || !strings.Contains(reply.Body.String(), `"played_as": "elimination"`) {
		t.Errorf("play that goes on past a stuck player: status %d\n%s", reply.Code, reply.Body)
	}
}
