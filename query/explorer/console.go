package explorer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/reach"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A console runs the reader's own SQL. No one measure makes that safe, so it takes them all:
//
//   - a login that can only SELECT, since a read-only transaction does not stop a superuser;
//   - a new connection, and on it a [store.Cursor];
//   - one FETCH, which the server's timeout covers whole, and a deadline that cancels it.
type console struct {
	// off says why there is no console, if there is none.
	off     error
	running slots
	// remake is set if the login is the explorer's own making.
	remake func(context.Context) (*pgx.ConnConfig, error)

	mu    sync.Mutex
	login *pgx.ConnConfig
}

// maxRowBytes is the largest row that is read from the server.
const maxRowBytes = 4 << 20

func newConsole(ctx context.Context, db *store.Store, config Config) *console {
	c := &console{running: make(slots, config.MaxQueries)}
	if config.NoConsole {
		c.off = errors.New("cgtdb serve was started with --no-console")
	} else if err := c.findLogin(ctx, db, config.ConsoleURL); err != nil {
		c.off = fmt.Errorf("%w. Give cgtdb serve a SELECT-only login with --console-database", err)
	}
	return c
}

// findLogin takes the given login, or else the explorer's own, if that can only read. Failing both it makes one.
func (c *console) findLogin(ctx context.Context, db *store.Store, given string) error {
	url := given
	if url == "" {
		url = db.URL
	}
	config, err := store.PoolConfig(url)
	if err != nil {
		return err
	}
	c.login = config.ConnConfig
	c.login.RuntimeParams["application_name"] = "cgtdb console"
	c.login.BuildFrontend = func(r io.Reader, w io.Writer) *pgproto3.Frontend {
		frontend := pgproto3.NewFrontend(r, w)
		frontend.SetMaxBodyLen(maxRowBytes)
		return frontend
	}
	excess := checkLogin(ctx, c.login)
	if excess == nil || given != "" {
		return excess
	}
	c.remake = func(ctx context.Context) (*pgx.ConnConfig, error) { return makeLogin(ctx, db, config.ConnConfig) }
	c.login, err = c.remake(ctx)
	if err != nil {
		return fmt.Errorf("%w, and cannot make one that only reads (%w)", excess, err)
	}
	return checkLogin(ctx, c.login)
}

func (c *console) status() string {
	if c.off != nil {
		return "the SQL console is off: " + c.off.Error()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return fmt.Sprintf("the SQL console runs as %s, which can only read", c.login.User)
}

// connect takes the login back if another explorer of the same database has since changed its password.
func (c *console) connect(ctx context.Context) (*pgconn.PgConn, error) {
	c.mu.Lock()
	login := c.login
	c.mu.Unlock()
	conn, err := pgconn.ConnectConfig(ctx, &login.Config)
	if store.SQLState(err) != pgerrcode.InvalidPassword || c.remake == nil {
		return conn, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.login == login {
		login, err = c.remake(ctx)
		if err != nil {
			return nil, err
		}
		c.login = login
	}
	return pgconn.ConnectConfig(ctx, &c.login.Config)
}

// A sink takes a query's result. The cells are valid only during the call.
type sink interface {
	begin(fields []pgconn.FieldDescription)
	row(cells [][]byte) error
}

// A planner is a sink that also wants to know what the query reads.
type planner interface{ planned(reach.Plan) }

// run sends at most maxRows rows of one query to a sink. The request's deadline is its time limit.
func (c *console) run(r *request, sql string, maxRows int, to sink) error {
	if c.off != nil {
		return refuse(http.StatusServiceUnavailable, "%s", c.status())
	}
	deadline, _ := r.Deadline()
	// A query that has waited for half its time is better refused than started.
	waiting, cancel := context.WithTimeout(r, time.Until(deadline)/2)
	defer cancel()
	release, err := c.running.take(waiting, "queries")
	if err != nil {
		return err
	}
	defer release()
	conn, err := c.connect(r)
	if err != nil {
		return err
	}
	if to, ok := to.(planner); ok {
		to.planned(reach.Read(r, conn, sql))
	}
	if conn.IsClosed() { // by a plan that is longer than a row may be
		conn, err = c.connect(r)
		if err != nil {
			return err
		}
	}
	cursor := store.Cursor{Conn: conn}
	err = fetch(r, cursor, sql, maxRows, to)
	cursor.Close(err != nil) // the slot stays taken until the server has been told to stop
	return blameQuery(sql, err)
}

func fetch(ctx context.Context, cursor store.Cursor, sql string, maxRows int, to sink) error {
	deadline, _ := ctx.Deadline()
	if err := cursor.Begin(ctx, max(time.Millisecond, time.Until(deadline))); err != nil {
		return err
	}
	if err := cursor.Declare(ctx, sql); err != nil {
		return err
	}
	result := cursor.Fetch(ctx, maxRows)
	to.begin(result.FieldDescriptions())
	for result.NextRow() {
		if err := to.row(result.Values()); err != nil {
			return err
		}
	}
	_, err := result.Close()
	return err
}

// blameQuery makes the server's complaints the reader's.
func blameQuery(sql string, err error) error {
	if _, long := errors.AsType[*pgproto3.ExceededMaxBodyLenErr](err); long {
		return input.Errorf("a row of the result is longer than %d MB", maxRowBytes>>20)
	}
	failure, ok := errors.AsType[*pgconn.PgError](err)
	if !ok || failure.Code == pgerrcode.QueryCanceled || failure.Severity != "ERROR" {
		return err
	}
	start := len(sql) - len(strings.TrimLeft(sql, " \t\r\n")) + 1
	if failure.Code == pgerrcode.SyntaxError && (int(failure.Position) == start || failure.Routine == "exec_parse_message") {
		return input.Errorf("the console runs one SELECT, WITH, TABLE or VALUES query, and no other statement (%s)", failure.Message)
	}
	if blamed := query.Blame(sql, failure); input.IsBad(blamed) {
		return blamed
	}
	return input.Errorf("SQL: %s", failure.Message)
}
