package reach

import (
	"fmt"
	"math"
	"slices"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

// A Standing says whether a row of a result would still be there if everything were stored.
// That is in question where the query asks for rows to be absent, as with NOT EXISTS.
type Standing int

// The standings.
const (
	Stands  Standing = iota
	Beyond           // it is about a position outside the range
	InDoubt          // it is within the range, and yet later rows may undo it
)

// An absence is what is known of the rows that a query wants not to find.
type absence struct {
	isAsked bool
	// upToSize is the largest position for which they are all stored, if they depend on its size.
	upToSize int
	// dependsOnRow is set if they are those of a row's own position, form or size.
	dependsOnRow bool
	unbounded    bool
	doubt        string
}

// StandingOf takes the games that a row names. With [InDoubt] comes the reason.
func (r Report) StandingOf(ruleset string, games []solver.Position) (Standing, string) {
	switch {
	case r.misleads, r.absence.isAsked && len(r.Lacks()) > 0:
		return InDoubt, r.Lacks()[0]
	case r.absence.unbounded:
		return InDoubt, r.absence.doubt
	case !r.absence.dependsOnRow:
		return Stands, ""
	case len(games) == 0:
		return InDoubt, "it asks for rows to be absent, which is known only for some positions: give it a column g"
	}
	for _, p := range games {
		isWithin := p.Size() <= completeSize(r.complete[ruleset], len(p.Parts()))
		if !isWithin && !solver.IsLiteral(p) {
			return Beyond, ""
		}
	}
	if slices.ContainsFunc(games, func(p solver.Position) bool { return p.Size() > r.absence.upToSize }) {
		return InDoubt, r.absence.doubt
	}
	return Stands, ""
}

// completeSize counts the sizes too small for so many components, which lack nothing.
func completeSize(reaches []query.Reach, components int) int {
	size := components - 1
	for _, reach := range reaches {
		if reach.Components == components {
			size = max(size, reach.Size)
		}
	}
	return size
}

// A bound is what a join makes of the rows that a scan reads for each row of another.
type bound struct{ samePosition, sizeAtMost, componentsAtMost bool }

// readBound looks at a comparison that every row meets, whose left side is c.
func (r *planReader) readBound(c column, p pairing) {
	s, kind := r.scanOf(c), r.kindOf(c)
	other, _ := p.right.column()
	isLike := r.kindOf(other) == kind && other.alias != c.alias
	isAtMost := isLike && slices.Contains([]string{"=", "<", "<="}, p.operator)
	switch {
	case kind == sizeColumn && isAtMost:
		s.sizeAtMost = true
	case kind == componentsColumn && isAtMost:
		s.componentsAtMost = true
	case p.operator != "=":
	case kind == positionColumn && c.name == "position" && (isLike || p.right.isTurned()):
		s.samePosition = true
	case kind == formColumn && isLike && !s.hasRuleset():
		s.samePosition = true
	}
}

// findAbsence needs the range.
func (q *inquiry) findAbsence(readings []*reading) {
	q.absence.upToSize = math.MaxInt
	for _, in := range readings {
		// The options of a stored form are stored, and a file is as it is.
		isWhole := in.hasEveryOption() || in.filledBy == files || in.view == subquery && !in.isWithQuery
		if !in.forAbsence || isWhole {
			continue
		}
		q.absence.isAsked = true
		if in.isListed {
			continue
		}
		size := q.sizeWithAllRows(in)
		admitsLarger := in.admits(class{numbers: map[string]int{"size": size + 1}}) || in.admits(class{numbers: map[string]int{"size": math.MaxInt32}})
		switch {
		case in.samePosition:
			q.absence.dependsOnRow = true
			continue
		case !admitsLarger:
			continue
		case in.sizeAtMost:
			q.absence.dependsOnRow = true
			q.absence.upToSize = min(q.absence.upToSize, size)
		default:
			q.absence.unbounded = true
		}
		q.absence.doubt = fmt.Sprintf("it asks for rows of %s to be absent, which a later import may bring: "+
			"bound their size and components by what is complete", in.name)
	}
}

// sizeWithAllRows returns the size up to which a reading lacks nothing, whatever its number of components.
func (q *inquiry) sizeWithAllRows(in *reading) int {
	size := math.MaxInt32 - 1
	for _, r := range in.rulesets {
		complete := q.complete[r.name]
		most := len(complete)
		if !in.componentsAtMost {
			most++ // the first number that is not stored lacks the smallest rows
		}
		for k := 1; k <= max(most, in.components); k++ {
			isRead := in.components == 0 || in.components == k
			if isRead && in.admits(class{numbers: map[string]int{"components": k}}) {
				size = min(size, completeSize(complete, k))
			}
		}
	}
	return size
}
