package main

import (
	"errors"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver/input"
)

func backupCommand() *cli.Command {
	return &cli.Command{
		Name:      "backup",
		Usage:     "copy the whole database to a file",
		ArgsUsage: "FILE",
		Description: describe(`Runs an installed pg_dump that is new enough for the server. The file has the runs, the claims
and your own tables too. Take it while no import is running.`,
			`cgtdb db backup cgtdb.dump`),
		Action: backUp,
	}
}

func restoreCommand() *cli.Command {
	return &cli.Command{
		Name:      "restore",
		Usage:     "fill an empty database from a backup",
		ArgsUsage: "FILE",
		Description: describe(`Restores all of the file or nothing, and refuses a database that has tables. The next command
brings the schema up to date.`,
			`cgtdb db restore cgtdb.dump --data-dir restored`),
		Action: restore,
	}
}

func backUp(c *cli.Context) error {
	if c.NArg() != 1 {
		return input.Errorf("give the one file to write; see 'cgtdb db backup --help'")
	}
	db, err := store.Connect(c.Context, storeConfig(c)) // a backup is often taken so as to go back on a migration
	if err != nil {
		return err
	}
	defer db.Close()
	return query.WriteFile(c.Args().First(), func(out io.Writer) error { return db.Backup(c.Context, out) })
}

func restore(c *cli.Context) error {
	if c.NArg() != 1 {
		return input.Errorf("give the one file to read; see 'cgtdb db restore --help'")
	}
	backup, err := os.Open(c.Args().First())
	if err != nil {
		return input.Errorf("cannot read %s: %w", c.Args().First(), errors.Unwrap(err))
	}
	defer backup.Close()
	db, err := store.Connect(c.Context, storeConfig(c))
	if err != nil {
		return err
	}
	defer db.Close()
	return db.Restore(c.Context, backup)
}
