//go:build unix

package crashtest

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

// impatient makes a command drop a frozen process as early as it can be told to.
func impatient(args ...string) []string {
	return append(args, "--frozen-after", store.LeastFrozenAfter.String())
}

// freeze waits for the stop, since on a busy machine a thread can run on long enough after the signal to commit.
func (p *process) freeze() {
	p.t.Helper()
	must(p.t, p.cmd.Process.Signal(syscall.SIGSTOP))
	var status syscall.WaitStatus
	_, err := syscall.Wait4(p.cmd.Process.Pid, &status, syscall.WUNTRACED, nil)
	must(p.t, err)
	if status.Exited() || status.Signaled() {
		p.t.Fatalf("%s ends before it is frozen", p)
	}
}

// thaw requires the process to go on to its end, or to say why it cannot.
func (p *process) thaw() {
	p.t.Helper()
	must(p.t, p.cmd.Process.Signal(syscall.SIGCONT))
	if p.wait() != 0 {
		p.fails("lost the connection")
	}
}

// drops requires p to succeed, and to say that it dropped the frozen process.
func (p *process) drops(frozen *process) {
	p.t.Helper()
	wantNote(p.t, p.succeeds(), "ended the sessions of "+frozen.title())
}

func (p *process) title() string { return fmt.Sprintf("%s (process %d on ", p.name, p.cmd.Process.Pid) }

func wantNote(t *testing.T, output, note string) {
	t.Helper()
	if !strings.Contains(output, note) {
		t.Errorf("%q is missing from:\n%s", note, output)
	}
}

// awaitSession waits until a session of p meets a condition on pg_stat_activity.
func (d *database) awaitSession(p *process, condition string) {
	d.t.Helper()
	testdb.Await(d.t, d.reader, `SELECT FROM pg_stat_activity WHERE starts_with(application_name, '`+p.name+`') AND `+condition)
}

// locking runs a statement in an open transaction of a session that is not cgtdb's.
func (d *database) locking(sql string) (commit func() error) {
	d.t.Helper()
	conn, err := d.reader.OwnConn(d.t.Context())
	must(d.t, err)
	d.t.Cleanup(func() { _ = conn.Close(context.Background()) })
	_, err = conn.Exec(d.t.Context(), `SET application_name = psql; BEGIN; `+sql)
	must(d.t, err)
	return func() error {
		_, err := conn.Exec(d.t.Context(), `COMMIT`)
		return err
	}
}

var lockPublishing = fmt.Sprintf(`SELECT pg_advisory_xact_lock(%d)`, store.LockPublish)

// sideBySide runs tests that mostly sleep, without each taking one of the few turns of t.Parallel.
func sideBySide(t *testing.T, tests map[string]func(*testing.T, *database)) {
	ended := make(chan bool)
	for name, test := range tests {
		go func() { ended <- t.Run(name, func(t *testing.T) { test(t, newDatabase(t, server)) }) }()
	}
	for range tests {
		<-ended
	}
}

func TestFrozenProcesses(t *testing.T) {
	r := referenceImport(t)
	t.Parallel()
	tests := map[string]func(*testing.T, *database){
		"indexing":       func(_ *testing.T, d *database) { frozenWhileIndexing(d, r) },
		"in a COPY":      func(_ *testing.T, d *database) { frozenInCopy(d, r) },
		"behind a pager": frozenBehindPager, "at night": frozenNight, "but not psql": psqlIsSpared,
		"removing": frozenRemoval, "before a removal": removalBehindFrozenReader,
	}
	for _, at := range []moment{migrating, queueing, loading} {
		tests[string(at)] = func(_ *testing.T, d *database) { frozenAt(d, r, at) }
	}
	sideBySide(t, tests)
}

// freezeAt leaves a command frozen, and idle in its transaction.
func (d *database) freezeAt(at moment, args ...string) *process {
	d.t.Helper()
	d.exec(trapSQL)
	d.arm(at, 1)
	p := d.start(args...)
	d.held(p)
	p.freeze()
	d.disarm(at)
	return p
}

func frozenAt(d *database, r *reference, at moment) {
	args := impatient("import", "--max-size", "5")
	frozen := d.freezeAt(at, args...)
	d.start(args...).drops(frozen)
	frozen.thaw()
	d.wantSound(r, "after a thaw")
	d.wantComplete(5)
}

func (d *database) wantComplete(sizes int) {
	d.t.Helper()
	if got := d.lines(`SELECT size FROM coverage WHERE complete AND size > 0`); len(got) != sizes {
		d.t.Errorf("the complete sizes are %q, want %d of them", got, sizes)
	}
}

func frozenWhileIndexing(d *database, r *reference) {
	frozen := d.freezeAt(indexing, impatient(importBoards()...)...)
	d.start(impatient(importBoards()...)...).drops(frozen)
	frozen.thaw()
	wantNote(d.t, frozen.output.String(), "this process was frozen for")
	d.run(importSums()...)
	d.wantWhole(r)
}

// The worker is held before its COPY begins. From size 12 on, a shard has more to send than the socket takes.
func frozenInCopy(d *database, r *reference) {
	d.run("import", "--max-size", "11")
	d.freezeAt(loading, "import", "--max-size", "12").kill() // which leaves staging tables to lock
	const staged = `SELECT string_agg(tablename, ', ') FROM pg_tables WHERE tablename ~ '^cgt_(form|position)_\d'`
	commit := d.locking(`LOCK ` + d.lines(staged)[0] + ` IN SHARE MODE`)
	args := impatient("worker", "--until-done")
	frozen := d.start(args...)
	d.awaitSession(frozen, `wait_event_type = 'Lock' AND query ILIKE 'copy%'`)
	frozen.freeze()
	must(d.t, commit())
	d.awaitSession(frozen, `wait_event = 'ClientRead' AND state = 'active' AND query ILIKE 'copy%'`)
	d.start(args...).drops(frozen)
	frozen.thaw()
	d.wantSound(r, "after a thaw")
	d.wantComplete(12)
}

// paged starts a command whose standard output nobody reads until the caller does.
func (d *database) paged(name string, args ...string) (*process, io.Reader) {
	d.t.Helper()
	pager, out, err := os.Pipe()
	must(d.t, err)
	defer out.Close()
	p := &process{t: d.t, name: name, cmd: exec.Command(program, args...), ended: make(chan struct{})}
	p.cmd.Env = append(os.Environ(), "CGTDB_DATABASE_URL="+d.url, "PGAPPNAME="+name)
	p.cmd.Stdout, p.cmd.Stderr = out, &p.output
	must(d.t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait()
		close(p.ended)
	}()
	d.t.Cleanup(func() {
		p.kill()
		_ = pager.Close()
	})
	return p, pager
}

// Two readers hold publishing back while the server waits to write to them. Only one is frozen.
func frozenBehindPager(t *testing.T, d *database) {
	d.run("db", "migrate")
	const rows = 200_000
	args := impatient("sql", "--format", "csv",
		fmt.Sprintf(`SELECT pg_advisory_xact_lock_shared(%d), generate_series(1, %d)`, store.LockPublish, rows))
	paused, pager := d.paged("paused", args...)
	frozen, unread := d.paged("frozen", args...)
	d.awaitSession(paused, `wait_event = 'ClientWrite'`)
	d.awaitSession(frozen, `wait_event = 'ClientWrite'`)
	frozen.freeze()
	waiter := d.start(impatient("import", "--max-size", "3")...)
	testdb.Await(t, d.reader, `SELECT WHERE NOT EXISTS (SELECT FROM pg_stat_activity WHERE starts_with(application_name, 'frozen '))`)
	time.Sleep(store.LeastFrozenAfter)

	lines := 0
	for scanner := bufio.NewScanner(pager); scanner.Scan(); {
		lines++
	}
	paused.succeeds()
	if lines != rows+1 {
		t.Errorf("the pager got %d lines", lines)
	}
	wantNote(t, waiter.succeeds(), "waiting for a lock held by "+paused.title())
	wantNote(t, waiter.output.String()+paused.output.String(), "ended the sessions of "+frozen.title())
	go func() { _, _ = io.Copy(io.Discard, unread) }()
	frozen.thaw()
	frozen.fails("lost the connection")
}

func psqlIsSpared(t *testing.T, d *database) {
	d.run("db", "migrate")
	commit := d.locking(lockPublishing)
	waiter := d.start(impatient("verify")...)
	d.awaitSession(waiter, `wait_event_type = 'Lock'`)
	time.Sleep(2 * store.LeastFrozenAfter)
	must(t, commit())
	wantNote(t, waiter.succeeds(), "waiting for a lock held by psql (session ")
}

// smallNight returns the arguments of a night that has two imports to do.
func smallNight(t *testing.T) []string {
	plan := filepath.Join(t.TempDir(), "plan.toml")
	must(t, os.WriteFile(plan, []byte(`
[[ruleset]]
name = "cutcake"
max_size = 2
[[ruleset]]
name = "nim"
max_size = 2
`), 0o644))
	return impatient("nightly", "--plan", plan)
}

func frozenNight(t *testing.T, d *database) {
	d.run("db", "migrate")
	args, commit := smallNight(t), d.locking(lockPublishing)
	frozen := d.start(args...)
	d.awaitSession(frozen, `wait_event_type = 'Lock'`)
	wantNote(t, d.run(args...), "the lock is held by "+frozen.title())
	frozen.freeze()
	testdb.Await(t, d.reader, fmt.Sprintf(`SELECT WHERE NOT EXISTS (
		SELECT FROM pg_stat_activity WHERE starts_with(application_name, 'cgtdb watch %d@'))`, frozen.cmd.Process.Pid))

	// The second night has the lock, and is still at work, when the first is thawed.
	second := d.start(args...)
	d.awaitSession(second, `wait_event_type = 'Lock'`)
	must(t, frozen.cmd.Process.Signal(syscall.SIGCONT))
	frozen.fails("another has taken over")
	must(t, commit())
	second.drops(frozen)
}
