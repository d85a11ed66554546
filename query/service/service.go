// Package service answers the solver's SQL functions. It is not public API.
//
// PostgreSQL reaches it through dblink, so it speaks the wire protocol, and each query is a request:
// the text of an array that holds a question, a ruleset, a convention and the question's arguments.
// The reply is one cell, of one of three kinds:
//
//	an answer             in the text form of the SQL type that the function returns
//	failureMark and JSON  an error, which the function raises
//	workingMark           no answer yet: the caller sends wait, and is again given one of the three
//
// The last is how a query is cancelled. Before PostgreSQL 17, dblink heeds no cancel while it waits
// for a reply, and nothing ever tells the service of one. So no reply takes long, and a request that
// nobody waits for is dropped.
//
// The other half is in the migrations 0013_solver and 0014_scripts. A database and a service of different releases can
// meet, so the words and the answer of a released question never change.
package service

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Config says how to serve.
type Config struct {
	Rulesets solver.Registry
	// DatabaseURL is where scripts are read from. Without it the service knows none.
	DatabaseURL string
	// Limits hold for each game.
	Limits input.Limits
	// Password, if set, is asked of each client.
	Password string
	// Parameters are reported to each client, as a server's settings are.
	Parameters map[string]string
	Logger     *slog.Logger
}

// DefaultLimits are those of the commands, but that a search too ends within seconds, before its table has grown large.
func DefaultLimits() input.Limits {
	limits := input.DefaultLimits()
	limits.Search = limits.Work
	return limits
}

// ruleset finds one by its name in a request, which for a script is NAME@DIGEST. A request never
// carries the script itself, since any login can send one, and so any visitor of the explorer.
func (c Config) ruleset(ctx context.Context, name string) (solver.Ruleset, error) {
	script, digest, isScript := strings.Cut(name, "@")
	switch {
	case !isScript:
		return c.Rulesets.Lookup(name)
	case c.DatabaseURL == "":
		return nil, input.Errorf("%.60s is a script, which the solver service reads from the database: start 'cgtdb solver' with --database", script)
	}
	return scripts.Fetch(ctx, c.DatabaseURL, script, digest, c.Limits)
}

type service struct {
	Config
	login   login
	workers *workers
}

// Serve answers clients until ctx ends, and closes the listener.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	defer listener.Close()
	login, err := newLogin(config.Password)
	if err != nil {
		return err
	}
	s := &service{Config: config, login: login, workers: newWorkers(config)}
	// While the tables are small, the garbage of each call would start a collection every few
	// milliseconds. Memory that is never touched spaces those out, and is not resident.
	ballast := make([]byte, 32<<20)
	defer runtime.KeepAlive(ballast)
	var sessions sync.WaitGroup
	defer sessions.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	sessions.Go(func() { s.workers.forgetWhenIdle(ctx) })
	for {
		conn, err := listener.Accept()
		switch {
		case err == nil:
			sessions.Go(func() { s.serve(ctx, conn) })
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		default: // as when there are too many open files
			s.Logger.Warn("cannot accept a connection", "error", err)
			time.Sleep(time.Second)
		}
	}
}
