// Package scan is what the parsers of games have in common.
package scan

import (
	"cmp"
	"errors"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/cgtdb/cgtdb/solver/input"
)

// Spaces are the bytes that a game's text may be padded with.
const Spaces = " \t\r\n"

// Trim removes the padding.
func Trim(text string) string { return strings.Trim(text, Spaces) }

// Terms yields each term of a sum, still padded, with its offset. A + between brackets joins
// nothing. If switches is set, neither does that of +-1, which begins a term of its own,
// nor a sign after the colon of an ordinal sum.
func Terms(text string, switches bool) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, depth := 0, 0
		for i := range len(text) {
			depth += nesting(text[i])
			if text[i] != '+' || depth != 0 {
				continue
			}
			isSwitch := switches && strings.HasPrefix(text[i:], "+-")
			before := Trim(text[start:i])
			if isSwitch && before == "" || switches && strings.HasSuffix(before, ":") {
				continue
			}
			if !yield(start, text[start:i]) {
				return
			}
			start = i
			if !isSwitch {
				start++
			}
		}
		yield(start, text[start:])
	}
}

// Outside yields the offsets at which a symbol stands outside all brackets.
func Outside(text string, symbol byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		depth := 0
		for i := range len(text) {
			depth += nesting(text[i])
			if text[i] == symbol && depth == 0 && !yield(i) {
				return
			}
		}
	}
}

// nesting is 1 for a bracket that opens, and -1 for one that closes.
func nesting(symbol byte) int {
	switch symbol {
	case '{', '(', '[':
		return 1
	case '}', ')', ']':
		return -1
	}
	return 0
}

// Unbracket returns what is inside a term that one pair of round or square brackets encloses.
func Unbracket(term string) (inside string, ok bool) {
	term = Trim(term)
	closer := byte(')')
	if strings.HasPrefix(term, "[") {
		closer = ']'
	} else if !strings.HasPrefix(term, "(") {
		return "", false
	}
	for end := range Outside(term, closer) { // only the first matters: in (1)+(2) it is not at the end
		return term[1:end], end == len(term)-1 && Trim(term[1:end]) != ""
	}
	return "", false
}

// ReadTerms calls read for each term but 0, and places its error in the whole text.
// A blank term is an error with the given cause.
func ReadTerms(text, blank string, read func(term string) error) error {
	for start, term := range Terms(text, false) {
		switch Trim(term) {
		case "":
			return input.Syntax(text, start+len(term), "%s", blank)
		case "0":
			continue
		}
		if err := read(term); err != nil {
			return input.Within(text, start, err)
		}
	}
	return nil
}

// Final marks a syntax error as [input.SyntaxError.Final], and returns it.
func Final(err error) error {
	if syntax, ok := errors.AsType[*input.SyntaxError](err); ok {
		syntax.Final = true
	}
	return err
}

// A Scanner is a place in a text.
type Scanner struct {
	Text string
	At   int
	Noun string // what Unexpected calls the text, if not a position
}

// Done reports whether the whole text is read.
func (s *Scanner) Done() bool { return s.At == len(s.Text) }

// Peek returns the next byte, or 0 at the end.
func (s *Scanner) Peek() byte {
	if s.Done() {
		return 0
	}
	return s.Text[s.At]
}

// SkipSpace reads any spaces.
func (s *Scanner) SkipSpace() {
	for s.Peek() <= ' ' && strings.IndexByte(Spaces, s.Peek()) >= 0 {
		s.At++
	}
}

// Take reads a token if one of its spellings comes next.
func (s *Scanner) Take(spellings ...string) bool {
	for _, token := range spellings {
		if strings.HasPrefix(s.Text[s.At:], token) {
			s.At += len(token)
			return true
		}
	}
	return false
}

// Sees is like Take, but reads nothing.
func (s Scanner) Sees(spellings ...string) bool { return s.Take(spellings...) }

// Accept is like Take, after any spaces.
func (s *Scanner) Accept(spellings ...string) bool {
	s.SkipSpace()
	return s.Take(spellings...)
}

// SeesDigit reports whether a digit comes next.
func (s *Scanner) SeesDigit() bool { return isDigit(s.Peek()) }

func isDigit(symbol byte) bool { return '0' <= symbol && symbol <= '9' }

// Digits reads any digits.
func (s *Scanner) Digits() string {
	start := s.At
	for s.SeesDigit() {
		s.At++
	}
	return s.Text[start:s.At]
}

// Letters reads any letters of the English alphabet.
func (s *Scanner) Letters() string {
	start := s.At
	for 'a' <= s.Peek() && s.Peek() <= 'z' || 'A' <= s.Peek() && s.Peek() <= 'Z' {
		s.At++
	}
	return s.Text[start:s.At]
}

// SeesDotAndName reports whether a dot and then letters come next, as in 2.Heat(1) but not 2.5.
func (s Scanner) SeesDotAndName() bool {
	if !s.Take(".") {
		return false
	}
	s.SkipSpace()
	return s.Letters() != ""
}

// Rune returns the next character.
func (s *Scanner) Rune() rune {
	next, _ := utf8.DecodeRuneInString(s.Text[s.At:])
	return next
}

// Expected reports that something else is wanted here.
func (s *Scanner) Expected(wanted string) error {
	if s.Done() {
		return input.Syntax(s.Text, s.At, "expected %s, but the text ends", wanted)
	}
	return input.Syntax(s.Text, s.At, "expected %s, not %q", wanted, s.Rune())
}

// Unexpected is another wording of Expected. Each parser keeps the one that it was released with.
func (s *Scanner) Unexpected(wanted string) error {
	if s.Done() {
		return input.Syntax(s.Text, s.At, "the %s ends where %s should be", cmp.Or(s.Noun, "position"), wanted)
	}
	return input.Syntax(s.Text, s.At, "found %q where %s should be", s.Rune(), wanted)
}
