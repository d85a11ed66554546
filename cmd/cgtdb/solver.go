package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"

	"github.com/jackc/pgerrcode"
	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/pgserver"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/solver/input"
)

// passwordVariable is no flag, since any user of the machine can read a command line.
const passwordVariable = "CGTDB_SOLVER_PASSWORD"

// backgroundSolver, followed by a data directory, is how a command starts the private server's service.
var backgroundSolver = []string{"solver", "--background", "--data-dir"}

func solverCommand() *cli.Command {
	return &cli.Command{
		Name:  "solver",
		Usage: "run the service behind the SQL functions that solve games",
		Description: describe(`The private server starts its own, so you need this only for another server, or for other
limits. With --listen it asks for the password in `+passwordVariable+`, and uses --database only
to read scripts. Without, it stands in for the private server's until it is interrupted. See docs/solver.md.`,
			passwordVariable+`=secret cgtdb solver --listen 127.0.0.1:5433`,
			`cgtdb solver --max-work 200000000`),
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "listen", Usage: "the `HOST:PORT` to listen on; port 0 takes a free one", DefaultText: "the private server's socket"},
			&cli.BoolFlag{Name: "background", Hidden: true},
		}, limitFlagsFrom(service.DefaultLimits())...),
		Action: runSolver,
	}
}

func runSolver(c *cli.Context) error {
	config := service.Config{
		Rulesets: registry, Limits: limits(c), Logger: newLogger(c),
		Parameters: map[string]string{pgserver.BuildParameter: pgserver.Build()},
	}
	if !c.IsSet("listen") {
		return servePrivateServer(c, config)
	}
	var err error
	config.Password, err = solverPassword()
	if err != nil {
		return err
	}
	listener, err := listen(c)
	if err != nil {
		return err
	}
	config.DatabaseURL = c.String("database")
	return serveSolver(c.Context, c, listener, listener.Addr().String(), config)
}

func servePrivateServer(c *cli.Context, config service.Config) error {
	if c.String("database") != "" {
		return input.Errorf("for a server other than the private one, give --listen HOST:PORT; see docs/solver.md")
	}
	if !c.Bool("background") { // the command that started it has the server up and linked
		db, err := openStore(c)
		if err != nil {
			return err
		}
		db.Close()
	}
	server, err := pgserver.New(c.String("data-dir"))
	if err != nil {
		return err
	}
	config.DatabaseURL, err = server.URL()
	if err != nil {
		return err
	}
	ctx, listener, err := server.BecomeSolver(c.Context)
	if err != nil {
		return err
	}
	return serveSolver(ctx, c, listener, "serving the private server in "+server.Dir, config)
}

// serveSolver prints a line first, by which whoever started it knows that it listens.
func serveSolver(ctx context.Context, c *cli.Context, listener net.Listener, line string, config service.Config) error {
	if _, err := fmt.Fprintln(c.App.Writer, line); err != nil {
		return err
	}
	return service.Serve(ctx, listener, config)
}

func solverPassword() (string, error) {
	password := os.Getenv(passwordVariable)
	if password == "" {
		return "", input.Errorf("the solver service needs a password: put one in %s", passwordVariable)
	}
	return password, nil
}

func linkSolverCommand() *cli.Command {
	return &cli.Command{
		Name:      "link-solver",
		Usage:     "let a database on another server call 'cgtdb solver'",
		ArgsUsage: "HOST:PORT",
		Description: describe(`Run it once, as a superuser, with the service's password in `+passwordVariable+`. HOST:PORT
is the service's address as the database server sees it. Run it again to change either. See docs/solver.md.`,
			passwordVariable+`=secret cgtdb db link-solver 127.0.0.1:5433 --database postgres://postgres@localhost/cgtdb`),
		Action: linkSolver,
	}
}

func linkSolver(c *cli.Context) error {
	host, port, err := net.SplitHostPort(c.Args().First())
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil || host == "" || c.NArg() != 1 {
		return input.Errorf("give the solver service's HOST:PORT, such as 127.0.0.1:5433")
	}
	if c.String("database") == "" {
		return input.Errorf("the private server is linked to its own solver service: name another with --database")
	}
	password, err := solverPassword()
	if err != nil {
		return err
	}
	db, err := openStore(c)
	if err != nil {
		return err
	}
	defer db.Close()
	err = db.LinkSolver(c.Context, store.SolverAddress{Host: host, Port: port, Password: password})
	switch {
	case store.SQLState(err) == pgerrcode.InsufficientPrivilege:
		return errors.New("only a superuser can link the solver service: name one in --database")
	case store.SQLState(err) == pgerrcode.UndefinedFile:
		return errors.New("the database server lacks dblink: install PostgreSQL's contrib package there")
	case err != nil:
		return err
	}
	note(c, "linked the database to the solver service at %s", c.Args().First())
	return nil
}
