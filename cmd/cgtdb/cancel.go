package main

import (
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/solver/input"
)

func cancelCommand() *cli.Command {
	return &cli.Command{
		Name:      "cancel",
		Usage:     "take an unfinished run out of the queue",
		ArgsUsage: "RUN",
		Description: describe(`RUN is a number from 'cgtdb status'. Its workers stop within seconds, and the disk that its
unfinished groups took is given back. The groups that it has published stay, and any that
another run needs are queued again for that run.`,
			`cgtdb cancel 7`),
		Flags:  databaseFlags(),
		Action: runCancel,
	}
}

func runCancel(c *cli.Context) error {
	if c.NArg() != 1 {
		return input.Errorf("cancel takes one run's number; 'cgtdb status' lists the unfinished runs")
	}
	run, err := strconv.ParseInt(c.Args().First(), 10, 32)
	if err != nil || run < 1 {
		return input.Errorf("%.40q is not a run's number; 'cgtdb status' lists the unfinished runs", c.Args().First())
	}
	db, err := openStore(c)
	if err != nil {
		return err
	}
	defer db.Close()
	cancelled, err := ingest.Cancel(c.Context, db, int32(run))
	if err != nil {
		return err
	}
	note(c, "cancelled run %d, %s, and kept the %s that it had published", run, cancelled.Source, progress.Counted(cancelled.Kept, "position"))
	if cancelled.Requeued > 0 {
		note(c, "queued again for other runs: %s", progress.Counted(cancelled.Requeued, "group"))
	}
	return nil
}
