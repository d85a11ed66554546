package main

import (
	"context"
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
)

const mostWorkers = 1000

func workersFlag() cli.Flag {
	return withRange(1, mostWorkers, cli.IntFlag{Name: "workers", Usage: "work `N` shards at once", DefaultText: "two more than the cores"})
}

func workerCommand() *cli.Command {
	return &cli.Command{
		Name:  "worker",
		Usage: "work the shards that imports have queued",
		Description: describe(`Runs on any machine that reaches the database, and needs no shared disk. It takes up the
shards of dead workers, outlasts a restart of the server, and logs to standard error.
Ctrl-C and SIGTERM stop it within seconds and keep every finished shard.`,
			`cgtdb worker --until-done`),
		Flags: slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "until-done", Usage: "exit once all queued work is stored and published"},
			workersFlag(),
		}, databaseFlags()),
		Action: withStore(work),
	}
}

func work(c *cli.Context, db *store.Store) error {
	log := newLogger(c)
	log.Info("worker started")
	err := ingest.Work(c.Context, db, ingest.WorkOptions{Workers: c.Int("workers"), UntilDone: c.Bool("until-done"), Logger: log})
	switch {
	case err == nil:
		log.Info("all queued work is done")
	case errors.Is(err, context.Canceled) && !c.Bool("until-done"):
		log.Info("worker stopped") // a signal is how a service ends
		return nil
	}
	return err
}
