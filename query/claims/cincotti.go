package claims

import (
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
)

// cincotti returns the claims about three-player numbers and 3D Domineering.
func cincotti() []Claim {
	numbers := paper{"Alessandro Cincotti (2005)" + chang, "cutblock"}
	boxes := paper{"Alessandro Cincotti (2008)" + chang, "domineering3d"}
	return []Claim{
		numbers.claim("cincotti-classes", "Numbers take exactly 11 signs: ===, <<< and the rotations of ><<, ==< and =<<.", elevenClasses),
		numbers.claim("cincotti-class-and-winner", "The class of a number need not fix its winner under elimination.", classLeavesWinnerOpen),
		boxes.claim("cincotti-flat-boxes", "In a box with a side of 1, other than 1x1x1, the other two players play ordinary Domineering.", flatBoxes),
		boxes.claim("cincotti-idle-player", "The player whose side of a box is 1 never wins.", idlePlayerLoses),
		boxes.claim("cincotti-boxes", "Most of the 35 boxes with sides from 2 and side sum up to 10 have no forced winner.", mostBoxesAreQ),
		boxes.claim("cincotti-towers", "On 2x2xZ with Z even and at least 4, neither Left nor Center can force a win, whoever starts.", towers),
	}
}

var numberSigns = []string{"===", "<<<", "><<", "<><", "<<>", "==<", "=<=", "<==", "=<<", "<=<", "<<="}

// eachNumber visits the numbers born by day 2, and then those of Cutblock.
func (s *Search) eachNumber(visit func(p solver.Position, signs string)) {
	try := func(p solver.Position) {
		if signs, isNumber := strings.CutSuffix(s.byForm(p, solver.Cincotti), ":number"); isNumber {
			visit(p, signs)
		}
	}
	for _, g := range smallGames(s.Forms()) {
		try(s.Literal(g))
	}
	s.Covered("the numbers born by day 2")
	s.sweep(14, 3, try)
}

func elevenClasses(s *Search) {
	s.convention = solver.Cincotti
	unseen := slices.Clone(numberSigns)
	s.eachNumber(func(p solver.Position, signs string) {
		if !slices.Contains(numberSigns, signs) {
			s.Refute(p.String(), "", "g is a number with the signs %s", signs)
		}
		unseen = slices.DeleteFunc(unseen, func(other string) bool { return other == signs })
	})
	if len(unseen) > 0 {
		s.Lacks("no number that was tried has the signs %s", strings.Join(unseen, " or "))
	}
}

func classLeavesWinnerOpen(s *Search) {
	type example struct{ game, outcome string }
	first, found := map[string]example{}, false
	s.eachNumber(func(p solver.Position, signs string) {
		outcome := s.byForm(p, solver.Elimination)
		if earlier, ok := first[signs]; !ok {
			first[signs] = example{p.String(), outcome}
		} else if !found && earlier.outcome != outcome {
			found = true
			s.Covered("%s is %s and %s is %s, both in %s", earlier.game, earlier.outcome, p, outcome, signs)
		}
	})
	if !found {
		s.Lacks("in each class, the numbers that were tried have one outcome")
	}
}

const flatSide = 5

func flat() []sides {
	return slices.DeleteFunc(boxesWithin(1, flatSide, 2*flatSide+1), func(b sides) bool { return !slices.Contains(b[:], 1) })
}

func flatBoxes(s *Search) {
	twoPlayers := Search{Solver: s.solverOf("domineering"), ctx: s.ctx}
	for _, b := range flat()[1:] {
		// The player after the idle one is Left, whose dominoes span two rows.
		idle := slices.Index(b[:], 1)
		left, right := (idle+1)%3, (idle+2)%3
		rectangle := strings.Join(slices.Repeat([]string{strings.Repeat(".", b[right])}, b[left]), "/")
		rename := strings.NewReplacer("L", players[left:left+1], "R", players[right:right+1])
		winners := rename.Replace(twoPlayers.outcome(rectangle, solver.Podium))
		var want [3]byte
		want[idle], want[left], want[right] = winners[0], winners[0], winners[1]
		s.expect(b.String(), s.outcome(b.String(), ""), string(want[:]), "g is %s, but Domineering gives %s")
	}
	s.Covered("such boxes with sides up to %d", flatSide)
}

func idlePlayerLoses(s *Search) {
	s.Covered("such boxes with sides up to %d", flatSide)
	s.eachBox(flat(), func(b sides, outcome string) {
		if slices.ContainsFunc([]byte(outcome), func(winner byte) bool { return winner != 'Q' && b[strings.IndexByte(players, winner)] == 1 }) {
			s.Refute(b.String(), "", "g is %s", outcome)
		}
	})
}

func mostBoxesAreQ(s *Search) {
	boxes := boxesWithin(2, 6, 10)
	var forced []string
	for _, b := range boxes {
		outcome := s.outcome(b.String(), "")
		if outcome != "QQQ" {
			forced = append(forced, b.String()+" "+outcome)
		}
	}
	if 2*len(forced) >= len(boxes) {
		s.Refute("", "", "%d of them have a forced winner", len(forced))
	}
	s.Covered("all %d boxes: %d are QQQ, and the others %s", len(boxes), len(boxes)-len(forced), strings.Join(forced, ", "))
}

func towers(s *Search) {
	const tallest = 12
	var boxes []sides
	for z := 4; z <= tallest; z += 2 {
		boxes = append(boxes, sides{2, 2, z})
	}
	s.Covered("Z up to %d", tallest)
	s.eachBox(boxes, func(b sides, outcome string) {
		if b[0] == 2 && b[1] == 2 && b[2] >= 4 && b[2]%2 == 0 && strings.ContainsAny(outcome, "LC") {
			s.Refute(b.String(), "", "g is %s", outcome)
		}
	})
}
