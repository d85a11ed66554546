package main

import (
	"fmt"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/conformance"
	"github.com/cgtdb/cgtdb/internal/pgserver"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// registry has the built-in rulesets. Every other package is given it, or a [finder].
var registry = rulesets.Builtin()

func rulesetFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "ruleset", Value: registry.Default().Info().Name,
		Usage: "the ruleset's `NAME`, from 'cgtdb rulesets', or the path of a script that ends in .star",
	}
}

// chosenRuleset returns the ruleset that --ruleset names, for a command that opens no database.
func chosenRuleset(c *cli.Context) (solver.Ruleset, error) {
	name := c.String("ruleset")
	if scripts.IsPath(name) {
		r, err := openScript(c, name)
		if err != nil {
			return nil, err
		}
		return r, conformance.Glance(c.Context, r)
	}
	r, err := registry.Lookup(name)
	if err != nil && !scripts.IsBuiltin(registry, name) {
		return nil, fmt.Errorf("%w; this command opens no database, so give a script by its path, which ends in .star", err)
	}
	return r, err
}

func openScript(c *cli.Context, path string) (solver.Ruleset, error) {
	r, err := scripts.Open(c.Context, path, limits(c))
	if err == nil && scripts.IsBuiltin(registry, r.Info().Name) {
		note(c, "note: %s has the name of a built-in ruleset; rename it before you import it", path)
	}
	return r, err
}

// A finder is the registry of a command that uses the database. It opens that no sooner than it must,
// so that a mistake on the command line creates no server.
type finder struct {
	*scripts.Registry
	c *cli.Context

	mutex sync.Mutex
	db    *store.Store
}

// newFinder returns one that the caller closes.
func newFinder(c *cli.Context) *finder {
	return &finder{Registry: scripts.New(c.Context, registry, limits(c), notifier(c)), c: c}
}

// store opens the database that --database or --data-dir names, starting the private server and
// migrating the schema if need be.
func (f *finder) store() (*store.Store, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.db != nil {
		return f.db, nil
	}
	config := storeConfig(f.c)
	config.Rulesets = f.Registry
	db, err := store.Open(f.c.Context, config)
	if err != nil {
		return nil, err
	}
	if err := scripts.Refresh(f.c.Context, f.Registry, db.Pool); err != nil {
		db.Close()
		return nil, err
	}
	f.db = db
	return db, nil
}

func (f *finder) close() {
	if f.db != nil {
		f.db.Close()
	}
}

// readScripts opens the database, if there is one and it may have a script of that name.
func (f *finder) readScripts(name string) error {
	_, isKnown := f.Source(name)
	if isKnown || !scripts.MayBeStored(name) {
		return nil
	}
	if f.c.String("database") == "" && !pgserver.Exists(f.c.String("data-dir")) {
		return nil
	}
	_, err := f.store()
	return err
}

func (f *finder) Lookup(name string) (solver.Ruleset, error) {
	if err := f.readScripts(name); err != nil {
		return nil, err
	}
	return f.Registry.Lookup(name)
}

// choose is like Lookup for a name that the user has typed, which may be the path of a script.
func (f *finder) choose(name string) (solver.Ruleset, error) {
	if !scripts.IsPath(name) {
		return f.Lookup(name)
	}
	r, err := scripts.Open(f.c.Context, name, limits(f.c))
	if err != nil {
		return nil, err
	}
	if err := f.readScripts(r.Info().Name); err != nil {
		return nil, err
	}
	var db tables.DB
	if f.db != nil {
		db = f.db.Pool
	}
	return r, f.Give(f.c.Context, db, r)
}

// chosen returns the ruleset that --ruleset names.
func (f *finder) chosen() (solver.Ruleset, error) { return f.choose(f.c.String("ruleset")) }

// A pathFinder takes the paths of scripts too, for the user's own plan.
type pathFinder struct{ *finder }

func (f pathFinder) Lookup(name string) (solver.Ruleset, error) { return f.choose(name) }

// chosenName returns the name under which the rows of --ruleset are stored.
func chosenName(c *cli.Context) (string, error) {
	rules := newFinder(c)
	defer rules.close()
	r, err := rules.chosen()
	if err != nil {
		return "", err
	}
	return r.Info().Name, nil
}
