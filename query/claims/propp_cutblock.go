package claims

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// proppCutblock returns the claims about who wins Cutblock and Cutcake.
func proppCutblock() []Claim {
	propp := paper{"James Propp, The Game of Cutblock and Surreal Vectors", "cutblock"}
	const ties = "; a tie goes to whoever has his first turn latest."
	return []Claim{
		fromFile("propp-zero-sums"),
		propp.at(", table").claim("propp-table", "A block with sides up to 3 is won by the owner of the longest side"+ties, longestSideWins),
		propp.at(", Claim 1").claim("propp-claim-1", "If any point meets the conditions for a game's value, exactly one of them is simplest.", oneSimplestPoint),
		propp.at(", Claim 2 and its lemma").claim("propp-claim-2", "The value of a sum of blocks is the sum of their values.", valuesAdd),
		propp.at(", conjecture").claim("propp-rounding-up",
			"A block is won by the owner of the longest side after rounding up to powers of two"+ties, roundingUpWins),
		propp.at(", conjecture").claim("propp-logarithms", "The value of a block is the base-2 logarithms of its sides, rounded up.", valueIsLogarithms),
		propp.at(", offered as an impression").claim("propp-forced-winner", "A small single block always has a forced winner.", blocksHaveWinners),
		propp.at(", conjecture").claim("propp-cubes", "Every cube is RLC.", cubesAreP),
		paper{"a repair of propp-rounding-up, which is not Propp's", "cutblock"}.claim("cutblock-rounding-down",
			"If a block has a forced winner, he owns the longest side after rounding down to powers of two"+ties,
			roundingDownWins),
		propp.about("cutcake").claim("cutcake-rounding-up",
			"A Cutcake block is won by the owner of the longer side after rounding up to powers of two, and on a tie by the second player.",
			cutcakeRule(roundUp)),
		paper{"Berlekamp, Conway and Guy, Winning Ways", "cutcake"}.claim("cutcake-rounding-down",
			"A Cutcake block is won by the owner of the longer side after rounding down to powers of two, and on a tie by the second player.",
			cutcakeRule(roundDown)),
		propp.claim("cutblock-turns", "Turning a block, so that each side goes to the next player, takes outcome abc to (c+1)(a+1)(b+1).", blockTurnRule),
	}
}

// The base-2 logarithms of a side.
func roundUp(side int) int   { return bits.Len(uint(side - 1)) }
func roundDown(side int) int { return bits.Len(uint(side)) - 1 }

// longestSide returns the outcome in which the owner of the longest rounded side wins.
func longestSide(b sides, round func(int) int) string {
	var outcome [3]byte
	for starter := range outcome {
		best := starter
		for _, p := range []int{(starter + 1) % 3, (starter + 2) % 3} {
			if round(b[p]) >= round(b[best]) {
				best = p
			}
		}
		outcome[starter] = players[best]
	}
	return string(outcome[:])
}

func longestSideWins(s *Search) {
	boxes, wrong := boxesWithin(1, 3, 9), 0
	for _, b := range boxes {
		outcome, want := s.outcome(b.String(), ""), longestSide(b, func(side int) int { return side })
		if outcome != want {
			wrong++
			s.Refute(b.String(), "", "g is %s, not %s", outcome, want)
		}
	}
	s.Covered("all %d blocks, of which %d differ", len(boxes), wrong)
}

// searchedBlocks visits the blocks that the pruned search settles at once, and then those stored.
func (s *Search) searchedBlocks(visit func(b sides, outcome string)) {
	const side, sum = 8, 14
	s.Covered("blocks with sides up to %d and side sum up to %d", side, sum)
	s.eachBox(boxesWithin(1, side, sum), visit)
}

func roundingUpWins(s *Search) {
	s.searchedBlocks(func(b sides, outcome string) {
		s.expect(b.String(), outcome, longestSide(b, roundUp), "g is %s, not %s")
	})
}

// roundingDownWins starts from forms, since one of the pruned search's bounds implies the claim.
func roundingDownWins(s *Search) {
	check := func(b sides, outcome string) {
		want := longestSide(b, roundDown)
		if slices.ContainsFunc([]int{0, 1, 2}, func(i int) bool { return outcome[i] != 'Q' && outcome[i] != want[i] }) {
			s.Refute(b.String(), "", "g is %s, but rounding down gives %s", outcome, want)
		}
	}
	s.sweep(27, 1, func(p solver.Position) { check(parseSides(p.String()), s.byForm(p, solver.Elimination)) })
	s.searchedBlocks(check)
}

func blocksHaveWinners(s *Search) {
	s.searchedBlocks(func(b sides, outcome string) {
		if strings.Contains(outcome, "Q") {
			s.Refute(b.String(), "", "g is %s", outcome)
		}
	})
}

func cubesAreP(s *Search) {
	const most = 5
	var cubes []sides
	for n := 1; n <= most; n++ {
		cubes = append(cubes, sides{n, n, n})
	}
	s.Covered("cubes with sides up to %d", most)
	s.eachBox(cubes, func(b sides, outcome string) {
		if b[0] == b[1] && b[1] == b[2] && outcome != inP {
			s.Refute(b.String(), "", "g is %s", outcome)
		}
	})
}

func blockTurnRule(s *Search) {
	const side, sum = 6, 11
	outcomes, boxes := map[sides]string{}, boxesWithin(1, side, sum)
	for _, b := range boxes {
		outcomes[b] = s.outcome(b.String(), "")
	}
	for _, b := range boxes {
		turned := sides{b[2], b[0], b[1]}
		if outcomes[turned] != turnOutcome(outcomes[b]) {
			s.Refute(b.String(), "", "g is %s, but its turn %s is %s", outcomes[b], turned, outcomes[turned])
		}
	}
	s.Covered("blocks with sides up to %d and side sum up to %d", side, sum)
}

// withoutShortcuts hides a ruleset's extras, so that the solver follows its moves.
type withoutShortcuts struct{ solver.Ruleset }

func cutcakeRule(round func(int) int) func(*Search) {
	const most = 32
	return func(s *Search) {
		s.Solver = solver.New(withoutShortcuts{s.Ruleset()}, input.Limits{})
		for a := 1; a <= most; a++ {
			for b := 1; b <= most; b++ {
				block := fmt.Sprintf("%dx%d", a, b)
				want := string("RPL"[1+cmp.Compare(round(a), round(b))])
				s.expect(block, s.outcome(block, solver.Normal), want, "g is in %s, not %s")
			}
		}
		s.Covered("blocks with sides up to %d, solved move by move", most)
	}
}
