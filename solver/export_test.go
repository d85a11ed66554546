package solver

import (
	"slices"
	"testing"

	"github.com/cgtdb/cgtdb/solver/form"
)

// AddMisere adds misère play to the conventions until the test ends: a row, and a rule.
func AddMisere(t *testing.T) Convention {
	released := conventionTable
	t.Cleanup(func() { conventionTable = released })
	conventionTable = append(slices.Clip(released), conventionRow{
		name: "misere", minPlayers: 2, maxPlayers: form.MaxPlayers, Traits: Traits{ByStarter: true},
		classes: true, analyzed: true, rank: rankByPodium, ofForm: fromTable(misere),
	})
	return "misere"
}

func misere(t *form.Table, g form.Form) (outcome string) {
	for starter := range t.Players() {
		outcome += string(form.PlayerNames(t.Players())[misereWinner(t, g, starter)])
	}
	return outcome
}

func misereWinner(t *form.Table, g form.Form, mover int) int {
	n := t.Players()
	var waits []int
	for _, option := range t.Options(g, mover) {
		waits = append(waits, (misereWinner(t, option, (mover+1)%n)-mover+n)%n)
	}
	if waits == nil {
		return mover
	}
	return (mover + slices.Min(waits)) % n
}

// SearchedOutcome runs the general search alone, which a small game never comes to otherwise.
func (s *Solver) SearchedOutcome(p Position, c Convention) (outcome string, ok bool) {
	if c.row().search == nil {
		return "", false
	}
	return (&search{solver: s}).outcome(p, c.row()), true
}
