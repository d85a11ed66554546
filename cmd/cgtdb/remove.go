package main

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest/removal"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/solver/input"
)

func removeCommand() *cli.Command {
	return &cli.Command{
		Name:  "remove",
		Usage: "remove a ruleset, its larger sizes, or what a run stored",
		Description: describe(`It says what would go, and asks. The positions go in one transaction, with their queued work,
their analysis and the forms that no other position reaches, and the disk is given back.
A run leaves the positions that another run needs. See docs/importing.md.`,
			`cgtdb remove --ruleset rhombination --above-size 10 --dry-run`,
			`cgtdb remove --ruleset domineering`,
			`cgtdb remove --run 3 --yes`),
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "ruleset", Usage: "remove the positions of the ruleset `NAME`"},
			withRange(0, math.MaxInt32-1, cli.IntFlag{Name: "above-size", DefaultText: "all sizes", Usage: "keep that ruleset's positions up to size `N`"}),
			withRange(1, math.MaxInt32, cli.IntFlag{Name: "run", DefaultText: "none", Usage: "remove what the run with this `ID` stored or queued"}),
			&cli.BoolFlag{Name: "dry-run", Usage: "only say what would go"},
			&cli.BoolFlag{Name: "yes", Usage: "do not ask"},
		}, databaseFlags()),
		Action: func(c *cli.Context) error {
			target, err := removalTarget(c)
			if err != nil {
				return err
			}
			return withStore(func(c *cli.Context, db *store.Store) error { return remove(c, db, target) })(c)
		},
	}
}

func removalTarget(c *cli.Context) (removal.Target, error) {
	target := removal.Target{Run: int32(c.Int("run")), Ruleset: scripts.NameOf(c.String("ruleset"))}
	switch {
	case c.IsSet("run") == c.IsSet("ruleset"):
		return target, input.Errorf("say what to remove with either --ruleset NAME or --run ID")
	case c.IsSet("run") && c.IsSet("above-size"):
		return target, input.Errorf("--above-size goes with --ruleset, not with --run")
	case c.IsSet("above-size"):
		target.LeastSize = c.Int("above-size") + 1
	}
	return target, nil
}

func remove(c *cli.Context, db *store.Store, target removal.Target) error {
	_, isScript := scripts.Of(db.Rulesets).Source(target.Ruleset)
	if scripts.IsPath(c.String("ruleset")) && !isScript { // the name may be a built-in ruleset's
		return input.Errorf("the database has no script named %s", target.Ruleset)
	}
	if c.Bool("yes") && !c.Bool("dry-run") {
		plan, err := removal.Remove(c.Context, db, target, nil)
		if err != nil {
			return err
		}
		return showRemoval(c, plan, "Removed:")
	}
	plan, err := removal.Preview(c.Context, db, target)
	if err != nil {
		return err
	}
	if c.Bool("dry-run") {
		return showRemoval(c, plan, "This would remove:")
	}
	return askAndRemove(c, db, target, plan)
}

// askAndRemove holds no lock while it asks, and so asks again if an import has changed what would go.
func askAndRemove(c *cli.Context, db *store.Store, target removal.Target, plan removal.Plan) error {
	ask := asker(c)
	for !plan.IsEmpty() {
		agreed, err := ask(plan.Describe("This would remove:") + "Remove all this?")
		if err != nil {
			return err
		}
		if !agreed {
			return errors.New("nothing is removed: answer y, or pass --yes")
		}
		plan, err = removal.Remove(c.Context, db, target, &plan)
		if err == nil {
			break
		}
		if !errors.Is(err, removal.ErrChanged) {
			return err
		}
		warn(c, "%v, and nothing is removed yet", err)
	}
	return showRemoval(c, plan, "Removed:")
}

func showRemoval(c *cli.Context, plan removal.Plan, heading string) error {
	if plan.IsEmpty() {
		note(c, "there is nothing to remove")
		return nil
	}
	_, err := io.WriteString(c.App.Writer, plan.Describe(heading))
	return err
}
