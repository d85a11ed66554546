// Package store connects to the database, a named one or the private server's,
// and keeps its schema up to date. It is not public API.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/cgtdb/cgtdb/internal/pgserver"
	"github.com/cgtdb/cgtdb/solver"
)

// Config says which database to open.
type Config struct {
	// URL is a postgres:// URL or a key=value string. Empty means the private server.
	URL string
	// DataDir is where the private server lives. Empty means pgserver.DefaultDir.
	DataDir string
	// Rulesets becomes that of the Store.
	Rulesets solver.Registry
	// Notify, if set, receives one-line notes for the user, such as that a server is being created.
	// It may be called from any goroutine until the Store is closed.
	Notify func(note string)
	// Command names the sessions, unless the URL does. Empty means "cgtdb".
	Command string
	// Connections is the most that the Store opens at once. Zero means DefaultConnections, or on the
	// private server enough for every core.
	Connections int
	// FrozenAfter is how long a process may be frozen before it loses its locks. Zero means DefaultFrozenAfter.
	FrozenAfter time.Duration
	// SolverArgs, if set, make this program the private server's solver service, which Open then starts.
	SolverArgs []string
}

// The default and the least value of Config.Connections. The default leaves room for
// a few short commands in PgBouncer's default pool of 20.
const (
	DefaultConnections = 16
	LeastConnections   = 8
)

// outsidePool counts the watch, and two from [Store.OwnConn]: a night's lock and that of its step.
const outsidePool = 3

// Store is an open database.
type Store struct {
	Pool *pgxpool.Pool
	// Rulesets finds the rulesets that the rows name.
	Rulesets solver.Registry
	// URL reaches the same database. It may hold a password: never log it.
	URL string
	// Private says that the database is the private server's, so cgtdb owns it and is its superuser.
	Private bool
	// DataDir is the private server's data directory, or empty.
	DataDir string

	notify func(note string)
	watch  *watch
	server *pgserver.Server // the private one, or nil
}

// Note passes a line for the user to Config.Notify.
func (s *Store) Note(line string) { s.notify(line) }

// Open connects, and migrates the database if it needs it and the login may.
// A login that may not can still read a schema that is older than this program.
func Open(ctx context.Context, config Config) (*Store, error) {
	s, err := Connect(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := s.migrateIfAllowed(ctx); err != nil {
		s.Close()
		return nil, Explain(err)
	}
	s.SetUpSolver(ctx)
	return s, nil
}

// Connect is Open without any look at the schema.
func Connect(ctx context.Context, config Config) (*Store, error) {
	if config.Notify == nil {
		config.Notify = func(string) {}
	}
	if config.URL != "" {
		return connect(ctx, config.URL, config, nil)
	}
	server, err := pgserver.New(config.DataDir)
	if err != nil {
		return nil, err
	}
	server.Notify, server.SolverArgs = config.Notify, config.SolverArgs
	// The server is usually up, and then the first connection is one that we keep.
	var s *Store
	url, err := server.URL()
	if err == nil {
		s, err = connect(ctx, url, config, server)
	}
	if err != nil {
		url, err = server.Start(ctx)
		if err != nil {
			return nil, Explain(err)
		}
		s, err = connect(ctx, url, config, server)
		if err != nil {
			return nil, err
		}
	}
	s.Private, s.DataDir = true, server.Dir
	return s, nil
}

// connect has a server only if it is the private one.
func connect(ctx context.Context, url string, config Config, server *pgserver.Server) (*Store, error) {
	s, err := connectAs(ctx, newSignature(), url, config, server)
	if errors.Is(err, errNoWatch) {
		return connectAs(ctx, newSignature()+exemptMark, url, config, server)
	}
	return s, err
}

func connectAs(ctx context.Context, mine signature, url string, config Config, server *pgserver.Server) (*Store, error) {
	poolConfig, err := PoolConfig(url)
	if err != nil {
		return nil, err
	}
	if config.Connections > 0 || !strings.Contains(url, "pool_max_conns") {
		poolConfig.MaxConns = int32(config.connections(server != nil) - outsidePool)
	}
	parameters := poolConfig.ConnConfig.RuntimeParams
	label := parameters["application_name"]
	if label == programName {
		label = cmp.Or(config.Command, label)
	}
	parameters["application_name"] = mine.sign(label)
	var connected atomic.Bool
	poolConfig.BeforeConnect = func(ctx context.Context, _ *pgx.ConnConfig) error {
		if server == nil || !connected.Load() {
			return nil
		}
		return server.Recover(ctx)
	}
	pool, err := pgxpool.NewWithConfig(ctx, poolConfig)
	if err != nil {
		return nil, Explain(err)
	}
	conn, err := pool.Acquire(ctx)
	if err != nil {
		pool.Close()
		return nil, Explain(err)
	}
	version := conn.Conn().PgConn().ParameterStatus("server_version")
	pooled, err := isBehindPooler(ctx, conn.Conn())
	conn.Release()
	if err != nil {
		pool.Close()
		return nil, Explain(err)
	}
	var major int
	if _, err := fmt.Sscanf(version, "%d", &major); err == nil && major < pgserver.OldestMajor {
		pool.Close()
		return nil, fmt.Errorf("the server runs PostgreSQL %s, and cgtdb needs %d or later", version, pgserver.OldestMajor)
	}
	connected.Store(true)
	watch := newWatch(poolConfig, mine, cmp.Or(config.FrozenAfter, DefaultFrozenAfter), pooled)
	if err := watch.start(ctx, config.Notify); err != nil {
		pool.Close()
		return nil, err
	}
	return &Store{Pool: pool, Rulesets: config.Rulesets, URL: url, notify: config.Notify, watch: watch, server: server}, nil
}

func (c Config) connections(private bool) int {
	switch {
	case c.Connections > 0:
		return min(c.Connections, math.MaxInt16)
	case private:
		return max(DefaultConnections, 2*runtime.GOMAXPROCS(0)+8+outsidePool)
	}
	return DefaultConnections
}

// Close waits for the connections in use to be released, and closes them all.
// The private server keeps running.
func (s *Store) Close() {
	s.Pool.Close()
	s.watch.stop()
}
