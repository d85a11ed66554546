package claims

import (
	"fmt"
	"math"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
)

// li returns the claims about the podium rule, and Straffin's about what a loser does instead.
func li() []Claim {
	li := paper{"S.-Y. R. Li, N-person Nim and N-person Moore's games (1978)", "nim"}
	straffin := paper{"Philip Straffin (1985)" + chang, "nim"}
	return []Claim{
		li.claim("li-nim", "The player before the starter wins N-player Nim exactly when, for each binary digit, "+
			"the number of heaps that have it is a multiple of N.", digitRule(1)),
		li.about("moore:2").claim("li-moore", "The player before the starter wins N-player Moore's Nim, with moves in up to K heaps, exactly when, "+
			"for each binary digit, the number of heaps that have it is a multiple of NK-K+1.", digitRule(2, 3)),
		fromFile("greene-podium-examples"),
		straffin.claim("straffin-decisions", "Given the starter, each game is a win for one player or a decision by one player, "+
			"with no rule for how he decides.", winOrDecision(solver.Straffin)),
		straffin.claim("straffin-revenge", "Under McCarthy's revenge rule, given the starter, "+
			"each game is a win for one player or a decision by one player.", winOrDecision(solver.Revenge)),
	}
}

// digitRule checks Li's theorem for each of the given values of K. The claim's ruleset has the first.
func digitRule(spans ...int) func(*Search) {
	const size, mostPlayers = 16, 5
	return func(s *Search) {
		for _, span := range spans {
			for n := 2; n <= mostPlayers; n++ {
				other := &Search{Solver: s.solverOf(fmt.Sprintf("moore:%d:%d", span, n)), ctx: s.ctx, evidence: s.evidence, convention: solver.Podium}
				other.sweep(size, size, func(p solver.Position) { other.checkDigits(p, other.byForm(p, solver.Podium), span) })
				s.evidence = other.evidence
			}
			s.Covered("all heaps with a total up to %d, for K = %d and N up to %d", size, span, mostPlayers)
		}
		// A stored size stops at the largest 32-bit number, and so tells nothing of the digits there.
		s.Each(math.MaxInt32-1, math.MaxInt32, func(p solver.Position, outcome string) { s.checkDigits(p, outcome, spans[0]) })
	}
}

func (s *Search) checkDigits(p solver.Position, outcome string, span int) {
	n := s.Info().Players
	previousWins := solver.Podium.Ending(s.Info(), solver.Outcome(outcome), 0).Winner == solver.Player(n-1)
	balanced := digitsBalance(p, n*span-span+1)
	if balanced && !previousWins {
		s.Refute(p.String(), "", "g is %s, though its digits balance", outcome)
	} else if !balanced && previousWins {
		s.Refute(p.String(), "", "g is %s, though its digits do not balance", outcome)
	}
}

func digitsBalance(p solver.Position, modulus int) bool {
	for digit := range 31 {
		heaps := 0
		for _, heap := range p.Parts() {
			heaps += heap.Size() >> digit & 1
		}
		if heaps%modulus != 0 {
			return false
		}
	}
	return true
}

func winOrDecision(c solver.Convention) func(*Search) {
	const size = 20
	return func(s *Search) {
		s.convention = c
		s.sweep(size, size, func(p solver.Position) {
			outcome := s.byForm(p, c)
			if strings.Contains(outcome, "Q") {
				s.Refute(p.String(), "", "g is %s under %s: all three players may still win", outcome, c)
			}
		})
	}
}
