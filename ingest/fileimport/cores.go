package fileimport

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"
)

// Each worker has tables of its own, so more of them repeat work and multiply memory.
const maxWorkers = 8

// slowRow is the time from which a row is worth the last core. Quicker rows keep that one busy with
// reading and storing, and one more worker would only solve the same subgames again.
const slowRow = 200 * time.Microsecond

// takeAll judges rows on all cores, and records them in order.
//
// Subgames that a solver remembers cost nothing, so a worker that has missed some rows may refuse one that
// a single solver would not. Then a single solver repeats the recent rows, and takes over from there.
func (i *importer) takeAll(ctx context.Context, batches <-chan []parsedRow) error {
	q := &queue{batches: batches}
	workers := make([]*worker, min(runtime.GOMAXPROCS(0), maxWorkers))
	for n := range workers {
		workers[n] = i.newWorker()
	}
	unrecorded, err := i.takeWith(ctx, q, workers)
	if !errors.Is(err, errDoubtfulLimit) {
		return err
	}
	q.takeBack(unrecorded)
	single := i.newWorker()
	for _, rows := range i.recent.runs {
		single.repeat(ctx, rows)
	}
	single.seen = q.handed
	_, err = i.takeWith(ctx, q, []*worker{single})
	return err
}

// takeWith returns, with any error, the rows that are left of the part that it was recording.
func (i *importer) takeWith(ctx context.Context, q *queue, workers []*worker) (unrecorded []parsedRow, err error) {
	q.open(4 * len(workers))
	var working sync.WaitGroup
	defer working.Wait()
	untilStop, stop := context.WithCancel(ctx) // the stage is still sending afterwards
	defer stop()
	slow := make(chan struct{}, 1) // has a token if a worker has met slow rows
	slow <- struct{}{}             // as the first may be
	for n, w := range workers {
		isSpare := n > 0 && n == runtime.GOMAXPROCS(0)-1
		working.Go(func() { w.work(untilStop, q, slow, isSpare) })
	}
	return i.recordParts(ctx, q.inOrder)
}

// work takes parts until there are no more or one fails. A spare worker takes them only while rows are slow.
func (w *worker) work(ctx context.Context, q *queue, slow chan struct{}, isSpare bool) {
	for {
		if isSpare {
			select {
			case <-slow:
			case <-ctx.Done():
				return
			}
		}
		if w.workPart(ctx, q) != nil {
			return
		}
		if w.rowTime > slowRow {
			select {
			case slow <- struct{}{}:
			default:
			}
		}
	}
}

func (i *importer) recordParts(ctx context.Context, inOrder <-chan *part) (unrecorded []parsedRow, err error) {
	for {
		select {
		case p, more := <-inOrder:
			if !more {
				return nil, nil
			}
			if unrecorded, err := i.recordPart(ctx, p); err != nil {
				return unrecorded, err
			}
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (i *importer) recordPart(ctx context.Context, p *part) (unrecorded []parsedRow, err error) {
	close(p.awaited)
	for rows := p.rows; len(rows) > 0; {
		var r result
		select {
		case r = <-p.results:
		case <-ctx.Done():
			r.err = ctx.Err()
		}
		if r.err != nil {
			return rows, r.err
		}
		for n := range r.verdicts {
			if err := i.record(rows[n].Row, &r.verdicts[n], nil); err != nil {
				return nil, err
			}
		}
		if err := i.stage.Keep(ctx, r.solved); err != nil {
			return nil, err
		}
		i.recent.add(rows[:len(r.verdicts)])
		rows = rows[len(r.verdicts):]
	}
	return nil, nil
}
