package main

import (
	"strings"
	"time"
)

// textbookPeers solves each game that a peer was timed on, and holds it to ten times that speed.
func textbookPeers(l *lab) {
	const mcgs, cgtTools = "MCGS 1.5", "cgt-tools 0.9"
	for _, game := range []struct {
		args string
		want row
		peer peer
	}{
		{"clobber --outcome-only xoxox/oxoxo/xoxox/oxoxo", row{"outcome": "N"}, peer{mcgs, 2_700 * time.Millisecond}},
		{"nogo --outcome-only ..../..../..../....", row{"outcome": "P"}, peer{mcgs, 23_000 * time.Millisecond}},
		{"amazons --outcome-only .x../x.../...o/..o.", row{"outcome": "N"}, peer{mcgs, 43_000 * time.Millisecond}},
		{"cram 5x6", row{"value": "*2"}, peer{mcgs, 12_000 * time.Millisecond}},
		{"amazons x.../..../...o", row{"outcome": "N"}, peer{cgtTools, 8_800 * time.Millisecond}},
		{"toads tttttt....ffffff", row{"value": "*"}, peer{cgtTools, 6_100 * time.Millisecond}},
	} {
		c := typical(func() cost {
			_, c := l.solve(game.want, strings.Fields("--ruleset "+game.args)...)
			return c
		})
		l.reportAgainst(game.args, c.wall, 10, game.peer)
	}
}

// octalHeaps takes Treblecross, of which no period is known, and Kayles, which has one.
func octalHeaps(l *lab) {
	const billion = "1000000000"
	_, c := l.solve(nil, "--ruleset", "octal:0.007", "10000")
	l.reportUnder("octal:0.007, a heap of 10,000", c.wall, time.Second)
	_, c = l.solve(row{"value": "*"}, "--ruleset", "octal:0.77", billion)
	l.reportUnder("octal:0.77, a heap of a billion", c.wall, time.Second)
	l.reportUnder("octal:0.007, refusing a billion", l.refusal("octal:0.007", billion), time.Second)
}
