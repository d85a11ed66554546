package solver

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Player is a place in the order of play, from 0.
type Player int

// Nobody stands where there is no such player.
const Nobody Player = -1

// Letters returns the ruleset's letter for each player, in the order of play.
func (i Info) Letters() string { return cmp.Or(i.Names, form.PlayerNames(i.Players)) }

// Letter returns the ruleset's letter for one player.
func (i Info) Letter(p Player) string { return i.Letters()[p : p+1] }

// ParsePlayer reads a player's letter in either case, in the ruleset's own naming or else the common one,
// or his place in the order of play, from 1.
func (i Info) ParsePlayer(letter string) (Player, error) {
	for _, letters := range []string{i.Letters(), form.PlayerNames(i.Players)} {
		if p := playerOf(strings.ToUpper(letters), strings.ToUpper(letter)); p != Nobody && len(letter) == 1 {
			return p, nil
		}
	}
	place, err := strconv.Atoi(letter)
	if err == nil && 1 <= place && place <= i.Players {
		return Player(place - 1), nil
	}
	return Nobody, input.Errorf("unknown player %.20q: those of %s are %s", letter, i.Name, strings.Join(strings.Split(i.Letters(), ""), ", "))
}

// playerOf returns the player who has a letter, or Nobody.
func playerOf(letters, letter string) Player {
	if len(letter) != 1 {
		return Nobody
	}
	return Player(strings.Index(letters, letter))
}
