package pgserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// maxLeftoverWait bounds the wait for the processes of a killed server to
	// go. One that is busy sorting notices only when it next has to wait.
	maxLeftoverWait = 2 * time.Minute
	maxLogSize      = 16 << 20
)

// Start returns the URL of the server once it accepts connections, having
// created and started it if need be.
func (s *Server) Start(ctx context.Context) (string, error) {
	if url, err := s.URL(); err == nil && execute(ctx, url, database, "") == nil {
		return url, nil
	}
	if err := os.MkdirAll(s.Dir, 0o755); err != nil {
		return "", fmt.Errorf("cannot create the data directory: %w", err)
	}
	unlock, err := s.lock(ctx)
	if err != nil {
		return "", err
	}
	defer unlock()
	if _, err := os.Lstat(s.cluster()); errors.Is(err, fs.ErrNotExist) {
		if err := s.create(ctx); err != nil {
			return "", err
		}
	}
	url, err := s.URL()
	if err != nil {
		return "", err
	}
	return url, s.await(ctx, url)
}

// Recover starts the server again if it has crashed, and waits until it accepts connections.
// A server that was stopped stays so: only a crash leaves the pid file behind.
func (s *Server) Recover(ctx context.Context) error {
	if s.status() == "ready" && s.Running(ctx) {
		return nil
	}
	unlock, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	status, running := s.status(), s.Running(ctx)
	if status == "" || status == "stopping" {
		return nil
	}
	if !running {
		s.notify("the private server has crashed: starting it again")
	}
	url, err := s.URL()
	if err != nil {
		return err
	}
	return s.await(ctx, url)
}

// status is the server's last word in its pid file, or empty if there is no such file.
func (s *Server) status() string {
	const statusLine = 7
	text, err := os.ReadFile(s.pidFile())
	if err != nil {
		return ""
	}
	lines := strings.Split(string(text), "\n")
	if len(lines) <= statusLine {
		return "starting"
	}
	return cmp.Or(strings.TrimSpace(lines[statusLine]), "starting")
}

// await polls the server until it answers, launching it whenever nobody
// listens. Recovery from a crash takes as long as it takes.
func (s *Server) await(ctx context.Context, url string) error {
	var exited <-chan string // of the server that this call launched
	began, notified := time.Now(), false
	for {
		err := execute(ctx, url, database, "")
		if sqlState(err) == pgerrcode.InvalidCatalogName {
			err = execute(ctx, url, "postgres", "CREATE DATABASE "+database)
		}
		switch sqlState(err) {
		case pgerrcode.InvalidPassword:
			return fmt.Errorf("the private server does not accept the password in %s", s.passwordFile())
		case "", pgerrcode.CannotConnectNow, pgerrcode.AdminShutdown, pgerrcode.CrashShutdown,
			pgerrcode.UniqueViolation, pgerrcode.DuplicateDatabase: // the last two: a killed process's CREATE DATABASE won
		default:
			return err
		}
		if err == nil {
			return nil
		}
		if exited == nil && ctx.Err() == nil && !s.Running(ctx) {
			exited, err = s.launch(ctx)
			if err != nil {
				return err
			}
		}
		if !notified && time.Since(began) > 5*time.Second {
			notified = true
			s.notify("waiting for the private server to recover; its log is %s", s.LogFile())
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		case output := <-exited:
			if !blockedByLeftovers(output) || time.Since(began) > maxLeftoverWait {
				return fmt.Errorf("the private server did not start: %s (see %s)", errorLine(output), s.LogFile())
			}
			exited = nil
			s.removeStaleLocks()
			if err := pause(ctx, 10*pollInterval); err != nil {
				return err
			}
		}
	}
}

// blockedByLeftovers recognises PostgreSQL's refusals to start while a process
// of an earlier server remains.
func blockedByLeftovers(output string) bool {
	return strings.Contains(output, "lock file") && strings.Contains(output, "already exists") ||
		strings.Contains(output, "pre-existing shared memory block")
}

// launch starts a detached server. If it exits, what it wrote is sent on the channel.
func (s *Server) launch(ctx context.Context) (<-chan string, error) {
	owner, err := ownerOf(s.cluster())
	if err != nil {
		return nil, err
	}
	major, err := s.majorVersion()
	if err != nil {
		return nil, err
	}
	if err := s.allowEntry(ctx, owner); err != nil {
		return nil, err
	}
	bin, err := findPrograms(ctx, owner, major)
	if err != nil {
		return nil, err
	}
	if err := s.writeTuning(); err != nil {
		return nil, err
	}
	if dir := s.socketDir(); dir != s.cluster() {
		if err := owner.mkdir(dir); err != nil {
			return nil, err
		}
	}
	log, offset, err := s.openLog()
	if err != nil {
		return nil, err
	}
	// On the command line these outrank any configuration file.
	cmd := owner.command(context.WithoutCancel(ctx), bin.path("postgres"),
		"-D", s.cluster(), "-k", s.socketDir(), "-p", port, "-c", "listen_addresses=")
	cmd.Stdout, cmd.Stderr = log, log
	detach(cmd)
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start the private server: %w", err), log.Close())
	}
	exited := make(chan string, 1)
	go func() {
		status := cmd.Wait()
		output, _ := io.ReadAll(io.NewSectionReader(log, offset, 1<<20))
		_ = log.Close()
		if len(output) == 0 { // as when the disk is full
			output = fmt.Appendf(nil, "%v, with nothing logged; is the disk full?", status)
		}
		exited <- string(output)
	}()
	return exited, nil
}

// openLog opens the log for appending and returns its length. A long one is set aside first.
func (s *Server) openLog() (log *os.File, length int64, err error) {
	if info, err := os.Stat(s.LogFile()); err == nil {
		length = info.Size()
	}
	if length > maxLogSize && os.Rename(s.LogFile(), s.LogFile()+".old") == nil {
		length = 0
	}
	log, err = os.OpenFile(s.LogFile(), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	return log, length, err
}

// errorLine picks from a PostgreSQL program's output the line that says what went wrong.
func errorLine(output string) string {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	for _, line := range lines {
		if strings.Contains(line, "the database system is") { // a reply to our own polling
			continue
		}
		for _, level := range []string{"PANIC:", "FATAL:", "error:"} {
			if _, message, ok := strings.Cut(line, level); ok {
				return strings.TrimSpace(message)
			}
		}
	}
	return lines[len(lines)-1]
}

// execute connects to one database of the server and runs sql, if there is any.
func execute(ctx context.Context, url, name, sql string) error {
	config, err := pgconn.ParseConfig(url)
	if err != nil {
		return &pgconn.PgError{Severity: "FATAL", Code: pgerrcode.InvalidParameterValue,
			Message: "a PG... environment variable has a value that PostgreSQL does not accept"}
	}
	config.Database = name
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	if sql != "" {
		err = conn.Exec(ctx, sql).Close()
	}
	_ = conn.Close(ctx)
	return err
}

func sqlState(err error) string {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pgErr.Code
	}
	return ""
}
