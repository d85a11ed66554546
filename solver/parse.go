package solver

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
)

// Parse reads a game: positions of the ruleset and literal games, joined by +.
// Bad text gives an error of package input.
func (s *Solver) Parse(ctx context.Context, text string) (p Position, err error) {
	if limit := s.budget.Limits().Length; len(text) > limit {
		return nil, &input.LimitError{Limit: "length", Max: int64(limit)}
	}
	if scan.Trim(text) == "" {
		return nil, input.Syntax(text, 0, "the game is empty; the game without moves is written 0")
	}
	stopped := s.budget.Run(ctx, func() {
		p, err = s.parse(text)
		if err == nil && IsLiteral(p) {
			_ = p.String() // spelling a literal game is work too
		}
	})
	if stopped != nil {
		return nil, stopped
	}
	return p, err
}

func (s *Solver) parse(text string) (Position, error) {
	p, err := s.ruleset.Parse(s, text)
	if !mayBeLiteral(err) {
		return p, err
	}
	var terms []Position
	literals := 0
	for start, term := range scan.Terms(text, s.info.Players == 2) {
		if term == text && !s.looksLiteral(term) {
			return nil, cmp.Or(s.operationOnPosition(term, err), err)
		}
		if isSwitchAfterTerm(text, start, term) {
			start, term = start-1, "0"+term
		}
		p, termErr := s.parseTerm(term)
		if termErr != nil {
			return nil, input.Within(text, start, termErr)
		}
		if IsLiteral(p) {
			literals++
		}
		terms = append(terms, p)
	}
	if literals == 0 {
		return nil, err
	}
	if s.info.Formless && literals < len(terms) {
		return nil, input.Errorf("a position of %s has no form, so nothing can be added to it", s.info.Name)
	}
	return s.Sum(terms...), nil
}

// mayBeLiteral reports whether a ruleset's error leaves a text to be read as a literal game.
func mayBeLiteral(err error) bool {
	syntax, malformed := errors.AsType[*input.SyntaxError](err)
	return malformed && !syntax.Final
}

// parseTerm prefers the ruleset's reading. If neither reads the term, the one that got further explains.
func (s *Solver) parseTerm(term string) (Position, error) {
	if scan.Trim(term) == "" {
		return nil, input.Syntax(term, len(term), "a game is missing beside +")
	}
	p, err := s.ruleset.Parse(s, term)
	if !mayBeLiteral(err) {
		return p, err
	}
	own, _ := errors.AsType[*input.SyntaxError](err)
	if err := s.operationOnPosition(term, own); err != nil {
		return nil, err
	}
	if !s.looksLiteral(term) {
		return nil, err
	}
	p, err = s.ParseLiteral(term)
	literal, malformed := errors.AsType[*input.SyntaxError](err)
	if malformed && own.Offset > literal.Offset {
		return nil, own
	}
	return p, err
}

// isSwitchAfterTerm finds the +-1:2 of 2x3+-1:2. Its sign takes in the whole ordinal sum, which
// it would not do if the term were read with nothing before it.
func isSwitchAfterTerm(text string, start int, term string) bool {
	return start > 0 && text[start-1] != '+' && strings.HasPrefix(term, "+-") && strings.Contains(term, ":")
}

// operationOnPosition explains a term such as 2x3.Cool(1), which the ruleset has refused, and
// returns nil for any other. It also keeps the 4 of 4.LeftStop from being a number where it is a heap.
func (s *Solver) operationOnPosition(term string, refusal error) error {
	operand, found := scan.CutOperand(term)
	if !found || s.info.Players != 2 || s.info.Literal {
		return nil
	}
	at := len(operand)
	own, _ := errors.AsType[*input.SyntaxError](refusal)
	if term[at] == ':' && own.Offset > at {
		return nil // the colon is the ruleset's own
	}
	operand = scan.Trim(operand)
	bare := strings.TrimSuffix(strings.TrimPrefix(operand, "("), ")")
	if strings.HasPrefix(operand, "(") && !s.looksLiteral(bare) {
		operand = bare
	}
	if operand == "" || operand == "0" || !s.isTaken(operand) {
		return nil
	}
	return input.Syntax(term, at, "an operation takes a value, and %.40s is a position of %s: write its value there, in parentheses",
		operand, s.info.Name)
}

// looksLiteral reports whether a term begins as a literal game does.
func (s *Solver) looksLiteral(term string) bool {
	in := scan.Scanner{Text: scan.Trim(term)}
	if in.Text == "0" || in.Sees("{", "[", "(", "*") {
		return true
	}
	number := in.Digits() != ""
	switch {
	case s.info.Players > 2:
		return number && in.Accept("_")
	case in.SeesDotAndName():
		return number
	case number: // up to any operation, such a value has no comma, and no letters but those of v, Tiny and Miny
		operand, _ := scan.CutOperand(term)
		return !strings.ContainsFunc(operand, func(r rune) bool {
			return r == ',' || unicode.IsLetter(r) && !strings.ContainsRune("vTinyM", r)
		})
	}
	return in.Sees("+", "-", "^", "v", "±", "↑", "↓", "Tiny", "Miny")
}
