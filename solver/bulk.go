package solver

import (
	"sync"

	"github.com/cgtdb/cgtdb/solver/form"
)

// A Counter takes the census of a shard of connected positions without building their forms.
type Counter interface {
	// Census adds to counts the positions of one size, under the default convention. It reports
	// false, having done nothing, for a size that it does not handle. Its shards need not be
	// those of [Enumerator.Connected].
	Census(s *Solver, size int, shard Shard, counts map[Class]int64) bool
}

// A BulkSolver solves the connected positions of a three-player ruleset faster than one by one.
type BulkSolver interface {
	// SolveShard passes every position of a shard to sink. It reports false, having done nothing,
	// for a size that it does not handle. Its shards need not be those of [Enumerator.Connected].
	//
	// Goroutines that share a lock may call it at once with one solver, outside its budget.
	// It uses the solver only while it holds the lock.
	SolveShard(s *Solver, lock sync.Locker, size int, shard Shard, sink Sink) bool
}

// A Sink receives the work of a [BulkSolver]. It must not keep its arguments.
type Sink interface {
	// Smaller is told, under the lock, the form of a connected position of a smaller size.
	Smaller(g form.Form)
	// Options is told, under the lock, forms that positions to come have as options.
	Options(options []form.Form)
	// Positions receives the spellings of positions that have one form. It returns false to stop.
	Positions(d *form.Draft, spellings [][]byte) bool
}
