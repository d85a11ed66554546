package ingest

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
)

// writtenIn marks each of a solver's forms with the batch that was last seen to bring it, or 0.
//
// Every option of a stored form must be stored, yet most of the forms that a shard reaches have
// been written before. So a shard leaves out a form, with all that it reaches, if the mark is of
// its own batch or of a group below its own (see [isBelow]). By induction on publications, a
// complete group has stored every form that its positions reach, because:
//
//  1. A mark says that the form is reached from the batch's group, or from a group below that.
//     This is a fact about the game, which no cancelling, abandoning or removing makes false.
//  2. A batch is published only if coverage shows every group below it as complete. That is read
//     under the publishing lock, which a removal holds too, and a removal keeps all that the remaining
//     positions reach. So the forms of those groups are stored, whichever run brought them.
//  3. A batch waits for all its shards, so the one that wrote a form of its own need not have
//     committed yet. A group that is queued again is another batch, with another mark.
//  4. A shard that fails is worked again from the start by solvers that have not seen it.
//  5. A form is marked after its options, so all that it reaches is covered wherever a shard stops.
//
// All that goes to one [Stage] counts as one batch, with nothing below it.
type writtenIn []int32

// isBelow reports whether every enumeration that has the group h has another group g too.
// Size 0, which only some rulesets have, is left aside.
func isBelow(g, h solver.Group) bool {
	return g != h && 0 < g.Size && g.Size <= h.Size && g.Components <= h.Components
}

// isWritten reports whether a form or a value may be left out.
func (r *Rows) isWritten(handle uint32) bool {
	w := *r.written
	if int(handle) >= len(w) {
		return false
	}
	mark := w[handle]
	return mark == r.batch || int(mark) < len(r.below) && r.below[mark]
}

func (r *Rows) markWritten(handle uint32) {
	if missing := int(handle) + 1 - len(*r.written); missing > 0 {
		*r.written = append(*r.written, make(writtenIn, missing)...)
	}
	(*r.written)[handle] = r.batch
}

// writeForm writes the row of each form that g reaches, unless it may be left out.
func (r *Rows) writeForm(g form.Form) {
	if r.isWritten(uint32(g)) {
		return
	}
	t := r.solver.Forms()
	for player := range t.Players() {
		for _, option := range t.Options(g, player) {
			r.writeForm(option)
		}
	}
	var room [3 * form.MaxPlayers]byte
	row := r.BeginForm(t.Birthday(g), t.Players(), t.ID(g), t.AppendOutcomes(room[:0], g))
	for player := range t.Players() {
		for _, option := range t.Options(g, player) {
			r.AddOption(player, t.ID(option))
		}
	}
	r.EndForm(row, "", nil)
	r.markWritten(uint32(g))
}

// assumeWritten marks the form of a smaller connected position, and so all that it reaches.
func (r *Rows) assumeWritten(g form.Form) {
	if r.isWritten(uint32(g)) {
		return
	}
	t := r.solver.Forms()
	for player := range t.Players() {
		for _, option := range t.Options(g, player) {
			r.assumeWritten(option)
		}
	}
	r.markWritten(uint32(g))
}

// writeValue is like writeForm for two players. The value must have an id.
func (r *Rows) writeValue(v conway.Value) {
	if r.isWritten(uint32(v)) {
		return
	}
	t := r.solver.Values()
	left, right := t.Options(v)
	var ids [2][]form.ID
	for player, side := range [2][]conway.Value{left, right} {
		for _, option := range side {
			r.writeValue(option)
			ids[player] = append(ids[player], t.ID(option))
		}
		slices.SortFunc(ids[player], form.ID.Compare)
	}
	birthday, _ := t.Birthday(v)
	text, temperature := t.Text(v), t.Temperature(v)
	row := r.BeginForm(int(birthday), 2, t.ID(v), []byte(t.Outcome(v)))
	for player, side := range ids {
		for _, id := range side {
			r.AddOption(player, id)
		}
	}
	r.EndForm(row, text, temperature)
	r.markWritten(uint32(v))
}
