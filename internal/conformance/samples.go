package conformance

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Samples gathers the smallest games that a file brings of each script. Its zero value is empty.
type Samples struct{ byName map[string]*sample }

type sample struct {
	ruleset solver.Ruleset
	games   []game
	offered int
}

type game struct {
	text string
	size int
}

const mostSampled = 200

// Add takes a game as it was typed, with its size. It ignores a ruleset that is built in.
func (s *Samples) Add(r solver.Ruleset, text string, size int) {
	if r.Info().Script == "" {
		return
	}
	name := r.Info().Name
	if s.byName == nil {
		s.byName = map[string]*sample{}
	}
	if s.byName[name] == nil {
		s.byName[name] = &sample{ruleset: r}
	}
	own := s.byName[name]
	own.offered++
	own.games = append(own.games, game{text, size})
	if len(own.games) == 2*mostSampled {
		own.keepSmallest()
	}
}

func (s *sample) keepSmallest() {
	slices.SortStableFunc(s.games, func(g, h game) int { return g.size - h.size })
	s.games = s.games[:min(len(s.games), mostSampled)]
}

// Check runs a short check of each script on its sample, and forgets them. It returns a note for each
// whose shortcuts were not checked on every game.
func (s *Samples) Check(ctx context.Context, limits input.Limits) (notes []string, err error) {
	defer clear(s.byName)
	for _, name := range slices.Sorted(maps.Keys(s.byName)) {
		own := s.byName[name]
		own.keepSmallest()
		options := Options{Work: ShortWork, Limits: limits}
		for _, g := range own.games {
			options.Games = append(options.Games, g.text)
		}
		report, err := Script(ctx, own.ruleset, options)
		if err != nil {
			return nil, err
		}
		checked := len(own.games) - len(report.TooLarge)
		if checked < own.offered && hasShortcuts(own.ruleset) {
			notes = append(notes, fmt.Sprintf("note: the shortcuts of %s are checked in full on %d of these %d games; "+
				"'cgtdb rulesets check %[1]s.star' and 'cgtdb verify --all' go further", name, checked, own.offered))
		}
	}
	return notes, nil
}
