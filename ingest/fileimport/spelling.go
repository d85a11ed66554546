package fileimport

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
)

var (
	// A long exponent would have big.Rat build a number of any size.
	decimal  = regexp.MustCompile(`^[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,3})?$`)
	fraction = regexp.MustCompile(`^([-+]?)(?:(\d+) +)?(\d+) ?/ ?(\d+)$`)
)

const maxNumberLength = 1000

// readNumber reads 3/2 as tables and spreadsheets write it: 3/2, 1 1/2, 1.5, 1,5 or 1.5E+00.
func readNumber(text string) (*big.Rat, bool) {
	if len(text) > maxNumberLength {
		return nil, false
	}
	if decimal.MatchString(text) {
		return new(big.Rat).SetString(strings.Replace(text, ",", ".", 1))
	}
	parts := fraction.FindStringSubmatch(text)
	if parts == nil {
		return nil, false
	}
	integer := func(digits string) *big.Int {
		n, _ := new(big.Int).SetString("0"+digits, 10)
		return n
	}
	if integer(parts[4]).Sign() == 0 {
		return nil, false
	}
	x := new(big.Rat).SetFrac(integer(parts[3]), integer(parts[4]))
	if x.Add(x, new(big.Rat).SetInt(integer(parts[2]))); parts[1] == "-" {
		x.Neg(x)
	}
	return x, true
}

// sameOwnValue compares values in a ruleset's own notation: a word, or a number for each player.
func sameOwnValue(claimed, found string) bool {
	return slices.EqualFunc(strings.Split(strings.Trim(claimed, "()"), ","), strings.Split(found, ","), func(a, b string) bool {
		x, isNumber := readNumber(strings.TrimSpace(a))
		y, isAlsoNumber := readNumber(b)
		return isNumber && isAlsoNumber && x.Cmp(y) == 0 || strings.EqualFold(strings.TrimSpace(a), b)
	})
}

// className holds the words that tables use for outcome classes.
var className = map[string]string{
	"LEFT": "L", "CENTER": "C", "CENTRE": "C", "RIGHT": "R",
	"NEXT": "N", "FIRST": "N", "1ST": "N", "OTHER": "O", "PREVIOUS": "P",
}

// The winner for each starter in the classes that have a name, by number of players.
var namedClasses = map[int]map[string]string{
	2: {"L": "LL", "R": "RR", "N": "LR", "P": "RL", "SECOND": "RL", "2ND": "RL"},
	3: {"L": "LLL", "C": "CCC", "R": "RRR", "N": "LCR", "O": "CRL", "P": "RLC", "Q": "QQQ"},
}

var gaps = strings.NewReplacer(" ", "", ",", "", ".", "")

// sameOutcome reports whether a claim names the outcome class that the solver found.
func sameOutcome(claimed, found string, players int, c solver.Convention) bool {
	switch {
	case claimed == found:
		return true
	case c == solver.Lattice:
		return sameOwnValue(claimed, found)
	case c == solver.Cincotti:
		signs, _, _ := strings.Cut(found, ":")
		return gaps.Replace(claimed) == signs || strings.EqualFold(gaps.Replace(claimed), found)
	}
	claimed = gaps.Replace(claimed)
	switch c {
	case solver.Straffin, solver.Revenge: // here l is a decision, and L a win
		if len(claimed) == players {
			return claimed == found
		}
		return spellOut(claimed, players) == found
	case solver.Normal, solver.Podium, solver.LastMove, solver.Elimination:
		return spellOut(claimed, players) == spellOut(found, players)
	}
	return strings.EqualFold(claimed, found)
}

// spellOut returns a class as the winner for each starter, in capitals.
func spellOut(class string, players int) string {
	class = strings.ToUpper(class)
	if letter, ok := className[class]; ok {
		class = letter
	}
	if winners, ok := namedClasses[players][class]; ok {
		return winners
	}
	return class
}
