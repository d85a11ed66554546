package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver"
)

func TestSignalsThatComeTogetherStillStopCleanly(t *testing.T) {
	db := testdb.Open(t)
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), "cgtdb", "--database", db.URL, "export", "--out", "rows.csv", "--sql", "SELECT pg_sleep(600)")
	command.Dir, command.Stderr = t.TempDir(), &stderr
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	testdb.Await(t, db, `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'`)
	if err := errors.Join(command.Process.Signal(os.Interrupt), command.Process.Signal(syscall.SIGTERM)); err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); command.ProcessState.ExitCode() != exitFailed || !strings.HasSuffix(stderr.String(), "cgtdb: interrupted\n") {
		t.Errorf("got %v: %s", err, &stderr)
	}
	if left, err := os.ReadDir(command.Dir); err != nil || len(left) > 0 {
		t.Errorf("it left %v, %v", left, err)
	}
}

// interrupting presses Ctrl-C when the ruleset is first asked how many positions have its size.
type interrupting struct {
	solver.Ruleset
	solver.Enumerator
	interrupt func()
	size      int
}

func (r interrupting) Count(size int) (int64, bool) {
	if size == r.size {
		r.interrupt()
	}
	return r.Enumerator.Count(size)
}

func TestCountingAnEnumerationCanBeInterrupted(t *testing.T) {
	nim, err := registry.Lookup("nim:2")
	if err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, _, err = groupsToList(ctx, interrupting{nim, nim.(solver.Enumerator), interrupt, 20}, 2000, 900)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the counting went on to %v", err)
	}
}
