package answers

import (
	"cmp"
	"context"
	"io"
	"iter"
	"runtime"
	"slices"
	"time"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver/input"
)

// An Output says where answers go.
type Output struct {
	To     io.Writer
	Format query.Format
	// Progress, if set, gets a report of long work.
	Progress io.Writer
	// Notes, if set, hears of spellings that are probably mistakes.
	Notes io.Writer
}

// OfGames prints the answer for each game. It stops at the first that has none,
// after the rows of those before it.
func OfGames(ctx context.Context, q Question, games []string, out Output) error {
	return run(ctx, q, slices.Values([]*batch{newBatch(games, 0)}), out)
}

// OfLines is like [OfGames] for one game a line. It skips blank lines.
func OfLines(ctx context.Context, q Question, in io.Reader, out Output) error {
	// While the tables are small, the garbage of each line would start a collection every few
	// milliseconds. Memory that is never touched spaces those out, and is not resident.
	ballast := make([]byte, 32<<20)
	defer runtime.KeepAlive(ballast)
	readSize := batchBytes
	if q.Form || q.Moves {
		readSize = smallBatchBytes
	}
	return run(ctx, q, lineBatches(in, readSize, input.NewBudget(q.Limits).Limits().Length), out)
}

// Each solver has tables of its own, so more of them repeat work and multiply memory.
const maxSolvers = 4

// maxDelay is how long a finished answer waits for a slow one behind it before it is shown.
const maxDelay = 250 * time.Millisecond

func run(ctx context.Context, q Question, batches iter.Seq[*batch], out Output) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var bar, solved, searched *progress.Bar
	switch {
	case out.Progress == nil:
	case q.Request.OutcomeOnly:
		bar = progress.Start(out.Progress, "searching", "positions", 0)
		searched = bar
	default:
		bar = progress.Start(out.Progress, "solving", "games", 0)
		solved = bar
	}
	defer bar.Done()

	solvers := min(runtime.GOMAXPROCS(0), maxSolvers)
	inOrder := make(chan *batch, 2*solvers)
	go dispatch(ctx, batches, inOrder, solvers, func() *answerer { return newAnswerer(q, searched) })

	notes := &noter{out: bar.Above(cmp.Or(out.Notes, io.Discard))}
	defer notes.close()
	c := collector{newPrinter(q, bar.Above(out.To), out.Format), solved, time.NewTicker(maxDelay), notes}
	defer c.ticker.Stop()
	if err := c.collect(ctx, inOrder); err != nil {
		_ = c.flush() // the error that stopped the work is the one to report
		return err
	}
	return c.close()
}

// dispatch starts the solving of each batch and passes it on. A free solver is used again before
// another is made, so lines that come one at a time share what one solver remembers.
func dispatch(ctx context.Context, batches iter.Seq[*batch], inOrder chan<- *batch, solvers int, newSolver func() *answerer) {
	defer close(inOrder)
	free := make(chan *answerer, solvers)
	for b := range batches {
		if len(free) == 0 && solvers > 0 {
			solvers--
			free <- newSolver()
		}
		a := <-free
		go func() {
			b.solve(ctx, a)
			free <- a
			close(b.finished)
		}()
		select {
		case inOrder <- b:
		case <-ctx.Done():
			return
		}
	}
}

// A collector prints answers as their batches yield them.
type collector struct {
	*printer
	bar    *progress.Bar
	ticker *time.Ticker
	notes  *noter
}

func (c collector) collect(ctx context.Context, inOrder <-chan *batch) error {
	for {
		// Whoever writes the input may be waiting for these rows. A table is for a person, who
		// will not notice the delay that lets it see more rows before it sets its columns.
		if len(inOrder) == 0 && c.format.Syntax != query.Table {
			if err := c.flush(); err != nil {
				return err
			}
		}
		var err error
		select {
		case b, ok := <-inOrder:
			if !ok {
				return ctx.Err()
			}
			err = c.printBatch(ctx, b)
			if err == nil {
				spareBatches.Put(b)
			}
		case <-c.ticker.C:
			err = c.flush()
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
}

func (c collector) printBatch(ctx context.Context, b *batch) error {
	for printed := int64(0); ; {
		finished := false
		select {
		case <-b.finished:
			finished = true
		case <-c.ticker.C:
		case <-ctx.Done():
			return ctx.Err()
		}
		solved := b.solved.Load()
		c.bar.Add(solved - printed)
		for ; printed < solved; printed++ {
			if err := c.print(&b.answers[printed]); err != nil {
				return err
			}
			b.answers[printed] = answer{}
		}
		if finished {
			c.notes.note(b.notes)
			return b.err
		}
		if err := c.flush(); err != nil {
			return err
		}
	}
}
