package naive

import (
	"context"
	"errors"
)

// ErrTooLarge reports a game that the plain solver cannot finish in the steps allowed.
var ErrTooLarge = errors.New("too large for the plain solver")

// A Meter counts steps, each about one option looked at. A nil Meter allows any number.
type Meter struct {
	ctx   context.Context // nil outside Run
	left  int64
	Spent int64 // over all runs, which bounds the memory kept
}

type stop struct{ err error }

// Run calls solve, and cuts it short after so many steps or when the context ends.
// Tables stay valid, since they remember only finished results.
func (m *Meter) Run(ctx context.Context, steps int64, solve func() error) (err error) {
	m.ctx, m.left = ctx, steps
	defer func() {
		m.ctx = nil
		if cause := recover(); cause != nil {
			stopped, ok := cause.(stop)
			if !ok {
				panic(cause)
			}
			err = stopped.err
		}
	}()
	return solve()
}

func (m *Meter) spend(steps int) {
	if m == nil || m.ctx == nil {
		return
	}
	if int64(steps) > m.left {
		panic(stop{ErrTooLarge})
	}
	const pollBits = 14
	before := m.Spent
	m.left, m.Spent = m.left-int64(steps), m.Spent+int64(steps)
	if before>>pollBits != m.Spent>>pollBits && m.ctx.Err() != nil {
		panic(stop{m.ctx.Err()})
	}
}

// descend keeps the recursion well inside Go's stack limit.
func (m *Meter) descend(depth int) {
	const deepest = 20_000
	if m != nil && m.ctx != nil && depth > deepest {
		panic(stop{ErrTooLarge})
	}
}
