package scan

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A Respelling is a typed text in the symbols that the parsers know.
type Respelling struct {
	Text    string
	typed   string
	origins []int32 // for each byte of Text and for its end, the offset in typed; nil if nothing changed
}

// Origin returns the offset in the typed text of one in the respelled text.
func (r Respelling) Origin(offset int) int {
	if r.origins == nil {
		return offset
	}
	return int(r.origins[max(0, min(offset, len(r.Text)))])
}

// Place moves an error about the respelled text to the typed one.
func (r Respelling) Place(err error) error {
	syntax, ok := errors.AsType[*input.SyntaxError](err)
	if !ok || r.origins == nil {
		return err
	}
	return &input.SyntaxError{Text: r.typed, Offset: r.Origin(syntax.Offset), Cause: syntax.Cause, Final: syntax.Final}
}

// typeset has what books, word processors and web pages put for a keyboard's symbols.
// Arrows, × and ± are no stand-ins, so the parsers read those themselves. ★ is left out, as it may be the far star.
var typeset = map[rune]string{
	'−': "-", '–': "-", '‐': "-", '‑': "-", '‒': "-",
	'∗': "*", '⁎': "*", '⋆': "*",
	'⁄': "/", '∕': "/",
	'∣': "|", '│': "|", '‖': "||", '∥': "||", '⦀': "|||",
	'◁': "<", '▷': ">", '…': "...", '∅': "0", '⧾': "Tiny", '⧿': "Miny",
}

// Plain respells typeset symbols, wide letters and fractions such as ½.
func Plain(typed string) Respelling {
	if !strings.ContainsFunc(typed, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return Respelling{Text: typed, typed: typed}
	}
	var text []byte
	var origins []int32
	hasBar := strings.ContainsAny(typed, "|｜∣│‖∥⦀")
	for at, symbol := range typed {
		_, length := utf8.DecodeRuneInString(typed[at:])
		plain := plainSymbol(typed[at:at+length], symbol)
		if symbol == '∅' && hasBar { // it may be no options or the option 0: {∅|∅} is 0 in some books, and * in others
			plain = "∅"
		}
		if mustStayApart(typed[:at], text, plain, symbol) {
			plain = " " + plain
		}
		text = append(text, plain...)
		origins = append(origins, slices.Repeat([]int32{int32(at)}, len(plain))...)
	}
	return Respelling{Text: string(text), typed: typed, origins: append(origins, int32(len(typed)))}
}

func plainSymbol(spelled string, symbol rune) string {
	plain, known := typeset[symbol]
	switch {
	case known:
		return plain
	case symbol < utf8.RuneSelf || symbol == utf8.RuneError:
		return spelled
	case unicode.IsSpace(symbol):
		return " "
	case unicode.Is(unicode.Cf, symbol): // as a byte order mark, it has no width
		return ""
	case isFraction(symbol):
		return strings.ReplaceAll(norm.NFKC.String(spelled), "⁄", "/")
	}
	return width.Fold.String(spelled)
}

func isFraction(symbol rune) bool {
	return '¼' <= symbol && symbol <= '¾' || '⅐' <= symbol && symbol <= '⅞'
}

// mustStayApart keeps 1½ from becoming 11/2, and 3+−1, with a true minus sign, from becoming a switch.
func mustStayApart(typed string, text []byte, plain string, symbol rune) bool {
	if len(text) == 0 || plain == "" {
		return false
	}
	last := text[len(text)-1]
	if symbol == '−' && last == '+' {
		return endsWithOperand(text[:len(text)-1])
	}
	previous, _ := utf8.DecodeLastRuneInString(typed)
	standsIn := func(r rune) bool { return isFraction(r) || r == '∅' }
	return isDigit(last) && isDigit(plain[0]) && (standsIn(symbol) || standsIn(previous))
}

func endsWithOperand(text []byte) bool {
	for _, symbol := range slices.Backward(text) {
		if strings.IndexByte(Spaces, symbol) < 0 {
			return strings.IndexByte("+-({[,|:", symbol) < 0
		}
	}
	return false
}

// Squeezed drops the spaces and tabs of a respelling, but for those that keep apart two numbers, two bars, or + and -.
func (r Respelling) Squeezed() Respelling {
	var text []byte
	var origins []int32
	keep := func(at int) {
		text = append(text, r.Text[at])
		origins = append(origins, int32(r.Origin(at)))
	}
	afterGap := false
	for at, symbol := range []byte(r.Text) {
		isBlank := symbol == ' ' || symbol == '\t'
		if !isBlank && afterGap && len(text) > 0 && gapMatters(text[len(text)-1], symbol) {
			keep(at - 1)
		}
		if !isBlank {
			keep(at)
		}
		afterGap = isBlank
	}
	return Respelling{Text: string(text), typed: r.typed, origins: append(origins, int32(len(r.typed)))}
}

func gapMatters(before, after byte) bool {
	return isDigit(before) && isDigit(after) || before == '|' && after == '|' || before == '+' && after == '-'
}
