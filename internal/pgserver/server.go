// Package pgserver runs the private PostgreSQL server that cgtdb uses when it
// is given no other. It is not public API.
//
// The server is made from the installed PostgreSQL programs, listens on a Unix
// socket only, and outlives the process that starts it. Any number of processes
// may start it at once. Nothing here deletes a cluster. A data directory holds:
//
//	postgres/    the cluster, which appears only once initdb has finished
//	password     the random password of the superuser, cgtdb
//	tuning.conf  settings for this machine, rewritten at each start
//	server.log   the output of the server and of the solver service
//	lock         held by whoever is starting or stopping the server, and names that process
//	solver.lock  held by the solver service for as long as it lives, and names that process
package pgserver

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	superuser = "cgtdb"
	database  = "cgtdb"
	port      = "5432" // only names the socket file
	socket    = ".s.PGSQL." + port

	// A socket's path may have 107 bytes on Linux and 103 on macOS.
	maxSocketPath = 103
	pollInterval  = 20 * time.Millisecond
	slowLock      = 5 * time.Second // creating a server takes about three
)

// Server is the private server of one data directory, running or not.
type Server struct {
	// Dir is the absolute path of the data directory.
	Dir string
	// Settings override the tuning when this process starts the server.
	Settings map[string]string
	// Notify, if set, is told of steps that take a while.
	Notify func(note string)
	// SolverArgs, followed by the data directory, make this program the server's solver service.
	// Without them no service is started.
	SolverArgs []string
}

// New returns the server of a data directory; an empty dir means DefaultDir.
// It creates and starts nothing.
func New(dir string) (*Server, error) {
	var err error
	if dir == "" {
		dir, err = DefaultDir()
		if err != nil {
			return nil, err
		}
	}
	dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	return &Server{Dir: resolve(dir)}, nil
}

// resolve follows the links in as much of path as exists, so that every name
// of a data directory leads to the same socket.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(resolve(parent), filepath.Base(path))
}

// DefaultDir is $XDG_DATA_HOME/cgtdb or ~/.local/share/cgtdb. For root it is
// /var/lib/cgtdb, since the server then runs as a user who cannot enter root's home.
func DefaultDir() (string, error) {
	if os.Geteuid() == 0 {
		return "/var/lib/cgtdb", nil
	}
	if base := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "cgtdb"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("no place for the private server (%w): give --data-dir or --database", err)
	}
	return filepath.Join(home, ".local", "share", "cgtdb"), nil
}

// Exists reports whether a server has been created in a directory, which may be empty as for [New].
func Exists(dir string) bool {
	s, err := New(dir)
	if err == nil {
		_, err = os.Stat(s.cluster())
	}
	return !errors.Is(err, os.ErrNotExist)
}

func (s *Server) cluster() string      { return filepath.Join(s.Dir, "postgres") }
func (s *Server) passwordFile() string { return filepath.Join(s.Dir, "password") }
func (s *Server) pidFile() string      { return filepath.Join(s.cluster(), "postmaster.pid") }

// LogFile is the file that receives the server's output.
func (s *Server) LogFile() string { return filepath.Join(s.Dir, "server.log") }

// socketDir is the cluster itself, unless its path is too long for a socket or
// would need quoting in a list of hosts. It ignores TMPDIR, which differs
// between processes that must agree.
func (s *Server) socketDir() string {
	dir := s.cluster()
	if len(dir)+1+len(socket) <= maxSocketPath && !strings.ContainsAny(dir, ",\"'\\@ \t\n") {
		return dir
	}
	sum := sha256.Sum256([]byte(dir))
	return fmt.Sprintf("/tmp/cgtdb-%x", sum[:8])
}

// URL returns the superuser's connection URL, which stays the same from one
// start to the next. It fails if the server has never been started.
func (s *Server) URL() (string, error) {
	owner, err := ownerOf(s.cluster())
	if err != nil {
		return "", err
	}
	password, err := os.ReadFile(s.passwordFile())
	if err != nil {
		return "", fmt.Errorf("cannot read the private server's password: %w", err)
	}
	// Anyone may create a directory in /tmp, and put a false server in it.
	if other, err := ownerOf(s.socketDir()); err == nil && other.uid != owner.uid {
		return "", fmt.Errorf("the private server's socket directory %s belongs to another user", s.socketDir())
	}
	u := url.URL{
		Scheme:   "postgresql",
		User:     url.UserPassword(superuser, strings.TrimSpace(string(password))),
		Path:     "/" + database,
		RawQuery: url.Values{"host": {s.socketDir()}, "port": {port}}.Encode(),
	}
	return u.String(), nil
}

// Running reports whether a server listens on the socket. The pid file cannot
// tell: after a crash it may name an unrelated process.
func (s *Server) Running(ctx context.Context) bool {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", filepath.Join(s.socketDir(), socket))
	if err != nil {
		return false
	}
	_ = conn.Close()
	return true
}

// PID returns the process id that the server last recorded.
func (s *Server) PID() (int, error) {
	text, err := os.ReadFile(s.pidFile())
	if err != nil {
		return 0, err
	}
	line, _, _ := strings.Cut(string(text), "\n")
	pid, err := strconv.Atoi(line)
	if err != nil || pid <= 0 {
		return 0, fmt.Errorf("%s does not begin with a process id", s.pidFile())
	}
	return pid, nil
}

// Stop shuts the server down cleanly, ending its sessions and its solver service, and reports
// whether it was running. The data stays.
func (s *Server) Stop(ctx context.Context) (stopped bool, err error) {
	if _, err := os.Stat(s.cluster()); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	unlock, err := s.lock(ctx)
	if err != nil {
		return false, err
	}
	defer unlock()
	// First, since a session that waits on a frozen service would never end.
	if err := s.stopSolver(ctx); err != nil {
		return false, err
	}
	if !s.Running(ctx) {
		return false, nil
	}
	pid, err := s.PID()
	if err != nil {
		return false, err
	}
	postmaster, err := os.FindProcess(pid)
	if err != nil {
		return false, err
	}
	if err := postmaster.Signal(os.Interrupt); err != nil {
		return false, fmt.Errorf("cannot stop the private server (process %d): %w", pid, err)
	}
	// Removing the pid file is the server's last act.
	for alive(postmaster) {
		if _, err := os.Stat(s.pidFile()); err != nil {
			break
		}
		if err := pause(ctx, pollInterval); err != nil {
			return false, err
		}
	}
	if dir := s.socketDir(); dir != s.cluster() {
		_ = os.Remove(dir) // empty by now, and made again by the next start
	}
	return true, nil
}

// lock says whom it waits for, once that is worth saying. The holder writes its process id in the file.
func (s *Server) lock(ctx context.Context) (unlock func(), err error) {
	file := flock.New(filepath.Join(s.Dir, "lock"))
	me := strconv.Itoa(os.Getpid())
	slow := time.AfterFunc(slowLock, func() {
		holder, _ := os.ReadFile(file.Path())
		if string(holder) != me {
			s.notify("waiting for process %s, which is starting or stopping the private server", cmp.Or(string(holder), "?"))
		}
	})
	defer slow.Stop()
	if _, err := file.TryLockContext(ctx, pollInterval); err != nil {
		return nil, fmt.Errorf("cannot lock the data directory: %w", err)
	}
	_ = os.WriteFile(file.Path(), []byte(me), 0o600) // the disk may be full
	return func() { _ = file.Close() }, nil
}

func (s *Server) notify(format string, args ...any) {
	if s.Notify != nil {
		s.Notify(fmt.Sprintf(format, args...))
	}
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
