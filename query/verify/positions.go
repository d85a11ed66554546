package verify

import (
	"context"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
)

// checkFormsOfPositions sets every position against its form.
func (a *audit) checkFormsOfPositions(ctx context.Context) error {
	bar := a.start("looking up the forms of positions", "positions", 0)
	defer bar.Done()
	return a.snapshot.Mismatches(ctx, a.knownRulesets(), a.noteMismatches())
}

func (a *audit) knownRulesets() map[string]solver.Info {
	known := map[string]solver.Info{}
	for _, r := range a.stored {
		if r.Ruleset != nil {
			known[r.name] = r.Info()
		}
	}
	return known
}

// noteMismatches returns a function that takes them in order of form. It faults each missing form
// once, and keeps the positions to be solved.
func (a *audit) noteMismatches() func(tables.Mismatch) {
	var previous string
	return func(m tables.Mismatch) {
		if m.IsFormMissing && m.FormID != previous {
			checkedRow{a, "forms", "", m.FormID}.fault("it is missing, though it is the form of %.200s", m.Position)
		}
		previous = m.FormID
		r := a.storedRuleset(m.Ruleset)
		if r != nil && len(r.unlikeTheirForms) < a.bounds.suspects {
			r.unlikeTheirForms = append(r.unlikeTheirForms, m.Position)
		}
	}
}

// checkPositions solves the sample, and before it the rows that are in doubt.
func (a *audit) checkPositions(ctx context.Context) error {
	for _, r := range a.stored {
		if r.Ruleset == nil || r.positions == 0 {
			continue
		}
		if err := a.solveRuleset(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

func (a *audit) solveRuleset(ctx context.Context, r *storedRuleset) error {
	bar := a.start("solving "+r.name, "positions", a.sampleOf(r.positions).Size)
	defer bar.Done()
	positions := rowCheck[tables.StoredPosition]{
		spelling: func(stored tables.StoredPosition) string { return stored.Position },
		check:    (*positionChecker).check,
		pick: func(ctx context.Context, take func(tables.StoredPosition)) error {
			return a.pickPositions(ctx, r, take)
		},
	}
	return positions.onAllCores(ctx, a, r.Ruleset, bar)
}

func (a *audit) pickPositions(ctx context.Context, r *storedRuleset, pick func(tables.StoredPosition)) error {
	sample := a.sampleOf(r.positions)
	picked := map[string]bool{}
	take := func(rows []tables.StoredPosition) error {
		for _, row := range rows {
			if !picked[row.Position] {
				pick(row)
			}
			if sample.Size < sample.Of {
				picked[row.Position] = true
			}
		}
		return nil
	}
	if sample.Size < sample.Of {
		if err := a.snapshot.Positions(ctx, r.name, r.unlikeTheirForms, take); err != nil {
			return err
		}
		for _, c := range r.undercounted {
			if err := a.snapshot.PositionsOfClass(ctx, c, max(0, a.bounds.suspects-len(picked)), take); err != nil {
				return err
			}
		}
	}
	return a.snapshot.SamplePositions(ctx, r.name, sample, take)
}
