//go:build unix

package pgserver_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/pgserver"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

const startVariable = "CGTDB_TEST_START"

// TestMain lets the test binary stand in for another process that starts a server and exits.
func TestMain(m *testing.M) {
	dir, isChild := os.LookupEnv(startVariable)
	if !isChild {
		os.Exit(m.Run())
	}
	server, err := pgserver.New(dir)
	var url string
	if err == nil {
		url, err = server.Start(context.Background())
	}
	if err != nil {
		fmt.Print(err)
		os.Exit(1)
	}
	fmt.Print(url)
}

func starter(program, dir string) *exec.Cmd {
	cmd := exec.Command(program)
	cmd.Env = append(os.Environ(), startVariable+"="+dir)
	return cmd
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serverIn(t *testing.T, dir string) *pgserver.Server {
	t.Helper()
	server, err := pgserver.New(dir)
	must(t, err)
	t.Cleanup(func() {
		_, err := server.Stop(context.Background())
		must(t, err)
	})
	return server
}

// ask runs statements and returns the first cell of the last result.
func ask(t *testing.T, url, sql string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	must(t, err)
	return string(results[len(results)-1].Rows[0][0])
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got the error %q, want one line with %q", err, part)
		}
	}
}

// The steps share one cluster, since making one takes seconds.
func TestLifeOfAServer(t *testing.T) {
	server := serverIn(t, testdb.DataDir(t))
	url := startTogether(t, server.Dir, 8)
	ask(t, url, `CREATE TABLE kept AS SELECT 'still here' AS mark; SELECT 1`)
	restart := func(t *testing.T) {
		t.Helper()
		again, err := server.Start(t.Context())
		must(t, err)
		if again != url {
			t.Error("the URL changed")
		}
		if got := ask(t, url, `SELECT mark FROM kept`); got != "still here" {
			t.Errorf("the table holds %q", got)
		}
	}
	stop := func(t *testing.T) {
		t.Helper()
		if stopped, err := server.Stop(t.Context()); err != nil || !stopped || server.Running(t.Context()) {
			t.Fatalf("Stop gave %v, %v", stopped, err)
		}
	}
	cluster := filepath.Join(server.Dir, "postgres")

	t.Run("is durable and opens no TCP port", func(t *testing.T) {
		for setting, want := range map[string]string{"listen_addresses": "", "fsync": "on", "full_page_writes": "on", "wal_level": "minimal"} {
			if got := ask(t, url, "SHOW "+setting); got != want {
				t.Errorf("%s is %q, want %q", setting, got, want)
			}
		}
		stop(t)
		must(t, os.WriteFile(filepath.Join(cluster, "postgresql.auto.conf"), []byte("listen_addresses = 'localhost'\nwork_mem = '77MB'\n"), 0o600))
		restart(t)
		if got := ask(t, url, `SELECT current_setting('listen_addresses') || current_setting('work_mem')`); got != "77MB" {
			t.Errorf("ALTER SYSTEM must override the tuning but not open a port: got %q", got)
		}
	})
	t.Run("keeps others out", func(t *testing.T) {
		for _, path := range []string{cluster, filepath.Join(server.Dir, "password")} {
			info, err := os.Stat(path)
			must(t, err)
			if info.Mode()&0o077 != 0 {
				t.Errorf("%s has mode %v", path, info.Mode())
			}
		}
		_, err := pgx.Connect(t.Context(), testdb.With(url, "password", "guess"))
		if err == nil || !strings.Contains(err.Error(), "28P01") {
			t.Errorf("a wrong password gave %v", err)
		}
	})
	t.Run("is the same under a linked name", func(t *testing.T) {
		link := filepath.Join(t.TempDir(), "link")
		must(t, os.Symlink(server.Dir, link))
		linked, err := pgserver.New(link)
		must(t, err)
		if got, err := linked.Start(t.Context()); err != nil || got != url {
			t.Errorf("another URL, or %v", err)
		}
	})
	t.Run("keeps no lock of whoever started it", func(t *testing.T) {
		stop(t)
		path := filepath.Join(t.TempDir(), "lock")
		lock := func() *os.File {
			file, err := os.Create(path)
			must(t, err)
			must(t, syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB))
			return file
		}
		self, err := os.Executable()
		must(t, err)
		cmd := starter(self, server.Dir)
		cmd.ExtraFiles = []*os.File{lock()}
		must(t, cmd.Run())
		must(t, cmd.ExtraFiles[0].Close())
		must(t, lock().Close())
	})
	t.Run("recovers from kill -9", func(t *testing.T) {
		pid, err := server.PID()
		must(t, err)
		must(t, syscall.Kill(pid, syscall.SIGKILL))
		restart(t)
	})
	t.Run("starts although another program has its old process id", func(t *testing.T) {
		if runtime.GOOS != "linux" {
			t.Skip("needs /proc")
		}
		stop(t)
		var owner syscall.Stat_t
		must(t, syscall.Stat(cluster, &owner))
		other := exec.Command("sleep", "600")
		other.Dir = "/"
		if os.Geteuid() == 0 {
			other.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
		}
		must(t, other.Start())
		defer func() { _, _ = other.Process.Kill(), other.Wait() }()
		for _, name := range []string{"postmaster.pid", ".s.PGSQL.5432.lock"} {
			must(t, os.WriteFile(filepath.Join(cluster, name), []byte(strconv.Itoa(other.Process.Pid)+"\n"), 0o644))
		}
		if stopped, err := server.Stop(t.Context()); stopped || err != nil {
			t.Errorf("Stop took another program for the server: %v, %v", stopped, err)
		}
		restart(t)
	})
	t.Run("keeps the data of a version that is not installed", func(t *testing.T) {
		stop(t)
		file := filepath.Join(cluster, "PG_VERSION")
		version, err := os.ReadFile(file)
		must(t, err)
		must(t, os.WriteFile(file, []byte("99\n"), 0o600))
		_, err = server.Start(t.Context())
		wantError(t, err, "needs PostgreSQL 99", "the data is untouched")
		must(t, os.WriteFile(file, version, 0o600))
		restart(t)
	})
	t.Run("says why it cannot start", func(t *testing.T) {
		stop(t)
		server.Settings = map[string]string{"shared_buffers": "lots"}
		_, err := server.Start(t.Context())
		wantError(t, err, "did not start", "contains errors", server.LogFile())
		server.Settings = nil
		restart(t)
	})
}

// startTogether has several processes start one server at once, and returns the URL that they agree on.
func startTogether(t *testing.T, dir string, processes int) string {
	t.Helper()
	// What a process killed during initdb leaves.
	leftover := filepath.Join(dir, ".initdb-killed")
	must(t, os.MkdirAll(filepath.Join(leftover, "postgres"), 0o700))
	self, err := os.Executable()
	must(t, err)
	cmds, outputs := make([]*exec.Cmd, processes), make([]bytes.Buffer, processes)
	for i := range cmds {
		cmds[i] = starter(self, dir)
		cmds[i].Stdout = &outputs[i]
		must(t, cmds[i].Start())
	}
	for i, cmd := range cmds {
		if err := cmd.Wait(); err != nil {
			t.Errorf("process %d: %v: %s", i, err, &outputs[i])
		} else if outputs[i].String() != outputs[0].String() {
			t.Errorf("processes 0 and %d got different URLs", i)
		}
	}
	if _, err := os.Stat(leftover); err == nil {
		t.Error("an unfinished cluster is left")
	}
	if t.Failed() {
		t.FailNow()
	}
	return outputs[0].String()
}

// The home is also too long for a socket's path, and has a space.
func TestOrdinaryUserGetsAServerInTheirHome(t *testing.T) {
	top := testdb.DataDir(t)
	home := filepath.Join(top, "a home "+strings.Repeat("x", 100))
	must(t, os.Mkdir(home, 0o700))
	self, err := os.Executable()
	must(t, err)
	cmd := starter(self, "")
	if os.Geteuid() == 0 {
		const nobody = 65534
		program, err := os.ReadFile(self)
		must(t, err)
		cmd = starter(filepath.Join(top, "starter"), "")
		must(t, os.WriteFile(cmd.Path, program, 0o755))
		must(t, os.Chmod(top, 0o755))
		must(t, os.Chown(home, nobody, nobody))
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	bin, err := pgserver.Installed(t.Context())
	must(t, err)
	cmd.Dir = home
	cmd.Env = append(cmd.Env, "HOME="+home, "XDG_DATA_HOME=", "CGTDB_POSTGRES_BIN="+bin)
	server := serverIn(t, filepath.Join(home, ".local", "share", "cgtdb"))
	url, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, url)
	}
	if got, want := ask(t, string(url), `SHOW data_directory`), filepath.Join(server.Dir, "postgres"); got != want {
		t.Errorf("the cluster is %s, want %s", got, want)
	}
}

func TestRootIsToldOfADirectoryThatTheServerCannotEnter(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root runs the server as another user")
	}
	private := testdb.DataDir(t)
	_, err := serverIn(t, filepath.Join(private, "below", "data")).Start(t.Context())
	wantError(t, err, "cannot enter "+private+":", "--data-dir")
	if info, err := os.Stat(private); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("a directory above the data was opened up: %v, %v", info.Mode(), err)
	}
}

func TestMissingPostgreSQLGivesTheInstallCommand(t *testing.T) {
	t.Setenv("CGTDB_POSTGRES_BIN", t.TempDir())
	for installer, want := range map[string]string{"apt-get": "apt-get install postgresql`", "brew": "`brew install postgresql@"} {
		path := t.TempDir()
		must(t, os.WriteFile(filepath.Join(path, installer), nil, 0o755))
		t.Setenv("PATH", path)
		_, err := pgserver.Installed(t.Context())
		wantError(t, err, "PostgreSQL 14 or later is not installed", want, "--database")
	}
}

func TestOldPostgreSQLIsNamedAndNotUsed(t *testing.T) {
	bin := testdb.DataDir(t)
	must(t, os.Chmod(bin, 0o755))
	for _, name := range []string{"initdb", "postgres"} {
		must(t, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\necho 'postgres (PostgreSQL) 13.4'\n"), 0o755))
	}
	t.Setenv("CGTDB_POSTGRES_BIN", bin)
	server := serverIn(t, testdb.DataDir(t))
	_, err := server.Start(t.Context())
	wantError(t, err, "14 or later is not installed", "has version 13")
	if stopped, err := server.Stop(t.Context()); stopped || err != nil {
		t.Errorf("Stop gave %v, %v", stopped, err)
	}
}
