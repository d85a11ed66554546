package reach

import (
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A reading is a scan with the rulesets whose rows it may read.
type reading struct {
	*scan
	rulesets []*ruleset
	// asked has those that the query asks for by name, whether or not they can have such rows.
	asked []*ruleset
	// open is set if it would also read a ruleset that is imported later.
	open bool
	// isListed is set if it reads only positions that the query or a file lists, and followsListed if only their forms.
	isListed, followsListed bool
}

// unheardOf is a text that no query names.
const unheardOf = "\x00"

// ruleset returns the one that is stored under a name, or would be. It is nil if there is none.
func (q *inquiry) ruleset(name string) *ruleset {
	if r, ok := q.rulesets[name]; ok {
		return r
	}
	known, err := q.registry.Lookup(name)
	if err != nil || known.Info().Name != name {
		return nil
	}
	q.rulesets[name] = &ruleset{
		Ruleset: known, name: name, stored: q.reachesOf(name), requested: map[solver.Convention][]tables.RequestedGroup{},
		ctx: q.ctx, solver: solver.New(known, input.Limits{Work: literalWork}), spellings: map[spellingKey]spelling{},
	}
	return q.rulesets[name]
}

func (q *inquiry) reachesOf(name string) []query.Reach {
	return slices.DeleteFunc(slices.Clone(q.stored), func(r query.Reach) bool { return r.Ruleset != name })
}

// readings returns one for each scan, as if every literal were well spelled. Where the query leaves
// the ruleset open, it is taken to be about the given one, if that is not nil.
func (q *inquiry) readings(about *ruleset) []*reading {
	var readings []*reading
	for _, s := range q.scans {
		readings = append(readings, q.readingOf(s))
	}
	q.followTies(readings)
	for _, in := range readings {
		if in.open && about != nil && in.fits(about) && !in.ofOtherRulesets {
			in.close([]*ruleset{about})
		}
	}
	q.followTies(readings)
	return readings
}

func (q *inquiry) readingOf(s *scan) *reading {
	in := &reading{scan: s, open: s.admitsAny("ruleset")}
	for _, l := range q.literals {
		if l.column == (column{s.alias, "ruleset"}) && !l.negated && q.ruleset(l.text) != nil {
			in.asked = addOnce(in.asked, q.ruleset(l.text))
		}
	}
	in.rulesets = slices.Clone(in.asked)
	for _, name := range q.rulesetsWithRows(s) {
		r := q.ruleset(name)
		if r != nil {
			in.rulesets = addOnce(in.rulesets, r)
		}
	}
	in.keep(in.fits)
	return in
}

// rulesetsWithRows names those that are stored, or surveyed if that is what the scan reads. Rows can
// be absent for either, since the row that asks for their absence may be of either.
func (q *inquiry) rulesetsWithRows(s *scan) (names []string) {
	if !s.isSurveys() || s.forAbsence && q.ReadsStoredRows {
		for _, stored := range q.stored {
			names = addOnce(names, stored.Ruleset)
		}
	}
	if q.mayHaveSurveys(s) || s.forAbsence {
		for _, surveyed := range q.surveys.Sizes {
			names = addOnce(names, surveyed.Ruleset)
		}
	}
	return names
}

func (s *scan) fits(r *ruleset) bool { return s.admits(class{ruleset: r, anySpelling: true}) }

// admitsAny reports whether a column may hold a text that the scan's filter does not name.
func (s *scan) admitsAny(name string) bool {
	return s.admits(class{texts: map[string]string{name: unheardOf}})
}

// haveOneRuleset reports whether the rows of two readings that a join pairs are of the same ruleset.
// The same position does not show that, since rulesets share spellings.
func (q *inquiry) haveOneRuleset(a, b *reading) bool {
	isJoined := slices.Contains(q.tiedTo(column{a.alias, "ruleset"}), column{b.alias, "ruleset"})
	areNamed := !a.admitsAny("ruleset") && !b.admitsAny("ruleset")
	return isJoined || areNamed && len(a.rulesets) == 1 && slices.Equal(a.rulesets, b.rulesets)
}

// readingAt returns the one with an alias, or nil.
func readingAt(readings []*reading, alias string) *reading {
	at := slices.IndexFunc(readings, func(in *reading) bool { return in.alias == alias })
	if at < 0 {
		return nil
	}
	return readings[at]
}

// keep reports whether it dropped any ruleset.
func (in *reading) keep(wanted func(*ruleset) bool) bool {
	before := len(in.rulesets)
	in.rulesets = slices.DeleteFunc(in.rulesets, func(r *ruleset) bool { return !wanted(r) })
	return len(in.rulesets) < before
}

func (in *reading) close(rulesets []*ruleset) {
	in.rulesets, in.open = slices.Clone(rulesets), false
	in.keep(in.fits)
	for _, r := range in.rulesets {
		in.asked = addOnce(in.asked, r)
	}
}

// followTies passes what is known of one reading's rulesets to those that it is joined with.
func (q *inquiry) followTies(readings []*reading) {
	for changed := true; changed; {
		changed = false
		for _, tie := range q.ties {
			a, b := readingAt(readings, tie[0].alias), readingAt(readings, tie[1].alias)
			kind, otherKind := q.kindOf(tie[0]), q.kindOf(tie[1])
			// An option is of its form's ruleset, but forms of any ruleset may have it as an option.
			isOption := kind == formColumn && otherKind == optionColumn
			if a != nil && b != nil && (kind == otherKind || isOption) {
				changed = a.narrow(b, kind) || changed
			}
		}
	}
	// A subquery has only what the views give it.
	read := rulesetsOf(readings)
	for _, in := range readings {
		if in.view == subquery && in.open {
			in.rulesets = slices.Clone(read)
			in.keep(in.fits)
		}
	}
}

// narrow reports whether a join with another reading, on a kind of column, tells more of this one.
func (in *reading) narrow(other *reading, on columnKind) bool {
	isSameRuleset := on == rulesetColumn || on == formColumn && !in.hasRuleset()
	switch {
	case !in.open:
		return false
	case other.forAbsence && !in.forAbsence: // a row with no partner there is kept
		return false
	case other.open && (other.view == subquery || in.view == subquery): // a subquery's rulesets are not known yet
		return false
	case isSameRuleset && !other.open:
		in.close(other.rulesets)
		return true
	case isSameRuleset:
		return in.keep(func(r *ruleset) bool { return slices.Contains(other.rulesets, r) })
	case on == formColumn: // rulesets share forms, if they have as many players
		return in.keep(func(r *ruleset) bool {
			return slices.ContainsFunc(other.rulesets, func(o *ruleset) bool { return o.Info().Players == r.Info().Players })
		})
	}
	return false
}

// dropMisspelt leaves out the rulesets that a literal cannot match.
func (q *inquiry) dropMisspelt(readings []*reading) {
	for _, in := range readings {
		in.keep(func(r *ruleset) bool { return in.admits(class{ruleset: r}) })
	}
	q.followTies(readings)
}

// rulesetsOf returns all that the readings of views have, in order of name.
func rulesetsOf(readings []*reading) (all []*ruleset) {
	for _, in := range readings {
		for _, r := range in.rulesets {
			if in.view != subquery {
				all = addOnce(all, r)
			}
		}
	}
	slices.SortFunc(all, func(a, b *ruleset) int { return strings.Compare(a.name, b.name) })
	return all
}
