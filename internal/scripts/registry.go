// Package scripts finds the rulesets that are written in Starlark: in a file that the user names, or in
// the database. It is not public API.
//
// A [Registry] never opens a file, so a name from a web request, a query or a row of a table cannot
// make it run one.
package scripts

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Registry has a database's scripts before the built-in rulesets, since a script keeps a name that
// a later release has given to one of its own. It is safe for concurrent use.
type Registry struct {
	solver.Registry // the built-in rulesets
	ctx             context.Context
	limits          input.Limits
	note            func(line string)

	mutex sync.Mutex
	kept  map[string]*script // by the database
	given map[string]*script // by the user, to be stored or already so
}

// A script is run when it is first needed.
type script struct {
	source  string
	ruleset func() (solver.Ruleset, error)
}

// New returns a registry without scripts. The context and the limits hold for those that it runs.
func New(ctx context.Context, builtin solver.Registry, limits input.Limits, note func(line string)) *Registry {
	return &Registry{Registry: builtin, ctx: ctx, limits: limits, note: note, given: map[string]*script{}}
}

// Of returns the registry that another is or embeds, or nil if that has no scripts.
func Of(registry solver.Registry) *Registry {
	if holder, ok := registry.(interface{ scripts() *Registry }); ok {
		return holder.scripts()
	}
	return nil
}

func (r *Registry) scripts() *Registry { return r }

// Refresh reads the database's scripts again, if the registry is one that has them.
// A command that runs for long calls it before each piece of work.
func Refresh(ctx context.Context, registry solver.Registry, db tables.DB) error {
	r := Of(registry)
	if r == nil {
		return nil
	}
	stored, err := tables.Scripts(ctx, db)
	if err != nil {
		return err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	before := r.kept
	r.kept = map[string]*script{}
	for _, s := range stored {
		known := before[s.Name]
		if known == nil || known.source != s.Source {
			known = r.newScript(s)
		}
		r.kept[s.Name] = known
	}
	return nil
}

func (r *Registry) newScript(s tables.Script) *script {
	return &script{s.Source, sync.OnceValues(func() (solver.Ruleset, error) {
		r.noteBuiltinName(s.Name)
		return runStored(r.ctx, s, r.limits)
	})}
}

func (r *Registry) noteBuiltinName(name string) {
	if IsBuiltin(r.Registry, name) {
		r.note(fmt.Sprintf("note: in this database %s is a script, and not the ruleset that is now built in under that name", name))
	}
}

// IsBuiltin reports whether a name is that of a built-in ruleset, or of a family of them.
func IsBuiltin(builtin solver.Registry, name string) bool {
	_, err := builtin.Lookup(name)
	return err == nil || slices.ContainsFunc(builtin.All(), func(r solver.Ruleset) bool {
		return strings.EqualFold(familyOf(r.Info().Name), familyOf(name))
	})
}

func familyOf(name string) string {
	family, _, _ := strings.Cut(strings.TrimSpace(name), ":")
	return family
}

func (r *Registry) find(name string) *script {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return cmp.Or(r.given[name], r.kept[name])
}

func (r *Registry) names() []string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	names := slices.AppendSeq(slices.Collect(maps.Keys(r.kept)), maps.Keys(r.given))
	slices.Sort(names)
	return slices.Compact(names)
}

// Source returns the text of a script, without running it. A nil registry has none.
func (r *Registry) Source(name string) (source string, found bool) {
	if r == nil {
		return "", false
	}
	s := r.find(name)
	if s == nil {
		return "", false
	}
	return s.source, true
}

func (r *Registry) Lookup(name string) (solver.Ruleset, error) {
	if s := r.find(name); s != nil {
		return s.ruleset()
	}
	builtin, err := r.Registry.Lookup(name)
	if err == nil && r.find(builtin.Info().Name) != nil {
		return nil, input.Errorf("%s is the built-in %s, but in this database that name is a script's", name, builtin.Info().Name)
	}
	names := r.names()
	if err != nil && len(names) > 0 && !IsBuiltin(r.Registry, name) {
		return nil, fmt.Errorf("%w; the scripts are %s", err, strings.Join(names, ", "))
	}
	return builtin, err
}

// All leaves out a script that does not run, as one from a later release may not.
func (r *Registry) All() []solver.Ruleset {
	all := slices.DeleteFunc(r.Registry.All(), func(builtin solver.Ruleset) bool { return r.find(builtin.Info().Name) != nil })
	for _, name := range r.names() {
		ruleset, err := r.Lookup(name)
		if err == nil {
			all = append(all, ruleset)
		}
	}
	return all
}

// Give makes a script the one of its name for this process. It refuses one that could not be stored in
// the database, which may be nil.
func (r *Registry) Give(ctx context.Context, db tables.DB, ruleset solver.Ruleset) error {
	name := ruleset.Info().Name
	if r.find(name) == nil && IsBuiltin(r.Registry, name) {
		return builtinNameError(name)
	}
	return r.give(ctx, db, ruleset)
}

// olderThanScripts has the names that were built in before any script could be stored. It never grows.
// The migration 0014_scripts has the same list.
var olderThanScripts = strings.Fields(`rhombination domineering3d cutblock impartial domineering cutcake clobber
	nim moore subtraction hackenbush monotonic tree`)

// MayBeStored reports whether any release could have stored a script under a name.
func MayBeStored(name string) bool {
	return !strings.Contains(name, ":") && !slices.Contains(olderThanScripts, strings.ToLower(strings.TrimSpace(name)))
}

// GiveFromDataset is like Give, but a dataset's script keeps a name that was free when it was written.
func (r *Registry) GiveFromDataset(ctx context.Context, db tables.DB, ruleset solver.Ruleset) error {
	name := ruleset.Info().Name
	if !MayBeStored(name) {
		return builtinNameError(name)
	}
	return r.give(ctx, db, ruleset)
}

func builtinNameError(name string) error {
	return input.Errorf("%s is the name of a built-in ruleset, so %[1]s%s needs another before it can be stored", name, Suffix)
}

func (r *Registry) give(ctx context.Context, db tables.DB, ruleset solver.Ruleset) error {
	info := ruleset.Info()
	if db != nil {
		if err := tables.CheckName(ctx, db, info); err != nil {
			return err
		}
	}
	r.noteBuiltinName(info.Name)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.given[info.Name] = &script{info.Script, func() (solver.Ruleset, error) { return ruleset, nil }}
	return nil
}
