package verify

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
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

// checkEach has all cores check the rows that pick takes, each with a checker of its own.
func checkEach[Row any](
	ctx context.Context, newChecker func() *positionChecker,
	check func(context.Context, *positionChecker, Row) error, pick func(ctx context.Context, take func(Row)) error,
) error {
	workers, ctx := errgroup.WithContext(ctx)
	queue := make(chan Row, 256)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() error {
			c := newChecker()
			for row := range queue {
				if err := check(ctx, c, row); err != nil {
					return err
				}
			}
			return nil
		})
	}
	workers.Go(func() error {
		defer close(queue)
		return pick(ctx, func(row Row) {
			select {
			case queue <- row:
			case <-ctx.Done():
			}
		})
	})
	return workers.Wait()
}
