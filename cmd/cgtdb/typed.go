package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/typed"
	"github.com/cgtdb/cgtdb/solver"
)

// noteSpelling says where a game's text may not mean what its writer did.
func noteSpelling(c *cli.Context, s *solver.Solver, text string) {
	for _, doubt := range typed.Notes(c.Context, s, text) {
		note(c, "note: %s", doubt)
	}
}

// notePlayer says whom a flag was taken for, if its letter is one player's in the ruleset's own naming and another's in the common one.
func notePlayer(c *cli.Context, flag string, info solver.Info, taken solver.Player) {
	common := solver.Info{Players: info.Players}
	letter := strings.ToUpper(c.String(flag))
	own, ownErr := info.ParsePlayer(letter)
	usual, usualErr := common.ParsePlayer(letter)
	if ownErr != nil || usualErr != nil || own == usual {
		return
	}
	other := own
	if taken == own {
		other = usual
	}
	note(c, "note: --%s %s is taken for player %d, who is %s in %s and %s in outcomes; for the other %s, write --%s %d",
		flag, letter, taken+1, info.Letter(taken), info.Name, common.Letter(taken), letter, flag, other+1)
}
