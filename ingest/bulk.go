package ingest

import (
	"context"
	"slices"
	"sync"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
)

// outcomeSlot returns the place of a ruleset's default convention among a form's outcomes, or -1.
func outcomeSlot(info solver.Info) int {
	return slices.Index(solver.StoredConventions(info.Players), info.Convention)
}

// hasBulk reports whether a group may be left to a solver.BulkSolver. That gives only forms, so it
// serves only if they have the default convention's outcome.
func hasBulk(r solver.Ruleset, g solver.Group) bool {
	_, bulk := r.(solver.BulkSolver)
	return bulk && g.Components == 1 && outcomeSlot(r.Info()) >= 0
}

// addInBulk buffers a shard of a group that [hasBulk], or reports false and does nothing.
func (r *Rows) addInBulk(ctx context.Context, lock sync.Locker, size int, shard solver.Shard) bool {
	sink := bulkSink{r, ctx, outcomeSlot(r.solver.Info())}
	return r.solver.Ruleset().(solver.BulkSolver).SolveShard(r.solver, lock, size, shard, sink)
}

// A bulkSink buffers the work of a solver.BulkSolver, which is for three players.
type bulkSink struct {
	*Rows
	ctx  context.Context
	slot int // of the ruleset's default convention among a form's outcomes
}

func (b bulkSink) Smaller(g form.Form) { b.assumeWritten(g) }

func (b bulkSink) Options(options []form.Form) {
	for _, g := range options {
		b.writeForm(g)
	}
}

func (b bulkSink) Positions(d *form.Draft, spellings [][]byte) bool {
	const players = 3
	var room [15]byte
	id, outcomes := d.ID(), d.AppendOutcomes(room[:0])
	row := b.BeginForm(d.Birthday(), players, id, outcomes)
	for player, option := range d.Options() {
		b.AddOption(player, option)
	}
	b.EndForm(row, "", nil)
	outcome := outcomes[players*b.slot:][:players]
	for _, spelling := range spellings {
		b.AddShortPosition(d.Birthday(), id, spelling, outcome)
	}
	b.Census[solver.Class{Outcome: string(outcome), Birthday: int64(d.Birthday())}] += int64(len(spellings))
	return b.ctx.Err() == nil
}
