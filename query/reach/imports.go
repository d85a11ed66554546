package reach

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

// meets reports whether the scan admits some group of a ruleset within a range. If it does not, it
// reads nothing that is complete.
func (s *scan) meets(r *ruleset, within []query.Reach) bool {
	for _, reach := range within {
		if s.components != 0 && s.components != reach.Components {
			continue
		}
		for size := reach.Size; size >= max(1, reach.Components); size-- {
			if s.admits(class{ruleset: r, group: solver.Group{Size: size, Components: reach.Components}}) {
				return true
			}
		}
	}
	return false
}

// checkImports asks for something complete of each ruleset that the query names, or else of any.
func (q *inquiry) checkImports(in *reading) {
	if in.vague && in.open {
		q.gap("cannot tell which rulesets the query means: name them, as in ruleset = '%s'", q.registry.Default().Info().Name)
	}
	if in.filledBy == files || q.hasOnlySurveys(in.scan) {
		return
	}
	isMet := func(r *ruleset) bool { return !in.needsGroups() || in.meets(r, r.stored) }
	for _, r := range in.asked {
		switch {
		case in.unknownColumn(r) != "" && len(q.Mistakes) == 0:
			q.gap("%s is NULL in every row of %s, so no condition on it is met", in.unknownColumn(r), r.name)
		case !slices.Contains(in.rulesets, r):
			q.noRowsOf(in, r.name)
		case !isMet(r):
			q.Gaps = addOnce(q.Gaps, q.importAdvice(in, r))
		}
	}
	switch {
	case len(in.asked) > 0, slices.ContainsFunc(in.rulesets, isMet):
	case len(in.rulesets) > 0:
		q.Gaps = addOnce(q.Gaps, q.importAdvice(in, q.likeliest(in.rulesets)))
	case len(q.stored) == 0:
		q.gap("the database holds no positions; 'cgtdb import' stores a starter set")
	default:
		q.noRowsOf(in, "any stored ruleset")
	}
}

// noRowsOf is silent if a more exact reason is known.
func (q *inquiry) noRowsOf(in *reading, rulesets string) {
	if len(q.Lacks()) == 0 {
		q.gap("the query's conditions and joins leave %s no row of %s; 'cgtdb status' lists what is stored", in.name, rulesets)
	}
}

func (q *inquiry) likeliest(rulesets []*ruleset) *ruleset {
	usual := q.ruleset(q.registry.Default().Info().Name)
	return rulesets[max(0, slices.Index(rulesets, usual))]
}

// smallSize is a size to begin with, which any ruleset imports quickly.
const smallSize = 6

// wanted returns a group that the scan admits, and false if it seems to admit none.
func (q *inquiry) wanted(in *reading, r *ruleset, usualSize int) (solver.Group, bool) {
	g := solver.Group{Size: usualSize, Components: max(1, in.components)}
	for _, l := range q.literals {
		if l.alias == in.alias && in.columns[l.name] == positionColumn && !l.negated {
			named := in.spell(r, l).group
			g = solver.Group{Size: max(g.Size, named.Size), Components: max(g.Components, named.Components)}
		}
	}
	g.Components, _ = in.choose("components", g.Components)
	size, ok := in.choose("size", max(g.Size, g.Components))
	g.Size = size
	return g, ok && g.Size >= g.Components
}

func (q *inquiry) importAdvice(in *reading, r *ruleset) string {
	g, ok := q.wanted(in, r, smallSize)
	problem := fmt.Sprintf("nothing of %s that the query asks for is complete", r.name)
	if len(r.stored) == 0 {
		problem = "the database holds no positions of " + r.name
	}
	switch {
	case !ok:
		return problem + ", and no enumeration has positions of that size"
	case solver.CanEnumerate(r.Ruleset, g.Components) != nil:
		return problem + ", and only files can bring such positions; a claim can have them solved with a column expected"
	}
	return fmt.Sprintf("%s: run 'cgtdb import %s'", problem, flags(r, g))
}

// flag chooses the ruleset in a command that is to be pasted into a shell.
func (r *ruleset) flag() string {
	if strings.Contains(r.name, "|") {
		return `--ruleset "` + r.name + `"`
	}
	return "--ruleset " + r.name
}

// flags chooses the positions up to a group, for import and analyze alike.
func flags(r *ruleset, g solver.Group) string {
	text := fmt.Sprintf("%s --max-size %d", r.flag(), g.Size)
	if g.Components > 1 {
		text += fmt.Sprintf(" --components %d", g.Components)
	}
	return text
}

// findRange words the part of a ruleset that is complete in every view that it is read in.
func (q *inquiry) findRange(r *ruleset, all []*reading) {
	readings := slices.DeleteFunc(slices.Clone(all), func(in *reading) bool {
		return in.filledBy == files || q.hasOnlySurveys(in.scan) || !slices.Contains(in.rulesets, r)
	})
	stored := slices.DeleteFunc(slices.Clone(r.stored), func(reach query.Reach) bool {
		return !slices.ContainsFunc(readings, func(in *reading) bool { return in.components == 0 || in.components == reach.Components })
	})
	if len(stored) == 0 || !slices.ContainsFunc(readings, (*reading).needsGroups) {
		return
	}
	convention := q.conventionWithoutForms(r, all)
	if convention != "" {
		stored = q.withoutSums(r, convention, readings, stored)
	}
	if len(stored) == 0 {
		return
	}
	analysed := stored
	for _, in := range readings {
		if in.needsAnalysis(r) {
			analysed = q.analysedPart(in, r, analysed)
			q.checkAnalysis(in, r, readings, q.analysedPart(in, r, stored))
		}
		for _, c := range q.requestedBy(in, r) {
			analysed = q.requestedPart(r, c, analysed)
			q.checkRequested(r, c, readings, stored)
		}
	}
	q.complete[r.name] = analysed
	switch {
	case slices.Equal(analysed, stored):
		q.Range = append(q.Range, r.name+" is "+query.DescribeReach(stored, r.Info()))
	case slices.ContainsFunc(analysed, func(reach query.Reach) bool { return reach.Size > 0 }):
		for i := range analysed {
			analysed[i].Beyond = 0
		}
		q.Range = append(q.Range, r.name+" is "+query.DescribeReach(analysed, r.Info())+", and not analysed in full beyond that")
	}
}
