package explorer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
)

// tell says how a game ends, from the reader's side.
func (p *playPage) tell(ending solver.Ending) string {
	m := p.match
	wins, traits := ending.Wins(m.you), m.rule.Traits()
	undecided := ending.Winner == solver.Nobody && ending.Decider == solver.Nobody
	switch {
	case traits.SafeLists && p.Over && !wins:
		return "you lose"
	case traits.SafeLists && !wins:
		return "the others can make you lose"
	case traits.SafeLists && !p.Over:
		return "you are safe"
	case wins:
		return "you win"
	case undecided && traits.Own:
		return "it is a " + ending.Text
	case undecided:
		return "nobody surely wins"
	}
	return resultOf(m.solver.Info(), p.Players, m.rule, ending)
}

// Rule says why the game is over.
func (p *playPage) Rule() string {
	stuck := p.Players[p.match.mover].Name
	traits := p.match.rule.Traits()
	switch {
	case traits.Own:
		return "The game is over, and is judged by its ruleset's own rule."
	case traits.Eliminates:
		return stuck + " cannot move, and so leaves. The last player left wins."
	case traits.StuckWins:
		return stuck + " cannot move, and so wins."
	case traits.SafeLists:
		return stuck + " cannot move, and so is the only loser."
	}
	return stuck + " cannot move, and the last to move wins."
}

// PlayedAsNote says which game is played, if the convention that was asked for is no rule of play.
func (p *playPage) PlayedAsNote() string {
	if p.PlayedAs == p.Convention {
		return ""
	}
	return fmt.Sprintf("The convention %s sorts positions into classes, and names no winner of a game. So this one is played under %s, and every result here is that rule's.",
		p.Convention, p.PlayedAs)
}

// Replies says what has happened since the reader's last move, for one who cannot see the board.
func (p *playPage) Replies() string {
	var said []string
	for _, t := range slices.Backward(p.History) {
		name := p.Player(t.Player).Name
		if t.Move == "" {
			said = append(said, name+" is stuck, and leaves.")
			continue
		}
		if t.Player == p.You {
			break
		}
		said = append(said, name+" played "+t.Move+".")
	}
	slices.Reverse(said)
	return strings.Join(said, " ")
}
