package main

import (
	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
)

// openStore is [finder.store] for a command that names no ruleset. The caller closes it.
func openStore(c *cli.Context) (*store.Store, error) { return newFinder(c).store() }

// withStore makes an action of one that has nothing to check before the database is opened.
func withStore(action func(*cli.Context, *store.Store) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		db, err := openStore(c)
		if err != nil {
			return err
		}
		defer db.Close()
		return action(c, db)
	}
}

func storeConfig(c *cli.Context) store.Config {
	return store.Config{
		URL:         c.String("database"),
		DataDir:     c.String("data-dir"),
		Rulesets:    registry,
		Command:     c.Command.HelpName,
		Connections: c.Int("connections"),
		FrozenAfter: c.Duration("frozen-after"),
		SolverArgs:  backgroundSolver,
		Notify:      notifier(c),
	}
}

// notifier writes notes that may come while a bar is showing.
func notifier(c *cli.Context) func(line string) {
	return func(line string) { note(c, "%s%s", progress.OverBar(c.App.ErrWriter), line) }
}
