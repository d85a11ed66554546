package script

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// texts is the board of a script that names no kit. Any text is a position, if it can be stored
// and cannot be taken for a sum or a literal game.
type texts struct {
	players int
	// hasNumbers leaves 12 and 1/2 to the script. They are otherwise values, if there are two players.
	hasNumbers bool
}

var (
	freeMoves = regexp.MustCompile(`^[0-9]+ *_`)
	number    = regexp.MustCompile(`^[0-9]+(/[0-9]+)?$`)
	// value has the other short spellings of two-player values, such as -1, 1/2*, ^^ and v3*.
	value = regexp.MustCompile(`^(-?[0-9]+(/[0-9]+)?)?(\^\^?|vv?|[\^v][0-9]+|[\^v]\[[0-9]+\])?(\*[0-9]*)?$|^(-[{(*^v]|[±↑↓]|Tiny|Miny)`)
)

func (t texts) looksLiteral(text string) bool {
	first := text[0]
	switch {
	case strings.IndexByte("{[(*", first) >= 0:
		return true
	case t.players > 2:
		return '0' <= first && first <= '9' && freeMoves.MatchString(text)
	case first < utf8.RuneSelf && strings.IndexByte("0123456789-^vTM", first) < 0:
		return false
	case number.MatchString(text):
		return !t.hasNumbers
	}
	return value.MatchString(text)
}

func (t texts) Read(s *solver.Solver, term string) (string, error) {
	if len(term) > s.Budget().Limits().Length {
		input.Fail(&input.LimitError{Limit: "length", Max: int64(s.Budget().Limits().Length)})
	}
	if t.looksLiteral(term) {
		return "", input.Syntax(term, 0, "it is written as a literal game is, which a position may not be")
	}
	if term[0] == ' ' || term[len(term)-1] == ' ' {
		return "", input.Syntax(term, 0, "a position cannot begin or end with a space")
	}
	if term[0] == '\'' {
		return "", input.Syntax(term, 0, "a position cannot begin with ', which a spreadsheet would drop")
	}
	depth := 0
	for at, symbol := range term {
		switch {
		case symbol == '(' || symbol == '[' || symbol == '{':
			depth++
		case symbol == ')' || symbol == ']' || symbol == '}':
			depth--
		case symbol == utf8.RuneError || !unicode.IsPrint(symbol):
			return "", input.Syntax(term, at, "%q cannot be part of a position", symbol)
		}
	}
	if depth != 0 {
		return "", input.Syntax(term, len(term), "its brackets do not pair off, so it could not be told from the next part of a sum")
	}
	return term, nil
}

func (texts) Normalise(_ *solver.Solver, text string) string { return text }

func (texts) AppendParts(parts []string, _ *solver.Solver, text string) []string {
	return append(parts, text)
}

func (texts) Size(_ *solver.Solver, text string) int         { return utf8.RuneCountInString(text) }
func (texts) Picture(*solver.Solver, string) picture.Picture { return nil }
func (texts) Traits() kit.Traits                             { return kit.Traits{} }

func (texts) NameMoves(s *solver.Solver, text string, player int, moves kit.Moves) []kit.NamedMove {
	return kit.NameEach(moves(s, text, player), func(string) string { return "" })
}
