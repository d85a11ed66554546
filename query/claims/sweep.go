package claims

import (
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
)

// chang is the survey through which several of the multiplayer papers are cited.
const chang = ", as surveyed by Chang"

// sweep visits every position up to a size and a number of components, stored or not, smallest
// first and inside the budget, until there is enough evidence. It records the range that it covered.
func (s *Search) sweep(size, components int, visit func(solver.Position)) {
	var visited int64
	for group := range solver.Groups(s.Ruleset(), size, components) {
		for p, err := range s.Enumerate(s.ctx, group, solver.Shard{}) {
			abort.On(err)
			abort.On(s.Budget().Run(s.ctx, func() { visit(p) }))
			visited++
			if s.Enough() {
				s.Covered("the first %s, up to size %d", progress.Counted(visited, "position"), group.Size)
				return
			}
		}
	}
	s.Covered("all %s of %s up to size %d and %s", progress.Counted(visited, "position"), s.Info().Name,
		size, progress.Counted(min(size, components), "component"))
}

// byForm finds an outcome from the game tree, so that no formula for outcomes is checked against itself.
func (s *Search) byForm(p solver.Position, c solver.Convention) string {
	if c.Reduces(s.Info().Players) {
		return s.Values().Outcome(s.Value(p))
	}
	return s.Outcome(s.Form(p), c)
}

// sides are a box's lengths along the players' axes.
type sides [3]int

func (b sides) String() string { return fmt.Sprintf("%dx%dx%d", b[0], b[1], b[2]) }

func parseSides(box string) (b sides) {
	abort.Must(fmt.Sscanf(box, "%dx%dx%d", &b[0], &b[1], &b[2]))
	return b
}

// boxesWithin lists the boxes with sides in a range and a side sum up to a limit, by that sum.
func boxesWithin(least, most, sum int) (boxes []sides) {
	for total := 3 * least; total <= sum; total++ {
		for x := least; x <= most; x++ {
			for y := least; y <= most; y++ {
				z := total - x - y
				if least <= z && z <= most {
					boxes = append(boxes, sides{x, y, z})
				}
			}
		}
	}
	return boxes
}

// eachBox visits the given boxes with their outcomes and then, unless they refute the claim, the stored ones.
func (s *Search) eachBox(boxes []sides, visit func(b sides, outcome string)) {
	for _, b := range boxes {
		visit(b, s.outcome(b.String(), ""))
	}
	if len(s.evidence) > 0 {
		return
	}
	var position, outcome string
	rows := s.selectRows(`
		SELECT position, outcome FROM positions
		WHERE ruleset = $1 AND position ~ '^\d+x\d+x\d+$' ORDER BY size, position`)
	stored := abort.Must(pgx.ForEachRow(rows, []any{&position, &outcome}, func() error {
		visit(parseSides(position), outcome)
		return nil
	}))
	s.Covered("the stored boxes (%d)", stored.RowsAffected())
}

// smallGames returns the games whose options are 0 or one free move. Every number born by day 2
// is among them, in Cincotti's sense and in Propp's.
func smallGames(table *form.Table) (forms []form.Form) {
	options := []form.Form{0, table.FreeMoves(0, 1), table.FreeMoves(1, 1), table.FreeMoves(2, 1)}
	// Bit 3i+p of a choice gives option i to player p.
	for choice := range 1 << (3 * len(options)) {
		lists := make([][]form.Form, 3)
		for bit := range 3 * len(options) {
			if choice>>bit&1 != 0 {
				lists[bit%3] = append(lists[bit%3], options[bit/3])
			}
		}
		forms = append(forms, table.Make(lists))
	}
	return forms
}
