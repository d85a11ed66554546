package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/pgserver"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/solver/input"
)

func dbCommand() *cli.Command {
	return &cli.Command{
		Name:  "db",
		Usage: "print the database's URL, migrate it, back it up, link it to a solver, or stop the private server",
		Description: describe(`Without --database, cgtdb keeps a private PostgreSQL server in --data-dir. It starts when
a command needs it, opens no TCP port, and runs until it is stopped.`,
			`psql "$(cgtdb db url)"`,
			`cgtdb db stop`),
		Subcommands: []*cli.Command{
			{
				Name:  "url",
				Usage: "print a URL for psql, pandas or R",
				Description: describe(`Starts the private server if it is not running. The URL holds a password, and stays the
same from one start to the next.`,
					`psql "$(cgtdb db url)" -c 'SELECT * FROM coverage'`),
				Flags:  []cli.Flag{&cli.BoolFlag{Name: "no-migrate", Usage: "leave the schema as it is, so that a new database is empty for pg_restore"}},
				Action: printURL,
			},
			{
				Name:        "stop",
				Usage:       "stop the private server; its data stays",
				Description: describe(`Ends the server's sessions. An import that is cut off resumes when it is run again.`, `cgtdb db stop`),
				Action:      stopServer,
			},
			{
				Name:  "migrate",
				Usage: "bring the schema up to date",
				Description: describe(`Every command does this when its login may. Run it as the database's owner to prepare
a database for logins that may only read.`,
					`cgtdb db migrate`),
				Action: migrateSchema,
			},
			linkSolverCommand(),
			backupCommand(),
			restoreCommand(),
		},
	}
}

func printURL(c *cli.Context) error {
	open := store.Open
	if c.Bool("no-migrate") {
		open = store.Connect
	}
	db, err := open(c.Context, storeConfig(c))
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = fmt.Fprintln(c.App.Writer, db.URL)
	return err
}

func stopServer(c *cli.Context) error {
	config := storeConfig(c)
	if config.URL != "" && config.DataDir == "" {
		return input.Errorf("db stop stops only the private server, and --database or CGTDB_DATABASE_URL names another")
	}
	server, err := pgserver.New(config.DataDir)
	if err != nil {
		return err
	}
	stopped, err := server.Stop(c.Context)
	switch {
	case err != nil:
		return err
	case stopped:
		note(c, "stopped the private server; its data stays in %s", server.Dir)
	default:
		note(c, "no private server is running in %s", server.Dir)
	}
	return nil
}

func migrateSchema(c *cli.Context) error {
	db, err := store.Connect(c.Context, storeConfig(c))
	if err != nil {
		return err
	}
	defer db.Close()
	from, err := db.Migrate(c.Context)
	switch {
	case err != nil:
		return store.Explain(err)
	case from == store.LatestVersion():
		note(c, "the schema is up to date, at version %d", from)
	default:
		note(c, "migrated the schema from version %d to %d", from, store.LatestVersion())
	}
	db.SetUpSolver(c.Context)
	return nil
}
