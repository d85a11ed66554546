package reach

import (
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/query/features"
	"github.com/cgtdb/cgtdb/solver"
)

// resultColumns says what the solver's columns hold. A function of one result counts as a column of its name.
var resultColumns = map[string]columnKind{
	"outcome": outcomeColumn, "g_outcome": outcomeColumn, "h_outcome": outcomeColumn, "value": valueColumn, "game": coalitionColumn,
	"position": gameColumn, "to_position": gameColumn, "normalise": gameColumn, "player": moverColumn, "winner": moverColumn,
	"temperature": fractionColumn, "mean": fractionColumn, "order": orderColumn, "form_id": formColumn, "birthday": birthdayColumn,
}

// checkResult checks the spelling of a literal that a call's result is compared with.
func (q *inquiry) checkResult(l literal, c call, readings []*reading) {
	isAsGiven := l.name == "game" && !c.isValue() // the first column of solve()
	if spellers[resultColumns[l.name]] == nil || isAsGiven {
		return
	}
	results := &view{columns: resultColumns, conventions: c.conventions}
	q.checkSpelling(l, &reading{scan: &scan{view: results}, rulesets: q.rulesetsOfCall(c, readings)})
}

// rulesetsOfCall returns those that it may solve in. If it takes its ruleset from a column, they are
// those that the query reads or lists.
func (q *inquiry) rulesetsOfCall(c call, readings []*reading) (rulesets []*ruleset) {
	names := []string{c.ruleset}
	switch {
	case c.isValue():
		names = []string{abort.Must(q.registry.Literals(2)).Info().Name}
	case c.ruleset == "":
		names, rulesets = q.unshown, rulesetsOf(readings)
	}
	for _, name := range names {
		if meant, err := q.registry.Lookup(name); err == nil {
			rulesets = addOnce(rulesets, q.ruleset(meant.Info().Name))
		}
	}
	return rulesets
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

// leavesNull reports whether a kind of result is NULL because the call's convention has no forms.
func (c call) leavesNull(r *ruleset, kind columnKind) bool {
	comesWithForm := slices.Contains([]columnKind{formColumn, birthdayColumn, valueColumn, fractionColumn, orderColumn}, kind)
	hasForms := func(convention solver.Convention) bool { return convention.HasForms(r.Info().Players) }
	return comesWithForm && !slices.ContainsFunc(c.conventions(r.Ruleset), hasForms)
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
				q.misleading("%s() reads its games as %s, and is given positions of %s: pass it their ruleset", c.function, usual, in.rulesets[other].name)
			}
		}
	}
}

// checkResults finds the uses of the solver's results, other than with a literal, that cannot mean what they seem to.
func (q *inquiry) checkResults(readings []*reading) {
	for _, tested := range q.comparisons {
		c, isResult := q.callAt[tested.alias]
		kind := resultColumns[tested.name]
		if !isResult || tested.operator == isNull {
			continue
		}
		rulesets := q.rulesetsOfCall(c, readings)
		isFilled := func(r *ruleset) bool { return !r.leavesNull(kind) }
		isFilledByCall := func(r *ruleset) bool { return isFilled(r) && !c.leavesNull(r, kind) }
		switch {
		case len(rulesets) == 0:
		case !slices.ContainsFunc(rulesets, isFilled):
			q.gap("%s is NULL in every row of %s, so no condition on it is met", tested.name, rulesets[0].name)
		case !slices.ContainsFunc(rulesets, isFilledByCall):
			q.gap("%s is NULL in every row of %s under %s, so no condition on it is met", tested.name, rulesets[0].name, c.convention)
		}
	}
	for _, compared := range q.byOrder {
		if q.isFraction(compared) {
			q.misleading("%s is text such as 5/4, and is compared by its spelling: features() has it as a number", compared.name)
		}
	}
	for _, sorted := range q.sortedBy {
		if q.isFraction(sorted) {
			q.Remarks = addOnce(q.Remarks, sorted.name+" is text such as 5/4, and is sorted by its spelling: features() has it as a number")
		}
	}
	if len(q.featureKeys) > 0 {
		q.checkFeatureKeys()
	}
}

func (q *inquiry) checkFeatureKeys() {
	known := features.Keys()
	for _, name := range slices.Sorted(maps.Keys(q.rulesets)) {
		known = append(known, features.OwnKeys(q.ctx, q.rulesets[name].solver)...)
	}
	for _, key := range q.featureKeys {
		if !slices.Contains(known, key) {
			q.misleading("features() has no key %s, and gives NULL for it: its keys are %s", quote(key), strings.Join(known, ", "))
		}
	}
}

func (q *inquiry) isFraction(c column) bool {
	_, isResult := q.callAt[c.alias]
	return isResult && resultColumns[c.name] == fractionColumn
}

// spellGame is like spellPosition, but the solver's games may be literal.
func spellGame(r *ruleset, _ solver.Convention, text string) spelling {
	r.solver.Trim()
	p, err := r.solver.Parse(r.ctx, text)
	switch {
	case isPastLimit(err):
		return spelling{stored: text}
	case err != nil:
		return spelling{advice: "has no such position"}
	}
	return spelling{stored: p.String()}
}

func spellFraction(_ *ruleset, _ solver.Convention, text string) spelling {
	const longest = 100
	if len(text) > longest || strings.ContainsAny(text, "eEpP") { // an exponent can ask for any number of digits
		return spelling{stored: text}
	}
	x, ok := new(big.Rat).SetString(text)
	if !ok {
		return spelling{advice: "has fractions like '5/4'"}
	}
	return spelling{stored: x.RatString()}
}

// spellMover lets pass any letter that a convention may have of its own.
func spellMover(r *ruleset, c solver.Convention, text string) spelling {
	traits := c.Traits()
	if traits.Own || traits.Deciders || traits.Queer && text == "Q" {
		return spelling{stored: text}
	}
	if traits.SafeLists {
		return spellSafeList(r, c, text)
	}
	return spellPlayer(r, c, text)
}

// spellSafeList reads the safe players for one starter as the outcome that has them for every starter.
func spellSafeList(r *ruleset, c solver.Convention, text string) spelling {
	info := r.Info()
	outcome, ok := c.ParseOutcome(strings.Repeat(text+"/", info.Players-1)+text, info.Players)
	if !ok {
		return spelling{advice: "has lists of the players " + info.Letters() + ", or '-', under " + string(c)}
	}
	return spelling{stored: c.Ending(info, outcome, 0).Text}
}
