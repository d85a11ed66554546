package verify

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/cgtdb/cgtdb/internal/progress"
)

// A Summary says how far a database was checked.
type Summary struct {
	Requested        Tally // the outcomes that are stored only on request
	Groups           int64
	Positions, Forms Tally
	Followed         int64 // the positions that the plain solver knew only by their Options
	Twinned          int64 // those that it knew by their ruleset's twin script
	Surveys          Surveys
	Faults           int64
	Quick            *Samples // nil unless the run was quick
}

// Lines says in words what was checked, and what could not be.
func (s Summary) Lines() []string {
	lines := []string{fmt.Sprintf("counted %s in %s, and rehashed %s",
		progress.Counted(s.Positions.Stored, "position"), progress.Counted(s.Groups, "group"), progress.Counted(s.Forms.Stored, "form"))}
	if s.Quick != nil {
		lines = s.quickLines()
	}
	lines = append(lines, fmt.Sprintf("solved %s and %s again with the plain solver",
		progress.Counted(s.Positions.Plain, "position"), progress.Counted(s.Forms.Plain, "form")))
	if s.Twinned > 0 {
		lines = append(lines, fmt.Sprintf("took the moves in %s of those from their ruleset's twin script", progress.Counted(s.Twinned, "position")))
	}
	if s.Followed > 0 {
		lines = append(lines, fmt.Sprintf("followed their ruleset's own moves in %s of those: the plain solver has no second copy of the rules",
			progress.Counted(s.Followed, "position")))
	}
	lines = append(lines, s.Positions.pastLimitLines("position")...)
	if s.Forms.Unsolved > 0 {
		lines = append(lines, fmt.Sprintf("did not solve %s past --max-steps", progress.Counted(s.Forms.Unsolved, "form")))
	}
	lines = append(lines, requestedLines(s.Requested)...)
	return append(lines, s.Surveys.lines()...)
}

// A Tally counts stored rows, and those of them that were taken up to be solved again.
type Tally struct {
	Stored   int64
	Plain    int64 // solved by the plain solver
	Fast     int64 // too large for that, and solved by the fast one
	Unsolved int64 // too large for either
}

// pastLimitLines counts the rows that the plain solver could not finish.
func (t Tally) pastLimitLines(noun string) (lines []string) {
	if t.Fast > 0 {
		lines = append(lines, fmt.Sprintf("solved %s only with the fast solver; the plain one needs a larger --max-steps", progress.Counted(t.Fast, noun)))
	}
	if t.Unsolved > 0 {
		lines = append(lines, fmt.Sprintf("did not solve %s past --max-steps, --max-work or --max-search", progress.Counted(t.Unsolved, noun)))
	}
	return lines
}

// Samples says how much a quick run took of what a full one checks in full.
type Samples struct {
	CountedGroups, Counted int64 // the groups that were counted, and their positions
	InCensus               int64 // positions of the other groups, whose classes were looked for in the census
	Listed                 int64 // positions from those groups' enumerations, which were looked for among the stored
	LookedUp               int64 // positions whose forms and copies were looked for
	Rehashed               int64 // forms
	Placed                 int64 // outcomes that are stored on request, whose positions were looked for
	AreFormsEstimated      bool  // their number, that is
}

func (s Summary) quickLines() []string {
	q := s.Quick
	lines := []string{
		"--quick samples every check, and misses a fault outside its samples",
		fmt.Sprintf("counted %s of %s, in %s of %s", humanize.Comma(q.Counted), progress.Counted(s.Positions.Stored, "position"),
			humanize.Comma(q.CountedGroups), progress.Counted(s.Groups, "group")),
	}
	if q.CountedGroups < s.Groups {
		lines = append(lines, fmt.Sprintf("in the other groups, set %s against the census, and looked for %s that the enumeration lists",
			progress.Counted(q.InCensus, "position"), humanize.Comma(q.Listed)))
	}
	forms := progress.Counted(s.Forms.Stored, "form")
	if q.AreFormsEstimated {
		forms = "about " + progress.Counted(toTwoDigits(s.Forms.Stored), "form")
	}
	lines = append(lines, fmt.Sprintf("looked up the forms and copies of %s, and rehashed %s of %s",
		progress.Counted(q.LookedUp, "position"), humanize.Comma(q.Rehashed), forms))
	if s.Requested.Stored > 0 {
		lines = append(lines, fmt.Sprintf("looked up the positions of %s of %s from 'analyze --convention'",
			humanize.Comma(q.Placed), progress.Counted(s.Requested.Stored, "outcome")))
	}
	return lines
}

// toTwoDigits rounds an estimate.
func toTwoDigits(n int64) int64 {
	unit := int64(1)
	for n/unit >= 100 {
		unit *= 10
	}
	return (n + unit/2) / unit * unit
}
