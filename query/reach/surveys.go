package reach

import (
	"fmt"
	"math"
	"slices"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

// The range of surveys has only the sizes that were solved here. A row of a copied size may be
// found, and its example solved again, but nothing is proved by what such a size lacks.

// OnlyExamples qualifies the range of a query that tests the column example.
const OnlyExamples = "only one example of each class is tested, and its other positions may differ"

var surveysView = &view{filledBy: surveys, has: canBeSurveyed, components: 1, columns: map[string]columnKind{
	"ruleset": rulesetColumn, "size": sizeColumn, "outcome": outcomeColumn, "birthday": birthdayColumn,
	"value": valueColumn, "temperature": temperatureColumn, "example": positionColumn,
}}

func canBeSurveyed(r solver.Ruleset) bool { return solver.CanEnumerate(r, 1) == nil }

func (s *scan) isSurveys() bool { return s.filledBy == surveys }

// readsSurveys reports whether any scan does.
func (p *Plan) readsSurveys() bool { return slices.ContainsFunc(p.scans, (*scan).isSurveys) }

// readsStoredRows reports whether any scan is of another view than surveys.
func (p *Plan) readsStoredRows() bool {
	return slices.ContainsFunc(p.scans, func(s *scan) bool { return s.view != subquery && !s.isSurveys() })
}

// hasOnlySurveys reports whether all of a scan's rows come from surveys, perhaps through a subquery.
func (p *Plan) hasOnlySurveys(s *scan) bool {
	return s.isSurveys() || s.view == subquery && !p.readsStoredRows()
}

// mayHaveSurveys reports whether some of them may.
func (p *Plan) mayHaveSurveys(s *scan) bool {
	return s.isSurveys() || s.view == subquery && p.readsSurveys()
}

func (q *inquiry) loadSurveys(known *query.Surveys) {
	switch {
	case !q.readsSurveys():
		return
	case known != nil:
		q.surveys = *known
	default:
		q.surveys = abort.Must(query.ReadSurveys(q.ctx, q.db))
	}
	q.ReadsSurveys = true
	if q.surveys.View == "" {
		q.gap("cannot tell which sizes are surveyed: this login may not read the tables behind the view surveys")
	}
}

// admitsSurveyed reports whether the scan may read rows of a size that was solved here, or of a copied one.
func (s *scan) admitsSurveyed(r *ruleset, size int, solvedHere bool) bool {
	group := solver.Group{Size: size, Components: 1}
	return s.admits(class{ruleset: r, group: group, texts: map[string]string{"solved_here": fmt.Sprint(solvedHere)}})
}

// joinedWithStored returns the readings of stored rows that a reading of surveys meets on its size or its example.
func (q *inquiry) joinedWithStored(in *reading, all []*reading) (joined []*reading) {
	for _, c := range slices.Concat(q.tiedTo(column{in.alias, "size"}), q.tiedTo(column{in.alias, "example"})) {
		other := readingAt(all, c.alias)
		if other != nil && other.filledBy == imports && other.view != subquery {
			joined = addOnce(joined, other)
		}
	}
	return joined
}

// isComplete reports whether a reading of stored rows admits a complete group of a size. It needs their range.
func (q *inquiry) isComplete(in *reading, r *ruleset, size int) bool {
	return slices.ContainsFunc(q.complete[r.name], func(reach query.Reach) bool {
		group := solver.Group{Size: size, Components: reach.Components}
		isRead := in.components == 0 || in.components == reach.Components
		return isRead && reach.Components <= size && size <= reach.Size && in.admits(class{ruleset: r, group: group})
	})
}

// findSurveyedRange words the sizes of a ruleset at which every reading of surveys lacks nothing.
func (q *inquiry) findSurveyedRange(r *ruleset, all []*reading) {
	solved, copied := q.surveys.Of(r.name)
	var readings, joined []*reading
	for _, in := range all {
		if in.isSurveys() && slices.Contains(in.rulesets, r) {
			readings = append(readings, in)
			joined = append(joined, q.joinedWithStored(in, all)...)
		}
	}
	if len(readings) == 0 {
		return
	}
	within := solved.Where(func(size int) bool {
		return !slices.ContainsFunc(joined, func(in *reading) bool { return !q.isComplete(in, r, size) })
	})
	q.Surveyed[r.name] = within
	line := r.name + " is " + query.DescribeSurveyed(within, r.Info())
	switch {
	case len(within) == 0:
	case len(within) < len(solved):
		q.Range = append(q.Range, line+", as far as the stored rows that it is joined with go")
	default:
		q.Range = append(q.Range, line)
	}
	for _, in := range readings {
		q.noteCopied(in, r, copied.Where(func(size int) bool { return in.admitsSurveyed(r, size, false) }))
		if len(within) > 0 && slices.Contains(in.tested, "example") {
			q.Range = addOnce(q.Range, OnlyExamples)
		}
	}
}

// noteCopied takes the copied sizes that a reading admits.
func (q *inquiry) noteCopied(in *reading, r *ruleset, copied query.Sizes) {
	if len(copied) == 0 {
		return
	}
	q.Remarks = addOnce(q.Remarks, query.DescribeCopied(copied, r.name))
	isSubqueryForAbsence := func(s *scan) bool { return s.view == subquery && s.forAbsence }
	mayHideRows := in.forAbsence || q.testsTotals || slices.ContainsFunc(q.scans, isSubqueryForAbsence)
	if mayHideRows {
		q.RestsOnCopies = true
		q.gap("a copied row of surveys may keep a row out of the result: add the condition solved_here, or run '%s'",
			surveyCommand(r, slices.Max(copied)))
	}
}

// checkSurveys asks for a surveyed size of each ruleset that the query names, or else of any. It needs the range.
func (q *inquiry) checkSurveys(in *reading) {
	isMet := func(r *ruleset) bool {
		return slices.ContainsFunc(q.Surveyed[r.name], func(size int) bool { return in.admitsSurveyed(r, size, true) })
	}
	for _, r := range in.asked {
		switch {
		case !canBeSurveyed(r.Ruleset):
			q.gap("%s has no enumeration, and so cannot be surveyed", r.name)
		case in.unknownColumn(r) != "" && len(q.Mistakes) == 0:
			q.NullInSurveys = fmt.Sprintf("%s is NULL in every row of %s, so no condition on it is met", in.unknownColumn(r), r.name)
			q.gap("%s", q.NullInSurveys)
		case !slices.Contains(in.rulesets, r):
			q.noRowsOf(in, r.name)
		case !isMet(r):
			q.adviseSurvey(in, r)
		}
	}
	switch {
	case len(in.asked) > 0, slices.ContainsFunc(in.rulesets, isMet):
	case len(in.rulesets) > 0:
		q.adviseSurvey(in, q.likeliest(in.rulesets))
	case len(q.surveys.Sizes) == 0:
		q.gap("nothing is surveyed: see 'cgtdb survey --help'")
	default:
		q.noRowsOf(in, "any surveyed ruleset")
	}
}

func (q *inquiry) adviseSurvey(in *reading, r *ruleset) {
	solved, copied := q.surveys.Of(r.name)
	solved = solved.Where(func(size int) bool { return in.admitsSurveyed(r, size, true) })
	copied = copied.Where(func(size int) bool { return in.admitsSurveyed(r, size, false) })
	q.RestsOnCopies = q.RestsOnCopies || len(copied) > 0
	g, ok := q.wanted(in, r, smallSize)
	switch {
	case len(solved) > 0:
		q.gap("surveys is joined with stored rows of %s, which are not complete at the sizes that the query asks for: run 'cgtdb import %s'",
			r.name, flags(r, solver.Group{Size: max(g.Size, solved[0])}))
	case len(copied) > 0:
		q.gap("nothing of %s that the query asks for was solved here: run '%s'", r.name, surveyCommand(r, slices.Max(copied)))
	case !ok || g.Components > 1:
		q.gap("nothing of %s that the query asks for is surveyed, and no survey has such positions", r.name)
	default:
		q.gap("nothing of %s that the query asks for is surveyed: run '%s'", r.name, surveyCommand(r, g.Size))
	}
}

func surveyCommand(r *ruleset, size int) string {
	return "cgtdb survey " + flags(r, solver.Group{Size: size})
}

// sizeWithAllClasses returns the size up to which a reading of surveys lacks nothing that it admits.
func (q *inquiry) sizeWithAllClasses(in *reading) int {
	size := math.MaxInt32 - 1
	for _, r := range in.rulesets {
		within := q.Surveyed[r.name]
		// The first size that is admitted and lacking comes after a surveyed one, or is at a constant of the filter.
		candidates := append(in.numbersNear("size"), 1)
		for _, surveyed := range within {
			candidates = append(candidates, surveyed+1)
		}
		for _, n := range candidates {
			if n > 0 && !slices.Contains(within, n) && in.admitsSurveyed(r, n, true) {
				size = min(size, n-1)
			}
		}
	}
	return size
}
