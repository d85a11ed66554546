package main

import (
	"context"
	"errors"
	"log/slog"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/solver/input"
)

const mostWorkers = 1000

func workersFlag() cli.Flag {
	return &cli.IntFlag{
		Name: "workers", Usage: "work `N` shards at once", DefaultText: "two more than the cores",
		Action: func(_ *cli.Context, n int) error {
			if n < 1 || n > mostWorkers {
				return input.Errorf("--workers must be from 1 to %d, not %d", mostWorkers, n)
			}
			return nil
		},
	}
}

func workerCommand() *cli.Command {
	return &cli.Command{
		Name:  "worker",
		Usage: "work the shards that imports have queued",
		Description: describe(`Runs on any machine that reaches the database, and needs no shared disk. It takes up the
shards of dead workers, outlasts a restart of the server, and logs to standard error.
Ctrl-C and SIGTERM stop it within seconds and keep every finished shard.`,
			`cgtdb worker --until-done`),
		Flags: flags([]cli.Flag{
			&cli.BoolFlag{Name: "until-done", Usage: "exit once all queued work is stored and published"},
			workersFlag(),
		}, databaseFlags()),
		Action: work,
	}
}

func work(c *cli.Context) error {
	if c.NArg() > 0 {
		return input.Errorf("worker takes no arguments, but was given %.60q", c.Args().First())
	}
	db, err := openStore(c)
	if err != nil {
		return err
	}
	defer db.Close()
	log := slog.New(slog.NewTextHandler(c.App.ErrWriter, nil))
	log.Info("worker started")
	err = ingest.Work(c.Context, db, ingest.WorkOptions{Workers: c.Int("workers"), UntilDone: c.Bool("until-done"), Logger: log})
	switch {
	case err == nil:
		log.Info("all queued work is done")
	case errors.Is(err, context.Canceled) && !c.Bool("until-done"):
		log.Info("worker stopped") // a signal is how a service ends
		return nil
	}
	return err
}
