//go:build unix

package crashtest

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"syscall"
	"testing"
	"time"
)

// A fault befalls a process where it is caught, or else wherever it happens to be.
type fault struct {
	name   string
	strike func(d *database, p *process, c catch)
}

var faults = []fault{
	{"a full disk", refuseWrite}, // first, as it alone needs a catch
	{"kill -9", func(_ *database, p *process, _ catch) { p.kill() }},
	{"SIGTERM", terminate},
	{"a cut connection", cutConnection},
	{"kill -9 of the server", killServer},
}

// terminate strikes while the trap still holds, so a process that waited for its statement would hang.
func terminate(_ *database, p *process, c catch) {
	_ = p.cmd.Process.Signal(syscall.SIGTERM)
	// If it is not caught it may have just finished, or have no handler yet.
	p.wait()
	if c.at != "" {
		p.fails("interrupted")
	}
}

func cutConnection(d *database, p *process, c catch) {
	d.exec(`SELECT pg_terminate_backend(pid, CASE $2::integer WHEN 0 THEN 0 ELSE 60000 END) -- until it has left the trap
		FROM pg_stat_activity WHERE starts_with(application_name, $1) AND $2 IN (0, pid)`, p.name, c.backend)
}

// killServer leaves none of its processes the time to finish what it is writing.
func killServer(d *database, _ *process, _ catch) {
	postmaster, err := d.server.PID()
	must(d.t, err)
	children := d.lines(`SELECT pid FROM pg_stat_activity`)
	must(d.t, syscall.Kill(postmaster, syscall.SIGKILL))
	for _, child := range children {
		if pid, err := strconv.Atoi(child); err == nil && pid > 1 {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	d.restart()
}

func refuseWrite(d *database, p *process, c catch) {
	d.exec(`UPDATE trap.armed SET disk_full = true WHERE moment = $1`, c.at)
	p.fails("disk is full")
	d.exec(`UPDATE trap.armed SET disk_full = false`)
}

// TestKills breaks each import with half of the faults at every moment, and a few times after a random delay, which mostly
// falls inside a statement or a commit. The seed fixes the faults and where they fall, but not
// how the processes interleave.
func TestKills(t *testing.T) {
	r := referenceImport(t)
	for round := range *rounds {
		t.Run(fmt.Sprintf("seed=%d,round=%d", *seed, round), func(t *testing.T) {
			o := ordeal{
				database: newDatabase(t, server), reference: r, random: rand.New(rand.NewPCG(*seed, uint64(round))),
				queued: round%2 == 1, workers: []string{"--workers", []string{"4", "1"}[(round+round/2)%2]},
				faults: map[moment][]fault{}, blind: 3,
			}
			o.exec(trapSQL)
			for i, at := range moments {
				// Counts differ a little between imports, so the very last pass may not come.
				o.arm(at, 1+o.random.IntN(r.passed[at]-r.passed[at]/5))
				for k := int((*seed + uint64(round+round/4+i)) % 2); k < len(faults); k += 2 {
					o.faults[at] = append(o.faults[at], faults[k])
				}
			}
			o.complete()
			for at := range o.faults {
				t.Errorf("the import never came to %s", at)
			}
			o.wantWhole(r)
		})
	}
}

// An ordeal is one import and the faults still in store for it.
type ordeal struct {
	*database
	*reference
	random  *rand.Rand
	queued  bool // the work is queued and left to a worker
	workers []string
	faults  map[moment][]fault
	blind   int // faults to come after a delay
}

func (o *ordeal) complete() {
	if !o.queued {
		o.persist(importSums(o.workers...)...)
		o.persist(importBoards(o.workers...)...)
		return
	}
	o.persist(importSums("--queue")...)
	o.persist(importBoards("--queue")...)
	o.persist(append([]string{"worker", "--until-done"}, o.workers...)...)
}

// persist reruns a command until it succeeds. It may fail only after a fault, and with a clear line.
func (o *ordeal) persist(args ...string) {
	for {
		p, struck := o.start(args...), false
		for o.strike(p) {
			struck = true
		}
		switch status := p.wait(); {
		case status == 0:
			return
		case !struck:
			p.succeeds()
		case status > 0: // not ended by a signal
			p.fails("interrupted", "disk is full", "lost the connection", "cannot reach PostgreSQL", "refused the connection")
		}
	}
}

// strike brings on the next fault, unless p ends first.
func (o *ordeal) strike(p *process) bool {
	delay := patience
	if _, early := o.faults[migrating]; o.blind > 0 && !early {
		delay = time.Duration(o.random.Float64() * float64(o.took) / 3)
	}
	c := o.await(p, delay)
	var f fault
	where := string(c.at)
	switch {
	case !p.running():
		return false
	case c.at == "" && delay == patience:
		p.kill()
		o.t.Fatalf("%s hangs:\n%s", p, &p.output)
	case c.at == "":
		f, where = faults[1+o.random.IntN(len(faults)-1)], "anywhere"
		o.blind--
	default:
		f, o.faults[c.at] = o.faults[c.at][0], o.faults[c.at][1:]
	}
	event := fmt.Sprintf("%s in %s (%s)", f.name, p, where)
	o.t.Log(event)
	f.strike(o.database, p, c)
	o.wantSound(o.reference, "after "+event)
	if len(o.faults[c.at]) == 0 {
		o.disarm(c.at)
		delete(o.faults, c.at)
	}
	return true
}
