// Package explorer serves the database to a browser: server-rendered pages, each with a JSON
// twin, and a SQL console. It can only read. It is not public API.
//
// A page is a struct. Its template shows it, and its JSON fields are its twin.
package explorer

import (
	"cmp"
	"context"
	"fmt"
	"html/template"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Config sets an explorer's limits. A zero field takes its default.
type Config struct {
	// Limits bound each game that is solved for a page.
	Limits input.Limits
	// TimeLimit bounds a request, be it a page, a query or a download.
	TimeLimit time.Duration
	// MaxRows is the length at which the console shortens a table.
	MaxRows int
	// MaxQueries is the number of console queries that may run at once.
	MaxQueries int
	// ConsoleURL is a SELECT-only login for the console. Without it, the explorer finds or makes one.
	ConsoleURL string
	// NoConsole turns the console off, so that no login is made.
	NoConsole bool
	// Hosts are the names and addresses, besides loopback's, that a request may be addressed to.
	Hosts []string
	// Logger gets the failures that are no fault of a request.
	Logger *slog.Logger
}

// The defaults of Config.
const (
	DefaultTimeLimit  = 10 * time.Second
	DefaultMaxRows    = 200
	DefaultMaxQueries = 4
)

// maxSolvers is the number of requests that solve at once. Each has tables of its own,
// which the work limit bounds.
const maxSolvers = 4

// An Explorer is the handler of all pages.
type Explorer struct {
	config    Config
	pool      *pgxpool.Pool
	rulesets  solver.Registry
	templates map[string]*template.Template
	console   *console
	solvers   slots
	routes    *http.ServeMux

	surveyTallies surveyTallies
	// storedRulesets is from the last request that reached the database, so that a menu outlasts a failure.
	storedRulesets atomic.Pointer[[]string]
}

// New returns the explorer of a database. It uses db only to set up the console's login,
// and reads through connections of its own, which Close ends.
func New(ctx context.Context, db *store.Store, config Config) (*Explorer, error) {
	config.Limits = input.NewBudget(config.Limits).Limits()
	config.TimeLimit = cmp.Or(config.TimeLimit, DefaultTimeLimit)
	config.MaxRows = cmp.Or(config.MaxRows, DefaultMaxRows)
	config.MaxQueries = cmp.Or(config.MaxQueries, DefaultMaxQueries)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	pool, err := readOnlyPool(ctx, db, config.TimeLimit, config.MaxQueries)
	if err != nil {
		return nil, err
	}
	e := &Explorer{config: config, pool: pool, rulesets: db.Rulesets, solvers: make(slots, maxSolvers), routes: http.NewServeMux()}
	e.surveyTallies.byRuleset = map[string]talliedSurveys{}
	e.storedRulesets.Store(&[]string{})
	e.templates = e.parseTemplates()
	e.console = newConsole(ctx, db, config)

	e.handlePage("home", e.home)
	e.handlePage("search", e.search)
	e.handlePage("gallery", e.gallery)
	e.handlePage("position", e.solving(config.Limits, e.position))
	e.handlePage("form", e.form)
	e.handlePage("drawing", e.solving(config.Limits, e.drawing))
	e.handlePage("editor", e.solving(e.optionalLimits(), e.editor))
	e.handlePage("play", e.solving(config.Limits, e.play))
	e.handlePage("compare", e.solving(config.Limits, e.compare))
	e.handlePage("claims", e.claims)
	e.handlePage("claim", e.claim)
	e.handlePage("sql", e.sql)
	e.handleDownload("/drawing.svg", e.drawingFile)
	e.handleDownload("/drawing.tex", e.drawingFile)
	e.handleDownload("/sql.csv", e.sqlFile)
	e.handleAssets()
	e.handleDownload("/", func(_ http.ResponseWriter, r *request) error {
		return refuse(http.StatusNotFound, "there is no page at %.80q", r.path)
	})
	return e, nil
}

// readOnlyPool opens the sessions that run the pages' own queries. One process scans a table
// from its start, so that a gallery too large to sort still has a fixed order.
// It leaves a connection for each query of the console.
func readOnlyPool(ctx context.Context, db *store.Store, timeLimit time.Duration, queries int) (*pgxpool.Pool, error) {
	config := db.Pool.Config()
	config.MaxConns = int32(max(1, int(config.MaxConns)-queries))
	watchClient := config.AfterConnect
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		if err := watchClient(ctx, conn); err != nil {
			return err
		}
		_, err := conn.Exec(ctx, fmt.Sprintf(`SET default_transaction_read_only = on; SET statement_timeout = %d; SET jit = off;
			SET max_parallel_workers_per_gather = 0; SET synchronize_seqscans = off; SET plan_cache_mode = force_custom_plan`,
			timeLimit.Milliseconds()))
		return err
	}
	return pgxpool.NewWithConfig(ctx, config)
}

// ConsoleStatus says in a sentence which login the console uses, or why it is off.
func (e *Explorer) ConsoleStatus() string { return e.console.status() }

// Close ends the explorer's connections.
func (e *Explorer) Close() { e.pool.Close() }

// slots limit how many requests do one kind of work at once.
type slots chan struct{}

// take waits for a free slot until ctx ends.
func (s slots) take(ctx context.Context, what string) (release func(), err error) {
	release = func() { <-s }
	select {
	case s <- struct{}{}:
		return release, nil // even if ctx has ended, which is then not for want of a slot
	default:
	}
	select {
	case s <- struct{}{}:
		return release, nil
	case <-ctx.Done():
		return nil, refuse(http.StatusServiceUnavailable, "the explorer is busy with as many %s as it runs at once (%d): try again", what, cap(s))
	}
}
