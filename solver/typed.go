package solver

import (
	"errors"
	"regexp"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
)

// PlainText respells the typeset symbols of a text as [Solver.Parse] does, such as − and ½ as - and 1/2.
func PlainText(text string) string { return scan.Plain(text).Text }

// A reading is a game, and whether it is the ruleset's alone. Its position cannot tell: literal games may add up to 0.
type reading struct {
	position     Position
	isRulesetOwn bool
}

// read tries a text as it stands, then with plain symbols, and then without its spaces. So the ruleset
// has the first word on both, and none needs to know how people type.
func (s *Solver) read(text string) (reading, error) {
	p, err := s.ruleset.Parse(s, text)
	if !mayBeLiteral(err) {
		return reading{p, true}, err
	}
	plain := scan.Plain(text)
	var game reading
	if plain.Text == text {
		game, err = s.readTerms(text, err)
	} else {
		game, err = s.readPlain(plain.Text)
	}
	err = plain.Place(err)
	if !mayBeLiteral(err) || !strings.ContainsAny(plain.Text, " \t") {
		return game, err
	}
	return s.readSqueezed(text, plain, err)
}

func (s *Solver) readPlain(text string) (reading, error) {
	p, err := s.ruleset.Parse(s, text)
	if !mayBeLiteral(err) {
		return reading{p, true}, err
	}
	return s.readTerms(text, err)
}

// gapInRow finds a space between two runs of cells, as in "x.. ..o". Spaces after every cell, as in
// "x . o", are only padding. C stands for a cell, which is any symbol but those listed.
var gapInRow = regexp.MustCompile(strings.ReplaceAll(`CC([ \t]+)C|C([ \t]+)CC`, "C", `[^\s\d/|+\-,;:=(){}\[\]*^]`))

// readSqueezed reads a text that was refused with its spaces.
func (s *Solver) readSqueezed(text string, plain scan.Respelling, refusal error) (reading, error) {
	squeezed := plain.Squeezed()
	game, err := s.readPlain(squeezed.Text)
	if err != nil {
		return reading{}, furthest(refusal, squeezed.Place(err))
	}
	gap := gapInRow.FindStringSubmatchIndex(plain.Text)
	if gap != nil && !s.info.Literal {
		at := plain.Origin(max(gap[2], gap[4]))
		return reading{}, input.Syntax(text, at, "this space could mean several things: join rows with / and terms with +, or leave it out")
	}
	return game, nil
}

// furthest chooses between the errors of two ways to read one text. The first stands unless the second got further.
func furthest(first, second error) error {
	a, _ := errors.AsType[*input.SyntaxError](first)
	b, malformed := errors.AsType[*input.SyntaxError](second)
	if malformed && a != nil && b.Offset <= a.Offset {
		return first
	}
	return second
}
