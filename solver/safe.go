package solver

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/form"
)

// An outcome under a convention with [Traits.SafeLists] has a list of players for each starter, as in L/-/LC.
const (
	listSeparator = "/"
	emptyList     = "-"
)

// A playerSet has a bit for each player.
type playerSet uint32

func (set playerSet) has(p Player) bool { return p >= 0 && set>>p&1 != 0 }

// spell lists the players in the order of play.
func (set playerSet) spell(players int) string {
	var list string
	for p, name := range form.PlayerNames(players) {
		if set.has(Player(p)) {
			list += string(name)
		}
	}
	return cmp.Or(list, emptyList)
}

// readSafeLists returns the safe players for each starter. It takes their letters in any order and either case.
func readSafeLists(text string, players int) (sets []playerSet, ok bool) {
	names := strings.ToUpper(form.PlayerNames(players))
	lists := strings.Split(strings.ToUpper(separators.Replace(text)), listSeparator)
	if len(lists) != players || slices.Contains(lists, "") {
		return nil, false
	}
	sets = make([]playerSet, players)
	for starter, list := range lists {
		if list == emptyList {
			continue
		}
		for _, letter := range list {
			p := playerOf(names, string(letter))
			if p == Nobody || sets[starter].has(p) {
				return nil, false
			}
			sets[starter] |= 1 << p
		}
	}
	return sets, true
}

// parseSafeLists is [Convention.ParseOutcome] for such outcomes.
func parseSafeLists(text string, players int) (Outcome, bool) {
	sets, ok := readSafeLists(text, players)
	if !ok {
		return Outcome(text), false
	}
	lists := make([]string, players)
	for starter, set := range sets {
		lists[starter] = set.spell(players)
	}
	return Outcome(strings.Join(lists, listSeparator)), true
}

// safeEnding is [Convention.Ending] for such outcomes.
func safeEnding(outcome Outcome, players int, starter Player) Ending {
	e := Ending{Winner: Nobody, Decider: Nobody}
	sets, ok := readSafeLists(string(outcome), players)
	if ok {
		e.safe = sets[starter]
		e.Text = e.safe.spell(players)
	}
	return e
}
