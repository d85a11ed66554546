package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/query/explorer"
	"github.com/cgtdb/cgtdb/solver/input"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:  "serve",
		Usage: "explore the database in a browser",
		Description: describe(`Prints its address, and serves pages until it is interrupted: galleries, positions, a board
editor, comparisons, claims and a SQL console. It can only read. See docs/explorer.md.`,
			`cgtdb serve`,
			`cgtdb serve --listen 0.0.0.0:8080 --host games.example.org --no-console`),
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "listen", Value: "127.0.0.1:8080", Usage: "the `HOST:PORT` to listen on; port 0 takes a free one"},
			&cli.StringSliceFlag{Name: "host", Usage: "answer requests addressed to `NAME` too, besides loopback and the host of --listen"},
			&cli.StringFlag{
				Name: "console-database", EnvVars: []string{"CGTDB_CONSOLE_DATABASE_URL"},
				Usage: "the `URL` of a SELECT-only login for the SQL console", DefaultText: "one that cgtdb makes",
			},
			&cli.BoolFlag{Name: "no-console", Usage: "turn the SQL console off"},
			&cli.DurationFlag{
				Name: "time-limit", Value: explorer.DefaultTimeLimit, Usage: "stop a page or a query after this `DURATION`",
				Action: func(_ *cli.Context, limit time.Duration) error {
					if limit < time.Millisecond || limit > 24*time.Hour {
						return input.Errorf("--time-limit must be from 1ms to 24h, not %s", limit)
					}
					return nil
				},
			},
			withLeast(1, cli.IntFlag{Name: "max-rows", Value: explorer.DefaultMaxRows, Usage: "shorten the console's tables to `N` rows"}),
			withLeast(1, cli.IntFlag{Name: "max-queries", Value: explorer.DefaultMaxQueries, Usage: "run at most `N` console queries at once"}),
		}, limitFlags()),
		Action: serve,
	}
}

// listen opens the address of --listen.
func listen(c *cli.Context) (*net.TCPListener, error) {
	address, err := net.ResolveTCPAddr("tcp", c.String("listen"))
	if err != nil || c.String("listen") == "" {
		return nil, input.Errorf("--listen %q is not a HOST:PORT, such as 127.0.0.1:8080", c.String("listen"))
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	return listener, nil
}

func serve(c *cli.Context) error {
	listener, err := listen(c)
	if err != nil {
		return err
	}
	defer listener.Close()
	db, err := openStore(c)
	if err != nil {
		return err
	}
	defer db.Close()
	pages, err := explorer.New(c.Context, db, explorer.Config{
		Limits: limits(c), TimeLimit: c.Duration("time-limit"), MaxRows: c.Int("max-rows"), MaxQueries: c.Int("max-queries"),
		ConsoleURL: c.String("console-database"), NoConsole: c.Bool("no-console"),
		Hosts:  append(c.StringSlice("host"), c.String("listen"), listener.Addr().String()),
		Logger: newLogger(c),
	})
	if err != nil {
		return err
	}
	defer pages.Close()

	note(c, "note: %s", pages.ConsoleStatus())
	shown := *listener.Addr().(*net.TCPAddr)
	if !shown.IP.IsLoopback() {
		warn(c, "note: there is no password: whoever can reach %s can read the database", c.String("listen"))
	}
	if shown.IP.IsUnspecified() {
		shown.IP = net.IPv4(127, 0, 0, 1)
	}
	if _, err := fmt.Fprintf(c.App.Writer, "http://%s/\n", &shown); err != nil {
		return err
	}
	return serveUntilDone(c.Context, listener, pages)
}

// serveUntilDone treats an interrupt as the normal way to stop. It cancels the requests in progress.
func serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
