package solver

import (
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Convention is a rule for who wins. An [Evaluator] has one of its own beside these.
type Convention string

// The conventions that a form decides.
const (
	Normal      Convention = "normal"      // two players: whoever cannot move loses
	Podium      Convention = "podium"      // Li: the last mover wins, and the stuck player is last
	LastMove    Convention = "last-move"   // Propp: a win must hold against all the others
	Elimination Convention = "elimination" // Cincotti, Propp: a stuck player leaves
	Straffin    Convention = "straffin"    // wins, and decisions between the other two
	Revenge     Convention = "revenge"     // Straffin's, with McCarthy's revenge rule
	Cincotti    Convention = "cincotti"    // the three signs in Cincotti's orders
	Lattice     Convention = "lattice"     // Propp's value in the triangular lattice
)

var formConventions = []Convention{Normal, Podium, LastMove, Elimination, Straffin, Revenge, Cincotti, Lattice}

// players returns the one number of players that c suits, or 0 for any.
func (c Convention) players() int {
	switch c {
	case Normal:
		return 2
	case Straffin, Revenge, Cincotti, Lattice:
		return 3
	}
	return 0
}

// Conventions returns the conventions that apply to a ruleset, its default first.
func Conventions(r Ruleset) []Convention {
	info := r.Info()
	list := []Convention{info.Convention}
	for _, c := range formConventions {
		if !info.Formless && c != info.Convention && (c.players() == 0 || c.players() == info.Players) {
			list = append(list, c)
		}
	}
	return list
}

// ParseConvention returns the named convention if it applies to a ruleset.
// An empty name is the ruleset's default.
func ParseConvention(r Ruleset, name string) (Convention, error) {
	info, c := r.Info(), Convention(strings.ToLower(strings.TrimSpace(name)))
	if c == "" || c == info.Convention {
		return info.Convention, nil
	}
	applicable := Conventions(r)
	if slices.Contains(applicable, c) {
		return c, nil
	}
	names := make([]string, len(applicable))
	for i, known := range applicable {
		names[i] = string(known)
	}
	list := strings.Join(names, ", ")
	switch {
	case !slices.Contains(formConventions, c):
		return "", input.Errorf("unknown convention %.60q; those of %s are %s", name, info.Name, list)
	case info.Formless:
		return "", input.Errorf("convention %s does not suit %s, where the last move does not decide the game; use %s", c, info.Name, list)
	}
	return "", input.Errorf("convention %s needs %d players, and %s has %d; use one of %s", c, c.players(), info.Name, info.Players, list)
}

// Outcome returns the outcome class of one of the solver's forms. The convention must be one that
// a form decides and that suits the number of players.
func (s *Solver) Outcome(g form.Form, c Convention) string {
	switch c {
	case Podium:
		return s.forms.Podium(g)
	case LastMove:
		return s.forms.LastMove(g)
	case Elimination:
		return s.forms.Elimination(g)
	case Straffin:
		return s.forms.Straffin(g)
	case Revenge:
		return s.forms.Revenge(g)
	case Cincotti:
		return s.cincotti(g)
	case Lattice:
		return s.forms.Lattice(g)
	}
	panic("solver: a form does not decide the convention " + string(c))
}

// duelOutcome respells a normal-play class as the winner for each starter, which is all that
// the other conventions say between two players.
func duelOutcome(normal string, c Convention) string {
	switch {
	case c == Normal:
		return normal
	case normal == "N":
		return "LR"
	case normal == "P":
		return "RL"
	}
	return normal + normal
}
