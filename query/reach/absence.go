package reach

import (
	"fmt"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/abort"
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
	// ofStoredRows is set if some of them are not rows of surveys.
	ofStoredRows bool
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
		isSurveyed := len(p.Parts()) == 1 && slices.Contains(r.Surveyed[ruleset], p.Size())
		switch {
		case isWithin, solver.IsLiteral(p):
		case !isSurveyed:
			return Beyond, ""
		case r.absence.ofStoredRows:
			return InDoubt, "it asks for stored rows to be absent, and that size is only surveyed"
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
type bound struct {
	follows                      []string // the aliases of the scans whose position or form it takes
	sizeAtMost, componentsAtMost bool
}

// readBound looks at a comparison that every row meets, whose left side is c.
func (r *planReader) readBound(c column, p pairing) {
	s, kind := r.scanOf(c), r.kindOf(c)
	other, _ := p.right.column()
	isLike := r.kindOf(other) == kind && other.alias != c.alias
	isAtMost := isLike && slices.Contains([]string{"=", "<", "<="}, p.operator)
	switch {
	case kind == sizeColumn && isAtMost:
		s.sizeAtMost = s.sizeAtMost || !r.scanOf(other).forAbsence
	case kind == componentsColumn && isAtMost:
		s.componentsAtMost = s.componentsAtMost || !r.scanOf(other).forAbsence
	case p.operator != "=":
	case kind == formColumn && !s.hasRuleset(), kind == positionColumn && c.name == "position" && isLike:
		s.follows = append(s.follows, other.alias)
	case kind == positionColumn && c.name == "position" && p.right.isTurned():
		for _, source := range r.scans {
			if len(source.columnsIn(p.right)) > 0 {
				s.follows = append(s.follows, source.alias)
			}
		}
	}
}

// findAbsence needs the range.
func (q *inquiry) findAbsence(readings []*reading) {
	q.absence.upToSize = math.MaxInt
	q.absence.isAsked = slices.ContainsFunc(readings, func(in *reading) bool { return in.forAbsence })
	q.absence.ofStoredRows = slices.ContainsFunc(readings, func(in *reading) bool { return in.forAbsence && !q.hasOnlySurveys(in.scan) })
	// A position stored with --outcome-only matches nothing in a join on its form. All such are beyond the range.
	q.absence.dependsOnRow = q.absence.isAsked && slices.ContainsFunc(readings, q.mayLackForms)
	unbounded := q.findUnbounded(readings)
	for _, in := range readings { // except those that their enumeration lacks
		if q.absence.dependsOnRow && slices.ContainsFunc(in.rulesets, (*ruleset).isListedInPart) && q.mayLackForms(in) {
			unbounded = append(unbounded, in)
		}
	}
	if len(unbounded) > 0 {
		q.absence.unbounded = true
		q.absence.doubt = unbounded[0].absenceDoubt()
	}
}

// findUnbounded returns the readings that want rows to be absent, with nothing to bound those rows.
// Two that are only joined with each other bound neither, so each round follows one more join.
func (q *inquiry) findUnbounded(readings []*reading) (unbounded []*reading) {
	var bounded []*reading
	for _, in := range readings {
		if in.forAbsence {
			unbounded = append(unbounded, in)
		} else {
			bounded = append(bounded, in)
		}
	}
	for range readings {
		var newlyBounded, left []*reading
		for _, in := range unbounded {
			isBounded := q.noteBound(in, bounded)
			if isBounded {
				newlyBounded = append(newlyBounded, in)
			} else {
				left = append(left, in)
			}
		}
		bounded = append(bounded, newlyBounded...)
		unbounded = left
	}
	return unbounded
}

// noteBound reports whether anything bounds the rows that a reading wants not to find, and notes what that depends on.
func (q *inquiry) noteBound(in *reading, bounded []*reading) bool {
	isFollowed := func(other *reading) bool {
		return slices.Contains(in.follows, other.alias) && (!in.hasRuleset() || q.haveOneRuleset(in, other))
	}
	follows := slices.ContainsFunc(bounded, isFollowed)
	if in.filledBy == valueOrder { // one side alone is compared with ever more values
		follows = follows && q.isFixed(in, "g") && q.isFixed(in, "h")
	}
	size := q.sizeWithAllRows(in)
	admitsLarger := in.admits(class{numbers: map[string]int{"size": size + 1}}) || in.admits(class{numbers: map[string]int{"size": math.MaxInt32}})
	switch {
	case in.isListed, in.filledBy == files: // a file is as it is
	case in.view == subquery && !in.isWithQuery: // its own scans are judged
	case follows && in.hasEveryOption(): // a stored form has its options
	case follows:
		q.absence.dependsOnRow = true
	case !admitsLarger:
	case in.sizeAtMost:
		q.absence.dependsOnRow = true
		q.absence.upToSize = min(q.absence.upToSize, size)
		q.absence.doubt = in.absenceDoubt()
	default:
		return false
	}
	return true
}

// isFixed reports whether a join or a list says which values one side of value_order has.
func (q *inquiry) isFixed(in *reading, side string) bool {
	isJoined := len(q.tiedTo(column{in.alias, side + "_id"})) > 1
	return isJoined || !in.admitsAny(side)
}

func (in *reading) absenceDoubt() string {
	remedy := "join on ruleset and position, or bound their size and components by what is complete"
	partial := slices.IndexFunc(in.rulesets, (*ruleset).isListedInPart)
	switch {
	case in.isSurveys():
		return "it asks for rows of surveys to be absent, which a later survey may bring: bound their size by what is surveyed"
	case !in.hasRuleset():
		remedy = "look them up by the form_id of a position"
	case partial >= 0:
		r := in.rulesets[partial]
		remedy = fmt.Sprintf("%s is complete only for %s", r.name, r.Info().Listed)
	}
	return fmt.Sprintf("it asks for rows of %s to be absent, which a later import may bring: %s", in.name, remedy)
}

// mayLackForms reports whether a reading needs the forms of positions, and some was stored with --outcome-only.
func (q *inquiry) mayLackForms(in *reading) bool {
	if in.isListed || in.columns["position"] != positionColumn || !q.needsForms(in) {
		return false
	}
	return slices.ContainsFunc(in.rulesets, func(r *ruleset) bool {
		rows, _ := q.db.Query(q.ctx, `SELECT EXISTS (SELECT FROM positions WHERE ruleset = $1 AND form_id IS NULL)`, r.name)
		return abort.Must(pgx.CollectOneRow(rows, pgx.RowTo[bool]))
	})
}

// isListedInPart reports whether a file can bring more positions of a size that is complete.
func (r *ruleset) isListedInPart() bool { return r.Info().Listed != "" }

// sizeWithAllRows returns the size up to which a reading lacks nothing, whatever its number of components.
func (q *inquiry) sizeWithAllRows(in *reading) int {
	size := math.MaxInt32 - 1
	if q.mayHaveSurveys(in.scan) {
		size = q.sizeWithAllClasses(in)
	}
	if q.hasOnlySurveys(in.scan) {
		return size
	}
	for _, r := range in.rulesets {
		if r.isListedInPart() {
			return 0
		}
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
