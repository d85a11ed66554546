package service_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/query/service/servicetest"
	"github.com/cgtdb/cgtdb/solver"
)

// A stalling registry has two more rulesets. Reading a game of "endless" goes on until its solving
// is stopped or it is released, and reading one of "faulty" panics.
type stalling struct {
	solver.Registry
	begun, ended chan struct{}
	released     *atomic.Bool
}

type rigged struct {
	solver.Ruleset
	parse func(*solver.Solver)
}

func (r rigged) Parse(s *solver.Solver, text string) (solver.Position, error) {
	r.parse(s)
	return r.Ruleset.Parse(s, text)
}

func (r stalling) Lookup(name string) (solver.Ruleset, error) {
	switch name {
	case "endless":
		return rigged{r.Default(), r.stall}, nil
	case "faulty":
		return rigged{r.Default(), func(*solver.Solver) { panic("a fault") }}, nil
	}
	return r.Registry.Lookup(name)
}

func (r stalling) stall(s *solver.Solver) {
	r.begun <- struct{}{}
	defer func() { r.ended <- struct{}{} }()
	for !r.released.Load() {
		s.Budget().Look(1)
	}
}

func withStalling(t *testing.T) (db *store.Store, rulesets stalling, stop func()) {
	db = testdb.Open(t)
	rulesets = stalling{db.Rulesets, make(chan struct{}, 100), make(chan struct{}, 100), new(atomic.Bool)}
	db.Rulesets = rulesets
	limits := service.DefaultLimits()
	limits.Work = 1 << 62
	_, stop = servicetest.Link(t, db, limits)
	return db, rulesets, stop
}

// whileStalled runs an endless call, does something once the service is at work on it, and waits for the solving to stop.
func whileStalled(s session, rulesets stalling, act func(), says string) {
	whileStalledOn(s, `SELECT outcome(g, 'endless') FROM (VALUES ('<>'), ('0')) v (g)`, rulesets, act, says)
}

func whileStalledOn(s session, sql string, rulesets stalling, act func(), says string) {
	failed := make(chan struct{})
	go func() {
		defer close(failed)
		s.fails(sql, says)
	}()
	<-rulesets.begun
	act()
	<-failed
	<-rulesets.ended
}

func TestCancellingStopsTheSolvingAndTheNextCallGetsItsOwnAnswer(t *testing.T) {
	t.Parallel()
	db, rulesets, _ := withStalling(t)
	s := connect(t, db.URL)
	cancel := func() { must(t, s.PgConn().CancelRequest(context.Background())) }
	whileStalled(s, rulesets, cancel, "57014")
	s.gives(`SELECT outcome('<>')`, "RCC")

	whileStalledOn(s, `SELECT * FROM solve(array_fill('<>'::text, ARRAY[5000]), 'endless')`, rulesets, cancel, "57014")
	s.gives(`SELECT count(*), min(outcome) FROM solve(array_fill('0'::text, ARRAY[5000]))`, "5000 RLC")

	// This time the next call comes at once, and some answers come just as the query is cancelled.
	for range 5 {
		s.fails(`SET LOCAL statement_timeout = 30; SELECT outcome('<>', 'endless')`, "57014")
		s.gives(`SELECT outcome('<>/></<>')`, "RLC")
		s.fails(`SET LOCAL statement_timeout = 30; SELECT count(outcome(repeat('<>', 1 + n % 2))) FROM generate_series(1, 100000) n`, "57014")
		s.gives(`SELECT outcome('0')`, "RLC")
	}
}

// A busy server can be so slow to ask again that the service has dropped the request.
func TestACallerWhoComesBackLateGetsItsAnswer(t *testing.T) {
	t.Parallel()
	db, rulesets, _ := withStalling(t)
	s := connect(t, db.URL)
	s.gives(`SELECT ascii(information_schema.cgt_solver('{outcome,endless,"",<>}', true))`, "22")
	<-rulesets.ended
	rulesets.released.Store(true)
	reply := "\x16"
	for reply == "\x16" {
		reply = abort.Must(s.try(`SELECT information_schema.cgt_solver('wait', false)`))
	}
	if reply != "RCC" {
		t.Errorf("the reply is %q", reply)
	}
}

func TestASessionThatEndsStopsItsSolving(t *testing.T) {
	t.Parallel()
	db, rulesets, _ := withStalling(t)
	s := connect(t, db.URL)
	whileStalled(s, rulesets, func() { testdb.Exec(t, db, `SELECT pg_terminate_backend($1)`, s.PgConn().PID()) }, "57P01")
}

func TestLosingTheServiceIsAnError(t *testing.T) {
	t.Parallel()
	db, rulesets, stop := withStalling(t)
	whileStalled(connect(t, db.URL), rulesets, stop, "the solver service does not answer")
}

func TestAFaultOfTheSolverEndsOnlyItsQuery(t *testing.T) {
	t.Parallel()
	db, _, _ := withStalling(t)
	s := connect(t, db.URL)
	for range 5 { // more often than there are workers
		s.fails(`SELECT outcome('0', 'faulty')`, "XX000", "a fault")
	}
	s.gives(`SELECT outcome('0')`, "RLC")
}
