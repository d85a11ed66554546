package reach

import (
	"slices"

	"github.com/cgtdb/cgtdb/internal/typed"
)

// typedCalls lists the solver's calls as a query writes them. Its plan has only the results of those whose games are constants.
func typedCalls(sql string) (calls []call) {
	parseExpression(sql).walk(func(e expression) {
		for i := 1; i < len(e); i++ {
			if e[i-1].isName() && e[i].is("(") {
				calls = appendTypedCall(calls, call{function: e[i-1].text}, withoutCommasInArrays(e[i].inside).split(","))
			}
		}
	})
	return calls
}

func withoutCommasInArrays(e expression) (rest expression) {
	inArray := false
	for _, t := range e {
		inArray = t.is("[") || inArray && !t.is("]")
		if !inArray || !t.is(",") {
			rest = append(rest, t)
		}
	}
	return rest
}

func appendTypedCall(calls []call, c call, arguments []expression) []call {
	games := gamesOf[c.name()]
	if c.isValue() {
		games = 1
	}
	if games == 0 || len(arguments) < games {
		return calls
	}
	c.games = arguments[:games]
	for i, argument := range arguments[games:] {
		isNamed := len(argument) > 2 && argument[1].is("=>")
		switch {
		case isNamed && argument[0].is("ruleset"):
			argument = argument[2:]
		case isNamed || i > 0:
			continue
		}
		ruleset, isConstant := argument.constant()
		if !isConstant {
			return calls
		}
		c.ruleset = ruleset.text
	}
	return append(calls, c)
}

// checkTypedGames passes on what a command would say of each game that the query spells out.
func (q *inquiry) checkTypedGames() {
	for _, c := range q.typedCalls {
		if c.ruleset == "" {
			c.ruleset = q.registry.Default().Info().Name
		}
		for _, r := range q.rulesetsOfCall(c, nil) {
			for _, text := range c.typedGames() {
				for _, note := range typed.Notes(q.ctx, r.solver, text) {
					q.Remarks = addOnce(q.Remarks, note)
				}
			}
		}
	}
}

// typedGames are those of a call that are constants, alone or in an ARRAY.
func (c call) typedGames() (texts []string) {
	for _, game := range c.games {
		isArray := len(game) > 0 && game[0].is("array")
		_, isConstant := game.constant()
		if !isArray && !isConstant {
			continue
		}
		isOther := func(t term) bool { return t.kind != quotedText }
		for _, t := range slices.DeleteFunc(slices.Clone(game), isOther) {
			texts = append(texts, t.text)
		}
	}
	return texts
}
