package reach

import (
	"slices"

	"github.com/jackc/pgx/v5/pgtype"
)

// An expression is what EXPLAIN prints for a condition or a column. It has each operation in its own
// parentheses and each column as alias.name, so no grammar of SQL is needed to read it.
type expression []term

// A term is a token, or "(" with all up to the matching ")".
type term struct {
	token
	inside expression
}

func parseExpression(text string) expression {
	open := []expression{nil} // the innermost last
	for _, t := range tokens(text) {
		last := len(open) - 1
		switch {
		case t.is("("):
			open = append(open, nil)
		case t.is(")") && last > 0:
			open[last-1] = append(open[last-1], term{token{text: "("}, open[last]})
			open = open[:last]
		default:
			open[last] = append(open[last], term{token: t})
		}
	}
	return open[0]
}

// split divides an expression at a keyword or a symbol, outside parentheses.
func (e expression) split(separator string) []expression {
	parts := []expression{nil}
	for _, t := range e {
		if t.is(separator) {
			parts = append(parts, nil)
		} else {
			parts[len(parts)-1] = append(parts[len(parts)-1], t)
		}
	}
	return parts
}

func (e expression) withoutParentheses() expression {
	for len(e) == 1 && e[0].is("(") {
		e = e[0].inside
	}
	return e
}

// operand drops the parentheses, the cast and the collation of one side of a comparison.
func (e expression) operand() expression {
	e = e.split("collate")[0].split("::")[0]
	if len(e) == 1 && e[0].is("(") && e[0].inside.operator() < 0 {
		return e[0].inside.operand()
	}
	return e
}

var operators = []string{"=", "<>", "<", "<=", ">", ">=", "is"}

// operator returns the place of the first operator outside parentheses, or -1.
func (e expression) operator() int {
	return slices.IndexFunc(e, func(t term) bool { return t.is("is") || t.kind == symbol && !slices.Contains(punctuation, t.text) })
}

var punctuation = []string{"(", ".", "::", "[", "]", ",", "$"}

// A column is named by the alias of its scan, which is unique within a plan.
type column struct{ alias, name string }

func (e expression) column() (column, bool) {
	e = e.operand()
	if len(e) == 3 && e[0].isName() && e[1].is(".") && e[2].isName() {
		return column{e[0].text, e[2].text}, true
	}
	return column{}, false
}

func (e expression) constant() (token, bool) {
	e = e.operand()
	if len(e) == 1 && (e[0].kind == quotedText || e[0].kind == number) {
		return e[0].token, true
	}
	return token{}, false
}

// list reads the constants of ANY ('{a,b}') or ALL ('{a,b}').
func (e expression) list() (constants []string, ok bool) {
	if len(e) != 2 || !e[0].is("any") && !e[0].is("all") {
		return nil, false
	}
	array, ok := e[1:].constant()
	var elements []pgtype.Text
	if !ok || pgtype.NewMap().Scan(pgtype.TextArrayOID, pgtype.TextFormatCode, []byte(array.text), &elements) != nil {
		return nil, false
	}
	for _, element := range elements {
		if element.Valid {
			constants = append(constants, element.String)
		}
	}
	return constants, true
}

// sides reads "left operator right".
func (e expression) sides() (left expression, operator string, right expression, ok bool) {
	e = e.withoutParentheses()
	at := e.operator()
	if at < 0 || !slices.Contains(operators, e[at].text) {
		return nil, "", nil, false
	}
	return e[:at], e[at].text, e[at+1:], true
}

// walk visits an expression and everything in parentheses within it.
func (e expression) walk(visit func(expression)) {
	visit(e)
	for _, t := range e {
		if t.is("(") {
			t.inside.walk(visit)
		}
	}
}

func (e expression) mentions(c column) (found bool) {
	e.walk(func(part expression) {
		for i := 3; i <= len(part); i++ {
			other, ok := part[i-3 : i].column()
			found = found || ok && other == c
		}
	})
	return found
}

func (e expression) hasWord(words []string) (found bool) {
	e.walk(func(part expression) {
		for _, t := range part {
			found = found || slices.ContainsFunc(words, t.is)
		}
	})
	return found
}

// functions lists the names that come before parentheses, a few keywords among them.
func (e expression) functions() (names []string) {
	e.walk(func(part expression) {
		for i := 1; i < len(part); i++ {
			if part[i].is("(") && part[i-1].isName() {
				names = append(names, part[i-1].text)
			}
		}
	})
	return names
}
