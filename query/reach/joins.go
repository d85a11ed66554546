package reach

import (
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/migrations"
)

// A pairing is a comparison in a condition of which neither side is a constant.
type pairing struct {
	left     expression
	operator string
	right    expression
	always   bool // it holds in every row that meets the condition
}

func (r *planReader) findPairings(condition expression) {
	add := func(e expression, always bool) {
		left, operator, right, ok := e.sides()
		_, hasConstant := e.comparison()
		if !ok || hasConstant {
			return
		}
		r.pairings = append(r.pairings, pairing{left, operator, right, always}, pairing{right, mirror(operator), left, always})
	}
	for _, part := range condition.withoutParentheses().split("and") {
		add(part, true)
	}
	condition.walk(func(part expression) { add(part, false) })
}

// readPairings needs all the scans.
func (r *planReader) readPairings() {
	for _, p := range r.pairings {
		c, _ := p.left.column()
		other, isColumn := p.right.column()
		switch {
		case p.always:
			r.readBound(c, p)
			if p.operator == "=" && isColumn {
				r.ties = append(r.ties, [2]column{c, other})
			}
		case p.operator == "=" && r.kindOf(c) != plainColumn:
			r.readLookUp(c, p.right)
		case r.kindOf(c) == rulesetColumn && isColumn:
			r.scanOf(c).ofOtherRulesets = true
		}
	}
	r.checkOptions()
}

// readLookUp looks at a view's column that is set equal to something other than a constant.
func (r *planReader) readLookUp(c column, source expression) {
	kind := r.kindOf(c)
	other, isColumn := source.column()
	table, isTable := r.tableOf[other.alias]
	isSpelled := kind == rulesetColumn || spellers[kind] != nil
	switch {
	case r.scanOf(other) != nil, slices.Contains(r.bookkeeping, other.alias), !isSpelled:
	case isTable:
		r.lists = addOnce(r.lists, list{table, other, c})
	case kind == rulesetColumn:
		r.scanOf(c).vague = true
	case kind == positionColumn && source.buildsText():
		r.doubt("the query looks positions up by a spelling that it builds, and passes over any that is not stored so; " +
			"a claim can have them solved with a column expected")
	case isColumn || source.isTurned():
		r.addLiterals(literal{column: c, guessed: true}, r.unshown)
	}
}

// choosers give one of their arguments, or are keywords.
var choosers = []string{"min", "max", "least", "greatest", "coalesce", "array_agg", "any", "lag", "lead", "first_value", "when", "then", "else", "over"}

// buildsText reports whether an expression may give a spelling that is no stored position's, turned or not.
func (e expression) buildsText() bool {
	isBuilder := func(name string) bool { return !isOurs(name) && !slices.Contains(choosers, name) }
	return e.hasWord([]string{"||"}) || slices.ContainsFunc(e.functions(), isBuilder)
}

// isTurned reports whether an expression is a call of normalise, turn or reflect, which keep the group.
func (e expression) isTurned() bool {
	return slices.ContainsFunc(e.functions(), isOurs) && !e.buildsText()
}

func isOurs(function string) bool { return strings.HasPrefix(function, migrations.Prefix) }

// textsNotShown returns the quoted texts of a query that its plan leaves out, as it does those in VALUES.
func (r *planReader) textsNotShown(sql string) (texts []string) {
	for _, t := range tokens(sql) {
		if t.kind == quotedText && !strings.Contains(r.Text, "'"+t.text+"'") {
			texts = append(texts, t.text)
		}
	}
	return texts
}

// tiedTo returns a column and all that ties make equal to it.
func (p *Plan) tiedTo(c column) []column {
	equal := []column{c}
	for i := 0; i < len(equal); i++ {
		for _, tie := range p.ties {
			if tie[0] == equal[i] {
				equal = addOnce(equal, tie[1])
			}
		}
	}
	return equal
}

// checkOptions doubts a look-up of options where only the forms of positions are. Most options are
// sums, of more components than are stored.
func (r *planReader) checkOptions() {
	isOption := func(c column) bool {
		s := r.scanOf(c)
		isRenamed := s == nil || s.view == subquery
		return r.kindOf(c) == optionColumn || isRenamed && r.passesOptionsOn
	}
	for _, s := range r.scans {
		for name, kind := range s.columns {
			if kind != formColumn || s.hasEveryOption() || s.view == subquery {
				continue
			}
			if slices.ContainsFunc(r.tiedTo(column{s.alias, name}), isOption) {
				r.doubt("the query joins option_id with %s, which lacks some options: join it only with forms or options", s.name)
			}
		}
	}
}

func (s *scan) hasEveryOption() bool { return s.name == "forms" || s.name == "options" }
