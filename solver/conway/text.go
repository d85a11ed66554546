package conway

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Text returns g as CGSuite prints it. Options come in one fixed order, whatever the table has seen.
func (t *Table) Text(g Value) string {
	f := t.factsOf(g)
	if f.text == "" {
		f.text = t.print(t.layout(g, false))
	}
	return f.text
}

// Plain returns g in nested braces, with only numbers, ups and stars written by name.
func (t *Table) Plain(g Value) string { return t.print(t.layout(g, true)) }

// A layout is a value's text with its options by reference. A text can be exponentially longer
// than its layouts, and is measured before it is written.
type layout struct {
	pieces []piece
	length int  // without the outer braces
	bars   int  // between its sides, or 0 if it is written by name
	joined bool // a number and more, which ± must put in parentheses
}

// A piece is some text followed by a layout, if any.
type piece struct {
	text   string
	layout *layout
	bare   bool // the layout goes without its braces
}

// maxLength keeps lengths from overflowing. It is far past what memory holds.
const maxLength = int(^uint(0) >> 2)

func (l *layout) add(text string, inner *layout, bare bool) {
	l.pieces = append(l.pieces, piece{text, inner, bare})
	l.length += len(text)
	if inner != nil {
		l.length = min(l.length+inner.length+2, maxLength)
	}
}

func (l *layout) addList(options []*layout) {
	separator := ""
	for _, option := range options {
		l.add(separator, option, false)
		separator = ","
	}
}

func (t *Table) print(l *layout) string {
	t.budget.Spend(l.length)
	var text strings.Builder
	text.Grow(l.length + 2)
	l.write(&text, false)
	return text.String()
}

func (l *layout) write(text *strings.Builder, bare bool) {
	braces := l.bars > 0 && !bare
	if braces {
		text.WriteByte('{')
	}
	for _, p := range l.pieces {
		text.WriteString(p.text)
		if p.layout != nil {
			p.layout.write(text, p.bare)
		}
	}
	if braces {
		text.WriteByte('}')
	}
}

func (t *Table) layout(g Value, plain bool) *layout {
	slot := &t.factsOf(g).layouts[0]
	if plain {
		slot = &t.factsOf(g).layouts[1]
	}
	if *slot != nil {
		return *slot
	}
	t.budget.Enter()
	l := new(layout)
	if s, ok := t.asSymbol(g); ok {
		t.spendOnDigits(s.number.words())
		l.add(s.text(plain), nil, false)
		l.joined = !s.isNumber() && (s.number.sign() != 0 || s.ups != 0 && s.star != 0)
	} else if plain || !t.layOutName(l, g) {
		t.layOutSides(l, g, plain)
	}
	t.budget.Leave()
	t.budget.Spend(factCost + 2*len(l.pieces))
	*slot = l
	return l
}

func (t *Table) layouts(options []Value, plain bool) []*layout {
	layouts := make([]*layout, len(options))
	for i, option := range options {
		layouts[i] = t.layout(option, plain)
	}
	return layouts
}

// maxBars is the most bars in a row. A game that has so many keeps its braces.
const maxBars = 4

func (t *Table) layOutSides(l *layout, g Value, plain bool) {
	left, right := t.sortedOptions(g)
	sides := [2][]*layout{t.layouts(left, plain), t.layouts(right, plain)}
	bare := func(side []*layout) bool { return !plain && len(side) == 1 && side[0].bars < maxBars }
	l.bars = 1
	for _, side := range sides {
		if bare(side) {
			l.bars = max(l.bars, side[0].bars+1)
		}
	}
	for i, side := range sides {
		if i == 1 {
			l.add(strings.Repeat("|", l.bars), nil, false)
		}
		if bare(side) {
			l.add("", side[0], true)
		} else {
			l.addList(side)
		}
	}
}

// layOutName lays out a switch, a tiny or an uptimal, and reports false for any other game.
func (t *Table) layOutName(l *layout, g Value) bool {
	if n := t.nodes[g]; (n.left == -n.right || n.left&1 == 0) && t.Neg(g) == g {
		left, _ := t.sortedOptions(g)
		open, end := "+-", ""
		if len(left) > 1 {
			open, end = "+-{", "}"
		} else if t.layout(left[0], false).joined {
			open, end = "+-(", ")"
		}
		l.add(open, nil, false)
		l.addList(t.layouts(left, false))
		l.add(end, nil, false)
		return true
	}
	stop := t.leftSection(g).number
	if stop != t.rightSection(g).number {
		return false
	}
	number := ""
	if stop != 0 {
		number = t.Text(stop)
	}
	for _, sign := range []struct {
		g           Value
		tiny, arrow string
	}{{g, "Tiny(", "^"}, {t.Neg(g), "Miny(", "v"}} {
		if threat, ok := t.asTiny(sign.g); ok {
			l.add(number+sign.tiny, t.layout(threat, false), false)
			l.add(")", nil, false)
			l.joined = true
			return true
		}
		if u := t.asUptimal(sign.g); u.n > 0 {
			l.add(number+sign.arrow+u.text(), nil, false)
			l.joined = stop != 0 || u.star != 0
			return true
		}
	}
	return false
}

func (s symbol) text(plain bool) string {
	text := ""
	if s.number.sign() != 0 || s.isNumber() {
		text = s.number.String()
	}
	arrow, ups := "^", s.ups
	if ups < 0 {
		arrow, ups = "v", -ups
	}
	if ups == 2 && !plain {
		text += arrow + arrow
	} else {
		text += counted(arrow, ups)
	}
	return text + counted("*", s.star)
}

func counted(sign string, n int64) string {
	switch n {
	case 0:
		return ""
	case 1:
		return sign
	}
	return sign + strconv.FormatInt(n, 10)
}

// sortedOptions returns the options of a value that is not symbolic, in printing order.
func (t *Table) sortedOptions(g Value) (left, right []Value) {
	left, right = t.Options(g)
	f := t.factsOf(g)
	if f.sorted == nil {
		sorted := slices.Concat(left, right)
		slices.SortFunc(sorted[:len(left)], t.printingOrder)
		slices.SortFunc(sorted[len(left):], t.printingOrder)
		f.sorted = sorted
	}
	return f.sorted[:len(left)], f.sorted[len(left):]
}

// rank puts numbers first in a list of options, and then nimbers.
func (s symbol) rank() int {
	switch {
	case s.isNumber():
		return 0
	case s.isNimber():
		return 1
	}
	return 2
}

// printingOrder is a total order that depends on the values alone.
func (t *Table) printingOrder(g, h Value) int {
	if g == h {
		return 0
	}
	t.budget.Spend(1)
	x, xSymbolic := t.asSymbol(g)
	y, ySymbolic := t.asSymbol(h)
	switch {
	case xSymbolic && ySymbolic:
		return cmp.Or(cmp.Compare(x.rank(), y.rank()), x.number.compare(y.number),
			cmp.Compare(max(x.ups, -x.ups), max(y.ups, -y.ups)), cmp.Compare(x.ups, y.ups), cmp.Compare(x.star, y.star))
	case xSymbolic:
		return -1
	case ySymbolic:
		return 1
	}
	t.budget.Enter()
	gLeft, gRight := t.sortedOptions(g)
	hLeft, hRight := t.sortedOptions(h)
	order := slices.CompareFunc(gLeft, hLeft, t.printingOrder)
	if order == 0 {
		order = slices.CompareFunc(gRight, hRight, t.printingOrder)
	}
	t.budget.Leave()
	return order
}
