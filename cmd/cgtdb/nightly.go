package main

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/nightly"
	"github.com/cgtdb/cgtdb/solver/input"
)

func nightlyCommand() *cli.Command {
	return &cli.Command{
		Name:  "nightly",
		Usage: "import and survey further sizes for a limited time, check the claims, and report",
		Description: describe(`Imports the next sizes that a plan asks for, smallest first, and refuses any that would not
fit on the disk. Where its imports end it goes on with surveys. What the time limit cuts off
resumes on the next run. It then checks the claims, and puts newly refuted ones at the top of
its report. The default plan is:

`+nightly.DefaultPlan+`
An [[analyze]] runs 'cgtdb analyze', and a [dataset] keeps a dataset up to date: see docs/nightly.md.`,
			`cgtdb nightly --time-limit 10m`,
			`cgtdb nightly --plan deploy/plan.toml --time-limit 6h`),
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "plan", EnvVars: []string{"CGTDB_PLAN"}, Usage: "read the plan from a TOML `FILE`"},
			&cli.DurationFlag{
				Name: "time-limit", Value: 6 * time.Hour, DefaultText: "6h", Usage: "end the night after a `TIME` such as 90m",
				Action: func(_ *cli.Context, limit time.Duration) error {
					if limit <= 0 {
						return input.Errorf("--time-limit must be more than 0, not %s", limit)
					}
					return nil
				},
			},
			diskFlag(),
			workersFlag(),
		}, limitFlags()),
		Action: runNightly,
	}
}

func runNightly(c *cli.Context) error {
	rules := newFinder(c)
	defer rules.close()
	plan, err := nightly.ReadPlan(c.String("plan"), pathFinder{rules})
	if err != nil {
		return err
	}
	db, err := rules.store()
	if err != nil {
		return err
	}
	report, err := nightly.Run(c.Context, db, plan, nightly.Options{
		TimeLimit: c.Duration("time-limit"), Disk: c.String("disk"), Workers: c.Int("workers"),
		Limits: limits(c), Notes: c.App.ErrWriter,
	})
	switch {
	case errors.Is(err, nightly.ErrBusy):
		note(c, "%v, so this one has nothing to do", err)
		return nil
	case report == nil:
		return err
	}
	_, writeErr := io.WriteString(c.App.Writer, report.String())
	return errors.Join(err, writeErr)
}
