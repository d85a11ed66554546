package pgserver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgconn"
)

// The solver service's socket is beside the server's, where only the server's user can reach it.
const (
	solverPort   = "5433"
	solverSocket = ".s.PGSQL." + solverPort
)

// BuildParameter is the name under which the solver service tells a client its [Build].
const BuildParameter = "cgtdb_build"

// A solver service that takes longer to greet a client is frozen, and one that takes longer to start has failed.
const (
	greetWithin = 3 * time.Second
	startWithin = 10 * time.Second
)

// Build tells apart the files that this program has been, by size and time: a version would not,
// between two builds of one checkout. It is empty if the file is gone.
func Build() string {
	program, err := os.Executable()
	if err != nil {
		return ""
	}
	info, err := os.Stat(program)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%d-%d", info.Size(), info.ModTime().UnixNano())
}

// SolverAddress returns the directory of the solver service's socket, and the port that names it.
func (s *Server) SolverAddress() (host, port string) { return s.socketDir(), solverPort }

func (s *Server) solverLock() *flock.Flock { return flock.New(filepath.Join(s.Dir, "solver.lock")) }

// StartSolver starts the solver service, unless one of this build is running. It replaces any other.
func (s *Server) StartSolver(ctx context.Context) error {
	mine := Build()
	return s.ensureSolver(ctx, func(build string) bool { return build == mine || mine == "" })
}

// RecoverSolver starts the solver service if none answers. It is for a process that runs for long,
// and so may be of an older build than the service.
func (s *Server) RecoverSolver(ctx context.Context) error {
	return s.ensureSolver(ctx, func(string) bool { return true })
}

func (s *Server) ensureSolver(ctx context.Context, suits func(build string) bool) error {
	if s.SolverArgs == nil {
		return nil
	}
	build, err := s.greetSolver(ctx)
	if err == nil && suits(build) {
		return nil
	}
	isFrozen := pgconn.Timeout(err)
	unlock, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if !isFrozen { // another process may have started one meanwhile
		build, err = s.greetSolver(ctx)
		if err == nil && suits(build) {
			return nil
		}
	}
	if !s.Running(ctx) {
		return nil
	}
	return s.launchSolver(ctx)
}

// greetSolver returns the build of the service that answers on the socket.
func (s *Server) greetSolver(ctx context.Context) (build string, err error) {
	config, err := pgconn.ParseConfig("user=cgtdb password=none sslmode=disable target_session_attrs=any port=" + solverPort)
	if err != nil {
		return "", err
	}
	config.Host, config.Fallbacks, config.ConnectTimeout = s.socketDir(), nil, greetWithin
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	return conn.ParameterStatus(BuildParameter), nil
}

// launchSolver starts a detached service, and waits until it has taken the place of any other.
func (s *Server) launchSolver(ctx context.Context) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	log, _, err := s.openLog()
	if err != nil {
		return err
	}
	defer log.Close()
	// It starts as this user, since the server's may be unable to read the program.
	caller := account{os.Geteuid(), os.Getegid()}
	cmd := caller.command(context.WithoutCancel(ctx), program, slices.Concat(s.SolverArgs, []string{s.Dir})...)
	cmd.Args[0] = "cgtdb"
	cmd.Stderr = log
	detach(cmd)
	ready, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	waiting, cancel := context.WithTimeout(ctx, startWithin)
	defer cancel()
	defer context.AfterFunc(waiting, func() { _ = cmd.Process.Kill() })()
	// The service prints its address once it listens.
	_, err = io.ReadFull(ready, make([]byte, 1))
	go func() { _ = cmd.Wait() }()
	if err != nil {
		return fmt.Errorf("it ended, or was not ready in time (see %s)", s.LogFile())
	}
	return nil
}

// BecomeSolver makes this process the server's solver service, in place of any other. Root becomes
// the server's user. The context that it returns ends when the server does.
func (s *Server) BecomeSolver(ctx context.Context) (context.Context, net.Listener, error) {
	owner, err := ownerOf(s.cluster())
	if err != nil {
		return nil, nil, err
	}
	// The socket changes hands first, so that a query which loses the old service finds the new one.
	listener, err := s.takeSolverSocket(owner)
	if err != nil {
		return nil, nil, err
	}
	lock, err := s.evictSolver(ctx)
	if err == nil {
		err = os.WriteFile(lock.Path(), []byte(strconv.Itoa(os.Getpid())), 0o600)
	}
	if err == nil {
		err = owner.become()
	}
	if err != nil {
		return nil, nil, errors.Join(err, listener.Close())
	}
	serving, stop := context.WithCancel(ctx)
	go func() {
		defer stop()
		s.awaitEnd(serving)
		_ = lock.Close()
	}()
	return serving, listener, nil
}

func (s *Server) takeSolverSocket(owner account) (net.Listener, error) {
	draft := filepath.Join(s.socketDir(), ".s."+strconv.Itoa(os.Getpid()))
	_ = os.Remove(draft) // left by a killed process of the same number
	listener, err := net.Listen("unix", draft)
	if err != nil {
		return nil, err
	}
	err = owner.own(draft)
	if err == nil {
		err = os.Rename(draft, filepath.Join(s.socketDir(), solverSocket))
	}
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

// evictSolver kills whichever process holds the service's lock, and returns the lock, held.
// The service keeps nothing that a kill could lose.
func (s *Server) evictSolver(ctx context.Context) (*flock.Flock, error) {
	lock := s.solverLock()
	for {
		taken, err := lock.TryLock()
		if err != nil {
			return nil, err
		}
		if taken {
			// The number must not outlive its process, or a later one of that number could be killed.
			return lock, os.Truncate(lock.Path(), 0)
		}
		holder, _ := os.ReadFile(lock.Path()) // empty until the holder has written it
		pid, _ := strconv.Atoi(string(holder))
		if pid > 0 {
			if err := kill(pid); err != nil {
				return nil, fmt.Errorf("cannot stop the solver service (process %d): %w", pid, err)
			}
		}
		if err := pause(ctx, pollInterval); err != nil {
			return nil, err
		}
	}
}

func kill(pid int) error {
	process, err := os.FindProcess(pid)
	if err == nil {
		err = process.Kill()
	}
	if errors.Is(err, os.ErrProcessDone) {
		return nil
	}
	return err
}

func (s *Server) stopSolver(ctx context.Context) error {
	lock, err := s.evictSolver(ctx)
	if err != nil {
		return err
	}
	_ = os.Remove(filepath.Join(s.socketDir(), solverSocket)) // there may be none
	return lock.Close()
}

// awaitEnd returns when the server has stopped or crashed, or ctx has ended.
func (s *Server) awaitEnd(ctx context.Context) {
	for pause(ctx, time.Second) == nil {
		pid, err := s.PID()
		if err != nil {
			return
		}
		postmaster, err := os.FindProcess(pid)
		if err != nil {
			return
		}
		isAlive := alive(postmaster)
		_ = postmaster.Release()
		if !isAlive {
			return
		}
	}
}
