package solver

import (
	"cmp"
	"hash/maphash"
	"math/bits"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/internal/three"
)

// A search finds who wins a game of any ruleset by following its options, and stops looking at a
// player's moves once one gives him what he wants. Its memory is fixed.
type search struct {
	solver        *Solver
	recent, older map[question]answer
	answered      int64 // questions so far
}

// A question is asked of a position, which it knows by a hash as long as a form's id.
type question struct {
	position [2]uint64
	out      uint32 // a bit for each player who has left
	mover    uint8
	asked    asked
	hero     uint8
}

// asked says what a question's answer is.
type asked uint8

const (
	podiumAsked   asked = iota // the winner
	stuckEnds                  // whether the hero is sure to move last, if a stuck player ends the game
	stuckLeaves                // the same, if a stuck player leaves
	straffinAsked              // a three.Set
	revengeAsked               // a three.Set
	misereAsked                // the winner, if a stuck player wins
	safetyAsked                // whether the hero is sure not to be stuck first
)

type answer uint8

const (
	no answer = iota
	yes
)

// mostAnswers is the size of each of a search's two tables, which come to some 300 MB.
const mostAnswers = 3_500_000

var positionSeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// A starterSearch finds the result for one starter, as its convention spells it.
type starterSearch func(s *search, p Position, starter int) string

func (s *search) outcome(p Position, c *conventionRow) string {
	results := make([]string, s.solver.info.Players)
	for starter := range results {
		results[starter] = c.search(s, p, starter)
	}
	if c.SafeLists {
		return strings.Join(results, listSeparator)
	}
	return c.spell(strings.Join(results, ""))
}

// byPodium searches under a rule by which everyone wants the winner to follow him as closely as possible.
func byPodium(kind asked) starterSearch {
	return func(s *search, p Position, starter int) string {
		players := s.solver.info.Players
		rank := func(q question, winner answer) int { return (int(winner) - int(q.mover) + players) % players }
		rule := searchRule{
			isBest: func(q question, a answer) bool { return uint8(a) == q.mover },
			choose: func(q question, answers []answer) answer {
				switch {
				case len(answers) > 0:
					return slices.MinFunc(answers, func(a, b answer) int { return rank(q, a) - rank(q, b) })
				case kind == misereAsked:
					return answer(q.mover)
				}
				return answer(s.previous(q))
			},
		}
		winner := s.ask(p, question{asked: kind, mover: uint8(starter)}, rule)
		return form.PlayerNames(players)[winner : winner+1]
	}
}

// againstAll is the rule for whether the hero reaches a goal whatever the others do. That has two sides, so it prunes best.
func againstAll(isReachedWhenStuck func(q question) bool) searchRule {
	return searchRule{
		isBest: func(q question, a answer) bool { return a == answerOf(q.mover == q.hero) },
		choose: func(q question, answers []answer) answer {
			if len(answers) == 0 {
				return answerOf(isReachedWhenStuck(q))
			}
			return answers[0] // none is what the mover wants
		},
	}
}

// forcedWinner asks of each player whether he wins against all the others.
func forcedWinner(kind asked) starterSearch {
	return func(s *search, p Position, starter int) string {
		rule := againstAll(func(q question) bool { return s.previous(q) == q.hero })
		for hero, name := range form.PlayerNames(s.solver.info.Players) {
			if s.ask(p, question{asked: kind, mover: uint8(starter), hero: uint8(hero)}, rule) == yes {
				return string(name)
			}
		}
		return "Q"
	}
}

// safePlayers asks of each player whether he can see to it that another is stuck first.
func (s *search) safePlayers(p Position, starter int) string {
	players := s.solver.info.Players
	rule := againstAll(func(q question) bool { return q.mover != q.hero })
	var safe playerSet
	for hero := range players {
		if s.ask(p, question{asked: safetyAsked, mover: uint8(starter), hero: uint8(hero)}, rule) == yes {
			safe |= 1 << hero
		}
	}
	return safe.spell(players)
}

func answerOf(is bool) answer {
	if is {
		return yes
	}
	return no
}

// byRule searches under a rule for three players.
func byRule(kind asked, decide three.Rule) starterSearch {
	rule := searchRule{
		isBest: func(q question, a answer) bool { return a == 1<<q.mover },
		choose: func(q question, answers []answer) answer {
			var results uint8
			for _, a := range answers {
				results |= 1 << a
			}
			return answer(decide(int(q.mover), results))
		},
	}
	return func(s *search, p Position, starter int) string {
		winners := three.Set(s.ask(p, question{asked: kind, mover: uint8(starter)}, rule))
		return string(winners.Letter())
	}
}

// A searchRule gives a position's answer from those of the mover's options.
type searchRule struct {
	// isBest reports whether the mover takes an option at once, whose answer is then the position's.
	isBest func(q question, a answer) bool
	// choose decides if none is best, or the mover is stuck.
	choose func(q question, answers []answer) answer
}

func (s *search) previous(q question) uint8 {
	players := uint8(s.solver.info.Players)
	return (q.mover + players - 1) % players
}

// passed hands the turn to the next player who has not left.
func (s *search) passed(q question) question {
	for {
		q.mover = (q.mover + 1) % uint8(s.solver.info.Players)
		if q.out>>q.mover&1 == 0 {
			return q
		}
	}
}

func (s *search) ask(p Position, q question, rule searchRule) answer {
	q = s.about(q, p)
	a, known := s.recall(q)
	if !known {
		a = s.workOut(p, q, rule)
		s.remember(q, a)
	}
	return a
}

func (s *search) workOut(p Position, q question, rule searchRule) answer {
	next := s.passed(q)
	var options []Position
	for option := range s.solver.options(p, int(q.mover)) {
		a, known := s.recall(s.about(next, option))
		if known && rule.isBest(q, a) { // which spares all the others
			return a
		}
		options = append(options, option)
	}
	if len(options) == 0 && q.asked == stuckLeaves {
		return s.withoutMover(p, q, rule)
	}
	s.solver.enter(p)
	defer s.solver.leave()
	slices.SortStableFunc(options, func(p, q Position) int { return cmp.Compare(p.Size(), q.Size()) })
	answers := make([]answer, len(options))
	for i, option := range options {
		answers[i] = s.ask(option, next, rule)
		if rule.isBest(q, answers[i]) {
			return answers[i]
		}
	}
	return rule.choose(q, answers)
}

// withoutMover goes on after a stuck player has left. The last one left wins.
func (s *search) withoutMover(p Position, q question, rule searchRule) answer {
	if q.mover == q.hero {
		return no
	}
	q.out |= 1 << q.mover
	if bits.OnesCount32(q.out) == s.solver.info.Players-1 {
		return yes
	}
	return s.ask(p, s.passed(q), rule)
}

func (s *search) about(q question, p Position) question {
	spelling := p.String()
	s.solver.budget.Look(walkCost(spelling) / 2) // most positions come here twice
	for i, seed := range positionSeeds {
		q.position[i] = maphash.String(seed, spelling)
	}
	return q
}

func (s *search) recall(q question) (a answer, known bool) {
	a, known = s.recent[q]
	if known {
		return a, true
	}
	a, known = s.older[q]
	if known {
		s.recent[q] = a
	}
	return a, known
}

// remember forgets the older table when the recent one is full.
func (s *search) remember(q question, a answer) {
	s.solver.budget.Spend(1)
	if s.recent == nil || len(s.recent) >= mostAnswers {
		s.recent, s.older = map[question]answer{}, s.recent
	}
	s.recent[q] = a
	s.answered++
}
