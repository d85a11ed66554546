// Package rulesets finds a ruleset by name.
package rulesets

import (
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/cutblock"
	"github.com/cgtdb/cgtdb/solver/domineering"
	"github.com/cgtdb/cgtdb/solver/domineering3d"
	"github.com/cgtdb/cgtdb/solver/hackenbush"
	"github.com/cgtdb/cgtdb/solver/heaps"
	"github.com/cgtdb/cgtdb/solver/impartial"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/games"
	"github.com/cgtdb/cgtdb/solver/monotonic"
	"github.com/cgtdb/cgtdb/solver/rhombination"
	"github.com/cgtdb/cgtdb/solver/tree"
)

// A family is the rulesets that share a name and differ in the parameters after its colon.
type family struct {
	name    string
	pattern string // how the parameters are written
	open    func(parameters string) (solver.Ruleset, error)
	samples []string // the parameters of the members that All lists; nil for the bare name
}

// member opens a ruleset whose parameters are known to be right.
func (f family) member(parameters string) solver.Ruleset {
	r, err := f.open(parameters)
	if err != nil {
		panic(err)
	}
	return r
}

// The first family is the default.
var families = []family{
	// Three players.
	{"rhombination", "", rhombination.New, nil},
	{"domineering3d", "[:boxes]", domineering3d.New, []string{"", "boxes"}},
	{"cutblock", "", cutblock.New, nil},
	{"impartial", "", impartial.New, nil},

	// Two players.
	{"domineering", "", domineering.New, nil},
	{"cutcake", "", cutblock.NewCutcake, nil},

	// The textbook games.
	{"amazons", "", games.NewAmazons, nil},
	{"clobber", "[:N]", games.NewClobber, []string{"", "3"}},
	{"nogo", "", games.NewNoGo, nil},
	{"konane", "", games.Script("konane"), nil},
	{"cram", "", games.NewCram, nil},
	{"toppling", "[:N]", games.Script("toppling"), []string{"", "3"}},
	{"toads", "", games.NewToads, nil},
	{"push", "", games.Script("push"), nil},
	{"shove", "", games.Script("shove"), nil},
	{"col", "[:N]", games.Script("col"), []string{"", "3"}},
	{"snort", "[:N]", games.Script("snort"), []string{"", "3"}},
	{"octal", ":CODE[:N]", games.NewOctal, []string{"0.77", "0.33:3"}},
	{"chomp", "", games.NewChomp, nil},
	{"rgb-hackenbush", "", games.NewRGBHackenbush, nil},

	// Heaps.
	{"nim", "[:N]", heaps.NewNim, []string{"", "2", "4"}},
	{"moore", ":K[:N]", heaps.NewMoore, []string{"2", "2:2"}},
	{"subtraction", ":SET[|SET[|SET]]", heaps.NewSubtraction, []string{"1,2|1,3|2,3", "1,4|2,3"}},

	// With conventions of their own.
	{"hackenbush", "[:N]", hackenbush.New, []string{"", "2"}},
	{"monotonic", "", monotonic.New, nil},

	{"tree", "[:N]", tree.New, []string{"", "2"}},
}

// Lookup returns a ruleset such as "rhombination" or "nim:4". An error lists the known ones.
func Lookup(name string) (solver.Ruleset, error) {
	base, parameters, colon := strings.Cut(strings.TrimSpace(name), ":")
	var known []string
	for _, f := range families {
		known = append(known, f.name+f.pattern)
		switch {
		case !strings.EqualFold(f.name, base):
		case colon && f.pattern == "":
			return nil, input.Errorf("ruleset %s takes no parameters, but was given %.60q", f.name, name)
		case colon && parameters == "":
			return nil, input.Errorf("ruleset %q lacks its parameters: write %s%s", name, f.name, f.pattern)
		default:
			return f.open(parameters)
		}
	}
	return nil, input.Errorf("unknown ruleset %.60q; the known ones are %s", name, strings.Join(known, ", "))
}

// All returns every ruleset without parameters, and a typical member or two of each other family.
func All() []solver.Ruleset {
	var all []solver.Ruleset
	for _, f := range families {
		if f.samples == nil {
			all = append(all, f.member(""))
		}
		for _, parameters := range f.samples {
			all = append(all, f.member(parameters))
		}
	}
	return all
}

// Pattern returns how the names in a ruleset's family are written, such as "nim[:N]".
func Pattern(r solver.Ruleset) string {
	base, _, _ := strings.Cut(r.Info().Name, ":")
	for _, f := range families {
		if f.name == base {
			return f.name + f.pattern
		}
	}
	return r.Info().Name
}

// Builtin returns the registry of the rulesets that [Lookup] finds.
func Builtin() solver.Registry { return builtin{} }

type builtin struct{}

func (builtin) Lookup(name string) (solver.Ruleset, error) { return Lookup(name) }
func (builtin) All() []solver.Ruleset                      { return All() }
func (builtin) Default() solver.Ruleset                    { return families[0].member("") }

func (builtin) Literals(players int) (solver.Ruleset, error) { return tree.New(strconv.Itoa(players)) }
