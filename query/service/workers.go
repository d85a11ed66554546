package service

import (
	"context"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Together with the work limit, these bound the service's memory, however many sessions ask.
const (
	maxWorkers = 4
	// A worker forgets everything once it has kept so many steps, some 200 MB's worth, or met so many rulesets.
	maxKeptSteps = 20_000_000
	maxRulesets  = 32
	// forgetAfter is how long an unused service keeps its memory.
	forgetAfter = time.Minute
)

// A worker solves one game at a time. It has a solver for each ruleset, by the name that was asked for.
type worker map[string]*solver.Solver

func (w worker) isFull() bool {
	var steps int64
	for _, s := range w {
		steps += s.Budget().Spent()
	}
	return steps >= maxKeptSteps || len(w) >= maxRulesets
}

// workers are shared by all sessions, which take turns game by game.
type workers struct {
	Config
	turns chan struct{}

	mutex sync.Mutex
	// idle is a stack, so that a session which is alone always gets the worker that knows its games.
	idle    []worker
	wasUsed bool
}

func newWorkers(config Config) *workers {
	count := min(max(2, runtime.GOMAXPROCS(0)), maxWorkers)
	return &workers{Config: config, turns: make(chan struct{}, count)}
}

// use lends a solver of a ruleset. If work panics, what that worker knew is not used again.
func (all *workers) use(ctx context.Context, ruleset string, work func(*solver.Solver) error) error {
	select {
	case all.turns <- struct{}{}:
		defer func() { <-all.turns }()
	case <-ctx.Done():
		return ctx.Err()
	}
	w := all.take()
	err := input.Catch(func() error {
		if w[ruleset] == nil {
			r, err := all.ruleset(ctx, ruleset)
			if err != nil {
				return err
			}
			w[ruleset] = solver.New(r, all.Limits)
		}
		return work(w[ruleset])
	})
	all.giveBack(w)
	return err
}

func (all *workers) take() worker {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if len(all.idle) == 0 {
		return worker{}
	}
	last := len(all.idle) - 1
	w := all.idle[last]
	all.idle[last] = nil
	all.idle = all.idle[:last]
	return w
}

func (all *workers) giveBack(w worker) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	all.wasUsed = true
	if !w.isFull() {
		all.idle = append(all.idle, w)
	}
}

// forgetWhenIdle gives memory back to the system, since the private server's service runs for months.
func (all *workers) forgetWhenIdle(ctx context.Context) {
	ticker := time.NewTicker(forgetAfter)
	defer ticker.Stop()
	wasBusy := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		all.mutex.Lock()
		isBusy := all.wasUsed
		all.wasUsed = false
		if !isBusy {
			all.idle = nil
		}
		all.mutex.Unlock()
		if wasBusy && !isBusy {
			debug.FreeOSMemory()
		}
		wasBusy = isBusy
	}
}
