package conway

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cgtdb/cgtdb/solver/input"
)

// Parse reads an expression: values as [Table.Text] and [Table.Plain] print them, joined by + and -
// and grouped by parentheses. It also reads the spellings of cgt-tools, and ±, ↑ and ↓.
// A sign before a number belongs to the number, so -1^ is -1 plus up; but 0-1^ subtracts all of 1^.
// An error is an [*input.SyntaxError].
func (t *Table) Parse(text string) (Value, error) {
	p := parser{t: t, text: text}
	g := p.sum()
	if p.skipSpace(); p.at < len(text) {
		if text[p.at] == '|' || text[p.at] == ',' {
			p.fail(p.at, "%q is outside braces", text[p.at])
		}
		p.expected("+, - or the end")
	}
	if p.err != nil {
		return 0, p.err
	}
	return g, nil
}

// A parser keeps its first error and then stands at the end of the text, so that every loop stops.
type parser struct {
	t     *Table
	text  string
	at    int
	depth int
	err   error
}

func (p *parser) fail(at int, format string, args ...any) {
	if p.err == nil {
		p.err = input.Syntax(p.text, at, format, args...)
	}
	p.at = len(p.text)
}

func (p *parser) expected(what string) {
	if p.at == len(p.text) {
		p.fail(p.at, "expected %s, but the text ends", what)
		return
	}
	found, _ := utf8.DecodeRuneInString(p.text[p.at:])
	p.fail(p.at, "expected %s, not %q", what, found)
}

func (p *parser) skipSpace() {
	for p.at < len(p.text) && strings.IndexByte(" \t\r\n", p.text[p.at]) >= 0 {
		p.at++
	}
}

func (p *parser) sees(spellings ...string) bool {
	for _, s := range spellings {
		if strings.HasPrefix(p.text[p.at:], s) {
			return true
		}
	}
	return false
}

// take consumes one of the spellings of a token.
func (p *parser) take(spellings ...string) bool {
	for _, s := range spellings {
		if strings.HasPrefix(p.text[p.at:], s) {
			p.at += len(s)
			return true
		}
	}
	return false
}

func (p *parser) need(token string) {
	if p.skipSpace(); !p.take(token) {
		p.expected(strconv.Quote(token))
	}
}

func (p *parser) sum() Value {
	g := p.term()
	for {
		p.skipSpace()
		switch {
		case p.sees("+-", "±"), p.take("+"):
			g = p.t.Add(g, p.term())
		case p.take("-", "−"):
			p.skipSpace()
			g = p.t.Add(g, p.t.Neg(p.term()))
		default:
			return g
		}
	}
}

func (p *parser) term() Value {
	p.t.budget.Spend(1)
	p.t.budget.Enter()
	if p.depth++; p.depth > input.MaxDepth { // a table without a budget still has a stack
		p.fail(p.at, "nested more than %d deep", input.MaxDepth)
	}
	var g Value
	switch p.skipSpace(); {
	case p.take("+-", "±"):
		g = p.switchOf()
	case p.take("+"):
		g = p.term()
	case p.take("-", "−"):
		if p.skipSpace(); p.seesDigit() {
			g = p.named(p.number().neg())
		} else {
			g = p.t.Neg(p.term())
		}
	case p.take("("):
		g = p.sum()
		p.need(")")
	case p.take("{"):
		g = p.game(p.braces())
	case p.seesDigit():
		g = p.named(p.number())
	case p.sees("^", "↑", "v", "↓", "*", "∗", "Tiny", "Miny"):
		g = p.named(dyadic{})
	default:
		p.expected("a game")
	}
	p.depth--
	p.t.budget.Leave()
	return g
}

// switchOf reads what follows ±: one game, or a list of Left's options in braces.
func (p *parser) switchOf() Value {
	var left []Value
	if p.skipSpace(); !p.take("{") {
		left = []Value{p.term()}
	} else if runs := p.braces(); len(runs) == 1 {
		left = runs[0].options
	} else {
		left = []Value{p.game(runs)}
	}
	right := make([]Value, len(left))
	for i, option := range left {
		right[i] = p.t.Neg(option)
	}
	return p.t.Make(left, right)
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
		if p.skipSpace(); !p.sees("|", "}") {
			for more := true; more; more = p.take(",") {
				r.options = append(r.options, p.sum())
			}
		}
		for r.at = p.at; p.take("|"); {
			r.bars++
		}
		p.t.budget.Spend(3)
		if runs = append(runs, r); r.bars == 0 {
			if !p.take("}") {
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

func (p *parser) seesDigit() bool {
	return p.at < len(p.text) && '0' <= p.text[p.at] && p.text[p.at] <= '9'
}

func (p *parser) digits() string {
	start := p.at
	for p.seesDigit() {
		p.at++
	}
	return p.text[start:p.at]
}

func (p *parser) bigInteger() *big.Int {
	digits := p.digits()
	p.t.spendOnDigits(len(digits) / 19)
	n, _ := new(big.Int).SetString(digits, 10)
	return n
}

// number reads an integer or a fraction, without a sign.
func (p *parser) number() dyadic {
	start := p.at
	numerator := p.bigInteger()
	if p.sees(".") {
		p.fail(p.at, "write a fraction, such as 1/2, in place of a decimal point")
	}
	end := p.at
	if p.skipSpace(); !p.take("/") {
		p.at = end
		return newBigDyadic(numerator, 0)
	}
	if p.skipSpace(); !p.seesDigit() {
		p.expected("a denominator")
		return dyadic{}
	}
	at := p.at
	denominator := p.bigInteger()
	if denominator.Sign() == 0 {
		p.fail(at, "the denominator is zero")
		return dyadic{}
	}
	exp := denominator.TrailingZeroBits()
	if _, rest := numerator.QuoRem(numerator, denominator.Rsh(denominator, exp), new(big.Int)); rest.Sign() != 0 {
		p.fail(at, "%.40s is not a short game: in lowest terms its denominator must be a power of two", p.text[start:p.at])
		return dyadic{}
	}
	return newBigDyadic(numerator, int(exp))
}

// count reads the number of a star or of ups, which is 1 if it is left out.
func (p *parser) count() int64 {
	if !p.seesDigit() {
		return 1
	}
	at := p.at
	n, err := strconv.ParseInt(p.digits(), 10, 64)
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
		case p.take("^", "↑"):
			g = t.Add(g, p.ups())
		case p.take("v", "↓"):
			g = t.Add(g, t.Neg(p.ups()))
		case p.take("*", "∗"):
			g = t.Add(g, t.Nimber(p.count()))
			if p.sees("*", "∗") {
				p.fail(p.at, "a second star needs a + before it")
			}
		case p.take("Tiny"):
			return t.Add(g, p.tiny())
		case p.take("Miny"):
			return t.Add(g, t.Neg(p.tiny()))
		default:
			return g
		}
	}
}

// ups reads what follows an arrow: a count, <n> for the nth power of up, or [n] for the sum of the first n.
func (p *parser) ups() Value {
	power := p.take("<")
	if !power && !p.take("[") {
		return p.t.symbolic(symbol{ups: p.count()})
	}
	if !p.seesDigit() {
		p.expected("an exponent")
	}
	at := p.at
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
