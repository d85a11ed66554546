package store

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/cgtdb/cgtdb/solver/input"
)

const (
	programName    = "cgtdb"
	connectTimeout = 10 * time.Second
)

// PoolConfig parses a URL or a key=value string and adds the settings that all
// of cgtdb's sessions have. Its error repeats nothing of url: once that is
// malformed, there is no telling which part is the password.
func PoolConfig(url string) (*pgxpool.Config, error) {
	config, err := parseConnection(url)
	if err != nil || showsPassword(&config.ConnConfig.Config) {
		return nil, input.Errorf("the database URL, or a PG... environment variable, is malformed: " +
			"write postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any of @ / ? # %% in the password percent-encoded")
	}
	conn := config.ConnConfig
	fallbackName := take(&conn.Config, "fallback_application_name")
	conn.RuntimeParams["application_name"] = cmp.Or(conn.RuntimeParams["application_name"], fallbackName, programName)
	conn.RuntimeParams["client_encoding"] = "UTF8"
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = connectTimeout
	}
	dialer, err := newDialer(&conn.Config)
	err = cmp.Or(err, heedHostaddr(&conn.Config), refuseUnheeded(&conn.Config))
	if err != nil {
		return nil, err
	}
	lostAt := new(atomic.Pointer[time.Time])
	conn.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		socket, err := dialer.DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return serverSocket{socket, lostAt}, nil
	}
	// Whatever ended one connection may have ended all that were idle at the time.
	config.ShouldPing = func(_ context.Context, conn pgxpool.ShouldPingParams) bool {
		lost := lostAt.Load()
		return conn.IdleDuration > time.Second || lost != nil && time.Since(*lost) < time.Second
	}
	config.AfterConnect = watchClient
	return config, nil
}

// A serverSocket names the end of its stream as a network error. pgx passes on a bare
// io.ErrUnexpectedEOF, which Explain could not tell from the end of a user's file.
type serverSocket struct {
	net.Conn
	lostAt *atomic.Pointer[time.Time] // when a socket of the same pool last ended
}

func (s serverSocket) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	if err != nil {
		s.noteLoss()
	}
	if errors.Is(err, io.EOF) {
		err = &net.OpError{Op: "read", Net: s.RemoteAddr().Network(), Err: io.ErrUnexpectedEOF}
	}
	return n, err
}

func (s serverSocket) Write(p []byte) (int, error) {
	n, err := s.Conn.Write(p)
	if err != nil {
		s.noteLoss()
	}
	return n, err
}

func (s serverSocket) Close() error {
	s.noteLoss()
	return s.Conn.Close()
}

func (s serverSocket) noteLoss() { s.lostAt.Store(new(time.Now())) }

// isBehindPooler reports whether the server's client is some program in between. A pooler makes up
// a process number for the session, and any proxy connects from a port of its own.
func isBehindPooler(ctx context.Context, conn *pgx.Conn) (bool, error) {
	myPort := 0
	if address, ok := conn.PgConn().Conn().LocalAddr().(*net.TCPAddr); ok {
		myPort = address.Port
	}
	var pid uint32
	var port int
	const sql = `SELECT pg_catalog.pg_backend_pid(), coalesce(pg_catalog.inet_client_port(), 0)`
	err := conn.QueryRow(ctx, sql, pgx.QueryExecModeExec).Scan(&pid, &port)
	return pid != conn.PgConn().PID() || port != myPort, err
}

var settingName = regexp.MustCompile(`^[A-Za-z_][\w.]*$`)

// showsPassword reports whether an unescaped password seems to have run into the
// fields that error messages quote.
func showsPassword(config *pgconn.Config) bool {
	for name := range config.RuntimeParams {
		if !settingName.MatchString(name) {
			return true
		}
	}
	isPath := strings.HasPrefix(config.Host, "/")
	return !isPath && strings.Contains(config.Host, "@") || strings.Contains(config.Database, "@")
}

// watchClient has the server end a session, and so release its locks, within a
// second of the client's death, even in the middle of a statement, and 30 seconds
// of its machine's if it is idle. These are not start-up parameters because poolers
// refuse those, and servers on some systems refuse the last.
//
// tcp_user_timeout is left alone: it would also cut off a result that waits for a pager.
func watchClient(ctx context.Context, conn *pgx.Conn) error {
	const keepalives = `SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;`
	err := conn.PgConn().Exec(ctx, keepalives+`SET client_connection_check_interval = 1000`).Close()
	if code := SQLState(err); code == pgerrcode.InvalidParameterValue || code == pgerrcode.UndefinedObject {
		err = conn.PgConn().Exec(ctx, keepalives).Close()
	}
	return err
}
