package reach

import (
	"maps"
	"slices"
)

// leavesNull reports whether a kind of column is NULL in all the ruleset's rows.
func (r *ruleset) leavesNull(kind columnKind) bool {
	isTwoPlayer := r.Info().Players == 2
	switch kind {
	case formColumn, birthdayColumn:
		return !hasForms(r.Ruleset)
	case valueColumn:
		hasConwayValues := isTwoPlayer && hasForms(r.Ruleset)
		return !hasConwayValues && !hasOwnConvention(r.Ruleset)
	case temperatureColumn:
		return !isTwoPlayer || !hasForms(r.Ruleset)
	case conwayColumn, fractionColumn, orderColumn:
		return !isTwoPlayer
	}
	return false
}

// nullProof has the words by which a condition may hold although a column in it is NULL.
var nullProof = []string{"or", "is", "case", "coalesce", "greatest", "least", "concat", "concat_ws", "format", "array", "row", "any", "all", "subplan"}

// require notes the columns that a condition on every row cannot do without.
func (s *scan) require(condition expression) {
	for _, part := range condition.withoutParentheses().split("and") {
		if !part.hasWord(nullProof) {
			s.required = append(s.required, s.columnsIn(part)...)
		}
	}
}

// columnsIn returns those of the scan's columns that some expressions have.
func (s *scan) columnsIn(all ...expression) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.columns)), func(name string) bool {
		return !slices.ContainsFunc(all, func(e expression) bool { return e.mentions(column{s.alias, name}) })
	})
}

// unknownColumn returns a required column that the ruleset leaves NULL, or "".
func (s *scan) unknownColumn(r *ruleset) string {
	for _, name := range s.required {
		if r.leavesNull(s.columns[name]) {
			return name
		}
	}
	return ""
}
