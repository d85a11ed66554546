package ingest

import (
	"sync"
	"sync/atomic"
	"time"
)

// A publisher publishes a session's batches in the background, one at a time.
type publisher struct {
	session *session
	busy    atomic.Bool
	running sync.WaitGroup
}

// ready returns the loaded batches that no unloaded one of their ruleset comes before.
func ready(open []batch) []batch {
	var batches []batch
	held := map[string]bool{}
	for _, b := range open {
		if held[b.Ruleset] = held[b.Ruleset] || b.ShardsDone < b.Shards; !held[b.Ruleset] {
			batches = append(batches, b)
		}
	}
	return batches
}

func (p *publisher) idle() bool { return !p.busy.Load() }
func (p *publisher) wait()      { p.running.Wait() }

func (p *publisher) start(batches []batch) {
	if len(batches) == 0 {
		return
	}
	p.busy.Store(true)
	p.running.Go(func() {
		progressed := p.publishAll(batches)
		if p.busy.Store(false); progressed {
			p.session.wake()
		}
	})
}

func (p *publisher) publishAll(batches []batch) (progressed bool) {
	s, held := p.session, map[string]bool{}
	for _, b := range batches {
		if held[b.Ruleset] {
			continue
		}
		started := time.Now()
		published, err := publish(s.ctx, s.db, b)
		if err != nil {
			s.stop(err)
			break
		}
		if held[b.Ruleset] = !published; published {
			progressed = true
			s.log.Info("published", "ruleset", b.Ruleset, "size", b.Size, "components", b.Components,
				"positions", b.Positions, "took", time.Since(started).Round(time.Millisecond))
		}
	}
	return progressed
}
