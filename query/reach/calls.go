package reach

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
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

// call reads a whole expression as one. The plan shows the arguments that were left to their defaults.
func (e expression) call() (call, bool) {
	if len(e) == 4 && e[1].is(".") { // it names its schema
		e = e[2:]
	}
	if len(e) != 2 || !e[0].isName() || !e[1].is("(") {
		return call{}, false
	}
	games := gamesOf[strings.TrimPrefix(e[0].text, "cgtdb_")]
	arguments := e[1].inside.split(",")
	if games == 0 || len(arguments) <= games {
		return call{}, false
	}
	ruleset, _ := arguments[games].constant()
	c := call{function: e[0].text, games: arguments[:games], ruleset: ruleset.text}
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
	return c, strings.TrimPrefix(c.function, "cgtdb_"), ok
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

// withResultsAsColumns rewrites a comparison of a call's result as one of a column, whose made-up
// alias then leads to the call just as that of a call in FROM does.
func (r *planReader) withResultsAsColumns(e expression) expression {
	left, operator, right, ok := e.sides()
	if !ok {
		return e
	}
	asColumn := func(side expression) expression {
		c, name, ok := side.result()
		if !ok {
			return side
		}
		alias := "call " + strconv.Itoa(len(r.callAt))
		r.callAt[alias] = c
		return parseExpression(`"` + alias + `".` + name)
	}
	return slices.Concat(asColumn(left), parseExpression(operator), asColumn(right))
}

// dropCallsOf forgets the calls of a function that only has the name of one of the solver's.
func (p *Plan) dropCallsOf(function string) {
	p.calls = slices.DeleteFunc(p.calls, func(c call) bool { return c.function == function })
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

// resultColumns has the columns of the solver's rows that are spelled as the views' are.
var resultColumns = map[string]columnKind{
	"outcome": outcomeColumn, "g_outcome": outcomeColumn, "h_outcome": outcomeColumn, "value": valueColumn, "player": playerColumn,
}

// checkResult checks the spelling of a literal that a call's result is compared with.
func (q *inquiry) checkResult(l literal, c call, readings []*reading) {
	rulesets := rulesetsOf(readings) // where it takes the ruleset from a column
	if c.ruleset != "" {
		rulesets = q.rulesetsNamed(c.ruleset)
	}
	kind := resultColumns[l.name]
	// Such a ruleset may have its own letters for the players.
	hasOwn := slices.ContainsFunc(rulesets, func(r *ruleset) bool { return hasOwnConvention(r.Ruleset) })
	if kind == plainColumn || kind == playerColumn && hasOwn {
		return
	}
	results := &view{columns: resultColumns, conventions: c.conventions}
	q.checkSpelling(l, &reading{scan: &scan{view: results}, rulesets: rulesets})
}

// rulesetsNamed returns the one that a name means, however it is written, or none.
func (q *inquiry) rulesetsNamed(name string) []*ruleset {
	meant, err := q.registry.Lookup(name)
	if err != nil {
		return nil
	}
	return []*ruleset{q.ruleset(meant.Info().Name)}
}

// conventions lists those that the call's results may be under.
func (c call) conventions(r solver.Ruleset) []solver.Convention {
	named, err := solver.ParseConvention(r, c.convention)
	switch {
	case c.anyConvention || err != nil:
		return solver.Conventions(r)
	case c.convention == "": // a ruleset's own convention judges no literal game and no comparison
		return addOnce([]solver.Convention{named}, solver.DefaultConvention(r.Info().Players))
	}
	return []solver.Convention{named}
}

// checkCallRulesets finds the positions of another ruleset that are read as the default one's.
// That may raise no error: Domineering's ../.. is an empty board of Rhombination.
func (q *inquiry) checkCallRulesets(readings []*reading) {
	usual := q.registry.Default().Info().Name
	for _, c := range q.calls {
		for _, in := range readings {
			isPosition := func(name string) bool { return in.columns[name] == positionColumn }
			isGiven := in.view != subquery && slices.ContainsFunc(in.columnsIn(c.games...), isPosition)
			other := slices.IndexFunc(in.rulesets, func(r *ruleset) bool { return r.name != usual && !r.Info().Literal })
			if c.ruleset == usual && isGiven && other >= 0 {
				q.Mistakes = addOnce(q.Mistakes, c.function+"() reads its games as "+usual+", and is given positions of "+
					in.rulesets[other].name+": pass it their ruleset")
				q.misleads = true
			}
		}
	}
}
