package verify

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// inParallel does the jobs numbered from 0 on so many goroutines, which are numbered likewise.
func inParallel(ctx context.Context, workers, jobs int, do func(ctx context.Context, worker, job int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for worker := range min(workers, jobs) {
		group.Go(func() error {
			for ctx.Err() == nil {
				job := int(taken.Add(1)) - 1
				if job >= jobs {
					return nil
				}
				if err := do(ctx, worker, job); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// A rowCheck says how to solve one kind of row again.
type rowCheck[Row any] struct {
	spelling func(Row) string // of its position
	check    func(*positionChecker, context.Context, Row) error
	pick     func(ctx context.Context, take func(Row)) error
}

// onAllCores checks the rows that are picked, each core with a checker of its own.
func (how rowCheck[Row]) onAllCores(ctx context.Context, a *audit, r solver.Ruleset, bar *progress.Bar) error {
	workers, ctx := errgroup.WithContext(ctx)
	queue := make(chan Row, 256)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() error {
			c := a.newChecker(r)
			for row := range queue {
				if err := input.Catch(func() error { return how.check(c, ctx, row) }); err != nil {
					return fmt.Errorf("%s %.80s: %w", c.info.Name, how.spelling(row), err)
				}
				bar.Add(1)
			}
			return nil
		})
	}
	workers.Go(func() error {
		defer close(queue)
		return how.pick(ctx, func(row Row) {
			select {
			case queue <- row:
			case <-ctx.Done():
			}
		})
	})
	return workers.Wait()
}

// oneByOne passes on rows that come in chunks.
func oneByOne[Row any](take func(Row)) func([]Row) error {
	return func(rows []Row) error {
		for _, row := range rows {
			take(row)
		}
		return nil
	}
}
