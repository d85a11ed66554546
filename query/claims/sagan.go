package claims

import (
	"fmt"
	"math"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
)

func sagan() []Claim {
	alone := paper{"Bruce Sagan, on the monotonic sequence games of Harary, Sagan and West (1983)", "monotonic"}
	joint := paper{"Bruce Sagan with the Otago Theory Group (2007)", "monotonic"}
	return []Claim{
		fromFile("sagan-chain"),
		fromFile("sagan-rationals"),
		fromFile("sagan-rationals-diagonal"),
		alone.at("; his guess is A unless m or n is small").claim("sagan-guess-chain", "On the chain of mn+1, A wins whenever m and n are at least 3.",
			cells{span: "3 <= m <= n with mn up to 24", most: 8, mostProduct: 24}.search),
		joint.at("; the guess is A unless m or n is small").claim("sagan-guess-rationals", "On Q, A wins whenever m and n are at least 3.",
			cells{on: " on=Q", span: "3 <= m <= n <= 11", most: 11, mostProduct: 11 * 11}.search),
		alone.claim("sagan-exchange", "Exchanging m and n never changes the winner from the start.", searchExchanges),
		fromFile("sagan-boolean-lattice"),
		fromFile("boolean-lattice-diagonal"),
	}
}

const wrongWinner = "the outcome is %s, not %s"

func (s *Search) expectWinner(game, want string) {
	s.expect(game, s.outcome(game, ""), want, wrongWinner)
}

func monotonicStart(m, n int, on string) string { return fmt.Sprintf("m=%d n=%d%s", m, n, on) }

// cells are the starting positions with 3 <= m <= n <= most that a guess is tried on.
type cells struct {
	on, span          string
	most, mostProduct int
}

// search adds every stored start with m and n from 3, so that imports carry a guess further.
func (c cells) search(s *Search) {
	for n := 3; n <= c.most; n++ {
		lastM := min(n, c.mostProduct/n)
		for m := 3; m <= lastM; m++ {
			s.expectWinner(monotonicStart(m, n, c.on), "A")
		}
	}
	s.Covered("%s", c.span)
	s.Each(math.MaxInt32, 1, func(p solver.Position, outcome string) {
		var m, n int
		game := p.String()
		abort.Must(fmt.Sscanf(game, "m=%d n=%d", &m, &n))
		if game == monotonicStart(m, n, c.on) && min(m, n) >= 3 {
			s.expect(game, outcome, "A", wrongWinner)
		}
	})
}

// searchExchanges sets the plain solver against the fast one, which takes this symmetry for granted.
func searchExchanges(s *Search) {
	const largest = 6
	for _, on := range []string{"", " on=Q", " on=5", " on=B3"} {
		for m := range largest + 1 {
			for n := range largest + 1 - m {
				exchanged := abort.Must(naive.Monotonic(nil, monotonicStart(n, m, on)))
				s.expectWinner(monotonicStart(m, n, on), exchanged.Winner)
			}
		}
	}
	s.Covered("m+n up to %d, on the chains of mn+1 and of 5, on Q and on B3", largest)
}
