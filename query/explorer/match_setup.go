package explorer

import (
	"cmp"

	"github.com/cgtdb/cgtdb/solver"
)

// A setup is what the reader chooses before a game, and the form in which he does.
type setup struct {
	Ruleset, Board, By string
	Convention         solver.Convention
	you, starter       solver.Player
	asked              string // the convention, unless it is the default: a literal game may have another
	// placed is Board if that came as the parameter board, whose cells keep their places.
	placed string

	Players     []player
	Conventions []solver.Convention
	// FixedTurn is set if a position says whose turn it is, so that no starter is chosen.
	FixedTurn bool
	// chosen has the parameters that were given, for links to pass on.
	chosen []string
}

// setupOf reads a request's choices. Beside an error it returns those that it could read.
func setupOf(r *request, ruleset solver.Ruleset) (setup, error) {
	info := ruleset.Info()
	s := setup{
		Ruleset: info.Name, Board: cmp.Or(r.Get("board"), r.Get("game")), placed: r.Get("board"), By: r.Get("by"), Convention: info.Convention,
		Players: playersOf(ruleset), Conventions: solver.Conventions(ruleset), FixedTurn: info.Formless,
	}
	c, err := solver.ParseConvention(ruleset, r.Get("convention"))
	if err != nil {
		return s, err
	}
	s.Convention, s.asked = c, unlessDefault(info, c)
	s.chosen = append(s.chosen, "convention", s.asked)
	you, err := info.ParsePlayer(cmp.Or(r.Get("you"), info.Letter(0)))
	if err != nil {
		return s, err
	}
	s.you, s.starter = you, you
	s.chosen = append(s.chosen, "you", r.Get("you"))
	if r.Get("starter") == "" {
		return s, nil
	}
	starter, err := info.ParsePlayer(r.Get("starter"))
	if err != nil {
		return s, err
	}
	s.starter = starter
	s.chosen = append(s.chosen, "starter", r.Get("starter"))
	return s, nil
}

// You and Starter are the players' letters.
func (s setup) You() string     { return s.Players[s.you].Letter }
func (s setup) Starter() string { return s.Players[s.starter].Letter }

// link returns the address of a page of the ruleset, with the choices kept.
func (s setup) link(path string, pairs ...string) string {
	all := append([]string{"ruleset", s.Ruleset}, pairs...)
	return link(path, append(all, s.chosen...)...)
}

// Editor is the address at which the board is edited.
func (s setup) Editor() string { return s.link("/editor", "board", s.Board) }

// ruleOfPlay returns the convention that ends a game. One that only sorts games into classes has no
// starter and no winner, so the game that it describes is played instead.
func ruleOfPlay(info solver.Info, c solver.Convention) solver.Convention {
	traits := c.Traits()
	switch {
	case traits.ByStarter || info.Formless:
		return c
	case traits.Own:
		return solver.DefaultConvention(info.Players)
	}
	return solver.Elimination // the game of Cincotti's orders and of Propp's lattice
}
