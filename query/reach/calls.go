package reach

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A call is one of a solver function, such as outcome(game, ruleset, convention). It reads no
// stored row, so it limits no range. But its results have spellings, and may not be stored.
type call struct {
	function string
	games    []expression
	// ruleset and convention are empty unless they are constants.
	ruleset, convention string
	anyConvention       bool
}

// gamesOf counts the games that each solver function takes before its ruleset.
var gamesOf = map[string]int{"outcome": 1, "solve": 1, "moves": 1, "features": 1, "normalise": 1, "compare": 2}

// name is the function's usual one.
func (c call) name() string { return strings.TrimPrefix(c.function, "cgtdb_") }

func (c call) isValue() bool { return c.name() == "game" }

// call reads a whole expression as one. The plan shows the arguments that were left to their defaults.
func (e expression) call() (call, bool) {
	if len(e) == 4 && e[1].is(".") { // it names its schema
		e = e[2:]
	}
	if len(e) != 2 || !e[0].isName() || !e[1].is("(") {
		return call{}, false
	}
	c := call{function: e[0].text}
	if c.isValue() {
		return c, true
	}
	games, arguments := gamesOf[c.name()], e[1].inside.split(",")
	if games == 0 || len(arguments) <= games {
		return call{}, false
	}
	ruleset, _ := arguments[games].constant()
	c.games, c.ruleset = arguments[:games], ruleset.text
	if len(arguments) > games+1 {
		convention, isConstant := arguments[games+1].constant()
		c.convention, c.anyConvention = convention.text, !isConstant
	}
	return c, true
}

// result reads outcome(...) or (solve(...)).name as a call and a column of its row.
func (e expression) result() (c call, name string, ok bool) {
	e = e.operand()
	if len(e) == 3 && e[0].is("(") && e[1].is(".") {
		c, ok = e[0].inside.call()
		return c, e[2].text, ok
	}
	c, ok = e.call()
	if !ok {
		c, ok = e.valueTerm()
	}
	return c, c.name(), ok
}

// valueTerm finds a call of game() among the terms of a sum or a difference, which is then a value too.
func (e expression) valueTerm() (call, bool) {
	e = e.withoutParentheses()
	at := e.operator()
	if at < 0 || !e[at].is("+") && !e[at].is("-") {
		return call{}, false
	}
	for _, side := range []expression{e[:at], e[at+1:]} {
		c, _, ok := side.result()
		if ok && c.isValue() {
			return c, true
		}
	}
	return call{}, false
}

// callsIn lists those anywhere in an expression.
func (e expression) callsIn() (calls []call) {
	e.walk(func(part expression) {
		for i := 2; i <= len(part); i++ {
			if c, ok := part[i-2 : i].call(); ok {
				calls = append(calls, c)
			}
		}
	})
	return calls
}

// withoutCalls drops the arguments of each call. A ruleset that is passed to one chooses no rows.
func (e expression) withoutCalls() expression {
	rest := slices.Clone(e)
	for i := range rest {
		_, isCall := e[max(0, i-1) : i+1].call()
		if isCall {
			rest[i].inside = nil
		}
		rest[i].inside = rest[i].inside.withoutCalls()
	}
	return rest
}

// asColumn rewrites a call's result as a column, whose made-up alias then leads to the call just as
// that of a call in FROM does. Any other expression stays as it is.
func (r *planReader) asColumn(e expression) expression {
	c, name, ok := e.result()
	if !ok {
		return e
	}
	alias := "call " + strconv.Itoa(len(r.callAt))
	r.callAt[alias] = c
	return parseExpression(`"` + alias + `"."` + name + `"`)
}

// withResultsAsColumns does so with both sides of a comparison.
func (r *planReader) withResultsAsColumns(e expression) expression {
	left, operator, right, ok := e.sides()
	if !ok {
		return e
	}
	return slices.Concat(r.asColumn(left), parseExpression(operator), r.asColumn(right))
}

// solverUses are the things that a query does which may bear on the solver's results.
type solverUses struct {
	calls  []call
	callAt map[string]call // those that have columns, by alias

	typedCalls []call // as the query has them

	comparisons       []comparison // with constants
	byOrder, sortedBy []column     // compared by < and the like, or by min and max; and sorted by
	featureKeys       []string
	unshown           []string // the query's texts that its plan leaves out, which may name rulesets
}

// readSolverUses notes an expression's calls, what it puts in order, and which features it asks for.
func (r *planReader) readSolverUses(whole expression) {
	r.calls = append(r.calls, whole.callsIn()...)
	whole.walk(func(e expression) {
		for i := 1; i < len(e); i++ {
			if e[i-1].is("min") || e[i-1].is("max") {
				r.byOrder = r.appendColumn(r.byOrder, e[i].inside)
			}
		}
		at := e.operator()
		switch {
		case at < 0:
		case slices.Contains([]string{"<", "<=", ">", ">="}, e[at].text):
			r.byOrder = r.appendColumn(r.byOrder, e[:at])
			r.byOrder = r.appendColumn(r.byOrder, e[at+1:])
		case slices.Contains([]string{"->", "->>", "?"}, e[at].text):
			c, _ := e[:at].operand().call()
			key, isConstant := e[at+1:].constant()
			if c.name() == "features" && isConstant {
				r.featureKeys = addOnce(r.featureKeys, key.text)
			}
		}
	})
}

func (r *planReader) readSortKey(text string) {
	key := parseExpression(text).split("desc")[0].split("nulls")[0]
	r.sortedBy = r.appendColumn(r.sortedBy, key)
}

func (r *planReader) appendColumn(columns []column, e expression) []column {
	c, ok := r.asColumn(e).column()
	if !ok {
		return columns
	}
	return append(columns, c)
}

// dropCallsOf forgets the calls of a function that only has the name of one of the solver's.
func (p *Plan) dropCallsOf(function string) {
	isOfFunction := func(c call) bool { return c.function == function }
	p.calls = slices.DeleteFunc(p.calls, isOfFunction)
	p.typedCalls = slices.DeleteFunc(p.typedCalls, isOfFunction)
	if function == "features" {
		p.featureKeys = nil
	}
	maps.DeleteFunc(p.callAt, func(_ string, c call) bool { return c.function == function })
}

// checkSolvedLookUps doubts a look-up of the solver's results among the stored rows, which lack most games.
func (r *planReader) checkSolvedLookUps() {
	for _, p := range r.pairings {
		c, _ := p.left.column()
		kind := r.kindOf(c)
		isLookUp := p.operator == "=" && (kind == positionColumn || kind == formColumn) && r.scanOf(c).view != subquery
		if isLookUp && r.isSolved(p.right) {
			r.doubt("the query looks the solver's results up in %s, and passes over any that is not stored: "+
				"use the columns of solve() and moves() instead", r.scanOf(c).name)
		}
	}
}

func (r *planReader) isSolved(e expression) bool {
	source, _ := e.column()
	_, isFromCall := r.callAt[source.alias]
	result, _, isResult := e.result()
	return isFromCall || isResult && slices.ContainsFunc(r.calls, func(c call) bool { return c.function == result.function })
}
