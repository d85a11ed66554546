package fileimport

import (
	"context"
	"io"
	"slices"
	"sync"

	"github.com/cgtdb/cgtdb/ingest"
)

// A part is a run of adjacent rows that one worker judges.
type part struct {
	first   int // the number of rows before it
	rows    []parsedRow
	results chan result   // in order, until every row has its verdict
	awaited chan struct{} // closed when all earlier parts are recorded
}

// A result is for the next few rows of a part.
type result struct {
	verdicts []verdict
	solved   ingest.Solved
	err      error // if set, no more results come
}

func (p *part) isAwaited() bool {
	select {
	case <-p.awaited:
		return true
	default:
		return false
	}
}

// A queue divides the rows of a source among workers.
type queue struct {
	mutex   sync.Mutex
	batches <-chan []parsedRow
	rows    []parsedRow // received and not yet handed out
	handed  int
	inOrder chan *part // the parts that are handed out; closed after the last
	closed  bool
}

// open lets workers be so many parts ahead of the one that is being recorded.
func (q *queue) open(ahead int) { q.inOrder, q.closed = make(chan *part, ahead), false }

// next hands out at most so many rows, or returns io.EOF.
func (q *queue) next(ctx context.Context, most int) (*part, error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for len(q.rows) == 0 {
		if err := q.receive(ctx); err != nil {
			return nil, err
		}
	}
	count := min(most, len(q.rows))
	p := &part{first: q.handed, rows: q.rows[:count], results: make(chan result, 1), awaited: make(chan struct{})}
	select {
	case q.inOrder <- p:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	q.rows = q.rows[count:]
	q.handed += count
	return p, nil
}

func (q *queue) receive(ctx context.Context) error {
	if q.closed {
		return io.EOF
	}
	select {
	case rows, more := <-q.batches:
		q.rows = rows
		if !more {
			q.closed = true
			close(q.inOrder)
		}
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// takeBack puts these rows first again, and after them all later ones that were handed out.
// The workers must have stopped.
func (q *queue) takeBack(rows []parsedRow) {
	back := slices.Clone(rows)
	for len(q.inOrder) > 0 {
		p := <-q.inOrder
		back = append(back, p.rows...)
	}
	q.handed -= len(back)
	q.rows = append(back, q.rows...)
}
