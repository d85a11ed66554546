package query

import (
	"context"
	"regexp"

	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A formulaGuard finds the CSV cells that a spreadsheet would run and that are not our own notation.
type formulaGuard struct {
	// verdicts spares the parser: millions of positions have only thousands of values.
	verdicts map[string]bool
	held     int // bytes in verdicts
}

const maxVerdictBytes = 8 << 20

var startsFormula = [256]bool{'=': true, '+': true, '-': true, '@': true, '\t': true, '\r': true, '\n': true}

// harmless matches the notation, other than two-player values, that can begin as a formula does.
var harmless = regexp.MustCompile(`^(?:` +
	`[-+](?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|Infinity)` + // a number
	`|-?\d+(?:/\d+)?(?:,-?\d+(?:/\d+)?)*` + // fractions, one for each player
	`|=(?:[=<>|]{2}(?::number|:game)?)?` + // an order, or one of Cincotti's outcomes
	`|@` + // the empty Hackenbush forest
	`)$`)

func (g *formulaGuard) wouldRun(cell []byte) bool {
	return len(cell) > 0 && startsFormula[cell[0]] && !g.isNotation(cell)
}

func (g *formulaGuard) isNotation(cell []byte) bool {
	verdict, known := g.verdicts[string(cell)]
	if known {
		return verdict
	}
	verdict = harmless.Match(cell) || (cell[0] == '+' || cell[0] == '-') && isValue(string(cell))
	if g.held += len(cell) + 32; g.verdicts == nil || g.held > maxVerdictBytes {
		g.verdicts, g.held = map[string]bool{}, 0
	}
	g.verdicts[string(cell)] = verdict
	return verdict
}

func isValue(text string) bool {
	budget := input.NewBudget(input.Limits{})
	var syntax error
	limit := budget.Run(context.Background(), func() { _, syntax = conway.NewTable(budget).Parse(text) })
	return limit == nil && syntax == nil
}
