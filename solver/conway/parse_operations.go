package conway

import (
	"strings"

	"github.com/cgtdb/cgtdb/solver/internal/scan"
)

// An argument is a value in an operation's parentheses, and where its text begins.
type argument struct {
	value Value
	at    int
}

// ordinalSums reads any :H after g. They group from the left.
func (p *parser) ordinalSums(g Value) Value {
	for p.Accept(":") {
		h := p.term()
		if p.err == nil {
			g = p.t.OrdinalSum(g, h)
		}
	}
	return g
}

// operations reads any operations after g, such as .Cool(1).LeftStop, and applies them in turn.
func (p *parser) operations(g Value) Value {
	for p.Accept(".") {
		p.SkipSpace()
		at := p.At
		operation, ok := p.operation()
		if !ok {
			return 0
		}
		arguments := p.arguments(operation)
		if p.err != nil {
			return 0
		}
		g = p.apply(operation.Name, at, g, arguments)
	}
	return g
}

func (p *parser) operation() (scan.Operation, bool) {
	at := p.At
	name := p.Letters()
	if name == "" {
		p.expected("an operation, such as Cool(1), after the dot")
		return scan.Operation{}, false
	}
	var usages []string
	for _, operation := range scan.Operations {
		if operation.Name == name {
			return operation, true
		}
		usages = append(usages, operation.Usage())
	}
	p.fail(at, "%.40q is not an operation: they are %s", name, strings.Join(usages, ", "))
	return scan.Operation{}, false
}

func (p *parser) arguments(operation scan.Operation) (arguments []argument) {
	separator := "("
	for _, parameter := range operation.Parameters {
		opened := p.Accept(separator)
		p.SkipSpace()
		if !opened || p.Done() || p.Sees(")", ",") {
			p.fail(p.At, "%s lacks its argument %s: write %s", operation.Name, parameter, operation.Usage())
		}
		at := p.At
		arguments = append(arguments, argument{p.sum(), at})
		separator = ","
	}
	p.SkipSpace()
	switch {
	case len(arguments) == 0 && p.Sees("("):
		p.fail(p.At, "%s takes no arguments, and no parentheses", operation.Name)
	case len(arguments) > 0 && p.Sees(","):
		p.fail(p.At, "one argument too many for %s", operation.Usage())
	case len(arguments) > 0:
		p.need(")")
	}
	return arguments
}

// apply refuses what the operation, whose name is at the given place, is not defined for.
func (p *parser) apply(name string, at int, g Value, arguments []argument) Value {
	t := p.t
	t.budget.Spend(1)
	switch name {
	case "Cool":
		return p.cool(g, arguments[0])
	case "Heat":
		return t.heat(g, arguments[0].value)
	case "Overheat":
		return t.overheat(g, arguments[0].value, arguments[1].value)
	case "Freeze":
		return t.freeze(g)
	case "AtomicWeight":
		weight, ok := t.AtomicWeight(g)
		if !ok {
			p.fail(at, "only an all-small value has an atomic weight, and in this one play can leave just one player with a move")
		}
		return weight
	case "NortonProduct":
		return p.nortonProduct(g, arguments[0])
	case "ReducedCanonicalForm":
		return t.reduced(g)
	case "LeftStop":
		return t.leftSection(g).number
	case "RightStop":
		return t.rightSection(g).number
	}
	panic("conway: the operation " + name + " has no definition")
}

func (p *parser) cool(g Value, tax argument) Value {
	switch {
	case !p.t.IsNumber(tax.value):
		p.fail(tax.at, "a game is cooled by a number, and this is not one; Heat takes any game")
	case !p.t.LessEq(p.t.Integer(-1), tax.value):
		p.fail(tax.at, "a game cannot be cooled by less than -1")
	default:
		return p.t.cool(g, p.t.numberPart(tax.value))
	}
	return 0
}

// nortonProduct takes a unit that is confused with 0 too, since multiples of * are in use.
func (p *parser) nortonProduct(g Value, unit argument) Value {
	if !p.t.isInteger(g) && p.t.LessEq(unit.value, 0) {
		p.fail(unit.at, "the unit of a Norton product cannot be 0 or negative, unless an integer multiplies it")
		return 0
	}
	return p.t.nortonProduct(g, unit.value)
}
