package reach

import (
	"cmp"
	"slices"
	"strconv"
)

// A comparison sets a column against constants.
type comparison struct {
	column
	// operator is =, <>, <, <=, >, >= or one of the three below. Only = and <> can have several
	// constants, as IN and NOT IN do.
	operator  string
	constants []string
}

const (
	isNull     = "is null"
	isNotNull  = "is not null"
	isDistinct = "is distinct from"
)

// mirror returns the operator that says the same with its sides exchanged.
func mirror(operator string) string {
	return cmp.Or(map[string]string{"<": ">", "<=": ">=", ">": "<", ">=": "<="}[operator], operator)
}

func (e expression) comparison() (c comparison, ok bool) {
	left, operator, right, ok := e.sides()
	if !ok {
		return c, false
	}
	for len(right) > 0 && slices.ContainsFunc([]string{"not", "null", "distinct", "from"}, right[0].is) {
		operator, right = operator+" "+right[0].text, right[1:]
	}
	if _, ok := left.constant(); ok {
		left, operator, right = right, mirror(operator), left
	}
	c.operator = operator
	c.column, ok = left.column()
	if !ok || operator == isNull || operator == isNotNull {
		return c, ok
	}
	if constant, ok := right.constant(); ok {
		c.constants = []string{constant.text}
		return c, true
	}
	c.constants, ok = right.list()
	return c, ok && (operator == "=" && right[0].is("any") || operator == "<>" && right[0].is("all"))
}

// A truth says what a condition may come to for some rows. With NULL it neither holds nor fails.
type truth struct{ mayHold, mayFail bool }

var unknown = truth{true, true}

func certainly(holds bool) truth { return truth{holds, !holds} }

func (t truth) not() truth { return truth{t.mayFail, t.mayHold} }

func (t truth) and(u truth) truth { return truth{t.mayHold && u.mayHold, t.mayFail || u.mayFail} }

func (t truth) or(u truth) truth { return truth{t.mayHold || u.mayHold, t.mayFail && u.mayFail} }

func (c comparison) ofNull() truth {
	switch c.operator {
	case isNull, isDistinct:
		return certainly(true)
	case isNotNull:
		return certainly(false)
	}
	return truth{}
}

func (c comparison) ofText(cell string) truth {
	return c.of(func(constant string) int { return cmp.Compare(cell, constant) })
}

func (c comparison) ofNumber(cell int) truth {
	return c.of(func(constant string) int {
		x, _ := strconv.ParseFloat(constant, 64) // the plan has it as a number
		return cmp.Compare(float64(cell), x)
	})
}

// of takes the order of a cell against each constant.
func (c comparison) of(order func(constant string) int) truth {
	isListed := slices.ContainsFunc(c.constants, func(constant string) bool { return order(constant) == 0 })
	switch c.operator {
	case isNull, isNotNull:
		return c.ofNull().not()
	case "=":
		return certainly(isListed)
	case "<>", isDistinct:
		return certainly(!isListed)
	case "<":
		return certainly(order(c.constants[0]) < 0)
	case "<=":
		return certainly(order(c.constants[0]) <= 0)
	case ">":
		return certainly(order(c.constants[0]) > 0)
	case ">=":
		return certainly(order(c.constants[0]) >= 0)
	}
	return unknown
}

// A condition is the filter of a scan. The zero condition may hold and may fail.
type condition struct {
	connective string // "and", "or" or "not", if it has parts
	parts      []condition
	comparison *comparison // if it is one
	unread     expression  // if it is neither
}

func (e expression) condition() condition {
	e = e.withoutParentheses()
	for _, connective := range []string{"or", "and"} {
		parts := e.split(connective)
		if len(parts) > 1 {
			return connect(connective, parts...)
		}
	}
	if len(e) > 0 && e[0].is("not") {
		return connect("not", e[1:])
	}
	if c, ok := e.comparison(); ok {
		return condition{comparison: &c}
	}
	if c, ok := e.column(); ok { // a Boolean one
		return condition{comparison: &comparison{column: c, operator: "=", constants: []string{"true"}}}
	}
	return condition{unread: e}
}

func connect(connective string, parts ...expression) condition {
	c := condition{connective: connective}
	for _, part := range parts {
		c.parts = append(c.parts, part.condition())
	}
	return c
}

// truth follows from what is known of each comparison.
func (c condition) truth(of func(comparison) truth) truth {
	if c.comparison != nil {
		return of(*c.comparison)
	}
	if len(c.parts) == 0 {
		return unknown
	}
	whole := c.parts[0].truth(of)
	if c.connective == "not" {
		return whole.not()
	}
	for _, part := range c.parts[1:] {
		if c.connective == "and" {
			whole = whole.and(part.truth(of))
		} else {
			whole = whole.or(part.truth(of))
		}
	}
	return whole
}

// leaves visits the parts that have none.
func (c condition) leaves(visit func(condition)) {
	if len(c.parts) == 0 {
		visit(c)
	}
	for _, part := range c.parts {
		part.leaves(visit)
	}
}
