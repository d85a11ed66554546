package reach

import (
	"slices"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

// An enumeration of two-player sums may leave out the parts that equal 0 in normal play, and in misère
// play those change outcomes. So there, no group of sums counts as complete.

// SolvedUnder returns the plan of a query whose rows are then solved under some conventions.
func (p Plan) SolvedUnder(conventions []solver.Convention) Plan {
	p.solvedUnder = conventions
	return p
}

// conventionWithoutForms returns one under which the query may judge the ruleset's positions as they are written, or "".
func (q *inquiry) conventionWithoutForms(r *ruleset, all []*reading) solver.Convention {
	used := slices.Clone(q.solvedUnder)
	for _, in := range all {
		used = append(used, q.requestedBy(in, r)...)
	}
	for _, c := range q.calls {
		named, err := solver.ParseConvention(r.Ruleset, c.convention)
		switch {
		case c.anyConvention:
			used = append(used, solver.Conventions(r.Ruleset)...)
		case err == nil:
			used = append(used, named)
		}
	}
	for _, c := range used {
		if !c.HasForms(r.Info().Players) {
			return c
		}
	}
	return ""
}

// withoutSums takes the sums out of a range, and says why where the query reads any.
func (q *inquiry) withoutSums(r *ruleset, c solver.Convention, readings []*reading, stored []query.Reach) []query.Reach {
	const why = "an enumeration may leave out parts that equal 0 in normal play"
	connected := slices.DeleteFunc(slices.Clone(stored), func(reach query.Reach) bool { return reach.Components > 1 })
	sums := slices.DeleteFunc(slices.Clone(stored), func(reach query.Reach) bool { return reach.Components <= 1 })
	lacksSums := func(in *reading) bool { return !in.meets(r, sums) }
	readsOnlySums := func(in *reading) bool { return in.needsGroups() && in.meets(r, sums) && !in.meets(r, connected) }
	switch {
	case slices.ContainsFunc(readings, readsOnlySums):
		q.gap("no sums of %s are complete under %s, since %s: build them from connected positions, and pass them to outcome()", r.name, c, why)
	case !slices.ContainsFunc(readings, lacksSums):
		q.Range = addOnce(q.Range, "the sums of "+r.name+" are not complete under "+string(c)+", since "+why)
	}
	return connected
}
