package tables

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// RecordNeeds notes what a run without file rows needs besides the positions that it will add, so
// that the removal of another run leaves them. It needs the publishing lock, and comes before the merge.
func (s Staging) RecordNeeds(ctx context.Context, tx pgx.Tx, complete []CompleteGroup) error {
	var (
		rulesets          []string
		sizes, components []int
		listed            []int64
	)
	for _, g := range complete {
		rulesets = append(rulesets, g.Ruleset.Name)
		sizes = append(sizes, g.Size)
		components = append(components, g.Components)
		listed = append(listed, g.Listed)
	}
	if err := exec(ctx, tx, s.sql("need_groups"), unprepared, rulesets, sizes, components); err != nil {
		return err
	}
	return exec(ctx, tx, s.sql("need_stored_positions"), unprepared, rulesets, sizes, components, listed)
}
