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

// Parse reads a game: positions of the ruleset and literal games, joined by + or, for two players, by -.
// It takes typeset symbols and spaces, as docs/notation.md lists them. Bad text gives an error of package input.
func (s *Solver) Parse(ctx context.Context, text string) (p Position, err error) {
	game, err := s.readInBudget(ctx, text)
	return game.position, err
}

func (s *Solver) readInBudget(ctx context.Context, text string) (game reading, err error) {
	if limit := s.budget.Limits().Length; len(text) > limit {
		return reading{}, &input.LimitError{Limit: "length", Max: int64(limit)}
	}
	if scan.Trim(text) == "" {
		return reading{}, input.Syntax(text, 0, "the game is empty; the game without moves is written 0")
	}
	stopped := s.budget.Run(ctx, func() {
		game, err = s.read(text)
		if err == nil && IsLiteral(game.position) {
			_ = game.position.String() // spelling a literal game is work too
		}
	})
	if stopped != nil || err != nil {
		return reading{}, cmp.Or(stopped, err)
	}
	return game, nil
}

// readTerms reads term by term a text that the ruleset has refused as a whole.
func (s *Solver) readTerms(text string, refusal error) (reading, error) {
	var terms []Position
	literals, bracketed := 0, 0
	for start, term := range scan.Terms(text, s.info.Players == 2) {
		if isSwitchAfterTerm(text, start, term) {
			start, term = start-1, "0"+term
		}
		game, err := s.readTerm(term)
		if err != nil {
			return reading{}, input.Within(text, start, err)
		}
		_, isBracketed := scan.Unbracket(term)
		switch {
		case !game.isRulesetOwn:
			literals++
		case isBracketed:
			bracketed++
		}
		terms = append(terms, game.position)
	}
	cannotAdd := len(terms) > 1 && (s.info.Entangled || s.info.Formless)
	if literals == 0 && (bracketed == 0 || cannotAdd) {
		return reading{}, refusal
	}
	if s.info.Formless && 0 < literals && literals < len(terms) {
		return reading{}, input.Errorf("a position of %s has no form, so nothing can be added to it", s.info.Name)
	}
	if len(terms) == 1 && literals == 0 {
		return reading{terms[0], true}, nil
	}
	return reading{s.Sum(terms...), literals == 0}, nil
}

// mayBeLiteral reports whether a ruleset's error leaves a text to be read as a literal game.
func mayBeLiteral(err error) bool {
	syntax, malformed := errors.AsType[*input.SyntaxError](err)
	return malformed && !syntax.Final
}

// readTerm prefers the ruleset's reading, then a literal game, and last takes the term apart.
// If none reads it, the one that got furthest explains.
func (s *Solver) readTerm(term string) (reading, error) {
	if scan.Trim(term) == "" {
		return reading{}, input.Syntax(term, len(term), "a game is missing beside +")
	}
	p, refusal := s.ruleset.Parse(s, term)
	if !mayBeLiteral(refusal) {
		return reading{p, true}, refusal
	}
	if err := s.operationOnPosition(term, refusal); err != nil {
		return reading{}, err
	}
	if s.looksLiteral(term) {
		p, err := s.ParseLiteral(term)
		if !mayBeLiteral(err) {
			return reading{p, false}, err
		}
		refusal = furthest(err, refusal)
	}
	operand, isSwitch := strings.CutPrefix(scan.Trim(term), "+-")
	if isSwitch && s.info.Players == 2 && s.isTaken(operand) {
		return reading{}, input.Syntax(term, strings.Index(term, "+-"), "+- is the switch of a value: to subtract a position, write - alone")
	}
	return s.readCompound(term, refusal)
}

// readCompound reads a game in brackets, a difference, or a position with a switch after it.
func (s *Solver) readCompound(term string, refusal error) (game reading, err error) {
	if s.info.Literal && s.info.Players == 2 { // the reader of values has tried all three
		return reading{}, refusal
	}
	signs := s.minusSigns(term)
	inside, isBracketed := scan.Unbracket(term)
	s.budget.Look(len(term)) // each level of brackets reads the text again
	s.budget.Enter()
	switch {
	case isBracketed:
		game, err = s.readPlain(inside)
		err = input.Within(term, strings.IndexAny(term, "([")+1, err)
	case len(signs) > 0:
		game.position, err = s.readDifference(term, signs)
	case strings.Contains(term, "±"):
		game, err = s.readPlain(strings.ReplaceAll(term, "±", "+-")) // which has as many bytes
		err = input.Within(term, 0, err)
	default:
		err = refusal
	}
	s.budget.Leave()
	if mayBeLiteral(err) {
		return reading{}, furthest(refusal, err)
	}
	return game, err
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
	return in.Sees("+", "-", "^", "v", "±", "↑", "↓", "⇑", "⇓", "Tiny", "Miny")
}
