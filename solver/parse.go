package solver

import (
	"context"
	"errors"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
)

const spaces = " \t\r\n"

// Parse reads a game: positions of the ruleset and literal games, joined by +.
// Bad text gives an error of package input.
func (s *Solver) Parse(ctx context.Context, text string) (p Position, err error) {
	if limit := s.budget.Limits().Length; len(text) > limit {
		return nil, &input.LimitError{Limit: "length", Max: int64(limit)}
	}
	if strings.Trim(text, spaces) == "" {
		return nil, input.Syntax(text, 0, "the game is empty; the game without moves is written 0")
	}
	if stopped := s.budget.Run(ctx, func() {
		if p, err = s.parse(text); err == nil && IsLiteral(p) {
			_ = p.String() // spelling a literal game is work too
		}
	}); stopped != nil {
		return nil, stopped
	}
	return p, err
}

func (s *Solver) parse(text string) (Position, error) {
	p, err := s.ruleset.Parse(s, text)
	var syntax *input.SyntaxError
	if !errors.As(err, &syntax) {
		return p, err
	}
	var terms []Position
	literals := 0
	starts := s.termStarts(text)
	for i, start := range starts {
		term := text[start:]
		if i+1 < len(starts) {
			term = strings.TrimSuffix(text[start:starts[i+1]], "+")
		}
		if !s.looksLiteral(term) && len(starts) == 1 {
			return nil, err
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

// termStarts returns where each term of a sum begins. The + of a switch such as +-1 is its own.
func (s *Solver) termStarts(text string) []int {
	starts, depth := []int{0}, 0
	for i := range len(text) {
		switch text[i] {
		case '{', '(', '[':
			depth++
		case '}', ')', ']':
			depth--
		case '+':
			if depth != 0 {
				continue
			}
			if s.info.Players > 2 || !strings.HasPrefix(text[i:], "+-") {
				starts = append(starts, i+1)
			} else if strings.Trim(text[starts[len(starts)-1]:i], spaces) != "" {
				starts = append(starts, i)
			}
		}
	}
	return starts
}

// parseTerm prefers the ruleset's reading. If neither reads the term, the one that got further explains.
func (s *Solver) parseTerm(term string) (Position, error) {
	if strings.Trim(term, spaces) == "" {
		return nil, input.Syntax(term, len(term), "a game is missing beside +")
	}
	p, err := s.ruleset.Parse(s, term)
	var own, literal *input.SyntaxError
	if !errors.As(err, &own) || !s.looksLiteral(term) {
		return p, err
	}
	p, err = s.ParseLiteral(term)
	if errors.As(err, &literal) && own.Offset > literal.Offset {
		return nil, own
	}
	return p, err
}

func (s *Solver) looksLiteral(term string) bool {
	term = strings.Trim(term, spaces)
	rest := strings.TrimLeft(term, "0123456789")
	switch {
	case term == "":
		return false
	case term == "0", strings.ContainsAny(term[:1], "{[(*"):
		return true
	case s.info.Players > 2:
		return rest != term && strings.HasPrefix(strings.TrimLeft(rest, spaces), "_")
	case rest != term:
		return !strings.ContainsAny(term, "xX,")
	}
	for _, opening := range []string{"+", "-", "^", "v", "±", "↑", "↓", "Tiny", "Miny"} {
		if strings.HasPrefix(term, opening) {
			return true
		}
	}
	return false
}

// ParseLiteral reads a sum of literal games, for a ruleset whose positions they are.
// Like [Ruleset.Parse], it runs inside the budget.
func (s *Solver) ParseLiteral(text string) (Position, error) {
	if s.info.Players == 2 {
		v, err := s.Values().Parse(text)
		if err != nil {
			return nil, err
		}
		return s.LiteralValue(v), nil
	}
	return readLiteral(s, text)
}
