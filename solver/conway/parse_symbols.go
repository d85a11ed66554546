package conway

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

func (p *parser) bigInteger() *big.Int {
	digits := p.Digits()
	p.t.spendOnDigits(len(digits) / 19)
	n, _ := new(big.Int).SetString(digits, 10)
	return n
}

// number reads an integer, a fraction or a mixed number, without a sign.
func (p *parser) number() dyadic {
	start := p.At
	whole := p.fraction()
	isInteger := !strings.Contains(p.Text[start:p.At], "/")
	if !isInteger || !p.seesFraction() {
		return whole
	}
	p.SkipSpace()
	at := p.At
	part := p.fraction()
	if part.compare(integer(1)) >= 0 {
		p.fail(at, "the fraction of a mixed number is less than 1; write + to add another")
	}
	return whole.add(part)
}

func (p *parser) seesFraction() bool {
	ahead := p.Scanner
	ahead.SkipSpace()
	return ahead.Digits() != "" && ahead.Accept("/")
}

// fraction reads an integer too.
func (p *parser) fraction() dyadic {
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
func (p *parser) count(most int64, rule string) int64 {
	p.SkipSpace()
	if !p.SeesDigit() {
		return 1
	}
	at := p.At
	n, err := strconv.ParseInt(p.Digits(), 10, 64)
	if err != nil || n > most {
		p.fail(at, "%s", rule)
		return 0
	}
	return n
}

func (p *parser) countOfUps() int64 { return p.count(maxUps, "a count of ups must be below 2^61") }

// nimber reads what follows a star: a count, or a sum in parentheses that comes to one.
func (p *parser) nimber() Value {
	const rule = "a nimber must be below 2^63"
	if !p.Accept("(") {
		return p.t.Nimber(p.count(math.MaxInt64, rule))
	}
	at := p.At
	g := p.sum()
	p.need(")")
	if !p.t.isInteger(g) || !p.t.LessEq(0, g) {
		p.fail(at, "the count of a star is a whole number from 0, and this is not one")
		return 0
	}
	n := p.t.Mean(g).Num()
	if !n.IsInt64() {
		p.fail(at, rule)
		return 0
	}
	return p.t.Nimber(n.Int64())
}

// named reads what may follow a number without a sign between: ups, a star and a tiny.
func (p *parser) named(x dyadic) Value {
	t := p.t
	g := t.symbolic(symbol{number: x})
	for {
		p.SkipSpace()
		switch {
		case p.Take("⇑"):
			g = t.Add(g, t.symbolic(symbol{ups: 2}))
		case p.Take("⇓"):
			g = t.Add(g, t.symbolic(symbol{ups: -2}))
		case p.Take("^", "↑"):
			g = t.Add(g, p.ups())
		case p.Take("v", "↓"):
			g = t.Add(g, t.Neg(p.ups()))
		case p.Take("*"):
			g = t.Add(g, p.nimber())
			p.SkipSpace()
			if p.Sees("*") {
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
	power := p.Accept("<")
	if !power && !p.Take("[") {
		return p.t.symbolic(symbol{ups: p.countOfUps()})
	}
	p.SkipSpace()
	if !p.SeesDigit() {
		p.expected("an exponent")
	}
	at := p.At
	n := p.countOfUps()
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
