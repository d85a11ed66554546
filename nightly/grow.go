package nightly

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/nightly/status"
)

// A growth is how one target fares in a night.
type growth struct {
	Target
	// It was complete up to size from, and is up to size to.
	from, to int
	added    int64
	missing  []ingest.Pending // the next groups that it lacks, from size to+1
	sample   *ingest.Sample   // nil until it has something to import
	refusal  string           // why size to+1 would not fit on the disk
	err      error
}

func (g *growth) isDone() bool { return g.to >= g.MaxSize || g.refusal != "" || g.err != nil }

// upTo returns the groups that the target lacks up to a size.
func (g *growth) upTo(size int) []ingest.Pending {
	end := slices.IndexFunc(g.missing, func(p ingest.Pending) bool { return p.Size > size })
	if end < 0 {
		return g.missing
	}
	return g.missing[:end]
}

// positionsTo counts their positions, and those of them that an earlier night has loaded.
func (g *growth) positionsTo(size int) (positions, loaded int64) {
	const most = 1e15 // beyond any disk, and far from overflowing
	for _, group := range g.upTo(size) {
		positions = min(positions+min(group.Positions, most), most)
		loaded += group.Loaded
	}
	return positions, loaded
}

func (g *growth) nextPositions() int64 {
	positions, _ := g.positionsTo(g.to + 1)
	return positions
}

// Small sizes are imported together, since each import has a fixed cost and a row in runs.
const (
	smallStep = 20_000 // positions
	longStep  = 50     // sizes
)

// stagingBytes is the room for a group's staging tables, however few rows it has.
const stagingBytes = 400_000

// grow always takes the smallest step of any target, so that none waits for another's huge size.
// It imports until limited ends.
func (n *night) grow(ctx, limited context.Context) []*growth {
	var growths []*growth
	for _, target := range n.plan.Targets {
		g := &growth{Target: target}
		n.findNextStep(ctx, g)
		g.from = g.to
		growths = append(growths, g)
	}
	for limited.Err() == nil {
		open := slices.DeleteFunc(slices.Clone(growths), (*growth).isDone)
		if len(open) == 0 {
			break
		}
		g := slices.MinFunc(open, func(a, b *growth) int { return cmp.Compare(a.nextPositions(), b.nextPositions()) })
		err := n.extend(limited, g)
		if limited.Err() == nil {
			g.err = err
		}
		// Targets of one ruleset share sizes. This runs after a stop too, for the report.
		for _, other := range growths {
			if other.Ruleset.Info().Name == g.Ruleset.Info().Name {
				n.findNextStep(context.WithoutCancel(ctx), other)
			}
		}
	}
	return growths
}

// findNextStep finds a target's first incomplete size.
func (n *night) findNextStep(ctx context.Context, g *growth) {
	for g.to < g.MaxSize {
		horizon := min(g.MaxSize, g.to+longStep)
		missing, _, err := ingest.Missing(ctx, n.db.Pool, n.importPlan(g.Target, horizon))
		if err != nil {
			g.err = cmp.Or(g.err, err)
			return
		}
		g.missing = missing
		if len(missing) > 0 {
			g.to = max(missing[0].Size-1, 0)
			return
		}
		g.to = horizon
	}
}

func (n *night) importPlan(t Target, size int) ingest.Plan {
	return ingest.Plan{Ruleset: t.Ruleset, MaxSize: size, Components: t.Components, Limits: n.Limits}
}

// extend imports a target's next size, or refuses it.
func (n *night) extend(ctx context.Context, g *growth) (err error) {
	if g.sample == nil {
		g.sample, err = ingest.TakeSample(ctx, n.importPlan(g.Target, g.MaxSize))
		if err != nil {
			return err
		}
	}
	disk, err := status.ReadDisk(ctx, n.db, n.Disk)
	if err != nil {
		return err
	}
	size := g.to + 1
	g.refusal = n.plan.refusal(g.sample.Estimate(g.upTo(size)), disk)
	if g.refusal != "" {
		return nil
	}
	for size < g.missing[len(g.missing)-1].Size {
		positions, _ := g.positionsTo(size + 1)
		groups := g.upTo(size + 1)
		cost := g.sample.Estimate(groups)
		// The staging tables of all its groups can exist at once, beside their published rows.
		cost.Bytes = 3*cost.Bytes + stagingBytes*int64(len(groups))
		if positions > smallStep || n.plan.refusal(cost, disk) != "" {
			break
		}
		size++
	}
	return n.importTo(ctx, g, size)
}

func (n *night) importTo(ctx context.Context, g *growth, size int) error {
	plan := n.importPlan(g.Target, size)
	queued, err := ingest.Enqueue(ctx, n.db, plan)
	if err != nil {
		return err
	}
	added, shortage, err := n.workWithinRoom(ctx, queued, fmt.Sprintf("importing %s to size %d", g.Target, size))
	g.added += added
	g.refusal = shortage
	if err != nil || shortage != "" {
		return err
	}
	// Without this, an import that left something out would be repeated all night.
	if missing, _, err := ingest.Missing(ctx, n.db.Pool, plan); err != nil || len(missing) > 0 {
		return cmp.Or(err, errors.New("the import ended, but coverage does not show the size as complete"))
	}
	return nil
}
