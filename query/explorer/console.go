package explorer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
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
	login   *pgx.ConnConfig
	// maker is set if the login is the explorer's own making.
	maker *loginMaker
	db    *store.Store
}

// maxRowBytes is the largest row that is read from the server.
const maxRowBytes = 4 << 20

var errTurnedOff = errors.New("the explorer was started without it")

func newConsole(ctx context.Context, db *store.Store, config Config) *console {
	c := &console{running: make(slots, config.MaxQueries), db: db}
	if config.NoConsole {
		c.off = errTurnedOff
	} else {
		c.off = c.findLogin(ctx, db, config.ConsoleURL)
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
	c.login.RuntimeParams["application_name"] = db.SessionName("cgtdb console")
	c.login.BuildFrontend = func(r io.Reader, w io.Writer) *pgproto3.Frontend {
		frontend := pgproto3.NewFrontend(r, w)
		frontend.SetMaxBodyLen(maxRowBytes)
		return frontend
	}
	excess := c.checkLogin(ctx)
	if excess == nil || given != "" {
		return excess
	}
	c.maker = &loginMaker{db: db}
	if err := c.maker.make(ctx, c.login); err != nil {
		return fmt.Errorf("%w, and cannot make one that only reads (%w)", excess, err)
	}
	return c.checkLogin(ctx)
}

// status is for whoever starts the explorer, and so names flags.
func (c *console) status() string {
	switch {
	case c.off == nil:
		return fmt.Sprintf("the SQL console runs as %s, which can only read", c.login.User)
	case errors.Is(c.off, errTurnedOff):
		return "the SQL console is off: cgtdb serve was started with --no-console"
	}
	return c.whyOff() + ". Give cgtdb serve a SELECT-only login with --console-database"
}

// whyOff is for the reader of a page.
func (c *console) whyOff() string { return "the SQL console is off: " + c.off.Error() }

// connect takes the login back if another explorer of the same database has since changed its password.
func (c *console) connect(ctx context.Context) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, c.login)
	if store.SQLState(err) != pgerrcode.InvalidPassword || c.maker == nil {
		return conn, err
	}
	return c.maker.takeBack(ctx, c.login)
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
		return refuse(http.StatusServiceUnavailable, "%s", c.whyOff())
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
	c.db.RecoverSolver(r)
	conn, err := c.connect(r)
	if err != nil {
		return err
	}
	if to, ok := to.(planner); ok {
		to.planned(reach.Read(r, conn.PgConn(), sql))
	}
	if conn.IsClosed() { // by a plan that is longer than a row may be
		conn, err = c.connect(r)
		if err != nil {
			return err
		}
	}
	cursor := store.Cursor{Conn: conn.PgConn()}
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
	failure = withoutCursor(failure)
	start := len(sql) - len(strings.TrimLeft(sql, " \t\r\n")) + 1
	if failure.Code == pgerrcode.SyntaxError && (int(failure.Position) == start || failure.Routine == "exec_parse_message") {
		return input.Errorf("the console runs one SELECT, WITH, TABLE or VALUES query, and no other statement (%s)", failure.Message)
	}
	if blamed := query.Blame(sql, failure); input.IsBad(blamed) {
		return blamed
	}
	return input.Errorf("SQL: %s", failure.Message)
}
