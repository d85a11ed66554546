package reach

import (
	"slices"
	"strconv"

	"github.com/cgtdb/cgtdb/solver"
)

// A class is some rows of a view, with what is known of them all. A zero field is unknown.
type class struct {
	ruleset    *ruleset
	convention solver.Convention
	group      solver.Group
	numbers    map[string]int    // by column
	texts      map[string]string // likewise
	// anySpelling lets every literal match, so that a misspelt one does not hide what the query is about.
	anySpelling bool
}

// admits reports whether a row of the class may pass the scan's filter.
func (s *scan) admits(rows class) bool {
	if rows.ruleset != nil && s.has != nil && !s.has(rows.ruleset.Ruleset) {
		return false
	}
	if rows.ruleset != nil && !rows.anySpelling && s.unknownColumn(rows.ruleset) != "" {
		return false
	}
	if rows.ruleset != nil && rows.convention == "" {
		return len(s.conventionsFor(rows)) > 0
	}
	return s.filter.truth(func(c comparison) truth { return s.judge(c, rows) }).mayHold
}

// conventionsFor lists those under which the scan admits rows of a ruleset.
func (s *scan) conventionsFor(rows class) (admitted []solver.Convention) {
	for _, c := range s.conventionsOf(rows.ruleset.Ruleset) {
		rows.convention = c
		if s.admits(rows) {
			admitted = append(admitted, c)
		}
	}
	return admitted
}

func (s *scan) judge(c comparison, rows class) truth {
	if c.alias != s.alias {
		return unknown
	}
	if n, ok := rows.numbers[c.name]; ok {
		return c.ofNumber(n)
	}
	if text, ok := rows.texts[c.name]; ok {
		return c.ofText(text)
	}
	r, kind := rows.ruleset, s.columns[c.name]
	isSpelled := c.operator == "=" && spellers[kind] != nil
	switch {
	case r == nil:
		return unknown
	case kind == rulesetColumn:
		return c.ofText(r.name)
	case isSpelled && rows.anySpelling:
		return unknown
	case kind == conventionColumn:
		return c.ofText(string(rows.convention))
	case kind == playersColumn:
		return c.ofNumber(r.Info().Players)
	case kind == sizeColumn && rows.group.Components > 0:
		return c.ofNumber(rows.group.Size)
	case kind == componentsColumn && rows.group.Components > 0:
		return c.ofNumber(rows.group.Components)
	case r.leavesNull(kind):
		return c.ofNull()
	case isSpelled:
		mayMatch := slices.ContainsFunc(c.constants, func(text string) bool { return rows.mayHave(kind, text) })
		return truth{mayHold: mayMatch, mayFail: true}
	}
	return unknown
}

// mayHave reports whether a column may hold a text.
func (rows class) mayHave(kind columnKind, text string) bool {
	found := rows.ruleset.spell(kind, rows.convention, text)
	if found.stored != text || text == "" {
		return false
	}
	if kind != positionColumn || rows.group.Components == 0 {
		return true
	}
	// No group has the empty position.
	return found.group.Size > 0 && found.group.Size <= rows.group.Size && found.group.Components <= rows.group.Components
}

// choose returns a number for a column with which the scan admits some rows: the usual one if
// that will do, and else one that the filter suggests.
func (s *scan) choose(name string, usual int) (n int, ok bool) {
	candidates := append([]int{usual}, s.numbersNear(name)...)
	at := slices.IndexFunc(candidates, func(n int) bool { return n > 0 && s.admits(class{numbers: map[string]int{name: n}}) })
	return candidates[max(at, 0)], at >= 0
}

// numbersNear returns the constants that the filter compares a column with, and their neighbours.
func (s *scan) numbersNear(name string) (numbers []int) {
	s.filter.leaves(func(leaf condition) {
		if leaf.comparison == nil || leaf.comparison.name != name {
			return
		}
		for _, constant := range leaf.comparison.constants {
			x, _ := strconv.ParseFloat(constant, 64)
			numbers = append(numbers, int(x), int(x)+1, int(x)-1)
		}
	})
	return numbers
}
