package fileimport

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/solver/input"
)

const (
	// partTime is about how long a part should take: far longer than handing it out does.
	partTime = 20 * time.Millisecond
	// reportTime is how long verdicts wait for the rest of a part that turns out slow.
	reportTime = 200 * time.Millisecond
)

// errDoubtfulLimit means that a row was past a limit for a worker that had not seen all earlier rows.
var errDoubtfulLimit = errors.New("a row is past a limit that earlier rows might bring it within")

// A worker judges parts with a solver of its own.
type worker struct {
	*importer
	solver  *ingest.StageSolver
	seen    int           // rows
	rowTime time.Duration // in its last part
	size    int           // of its next part
}

func (i *importer) newWorker() *worker {
	return &worker{importer: i, solver: ingest.NewStageSolver(i.Rulesets, i.Limits), size: 1}
}

// workPart takes a part and judges it. After an error the worker must stop.
func (w *worker) workPart(ctx context.Context, q *queue) error {
	p, err := q.next(ctx, w.size)
	if err != nil {
		return err
	}
	started := time.Now()
	if err := input.Catch(func() error { return w.judgePart(ctx, p) }); err != nil {
		_ = deliver(ctx, p, result{err: err}) // it fails only if nobody waits
		return err
	}
	w.seen += len(p.rows)
	w.rowTime = time.Since(started)/time.Duration(len(p.rows)) + time.Nanosecond // never 0, since it divides below
	w.size = min(2*w.size, int(partTime/w.rowTime)+1)
	return nil
}

func (w *worker) judgePart(ctx context.Context, p *part) error {
	sawAllEarlier := w.seen == p.first
	verdicts := make([]verdict, 0, len(p.rows))
	since := time.Now()
	for n := range p.rows {
		v := w.judge(ctx, w.solver, &p.rows[n])
		if !sawAllEarlier && p.rows[n].Err == nil && v.dependsOnCache() {
			return errDoubtfulLimit
		}
		verdicts = append(verdicts, v)
		full := w.solver.Bytes() > ingest.CopyBytes
		if full { // large results must not pile up behind a slow row
			select {
			case <-p.awaited:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		isLast := n == len(p.rows)-1
		isOverdue := time.Since(since) > reportTime && p.isAwaited()
		if full || isLast || isOverdue {
			if err := deliver(ctx, p, result{verdicts: verdicts, solved: w.solver.Take()}); err != nil {
				return err
			}
			verdicts, since = verdicts[len(verdicts):], time.Now()
		}
	}
	return nil
}

func deliver(ctx context.Context, p *part, r result) error {
	select {
	case p.results <- r:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// dependsOnCache reports whether a solver that remembered more might have got further.
func (v *verdict) dependsOnCache() bool {
	return isPastWorkOrDepth(v.err) || slices.ContainsFunc(v.unconfirmed, func(u Unconfirmed) bool { return isPastWorkOrDepth(u.Unchecked) })
}

func isPastWorkOrDepth(err error) bool {
	limit, isLimit := errors.AsType[*input.LimitError](err)
	return isLimit && (limit.Limit == "work" || limit.Limit == "depth")
}

// repeat judges rows again, only to remember their subgames.
func (w *worker) repeat(ctx context.Context, rows []parsedRow) {
	for n := range rows {
		w.judge(ctx, w.solver, &rows[n])
		if w.solver.Bytes() > ingest.CopyBytes {
			w.solver.Take() // Discard will make up for it
		}
	}
	w.solver.Discard()
}
