// Package typed finds the spellings that are read as one game where the writer probably meant another.
// The reading itself is [solver.Solver.Parse], and [solver.PlainText] respells typeset text that is no game.
package typed

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cgtdb/cgtdb/solver"
)

// A doubt is a kind of spelling, and what to say where it misleads.
type doubt struct {
	needs   string // any one of these is in such a text, which spares most games the pattern
	pattern *regexp.Regexp
	note    func(g game, match []string) string // empty if this match is harmless
}

var doubts = []doubt{
	// 1/2^2
	{"^", regexp.MustCompile(`[\d/]*\d\s*\^\s*-?\d+`), power},
	// 2*3 and 2 * 3
	{"*", regexp.MustCompile(`(\d+)(\s*)\*(\s*)(\d+)`), product},
	// 2*(3+5)
	{"*", regexp.MustCompile(`\d+\s*\*\s*\([^)]*\)`), productOfSum},
	// (1,2,3) and (0-1)
	{"(", regexp.MustCompile(`\((\s*\d+\s*(?:[,-]\s*\d+\s*)+)\)`), parentheses},
	// A whole term of integers and minus signs, as 3-1 is in 5+3-1
	{"-", regexp.MustCompile(`(?:^|\+\s*\b)([\s-]*\d+(?:\s*-[\s-]*\d+)+)\s*(?:$|\+)`), arithmetic},
	// 1,3-5 and 1-3,5
	{"-", regexp.MustCompile(`\d,\s*(\d+-\d+)|(\d+-\d+),`), notARange},
	// 1,000 and 1 000
	{"0", regexp.MustCompile(`\d+[, ]0\d\d\b`), thousands},
	// +-1 and 3+ -1
	{"-", regexp.MustCompile(`\+ ?-`), plusMinus},
	// x o and t-f
	{" \t-", regexp.MustCompile(`[A-Za-z#][ \t]+[A-Za-z#]|-[ \t]*[A-Za-z#]`), emptyCell},
	// The 0 * of {0 *|0}, and the * 2 of {* 2|0}
	{" \t\n", regexp.MustCompile(`[\d/*^v↑↓⇑⇓]+\s+[*^v↑↓⇑⇓]\d*|[*^v↑↓]\s+\d+`), missingComma},
	// <>. ><>, or a lone cell on each line. C stands for a cell, which is any symbol but those listed.
	{" \t\n", regexp.MustCompile(strings.ReplaceAll(`CC\s+C|C\s+CC|^\s*C(\s*\n\s*C)+\s*$`, "C", `[^\s\d/|+\-,;:=(){}\[\]*^@]`)), gap},
}

// Notes returns a sentence for each kind of doubtful spelling in a game's text. A text that is no game has none.
func Notes(ctx context.Context, s *solver.Solver, text string) (notes []string) {
	if !mayMislead(text) {
		return nil
	}
	g := game{ctx: ctx, solver: s, typed: text, text: solver.PlainText(text)}
	for _, d := range doubts {
		if !strings.ContainsAny(g.text, d.needs) {
			continue
		}
		for _, match := range d.pattern.FindAllStringSubmatch(g.text, mostMatches) {
			if !g.read() {
				return nil
			}
			note := d.note(g, match)
			if note != "" {
				notes = append(notes, note)
				break
			}
		}
	}
	return notes
}

// mayMislead passes over a stored board at a glance, since a file can have millions.
func mayMislead(text string) bool {
	for _, symbol := range []byte(text) {
		if suspect[symbol] {
			return true
		}
	}
	return false
}

var suspect = func() (table [256]bool) {
	for symbol := range table {
		isNeeded := func(d doubt) bool { return strings.IndexByte(d.needs, byte(symbol)) >= 0 }
		table[symbol] = symbol >= utf8.RuneSelf || slices.ContainsFunc(doubts, isNeeded)
	}
	return table
}()

// mostMatches of one kind are looked at, since each may cost a reading.
const mostMatches = 20

type game struct {
	ctx         context.Context
	solver      *solver.Solver
	typed, text string
	position    solver.Position // nil until it is needed
}

func (g *game) read() (ok bool) {
	if g.position == nil {
		g.position, _ = g.solver.Parse(g.ctx, g.typed) // the caller reports a refusal
	}
	return g.position != nil
}

// isPosition reports whether the ruleset itself reads a text.
func (g game) isPosition(text string) bool {
	var err error
	stopped := g.solver.Budget().Run(g.ctx, func() { _, err = g.solver.Ruleset().Parse(g.solver, text) })
	return stopped == nil && err == nil && !g.solver.Info().Literal
}

// hasValues reports whether the text has two-player values in it, even ones that add up to 0.
func (g game) hasValues() bool { return g.solver.Info().Players == 2 && !g.isPosition(g.text) }

func power(g game, match []string) string {
	if !g.hasValues() {
		return ""
	}
	return fmt.Sprintf("in %.40s, ^ is up, not a power: ^2 is two ups. Write a power out, as in 1/4 or 1024", match[0])
}

// product lets 2*3 pass, as values are printed so, unless 2x3 is a position.
func product(g game, match []string) string {
	left, right := match[1], match[4]
	isSpaced := match[2] != "" && match[3] != ""
	rectangle := left + "x" + right
	switch {
	case !g.hasValues():
		return ""
	case g.isPosition(rectangle):
		return fmt.Sprintf("%.40s is %.20s plus the nimber *%.20s; the rectangle is %.40s", match[0], left, right, rectangle)
	case isSpaced:
		return fmt.Sprintf("%.40s is %.20s plus the nimber *%.20s, not a product", match[0], left, right)
	}
	return ""
}

func productOfSum(g game, match []string) string {
	if !g.hasValues() {
		return ""
	}
	return fmt.Sprintf("%.40s is a number plus a nimber, not a product", match[0])
}

// missingComma finds {0 *|0}, which is not {0,*|0}.
func missingComma(g game, match []string) string {
	if !strings.Contains(g.text, "{") || !g.hasValues() {
		return ""
	}
	return fmt.Sprintf("%.40s is one game: a space does not part options, so write a comma between two", match[0])
}

// emptyCell finds t-f and x o. Whoever writes an empty cell as a dash or a space writes no dots.
func emptyCell(g game, _ []string) string {
	board, isBoard := g.solver.Ruleset().(solver.BoardGame)
	if !isBoard || !strings.Contains(board.Notation().Symbols(), ".") {
		return ""
	}
	if strings.ContainsAny(g.text, ".0123456789") || g.isPosition(g.text) {
		return ""
	}
	return fmt.Sprintf("a space is no cell and - subtracts, so the game is %.60s; write an empty cell as a dot", g.position)
}

// parentheses finds (1,2,3) among heaps, and (0-1) among graphs.
func parentheses(g game, match []string) string {
	inside, info := strings.TrimSpace(match[1]), g.solver.Info()
	isNumber := info.Players == 3 && strings.Count(inside, ",") == 2 && !strings.Contains(inside, "-")
	isDifference := info.Players == 2 && !strings.Contains(inside, ",")
	switch {
	case g.isPosition(g.text) || !g.isPosition(inside):
		return ""
	case isNumber:
		return fmt.Sprintf("%.40s is Greene's number, a sum of free moves; the position of %.40s is %.40s, without parentheses", match[0], info.Name, inside)
	case isDifference:
		return fmt.Sprintf("%.40s is a difference of integers; the position of %.40s is [%.40s]", match[0], info.Name, inside)
	}
	return ""
}

// arithmetic finds the term 3-1 among heaps, and -0-1 or 0--1 among graphs.
func arithmetic(g game, match []string) string {
	term := strings.TrimSpace(match[1])
	hasEdgesOrHeaps := g.isPosition("0-1") || g.isPosition("2")
	if !hasEdgesOrHeaps || g.isPosition(term) {
		return ""
	}
	value, err := g.solver.Parse(g.ctx, term)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%.40s is read as integers, which come to %.40s; put a position of %.40s in square brackets to subtract it",
		term, value, g.solver.Info().Name)
}

// notARange finds 1,3-5 among heaps. In braces, a comma parts options.
func notARange(g game, match []string) string {
	if strings.Contains(g.text, "{") || !g.isPosition("2") || !g.hasValues() {
		return ""
	}
	return fmt.Sprintf("%.40s is no range: all the heaps after - are subtracted from all before it", cmp.Or(match[1], match[2]))
}

func thousands(g game, match []string) string {
	if solver.IsLiteral(g.position) || g.solver.Info().Formless {
		return ""
	}
	return fmt.Sprintf("%.40s is two numbers; write one without a separator of thousands", match[0])
}

// plusMinus tells which way a typeset minus after a plus went.
func plusMinus(g game, _ []string) string {
	if !strings.Contains(g.typed, "+−") && !strings.Contains(g.typed, "+–") || !g.hasValues() {
		return ""
	}
	return fmt.Sprintf("a typeset minus after + is read as in %.40s; write ±1 for a switch, and +(-1) to add a negative", g.text)
}

// gap finds the space or the line break that a ruleset skips, where a writer saw the end of a row or of a term.
func gap(g game, _ []string) string {
	joined, err := g.solver.Parse(g.ctx, strings.Join(strings.Fields(g.text), ""))
	if err != nil || solver.IsLiteral(joined) || joined.String() != g.position.String() {
		return ""
	}
	return fmt.Sprintf("spaces and line breaks separate nothing here, so the game is %.60s; join rows with / and terms with +", joined)
}
