package explorer

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
)

// A playerKey matches a ruleset's own letters with the common ones. In Hackenbush, C is the third
// player on an edge and the second in an outcome class.
type playerKey struct {
	Ruleset    string
	Convention solver.Convention // the one that uses the own letters
	Players    []keyedPlayer
}

type keyedPlayer struct{ Own, Common, Class string }

// playerKeys returns a key for each of some rulesets that has letters of its own.
func (e *Explorer) playerKeys(rulesets []string) (keys []playerKey) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(rulesets))) {
		info := e.infoOf(name)
		if info.Names == "" || info.Formless { // a formless ruleset has only its own convention
			continue
		}
		common := form.PlayerNames(info.Players)
		key := playerKey{Ruleset: info.Name, Convention: info.Convention}
		for i := range info.Players {
			key.Players = append(key.Players, keyedPlayer{info.Letter(solver.Player(i)), common[i : i+1], colourClass(info.Players, i)})
		}
		keys = append(keys, key)
	}
	return keys
}
