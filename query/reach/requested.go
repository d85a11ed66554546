package reach

import (
	"slices"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

// onRequest lists the conventions that a reading admits, and that its view has only after an analysis which names them.
func (in *reading) onRequest(r *ruleset) []solver.Convention {
	if in.view == subquery || in.filledBy != imports || !slices.Contains(in.rulesets, r) {
		return nil
	}
	return slices.DeleteFunc(in.conventionsFor(class{ruleset: r}), func(c solver.Convention) bool {
		return !c.Traits().OnRequest || c == r.Info().Convention
	})
}

// requestedBy returns those of them that the query is about. One that leaves the convention open
// is not about a convention that nobody has asked the database for.
func (q *inquiry) requestedBy(in *reading, r *ruleset) []solver.Convention {
	admitted := in.onRequest(r)
	admitsNoOther := len(admitted) == len(in.conventionsFor(class{ruleset: r}))
	if admitsNoOther || q.mayChooseAnyConvention() {
		return admitted
	}
	return slices.DeleteFunc(admitted, func(c solver.Convention) bool {
		return !q.names(c) && q.largestRequested(r, c) == 0
	})
}

// mayChooseAnyConvention reports whether some condition tests the convention in a way that is not understood, as LIKE does.
func (q *inquiry) mayChooseAnyConvention() bool {
	return slices.ContainsFunc(q.scans, func(s *scan) bool { return s.choosesVaguely("convention") })
}

func (q *inquiry) names(c solver.Convention) bool {
	return slices.ContainsFunc(q.literals, func(l literal) bool {
		return q.kindOf(l.column) == conventionColumn && l.text == string(c) && !l.negated
	})
}

func (q *inquiry) requestedGroups(r *ruleset, c solver.Convention) []tables.RequestedGroup {
	groups, known := r.requested[c]
	if !known {
		groups = abort.Must(tables.Requested{Ruleset: r.name, Convention: c}.Groups(q.ctx, q.db))
		r.requested[c] = groups
	}
	return groups
}

// largestRequested returns the size of the largest position that has its outcome, or 0.
func (q *inquiry) largestRequested(r *ruleset, c solver.Convention) (size int) {
	for _, g := range q.requestedGroups(r, c) {
		if g.Outcomes > 0 {
			size = g.Size
		}
	}
	return size
}

// requestedPart returns the part of a range in which every position has its outcome.
func (q *inquiry) requestedPart(r *ruleset, c solver.Convention, within []query.Reach) []query.Reach {
	part := slices.Clone(within)
	for i, reach := range within {
		size := min(reach.Size, q.largestRequested(r, c))
		for _, g := range q.requestedGroups(r, c) {
			if g.Components == reach.Components && g.Outcomes < g.Positions {
				size = min(size, g.Size-1)
			}
		}
		if size < reach.Components {
			size = 0
		}
		part[i].Size = size
	}
	return part
}

// checkRequested is checkAnalysis for such a convention.
func (q *inquiry) checkRequested(r *ruleset, c solver.Convention, readings []*reading, stored []query.Reach) {
	upTo, isWanted := q.analysisWanted(r, readings, stored, q.requestedPart(r, c, stored))
	if isWanted {
		upTo.Components = 1 // it takes the sums whatever their components
		q.gap("nothing of %s that the query asks for is analysed under %s, so outcomes lacks those rows: run 'cgtdb analyze %s --convention %[2]s'",
			r.name, c, flags(r, upTo))
	}
}
