package claims

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/compare"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/rhombination"
)

const (
	// hexagon is the size of the first board that a turn keeps. Below it too little can go wrong.
	hexagon = 6
	// solvedAgain is the largest size of the boards that a claim solves one by one while it holds.
	solvedAgain = 14

	inP     = "RLC"
	players = "LCR"
	// oneEach gives each player one free move.
	oneEach = "1_L+1_C+1_R"
)

var greeneThesis = paper{"Katie Greene, Exploration of the Three-Player Partizan Game of Rhombination (2017)", "rhombination"}

// greene returns the claims of Katie Greene's thesis.
func greene() []Claim {
	claim := func(name, place, statement string, search func(*Search)) Claim {
		c := greeneThesis.at(place).claim("greene-"+name, statement, search)
		c.Needs = hexagon
		return c
	}
	return []Claim{
		claim("conjecture-1", ", Conjecture 1", "Every game in P equals 0.", pIsZero),
		fromFile("greene-conjecture-2").with(inMissingClasses()),
		claim("conjecture-3", ", Conjecture 3", "A board plus its turns by 60 and 120 degrees is in P.", turnsCancel),
		claim("conjecture-4", ", Conjecture 4",
			"Numbers are equal exactly when they differ by (k,k,k): so (1,1,1) equals 0, and she argues that 1_L+1_C+1_R does.", numbersCancel),
		claim("figure-3-1", ", Figure 3.1", "1_L >=_L 0, 1_R >=_L 0 and 0 >=_L 1_C, and the same for C and R.", unitsAreOrdered),
		claim("table-3", ", Table 3", "The least birthday of a position in each outcome class is: "+describeTable3()+".", leastBirthdays).
			with(bornBeforeTable3()),
		fromFile("greene-proposition-2"),
		claim("proposition-3", ", Proposition 3", "With g(n) forms of boards and their sums born by day n, g(n) <= 2^(3 g(n-1)).", formsByDay),
		claim("proposition-4", ", Proposition 4", "In Cincotti's order, 0 >_L 1_L+1_C+1_R.", oneEachIsNegative),
		claim("theorem-3-2", ", Theorem 3.2",
			"A turn by 60 degrees takes outcome abc to (c+1)(a+1)(b+1), so a board that it keeps is in N, O or P.", turnRule),
		fromFile("greene-numbers"),
		claim("two-suffice", "", "The winner is the same however the last-placed player plays.", twoSuffice),
	}
}

func pIsZero(s *Search) {
	s.Each(math.MaxInt32, math.MaxInt32, func(g solver.Position, outcome string) {
		if outcome != inP {
			return
		}
		v, err := compare.Games(s.ctx, s.Solver, g, s.Sum(), compare.Options{})
		switch {
		case v.Witness != "":
			s.Refute(g.String(), v.Witness, "g is in P, yet x is in %s and g+x in %s", v.HOutcome, v.GOutcome)
		case v.Equal == compare.No:
			s.Refute(g.String(), "", "g is in P, and its form is not 0")
		}
		abort.On(err)
	})
}

func turnsCancel(s *Search) {
	c := cmp.Or(s.convention, solver.Podium)
	classOfZero := s.byForm(s.Sum(), c)
	s.Each(solvedAgain, 1, func(g solver.Position, _ string) {
		x := s.Sum(abort.Must(rhombination.Turn(g, 60)), abort.Must(rhombination.Turn(g, 120)))
		outcome := compare.SumOutcome(s.Solver, s.Form(g), s.Form(x), c)
		if outcome != classOfZero {
			s.Refute(g.String(), x.String(), "x is the two turns of g, and g+x is in %s", outcome)
		}
	})
}

func (s *Search) sumOutcome(g, x solver.Position) string {
	return compare.SumOutcome(s.Solver, s.Form(g), s.Form(x), solver.Podium)
}

// A relation sets a game g against 0. It is broken by a board x, given the outcomes of g+x and x.
type relation struct {
	g, text string
	broken  func(sum, x string) bool
}

// breakRelations finds the smallest stored board against each relation.
func (s *Search) breakRelations(relations []relation) {
	games := map[string]solver.Position{}
	for _, r := range relations {
		games[r.g] = abort.Must(s.Parse(s.ctx, r.g))
	}
	s.Each(math.MaxInt32, 1, func(x solver.Position, outcome string) {
		relations = slices.DeleteFunc(relations, func(r relation) bool {
			sum := s.sumOutcome(games[r.g], x)
			broken := r.broken(sum, outcome)
			if broken {
				s.Refute(r.g, x.String(), "%s fails: x is in %s and g+x in %s", r.text, outcome, sum)
			}
			return broken
		})
		s.done = len(relations) == 0
	})
	var unbroken []string
	for _, r := range relations {
		unbroken = append(unbroken, r.text)
	}
	if len(unbroken) > 0 {
		s.Covered("none of them breaks %s", strings.Join(unbroken, ", "))
	}
}

func numbersCancel(s *Search) {
	differs := func(sum, x string) bool { return sum != x }
	s.breakRelations([]relation{
		{"(1,1,1)", "(1,1,1) = 0", differs},
		{oneEach, oneEach + " = 0", differs},
	})
}

func unitsAreOrdered(s *Search) {
	var relations []relation
	for p := range players {
		// losesWith reports whether, for some starter, p wins one game and not the other.
		losesWith := func(better, worse string) bool {
			return slices.ContainsFunc([]int{0, 1, 2}, func(i int) bool { return worse[i] == players[p] && better[i] != players[p] })
		}
		unit := func(after int) string { return fmt.Sprintf("1_%c", players[(p+after)%3]) }
		atLeast := fmt.Sprintf(" >=_%c ", players[p])
		relations = append(relations,
			relation{unit(0), unit(0) + atLeast + "0", losesWith},
			relation{unit(2), unit(2) + atLeast + "0", losesWith},
			relation{unit(1), "0" + atLeast + unit(1), func(sum, x string) bool { return losesWith(x, sum) }})
	}
	s.breakRelations(relations)
}

func oneEachIsNegative(s *Search) {
	s.convention = solver.Cincotti
	v := s.Coalition(s.solve(oneEach, solver.Request{}).Form, 0)
	if v == 0 || !s.Values().LessEq(v, 0) {
		s.Refute(oneEach, "", "its coalition value for Left is %s", s.Values().Text(v))
	}
	s.Covered("the one game, whose coalition value for Left is %s", s.Values().Text(v))
}

var nextPlayer = strings.NewReplacer("L", "C", "C", "R", "R", "L")

// turnOutcome takes abc to (c+1)(a+1)(b+1).
func turnOutcome(outcome string) string { return nextPlayer.Replace(outcome[2:] + outcome[:2]) }

func turnRule(s *Search) {
	s.Each(solvedAgain, 1, func(g solver.Position, outcome string) {
		x := abort.Must(rhombination.Turn(g, 60))
		turned := s.Forms().Podium(s.Form(x))
		switch {
		case turned != turnOutcome(outcome):
			s.Refute(g.String(), x.String(), "g is in %s, and its turn x in %s", outcome, turned)
		case x.String() == g.String() && !slices.Contains([]string{"LCR", "CRL", inP}, turned):
			s.Refute(g.String(), "", "a turn keeps g, which is in %s", turned)
		}
	})
}

// twoSuffice lets the last-placed player make every move, and the others any that is best for them.
func twoSuffice(s *Search) {
	s.Each(solvedAgain, 1, func(g solver.Position, outcome string) {
		for starter := range players {
			winner := strings.IndexByte(players, outcome[starter])
			if !alwaysWins(s.Forms(), s.Form(g), starter, winner) {
				s.Refute(g.String(), "", "with %c starting, %c can keep %c from winning",
					players[starter], players[(winner+1)%3], players[winner])
			}
		}
	})
}

// alwaysWins reports whether the winner makes the last move however the player after him plays.
func alwaysWins(forms *form.Table, g form.Form, mover, winner int) bool {
	next, options := (mover+1)%3, forms.Options(g, mover)
	if len(options) == 0 {
		return mover == (winner+1)%3
	}
	for _, option := range options {
		played := mover == (winner+1)%3 || forms.Winner(option, next) == forms.Winner(g, mover)
		if played && !alwaysWins(forms, option, next, winner) {
			return false
		}
	}
	return true
}
