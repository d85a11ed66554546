package conway

import (
	"cmp"
	"strconv"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
)

// Parse reads an expression: values as [Table.Text] and [Table.Plain] print them, joined by + and -
// and grouped by parentheses. It also reads the spellings of cgt-tools, mixed numbers such as 1 1/2,
// and typeset symbols such as ±, ↑, ⇑ and ½.
// A sign before a number belongs to the number, so -1^ is -1 plus up; but 0-1^ subtracts all of 1^.
// CGSuite's operations, such as G.Cool(1), bind more tightly than a sign, and the ordinal sum G:H
// less tightly than a sign but more than a sum.
// An error is an [*input.SyntaxError].
func (t *Table) Parse(text string) (Value, error) {
	plain := scan.Plain(text)
	p := parser{Scanner: scan.Scanner{Text: plain.Text}, t: t}
	g := p.sum()
	if p.Sees("|", ",") {
		p.fail(p.At, "%q is outside braces", p.Peek())
	} else if !p.Done() {
		p.expected("+, - or the end")
	}
	if p.err != nil {
		return 0, plain.Place(p.err)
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
		case p.Take("-"):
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
	case p.Take("-"):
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
	case p.Sees("^", "↑", "⇑", "v", "↓", "⇓", "*", "Tiny", "Miny"):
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
