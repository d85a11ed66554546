// Package script makes a ruleset of a Starlark file. The names that a script defines, and those of the
// kits that it is given, are in docs/scripts.md. Databases and datasets keep scripts, so what a released
// name means never changes.
//
// A script has no files, network or clock, and its steps are charged to the solver's budget. Nothing
// bounds its memory.
package script

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
)

// Suffix ends the name of a script's file.
const Suffix = ".star"

// MaxBytes is the length of the longest script.
const MaxBytes = 256 << 10

// probeWork is the work of a trial. It is fixed, so that a script means the same under any limits.
const probeWork = 200_000

// A name is safe in a file's name, a shell and a spreadsheet, and has no colon, which begins parameters.
var validName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,59}$`)

// dialect allows all that Starlark can. The budget stops what would not end.
var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// A Lookup finds the rulesets that a script may open.
type Lookup func(name string) (solver.Ruleset, error)

// A script is a file that has been run. Its globals are frozen, so goroutines can share it.
type script struct {
	file    string
	source  string
	shipped bool
	limits  input.Limits
	globals starlark.StringDict
	places  map[string]syntax.Position // where each global is first set

	// These lend solvers to the calls that belong to no position. The second is for trials, which
	// must not take long.
	loader, probe *kit.Game
}

// Load runs a script, and returns its ruleset. The file gives its name, and the place in its errors.
// The context and the limits hold for its first run, and for each listing of its positions.
func Load(ctx context.Context, file, source string, limits input.Limits, lookup Lookup) (ruleset solver.Ruleset, err error) {
	name := strings.TrimSuffix(filepath.Base(file), Suffix)
	switch {
	case !validName.MatchString(name):
		return nil, input.Errorf("%s: a script is stored under its file's name, which must be a letter and up to 59 more letters, digits, _ or -", file)
	case len(source) > MaxBytes:
		return nil, input.Errorf("%s: a script has at most %d bytes", file, MaxBytes)
	case !utf8.ValidString(source) || strings.ContainsRune(source, 0):
		return nil, input.Errorf("%s: it is not text in UTF-8", file)
	}
	tree, err := dialect.Parse(file, source, 0)
	if err != nil {
		return nil, input.Errorf("%w", err)
	}
	sc := &script{file: file, source: source, limits: limits}
	return sc.load(ctx, tree, solver.Info{Name: name, Summary: summaryOf(tree), Script: source, Digest: digestOf(tree)}, lookup)
}

// Shipped runs a script that is part of the program. Its ruleset is built in like any other, so no database
// keeps its text. The docstring is the game's title, a colon, and the summary. It opens no other ruleset.
func Shipped(name, file, source string) (solver.Ruleset, error) {
	tree, err := dialect.Parse(file, source, 0)
	if err != nil {
		return nil, err
	}
	_, summary, _ := strings.Cut(summaryOf(tree), ": ")
	sc := &script{file: file, source: source, shipped: true}
	return sc.load(context.Background(), tree, solver.Info{Name: name, Summary: strings.TrimSuffix(summary, ".")}, nil)
}

func (sc *script) load(ctx context.Context, tree *syntax.File, info solver.Info, lookup Lookup) (ruleset solver.Ruleset, err error) {
	sc.places = map[string]syntax.Position{}
	lender := solver.Info{Name: info.Name, Players: 2, Convention: solver.Normal}
	sc.loader = kit.NewGame(lender, texts{}, nil, sc.limits).Until(ctx)
	sc.probe = kit.NewGame(lender, texts{}, nil, input.Limits{Work: probeWork})
	err = input.Catch(func() error {
		if err := sc.run(tree, predeclared(lookup)); err != nil {
			return err
		}
		ruleset = sc.ruleset(info)
		return nil
	})
	return ruleset, err
}

func (sc *script) run(tree *syntax.File, given starlark.StringDict) error {
	program, err := starlark.FileProgram(tree, given.Has)
	if mistakes, ok := errors.AsType[resolve.ErrorList](err); ok {
		return input.Errorf("%w", mistakes[0])
	} else if err != nil {
		return input.Errorf("%w", err)
	}
	for _, global := range tree.Module.(*resolve.Module).Globals {
		sc.places[global.First.Name] = global.First.NamePos
	}
	sc.loader.Alone(func(s *solver.Solver) {
		m := meterOf(s)
		m.begin(wholeLimit)
		sc.globals, err = program.Init(m.thread, given)
		err = sc.explain(m.end(err), func() string { return "" })
	})
	sc.globals.Freeze()
	return err
}

// Place returns where a name is defined, or else the file.
func (sc *script) Place(name string) string {
	if at, defined := sc.places[name]; defined {
		return at.String()
	}
	return sc.file
}

// fail blames the definition of a name.
func (sc *script) fail(name, format string, args ...any) {
	input.Fail(input.Errorf("%s: %s", sc.Place(name), fmt.Sprintf(format, args...)))
}

// summaryOf returns the first line of the docstring.
func summaryOf(tree *syntax.File) string {
	if len(tree.Stmts) == 0 || !isDocstring(tree.Stmts[0]) {
		return "a script"
	}
	text := tree.Stmts[0].(*syntax.ExprStmt).X.(*syntax.Literal).Value.(string)
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}
