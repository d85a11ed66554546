//go:build unix

package crashtest

import (
	_ "embed"
	"io"
	"slices"
	"strconv"
	"testing"
	"time"
)

//go:embed removal_trap.sql
var removalTrapSQL string

const (
	uncounting moment = "uncounting" // a removal's coverage, while readers still go on
	dropping   moment = "dropping"   // a large group's tables, or a cancelled group's
	refilling  moment = "refilling"  // the last rows of a removal, with readers kept out
	cancelling moment = "cancelling" // a run's status
)

// removeLargest leaves the sums, and takes groups both with and without tables of their own.
func removeLargest() []string {
	return []string{"remove", "--ruleset", "rhombination", "--above-size", strconv.Itoa(max(*size-2, *sumSize)), "--yes"}
}

func (d *database) cancelLast() []string {
	return []string{"cancel", d.lines(`SELECT max(run_id) FROM runs`)[0]}
}

// state changes with anything that a removal or a cancellation commits.
func (d *database) state() []string {
	d.t.Helper()
	return append(d.lines(`SELECT run_id, status, positions_added FROM runs ORDER BY 1`),
		d.digest("positions"), d.digest("forms"), d.digest("coverage"), d.digest("census"))
}

// breakAt runs a command into half of the faults at a moment, or with more rounds into all.
// None may change anything.
func (d *database) breakAt(at moment, turn int, args ...string) {
	d.t.Helper()
	before := d.state()
	d.arm(at, 1)
	for k, f := range faults {
		if *rounds <= 2 && (*seed+uint64(turn+k))%2 == 0 {
			continue
		}
		p := d.start(args...)
		d.t.Logf("%s in %s (%s)", f.name, p, at)
		c := d.held(p)
		f.strike(d, p, c)
		if p.wait() == 0 {
			d.t.Fatalf("%s succeeds:\n%s", p, &p.output)
		}
		cutConnection(d, p, c) // the server would take a second to see that its client is dead
		if after := d.state(); !slices.Equal(after, before) {
			d.t.Fatalf("the database has changed from\n%q to\n%q", before, after)
		}
	}
	d.disarm(at)
}

func TestKillsOfRemoveAndCancel(t *testing.T) {
	r, d := referenceImport(t), newDatabase(t, server)
	d.exec(trapSQL)
	d.importAll()
	d.exec(removalTrapSQL)
	for turn, at := range []moment{uncounting, refilling, dropping} {
		d.breakAt(at, turn, removeLargest()...)
	}
	d.run(removeLargest()...)
	d.wantSound(r, "after a removal")

	// A dead import leaves staging tables, which cancel drops only after its commit.
	d.arm(loading, 2)
	p := d.start(importBoards("--workers", "1")...)
	c := d.held(p)
	p.kill()
	cutConnection(d, p, c)
	d.disarm(loading)
	d.breakAt(cancelling, 1, d.cancelLast()...)
	d.arm(dropping, 1)
	p = d.start(d.cancelLast()...)
	d.held(p)
	p.kill()
	d.disarm(dropping)
	if last := d.lines(`SELECT status FROM runs ORDER BY run_id DESC LIMIT 1`)[0]; last != "cancelled" {
		t.Errorf("the run is %s", last)
	}

	d.run(importBoards()...)
	d.wantWhole(r)
}

// awaitRow waits for a query to have a row, or for p to end.
func (d *database) awaitRow(p *process, sql string) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); p.running() && len(d.lines(sql)) == 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.kill()
			d.t.Fatalf("%s hangs:\n%s", p, &p.output)
		}
	}
}

func (d *database) awaitBlocked(p *process) {
	d.t.Helper()
	d.awaitRow(p, `SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND starts_with(application_name, '`+p.name+`')`)
}

func (d *database) awaitEmptyQueue(worker *process) {
	d.t.Helper()
	d.awaitRow(worker, `SELECT 1 WHERE NOT EXISTS (SELECT FROM runs WHERE status IN ('queued', 'running'))`)
}

// The groups are queued again before the worker is let go. So it is never idle, and still remembers
// the forms that it wrote for the groups that are gone. It must not leave those out.
func TestRemoveAndCancelBesideALiveWorker(t *testing.T) {
	r, d := alongside(t)
	d.exec(trapSQL)
	d.run(importSums()...)
	worker := d.start("worker", "--workers", "1")
	for turn, at := range []moment{loading, indexing, attaching} {
		for k, name := range []string{"remove", "cancel"} {
			if *rounds <= 2 && (*seed+uint64(turn+k))%2 == 0 {
				continue
			}
			d.run(removeLargest()...)
			d.run("import", "--max-size", strconv.Itoa(*size-2), "--queue")
			d.awaitEmptyQueue(worker)
			nth := 1
			if at == loading {
				nth = 12 // past the shards of the first group
			}
			d.arm(at, nth)
			d.run(importBoards("--queue")...)
			d.held(worker)
			args := removeLargest()
			if name == "cancel" {
				args = d.cancelLast()
			}
			t.Logf("%s while %s", name, at)
			p := d.start(args...)
			d.awaitBlocked(p)
			again := d.start(importBoards("--queue")...)
			d.awaitBlocked(again)
			d.disarm(at)
			// The last group may be published first, and then there is nothing to cancel.
			if name == "remove" || p.wait() != 2 {
				p.succeeds()
			}
			again.succeeds()
			d.run(importBoards("--queue")...)
			d.awaitEmptyQueue(worker)
			d.wantWhole(r)
		}
	}
	d.run(removeLargest()...)
	d.run("verify", "--sample", "100")
}

// It is frozen at its worst moment: with every lock that it takes, and readers kept out.
func frozenRemoval(t *testing.T, d *database) {
	d.run("import", "--max-size", "5")
	before := d.state()
	d.exec(trapSQL)
	d.exec(removalTrapSQL)
	d.arm(refilling, 1)
	frozen := d.start(impatient("remove", "--run", "1", "--yes")...)
	d.held(frozen)
	frozen.freeze()
	d.disarm(refilling)
	d.start(impatient("sql", "TABLE census")...).drops(frozen)
	frozen.thaw()
	frozen.fails("lost the connection")
	if after := d.state(); !slices.Equal(after, before) {
		t.Errorf("the database has changed from\n%q to\n%q", before, after)
	}
}

// A removal waits for a reader only in short tries, which must be enough to drop a frozen one.
func removalBehindFrozenReader(t *testing.T, d *database) {
	d.run("import", "--max-size", "5")
	reader, unread := d.paged("reader", impatient("sql", "SELECT position, generate_series(1, 10000) FROM positions")...)
	d.awaitSession(reader, `wait_event = 'ClientWrite'`)
	reader.freeze()
	d.start(impatient("remove", "--run", "1", "--yes")...).drops(reader)
	go func() { _, _ = io.Copy(io.Discard, unread) }()
	reader.thaw()
	d.wantComplete(0)
}
