package rulesets_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/conformance"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func load(t *testing.T, name, source string) solver.Ruleset {
	t.Helper()
	r, err := rulesets.Script(t.Context(), name+".star", source, input.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func twinOf(t *testing.T, name string) solver.Ruleset {
	t.Helper()
	source, err := rulesets.Twin(lookup(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return load(t, "twin-"+regexp.MustCompile(`\W`).ReplaceAllString(name, "_"), source)
}

// manualScripts returns those of docs/scripts.md, by name.
func manualScripts(t *testing.T) map[string]solver.Ruleset {
	page, err := os.ReadFile("../../docs/scripts.md")
	if err != nil {
		t.Fatal(err)
	}
	scripts := map[string]solver.Ruleset{}
	for _, block := range regexp.MustCompile("(?s)```python\n(\"\"\"(\\w+)\\.star.*?)```").FindAllStringSubmatch(string(page), -1) {
		scripts[block[2]] = load(t, block[2], block[1])
	}
	if len(scripts) != strings.Count(string(page), "```python") {
		t.Fatalf("only %d of the page's scripts have a name", len(scripts))
	}
	return scripts
}

// sampleScripts has each kit, and each way of using one.
func sampleScripts(t *testing.T) (all []solver.Ruleset) {
	manual := manualScripts(t)
	for _, name := range strings.Fields("toppling3 toads2 snort3 kayles4 either") {
		all = append(all, manual[name])
	}
	return append(all, twinOf(t, "domineering"), twinOf(t, "rhombination"), twinOf(t, "nim"),
		load(t, "triclobber", `players = 3
board = triangles(stones="LCR", split=True, symmetry="all", start="LCR")
def moves(p, player):
    mine = board.stones[player]
    return [q for other in board.stones if other != mine for q in board.replace(p, mine + other, "." + mine, turns=True)]`),
		load(t, "wythoff", `players = 2
board = heaps(count=2, sort=True)
def moves(heaps, player):
    a, b = heaps
    return [(k, b) for k in range(a)] + [(a, k) for k in range(b)] + [(a - k, b - k) for k in range(1, min(a, b) + 1)]`))
}

func TestTwinsHaveTheFormsOfTheBuiltInRulesets(t *testing.T) {
	reach := map[string]solver.Group{
		"rhombination": {Size: 10, Components: 5}, "domineering": {Size: 10, Components: 5},
		"nim": {Size: 10, Components: 10}, "nim:2": {Size: 10, Components: 10}, "nim:4": {Size: 10, Components: 10},
		"chomp": {Size: 10, Components: 2}, "rgb-hackenbush": {Size: 5, Components: 2},
	}
	for _, r := range rulesets.All() {
		info := r.Info()
		t.Run(info.Name, func(t *testing.T) {
			t.Parallel()
			if info.Literal || info.Formless {
				if _, err := rulesets.Twin(r); !input.IsBad(err) {
					t.Errorf("its twin gives %v", err)
				}
				return
			}
			last, ok := reach[info.Name]
			if !ok {
				last = solver.Group{Size: 3, Components: 1}
			}
			compareTwin(t, solver.New(r, input.Limits{}), solver.New(twinOf(t, info.Name), input.Limits{}), last)
		})
	}
}

func compareTwin(t *testing.T, builtin, twin *solver.Solver, last solver.Group) {
	compared := 0
	for g := range solver.Groups(builtin.Ruleset(), last.Size, last.Components) {
		want, got := list(t, builtin, g, solver.Shard{}), list(t, twin, g, solver.Shard{})
		listed := map[string]solver.Position{}
		for _, p := range got {
			listed[p.String()] = p
		}
		if g.Size > 0 && len(got) != len(want) {
			t.Fatalf("%+v has %d positions, want %d", g, len(got), len(want))
		}
		for _, p := range want {
			q := listed[p.String()]
			if q == nil && g.Size > 0 {
				t.Fatalf("%+v lacks %s", g, p)
			}
			if q != nil && solve(t, twin, q, solver.Request{}).ID != solve(t, builtin, p, solver.Request{}).ID {
				t.Fatalf("%s has another form", p)
			}
			compared++
		}
	}
	if compared < last.Size {
		t.Errorf("only %d positions were compared", compared)
	}
}

func TestTheManualsScriptsAreRight(t *testing.T) {
	manual := manualScripts(t)
	for name, r := range manual {
		report, err := conformance.Script(t.Context(), r, conformance.Options{Work: 300_000, MaxSize: 6})
		if err != nil || report.Size < 2 {
			t.Errorf("%s is checked to size %d, with error %v", name, report.Size, err)
		}
	}
	// From the tests of pycgt and cgt-tools (Toads and Frogs), and of MCGS (Amazons and Cram).
	for _, c := range []struct{ script, game, outcome, value string }{
		{"toads2", "t.f", "N", "*"}, {"toads2", "tf.ff", "R", "-1*"}, {"toads2", "tft.tff", "L", "^"},
		{"queens", ".o.|#.#|o..", "R", ""}, {"queens", "x.#|.o.|...", "P", ""}, {"queens", "ox#|x..|.o.", "R", ""},
		{"either", "....|....|#...|..#.", "P", "0"}, {"either", "...#|....|#..#|..##", "N", "*3"},
	} {
		s := solver.New(manual[c.script], input.Limits{})
		got := solve(t, s, parse(t, s, c.game), solver.Request{})
		if got.Outcome != c.outcome || c.value != "" && got.Value != c.value {
			t.Errorf("%s %s is %s, %s; want %s, %s", c.script, c.game, got.Outcome, got.Value, c.outcome, c.value)
		}
	}
}
