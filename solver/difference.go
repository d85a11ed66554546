package solver

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
)

// edgeList is how a graph begins. Among heaps, 0-1,1-2 would be 0 less the heaps 1,1 less 2.
var edgeList = regexp.MustCompile(`^\s*\d+-\d+[,\s]+\d+-\d`)

// readDifference reads a term such as 2x3-(2x2+1) or -2x3. No ruleset knows its positions' negatives,
// so a difference that subtracts a position is reduced to its value.
func (s *Solver) readDifference(term string, signs []int) (Position, error) {
	if edgeList.MatchString(term) && !s.writesMinus() {
		return nil, scan.Final(input.Syntax(term, signs[0], "these look like edges, but %s has no graphs; to subtract, put spaces around -", s.info.Name))
	}
	isNegation := scan.Trim(term[:signs[0]]) == ""
	if isNegation && len(signs) > 1 { // the first sign may belong to a number, as in -1^
		isNegation, signs = false, signs[1:]
	}
	var games, subtracted []Position
	if !isNegation {
		first, err := s.readOperand(term, 0, signs[0])
		if err != nil {
			return nil, err
		}
		games = append(games, first)
	}
	ends := append(signs[1:], len(term))
	for i, sign := range signs {
		p, err := s.readOperand(term, sign+1, ends[i])
		if err != nil {
			return nil, err
		}
		subtracted = append(subtracted, p)
	}
	switch {
	case s.info.Players != 2:
		return nil, scan.Final(input.Syntax(term, signs[0], "a game of %d players has no negative, so it cannot be subtracted", s.info.Players))
	case s.info.Formless:
		return nil, input.Errorf("a position of %s has no form, so it has no negative", s.info.Name)
	}
	for _, p := range subtracted {
		games = append(games, s.LiteralValue(s.Values().Neg(s.Value(p))))
	}
	difference := s.Sum(games...)
	if slices.ContainsFunc(subtracted, hasPosition) {
		return s.LiteralValue(s.Value(difference)), nil
	}
	return difference, nil
}

// hasPosition reports whether a game has a term that is not literal.
func hasPosition(p Position) bool {
	return slices.ContainsFunc(Terms(p), func(term Position) bool { return !IsLiteral(term) })
}

func (s *Solver) readOperand(term string, start, end int) (Position, error) {
	operand := term[start:end]
	if scan.Trim(operand) == "" {
		return nil, input.Syntax(term, end, "a game is missing beside -")
	}
	game, err := s.readTerm(operand)
	return game.position, input.Within(term, start, err)
}

// minusSigns returns the offsets of those that subtract, outside any brackets. Where the ruleset has a use
// for the sign, as in the edge 0-1, it subtracts only at the start and beside a bracket.
func (s *Solver) minusSigns(term string) (signs []int) {
	if !strings.Contains(term, "-") {
		return nil
	}
	isRulesetOwn := s.writesMinus()
	for at := range scan.Outside(term, '-') {
		before := strings.TrimRight(term[:at], scan.Spaces)
		after := strings.TrimLeft(term[at+1:], scan.Spaces)
		isSign := endsInOneOf(before, "+-:")
		isApart := before == "" || endsInOneOf(before, ")]") || beginsWithOneOf(after, "([")
		if !isSign && (isApart || !isRulesetOwn) {
			signs = append(signs, at)
		}
	}
	return signs
}

func beginsWithOneOf(text, symbols string) bool {
	return text != "" && strings.Contains(symbols, text[:1])
}

func endsInOneOf(text, symbols string) bool {
	return text != "" && strings.Contains(symbols, text[len(text)-1:])
}

// writesMinus reports whether the ruleset's positions can have a minus sign in them.
func (s *Solver) writesMinus() bool {
	board, isBoard := s.ruleset.(BoardGame)
	if isBoard {
		return strings.Contains(board.Notation().Symbols(), "-")
	}
	return strings.Contains(s.info.Example, "-") || s.isTaken("0-1")
}
