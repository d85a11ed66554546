package ingest

import (
	"context"
	"sync"
	"time"

	"github.com/cgtdb/cgtdb/solver"
)

// A Sample has solved the first groups of a plan as an import would, and has stored nothing.
// It sees the forms that positions share, as a few positions of the largest size would not.
type Sample struct {
	plan        Plan
	measured    map[int][]measure // by components, in order of size
	steps, room float64           // taken, and allowed
	took        time.Duration
}

// A measure is what some positions of one group cost together.
type measure struct {
	size                int
	positions           float64
	rowBytes, formBytes float64
	steps               float64
}

const (
	// stepsPerPosition is about what listing and encoding a position costs beside the solver's steps.
	stepsPerPosition = 20
	// A sample ends after sampleSteps, which is a few tenths of a second, or on a slow ruleset at sampleTime.
	sampleSteps = 2_000_000
	sampleTime  = 3 * time.Second
	// A group is not begun in bulk, which cannot stop half-way, if it has more than mostInBulk positions.
	mostInBulk = 50_000
)

// TakeSample fails only if ctx ends. A position that cannot be solved merely ends the sample, and
// is left for the import to report.
func TakeSample(ctx context.Context, plan Plan) (*Sample, error) {
	s := &Sample{plan: plan, measured: map[int][]measure{}, room: sampleSteps}
	if plan.Ruleset.Info().Script != "" { // its own steps keep no memory, and so are not among those counted here
		s.room /= 4
	}
	limited, cancel := context.WithTimeout(ctx, sampleTime)
	defer cancel()
	started := time.Now()
	s.take(limited)
	s.took = time.Since(started)
	return s, ctx.Err()
}

func (s *Sample) take(ctx context.Context) {
	defer func() { _ = recover() }() // a ruleset's failure or panic
	limits := s.plan.Limits
	limits.Work = min(inForce(limits).Work, sampleSteps)
	rows := NewRows(solver.New(s.plan.Ruleset, limits))
	rows.Census = map[solver.Class]int64{}
	for g := range solver.Groups(s.plan.Ruleset, s.plan.MaxSize, max(s.plan.Components, 1)) {
		m, whole := s.solve(ctx, rows, g)
		// The first positions of a group are not typical of it, but are better than none.
		if m.positions > 0 && (whole || len(s.measured[g.Components]) < 2) {
			s.measured[g.Components] = append(s.measured[g.Components], m)
		}
		s.steps += m.steps + stepsPerPosition
		if !whole || s.steps > s.room || ctx.Err() != nil {
			return
		}
	}
}

// solve measures as much of a group as the sample has room for.
func (s *Sample) solve(ctx context.Context, rows *Rows, g solver.Group) (m measure, whole bool) {
	rows.Reset()
	before := rows.solver.Budget().Spent()
	steps := func() float64 { return float64(rows.solver.Budget().Spent() - before + stepsPerPosition*rows.Count) }
	whole = addWhile(ctx, rows, g, func() bool { return s.steps+steps() <= s.room })
	m = measure{size: g.Size, positions: float64(rows.Count), steps: steps()}
	m.rowBytes, m.formBytes = rows.Footprint()
	return m, whole
}

func addWhile(ctx context.Context, rows *Rows, g solver.Group, hasRoom func() bool) (whole bool) {
	if r := rows.solver.Ruleset(); hasBulk(r, g) {
		if positions, _ := solver.Count(r, g); positions > mostInBulk {
			return false
		}
		if rows.addInBulk(ctx, new(sync.Mutex), g.Size, solver.Shard{}) {
			return ctx.Err() == nil
		}
	}
	for p, err := range rows.solver.Enumerate(ctx, g, solver.Shard{}) {
		if err != nil || !hasRoom() {
			return false
		}
		if _, err := rows.Add(ctx, p, false); err != nil {
			return false
		}
	}
	return true
}
