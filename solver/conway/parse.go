package conway

import (
	"cmp"
	"math/big"
	"strconv"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
)

// Parse reads an expression: values as [Table.Text] and [Table.Plain] print them, joined by + and -
// and grouped by parentheses. It also reads the spellings of cgt-tools, and ±, ↑ and ↓.
// A sign before a number belongs to the number, so -1^ is -1 plus up; but 0-1^ subtracts all of 1^.
// CGSuite's operations, such as G.Cool(1), bind more tightly than a sign, and the ordinal sum G:H
// less tightly than a sign but more than a sum.
// An error is an [*input.SyntaxError].
func (t *Table) Parse(text string) (Value, error) {
	p := parser{Scanner: scan.Scanner{Text: text}, t: t}
	g := p.sum()
	if p.Sees("|", ",") {
		p.fail(p.At, "%q is outside braces", p.Peek())
	} else if !p.Done() {
		p.expected("+, - or the end")
	}
	if p.err != nil {
		return 0, p.err
	}
	return g, nil
}

// A parser keeps its first error and then stands at the end of the text, so that every loop stops.
//
//	sum     = ordinal {("+" | "-" | "+-") ordinal}
//	ordinal = term {":" term}
//	term    = ("+" | "-" | "+-") term | atom {"." operation}
type parser struct {
	scan.Scanner
	t     *Table
	depth int
	err   error
}

func (p *parser) stop(err error) {
	p.err = cmp.Or(p.err, err)
	p.At = len(p.Text)
}

func (p *parser) fail(at int, format string, args ...any) {
	p.stop(input.Syntax(p.Text, at, format, args...))
}

func (p *parser) expected(what string) { p.stop(p.Expected(what)) }

func (p *parser) need(token string) {
	if !p.Accept(token) {
		p.expected(strconv.Quote(token))
	}
}

func (p *parser) sum() Value {
	g := p.ordinal()
	for {
		p.SkipSpace()
		switch {
		case p.Take("+-", "±"):
			p.enter()
			g = p.t.Add(g, p.switchOf(true))
			p.leave()
		case p.Take("+"):
			g = p.t.Add(g, p.ordinal())
		case p.Take("-", "−"):
			g = p.t.Add(g, p.t.Neg(p.ordinal()))
		default:
			return g
		}
	}
}

func (p *parser) ordinal() Value { return p.ordinalSums(p.term()) }

func (p *parser) enter() {
	p.t.budget.Spend(1)
	p.t.budget.Enter()
	p.depth++
	if p.depth > input.MaxDepth { // a table without a budget still has a stack
		p.fail(p.At, "nested more than %d deep", input.MaxDepth)
	}
}

func (p *parser) leave() {
	p.depth--
	p.t.budget.Leave()
}

func (p *parser) term() (g Value) {
	p.enter()
	p.SkipSpace()
	switch {
	case p.Take("+-", "±"):
		g = p.switchOf(false)
	case p.Take("+"):
		g = p.term()
	case p.Take("-", "−"):
		p.SkipSpace()
		if p.SeesDigit() {
			g = p.operations(p.named(p.number().neg()))
		} else {
			g = p.t.Neg(p.term())
		}
	default:
		g = p.operations(p.atom())
	}
	p.leave()
	return g
}

func (p *parser) atom() (g Value) {
	switch {
	case p.Take("("):
		g = p.sum()
		p.need(")")
	case p.Take("{"):
		g = p.game(p.braces())
	case p.SeesDigit():
		g = p.named(p.number())
	case p.Sees("^", "↑", "v", "↓", "*", "∗", "Tiny", "Miny"):
		g = p.named(dyadic{})
	default:
		p.expected("a game")
	}
	return g
}

// switchOf reads what follows ±: one game, or a list of Left's options in braces.
// Between two terms ± is a kind of +, and so takes in a whole ordinal sum.
func (p *parser) switchOf(between bool) Value {
	var g Value
	if p.Accept("{") {
		runs := p.braces()
		if len(runs) == 1 {
			return p.switchOfList(runs[0].options, between)
		}
		g = p.operations(p.game(runs))
	} else {
		g = p.term()
	}
	if between {
		g = p.ordinalSums(g)
	}
	return p.t.plusOrMinus([]Value{g})
}

func (p *parser) switchOfList(left []Value, between bool) Value {
	p.SkipSpace()
	if p.Sees(".") || between && p.Sees(":") {
		p.fail(p.At, "a list of options is not a game: put the whole switch in parentheses")
	}
	return p.t.plusOrMinus(left)
}

// plusOrMinus returns the game in which Right's options are the negatives of Left's.
func (t *Table) plusOrMinus(left []Value) Value {
	right := make([]Value, len(left))
	for i, option := range left {
		right[i] = t.Neg(option)
	}
	return t.Make(left, right)
}

// A run is a list of options between braces, and the bars or closing brace after it.
type run struct {
	options []Value
	bars    int
	at      int // where the bars are
}

// braces reads up to and including a closing brace.
func (p *parser) braces() (runs []run) {
	for {
		var r run
		p.SkipSpace()
		if !p.Sees("|", "}") {
			for more := true; more; more = p.Take(",") {
				r.options = append(r.options, p.sum())
			}
		}
		r.at = p.At
		for p.Take("|") {
			r.bars++
		}
		p.t.budget.Spend(3)
		runs = append(runs, r)
		if r.bars == 0 {
			if !p.Take("}") {
				p.expected(`",", "|" or "}"`)
			}
			return runs
		}
	}
}

// game splits runs at the most bars. Each side is a list of options, or a game of its own without braces.
func (p *parser) game(runs []run) Value {
	if len(runs) == 1 {
		p.fail(runs[0].at, `expected "|" between Left's options and Right's`)
	}
	if p.err != nil {
		return 0
	}
	p.t.budget.Spend(len(runs) / 4)
	split, tie := 0, 0
	for i := 1; i < len(runs)-1; i++ {
		if runs[i].bars > runs[split].bars {
			split, tie = i, 0
		} else if runs[i].bars == runs[split].bars && tie == 0 {
			tie = i
		}
	}
	if tie != 0 {
		p.fail(runs[tie].at, "ambiguous bars: give the outer game more of them, as in {3|2||1} or {3||2|1}, or use braces")
		return 0
	}
	side := func(runs []run) []Value {
		if len(runs) == 1 {
			return runs[0].options
		}
		return []Value{p.game(runs)}
	}
	return p.t.Make(side(runs[:split+1]), side(runs[split+1:]))
}

func (p *parser) bigInteger() *big.Int {
	digits := p.Digits()
	p.t.spendOnDigits(len(digits) / 19)
	n, _ := new(big.Int).SetString(digits, 10)
	return n
}

// number reads an integer or a fraction, without a sign.
func (p *parser) number() dyadic {
	start := p.At
	numerator := p.bigInteger()
	if p.Sees(".") && !p.SeesDotAndName() {
		p.fail(p.At, "write a fraction, such as 1/2, in place of a decimal point")
	}
	end := p.At
	if !p.Accept("/") {
		p.At = end
		return newBigDyadic(numerator, 0)
	}
	p.SkipSpace()
	if !p.SeesDigit() {
		p.expected("a denominator")
		return dyadic{}
	}
	at := p.At
	denominator := p.bigInteger()
	if denominator.Sign() == 0 {
		p.fail(at, "the denominator is zero")
		return dyadic{}
	}
	exp := denominator.TrailingZeroBits()
	odd := denominator.Rsh(denominator, exp)
	_, rest := numerator.QuoRem(numerator, odd, new(big.Int))
	if rest.Sign() != 0 {
		p.fail(at, "%.40s is not a short game: in lowest terms its denominator must be a power of two", p.Text[start:p.At])
		return dyadic{}
	}
	return newBigDyadic(numerator, int(exp))
}

// count reads the number of a star or of ups, which is 1 if it is left out.
func (p *parser) count() int64 {
	if !p.SeesDigit() {
		return 1
	}
	at := p.At
	n, err := strconv.ParseInt(p.Digits(), 10, 64)
	if err != nil || n > maxCount {
		p.fail(at, "a count of ups or a nimber must be below 2^61")
		return 0
	}
	return n
}

// named reads what may follow a number without a sign between: ups, a star and a tiny.
func (p *parser) named(x dyadic) Value {
	t := p.t
	g := t.symbolic(symbol{number: x})
	for {
		switch {
		case p.Take("^", "↑"):
			g = t.Add(g, p.ups())
		case p.Take("v", "↓"):
			g = t.Add(g, t.Neg(p.ups()))
		case p.Take("*", "∗"):
			g = t.Add(g, t.Nimber(p.count()))
			if p.Sees("*", "∗") {
				p.fail(p.At, "a second star needs a + before it")
			}
		case p.Take("Tiny"):
			return t.Add(g, p.tiny())
		case p.Take("Miny"):
			return t.Add(g, t.Neg(p.tiny()))
		default:
			return g
		}
	}
}

// ups reads what follows an arrow: a count, <n> for the nth power of up, or [n] for the sum of the first n.
func (p *parser) ups() Value {
	power := p.Take("<")
	if !power && !p.Take("[") {
		return p.t.symbolic(symbol{ups: p.count()})
	}
	if !p.SeesDigit() {
		p.expected("an exponent")
	}
	at := p.At
	n := p.count()
	if power {
		p.need(">")
	} else {
		p.need("]")
	}
	if n == 0 {
		p.fail(at, "the exponent must be at least 1")
	}
	switch {
	case p.err != nil:
		return 0
	case power:
		return p.t.upPower(n)
	}
	return p.t.upSum(n)
}

func (p *parser) tiny() Value {
	p.need("(")
	g := p.sum()
	p.need(")")
	zero := []Value{0}
	return p.t.Make(zero, []Value{p.t.Make(zero, []Value{p.t.Neg(g)})})
}
