package explorer

import (
	"slices"

	"github.com/cgtdb/cgtdb/internal/typed"
	"github.com/cgtdb/cgtdb/solver"
)

// typedGames are the parameters in which a reader types a game.
var typedGames = []string{"game", "g", "h"}

// spellingNotes points out what is probably a mistake in a text, though it can be read.
func spellingNotes(r *request, s *solver.Solver, text string) []string {
	sentences := []string{}
	for _, note := range typed.Notes(r, s, text) {
		sentences = append(sentences, withoutFlags(note))
	}
	return sentences
}

// noteSpellings gives a request the notes on its games, which the layout shows on any page.
func (e *Explorer) noteSpellings(r *request, ruleset solver.Ruleset) {
	r.spellingNotes = []string{}
	for _, name := range typedGames {
		if r.Get(name) != "" {
			s := solver.New(ruleset, e.optionalLimits())
			r.spellingNotes = append(r.spellingNotes, spellingNotes(r, s, r.Get(name))...)
		}
	}
	r.spellingNotes = slices.Compact(r.spellingNotes)
}
