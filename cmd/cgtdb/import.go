package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/nightly/status"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// enumerationFlags mean nothing to any other import.
var enumerationFlags = []string{"max-size", "components", "queue", "force", "disk"}

func importCommand() *cli.Command {
	return &cli.Command{
		Name:      "import",
		Usage:     "solve and store an enumeration, files, a query's rows, a family or a dataset",
		ArgsUsage: "[FILE... | DIR | -]",
		Description: describe(`Without arguments it stores every position up to --max-size that is not stored yet, on all
cores. It can be stopped at any time, and goes on from there when it is run again. It first prints
an estimate from a sample, and refuses what would not fit on the disk.
A bare import is the starter set: Rhombination with --max-size 12 --components 3.

A FILE holds your own positions: text, CSV, TSV, JSON, xlsx, an OEIS b-file or a test file of
MCGS, gzipped or not. Results that it claims are checked, and disagreements printed: see docs/files.md.
The rows of --sql are read like those of a CSV file, and a lone column holds the positions.
A --family has a member for each number of its ranges, and stops at the first one past a limit.
A DIR is a dataset from 'cgtdb export', which is solved again and compared: see docs/exporting.md.`,
			`cgtdb import`,
			`cgtdb import --ruleset domineering --max-size 8`,
			`cgtdb import --ruleset ./mine.star --max-size 9`,
			`cgtdb import --max-size 14 --queue`,
			`cgtdb import --sql "SELECT position || '+' || position FROM positions WHERE ruleset = 'rhombination' AND size = 8"`,
			`cgtdb import --family '2x{1..16}' --ruleset domineering`,
			`cgtdb enumerate --max-size 4 --format csv | cgtdb import - --dry-run`),
		Flags: slices.Concat([]cli.Flag{
			rulesetFlag(),
			withLeast(0, cli.IntFlag{Name: "max-size", DefaultText: "12 for rhombination", Usage: "store the positions of size up to `N`"}),
			withLeast(1, cli.IntFlag{Name: "components", DefaultText: "1, or 3 without --max-size", Usage: "add the sums of up to `K` connected positions"}),
			&cli.BoolFlag{Name: "queue", Usage: "only queue the work, for 'cgtdb worker'"},
			&cli.BoolFlag{Name: "force", Usage: "begin even if the estimate does not fit on the disk"},
			&cli.BoolFlag{Name: "trust", Usage: "run a dataset's scripts without showing them and asking"},
			diskFlag(),
			workersFlag(),
		}, importFileFlags(), limitFlags(), databaseFlags()),
		Action: func(c *cli.Context) error {
			switch {
			case c.IsSet("trust") && !isDirectory(c.Args().First()):
				return input.Errorf("--trust is for a dataset; a script that you name with --ruleset is trusted already")
			case c.IsSet("sql") && c.IsSet("family"):
				return input.Errorf("give either --sql or --family: each is an import of its own")
			case c.IsSet("sql"):
				return importQuery(c)
			case c.IsSet("family"):
				return importFamily(c)
			case c.NArg() > 0:
				return importFiles(c)
			}
			if err := refuseFlags(c, "files, but none is named", fileOnlyFlags...); err != nil {
				return err
			}
			return importEnumeration(c)
		},
	}
}

func importPlan(c *cli.Context, rules *finder) (ingest.Plan, error) {
	r, err := rules.chosen()
	if err != nil {
		return ingest.Plan{}, err
	}
	plan := ingest.Plan{Ruleset: r, MaxSize: c.Int("max-size"), Components: max(c.Int("components"), 1), Limits: limits(c)}
	if err := solver.CanEnumerate(r, plan.Components); err != nil || c.IsSet("max-size") {
		return plan, err
	}
	starter := r.Info().Starter
	if starter.Size == 0 {
		return plan, input.Errorf("this ruleset has no starter set: say how far to import %s with --max-size", r.Info().Name)
	}
	plan.MaxSize = starter.Size
	if !c.IsSet("components") {
		plan.Components = starter.Components
	}
	return plan, nil
}

func importEnumeration(c *cli.Context) error {
	rules := newFinder(c)
	defer rules.close()
	plan, err := importPlan(c, rules)
	if err != nil {
		return err
	}
	db, err := rules.store()
	if err != nil {
		return err
	}

	if err := checkCost(c, db, plan); err != nil {
		return err
	}
	if c.Bool("queue") {
		queued, err := ingest.Enqueue(c.Context, db, plan)
		if err == nil {
			noteQueued(c, plan, queued)
		}
		return err
	}

	started := time.Now()
	bar := progress.Start(c.App.ErrWriter, "importing", "positions", 0)
	added, err := ingest.Import(c.Context, db, plan, ingest.WorkOptions{Workers: c.Int("workers"), Bar: bar})
	bar.Done()
	noteIfStopped(c, err)
	if err != nil {
		return err
	}
	note(c, "added %s positions in %s; %s is complete", humanize.Comma(added), progress.Duration(time.Since(started)), plan)
	noteListed(c, plan.Ruleset)
	return nil
}

func noteQueued(c *cli.Context, plan fmt.Stringer, queued ingest.Queued) {
	if queued.RunID == 0 {
		note(c, "nothing to add: %s is stored or queued already", plan)
		return
	}
	note(c, "queued %s as run %d: about %s positions for 'cgtdb worker'", plan, queued.RunID, humanize.Comma(queued.Positions))
}

func noteIfStopped(c *cli.Context, err error) {
	if errors.Is(err, context.Canceled) {
		note(c, "what is finished is kept: run the same command to go on, or 'cgtdb cancel' to give it up")
	}
}

// mostUnmeasured is the largest import that is begun on a disk whose free space is unknown.
const mostUnmeasured = 100e9

// checkCost prints a plan's estimate, and refuses the plan if that does not fit.
func checkCost(c *cli.Context, db *store.Store, plan ingest.Plan) error {
	disk, err := status.ReadDisk(c.Context, db, c.String("disk"))
	if err != nil {
		return err
	}
	cost, err := ingest.Cost(c.Context, db.Pool, plan)
	switch {
	case err != nil || cost == ingest.Estimate{}:
		return err
	case c.Bool("force"):
	case disk.FreeKnown && cost.Peak > disk.Free:
		return input.Errorf("%s does not fit: it takes %s, with up to %s while it is written, and the disk has %s free; "+
			"lower --max-size or --components, or insist with --force", plan, cost, status.Bytes(cost.Peak), status.Bytes(disk.Free))
	case !disk.FreeKnown && cost.Peak > mostUnmeasured:
		return input.Errorf("%s may not fit: it takes %s, with up to %s while it is written, and the server does not tell its free space; "+
			"name a directory on its disk with --disk, or insist with --force", plan, cost, status.Bytes(cost.Peak))
	}
	note(c, "estimate: %s", cost)
	return nil
}
