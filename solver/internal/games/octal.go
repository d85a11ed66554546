package games

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
	"github.com/cgtdb/cgtdb/solver/internal/parameter"
)

type scriptedHeaps interface {
	scripted
	solver.Editor
}

type octal struct {
	scriptedHeaps
	code octalCode
}

// An octalCode has a digit for each number of counters taken, from 0. Its last is not 0.
type octalCode []byte

// What a digit allows a move to leave of a heap.
const (
	leavesNothing = 1 << iota
	leavesOne
	leavesTwo
)

// mostDigits follow the point. They keep the name short enough to store.
const mostDigits = 100

// NewOctal returns the game of Guy and Smith whose parameters are a code and, if not two, the number of players.
func NewOctal(parameters string) (solver.Ruleset, error) {
	text, count, hasCount := strings.Cut(parameters, ":")
	code, err := readOctalCode(text)
	if err != nil {
		return nil, err
	}
	if !hasCount {
		count = "2"
	}
	players, err := parameter.Players("octal:CODE:N", count)
	if err != nil {
		return nil, err
	}
	s := sourceOf("octal", players).with("code", strconv.Quote(code.String()))
	s.name = parameter.Name("octal:"+code.String(), players, 2)
	script, err := s.run()
	if err != nil || players > 2 {
		return script, err
	}
	return octal{script.(scriptedHeaps), code}, nil
}

func readOctalCode(text string) (octalCode, error) {
	whole, fraction, hasPoint := strings.Cut(text, ".")
	switch {
	case !hasPoint:
		return nil, input.Errorf("octal:CODE needs a code with a point, such as 0.77, not %.40q", text)
	case whole != "" && whole != "0" && whole != "4":
		return nil, input.Errorf("the octal code %.40q has %.10q before its point, where only 0 or 4 can be", text, whole)
	}
	code := octalCode{cmp.Or(whole, "0")[0] - '0'}
	for _, digit := range strings.TrimRight(fraction, "0") {
		if digit < '0' || digit > '7' {
			return nil, input.Errorf("digit %d after the point of the octal code %.40q is %q, which is not one of 0 to 7", len(code), text, digit)
		}
		code = append(code, byte(digit-'0'))
	}
	switch {
	case len(code) > 1+mostDigits:
		return nil, input.Errorf("an octal code has at most %d digits after its point", mostDigits)
	case len(code) == 1 && code[0] == 0:
		return nil, input.Errorf("the octal code %.40q allows no move", text)
	}
	return code, nil
}

func (c octalCode) String() string {
	var digits []byte
	for _, digit := range c {
		digits = append(digits, '0'+digit)
	}
	return string(digits[:1]) + "." + cmp.Or(string(digits[1:]), "0")
}

func (r octal) Value(s *solver.Solver, part solver.Position) (conway.Value, bool) {
	sequence := solver.Cache[nimSequence](s)
	sequence.code, sequence.budget = r.code, s.Budget()
	heap := kit.HeapsOf(part.String())[0]
	return s.Values().Nimber(int64(sequence.at(heap))), true
}
