package ingest

import (
	"context"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
)

// The staging table's defaults fill the other columns.
const bulkColumns = "birthday, form_id, position, outcome"

// A bulkSink buffers the work of a solver.BulkSolver.
type bulkSink struct {
	*Rows
	ctx context.Context
}

// Smaller relies on a ruleset's connected sizes being enqueued in order, without gaps.
func (b bulkSink) Smaller(g form.Form) { b.forms.assume(g) }

func (b bulkSink) Options(options []form.Form) {
	for _, g := range options {
		b.forms.form(g)
	}
}

func (b bulkSink) Positions(d *form.Draft, spellings [][]byte) bool {
	var room [15]byte
	id, outcomes := d.ID(), d.AppendOutcomes(room[:0])
	options := b.forms.head(d.Birthday(), id, outcomes)
	for player, option := range d.Options() {
		b.forms.data.option(player, option)
	}
	b.forms.tail(options, "", nil)
	for _, spelling := range spellings {
		b.positions.row(4)
		b.positions.int8(int64(d.Birthday()))
		b.positions.id(id)
		b.positions.bytes(spelling)
		b.positions.bytes(outcomes[:3])
		b.count++
	}
	b.census[solver.Class{Outcome: string(outcomes[:3]), Birthday: int64(d.Birthday())}] += int64(len(spellings))
	return b.ctx.Err() == nil
}
