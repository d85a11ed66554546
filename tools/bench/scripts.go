package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// toppling has no kit and no shortcut.
const toppling = `players = 3

def moves(row, player):
    mine = [i for i in range(len(row)) if row[i] == "LCR"[player]]
    return [row[:i] for i in mine] + [row[i + 1:] for i in mine]

def positions(size):
    rows = [""]
    for _ in range(size):
        rows = [row + colour for row in rows for colour in ("L", "C", "R")]
    return rows
`

func (l *lab) script(name, source string) (path string) {
	path = l.path(name + ".star")
	abort.On(os.WriteFile(path, []byte(source), 0o644))
	return path
}

func scriptImport(l *lab) {
	db := l.database("scripts")
	db.cgtdb("db", "migrate")
	c := db.cgtdb("import", "--ruleset", l.script("toppling3", toppling), "--max-size", "11")
	checkCount("rows", db.count("SELECT count(*) FROM positions WHERE ruleset = 'toppling3'"), 265_719)
	l.reportUnder("Toppling Dominoes for three, up to 11", c.wall, 10*time.Second)
}

func scriptForm(l *lab) {
	const mostLines = 15
	source := abort.Must(rulesets.Twin(abort.Must(rulesets.Lookup("domineering"))))
	lines := strings.Count(source, "\n")
	l.report("Domineering on the grid kit", fmt.Sprint(lines, " lines"), fmt.Sprint("at most ", mostLines), lines <= mostLines)
	_, c := l.solve(row{"value": "0"}, "--ruleset", l.script("dominoes", source), "5x5")
	l.reportAgainst("its canonical form of 5x5", c.wall, 1, peer{"cgt-tools 0.9", 3900 * time.Millisecond})
}

// longRow has no period, so that nearly all its stretches differ.
func longRow() string {
	random, row := rand.New(rand.NewPCG(1, 2)), make([]byte, 400)
	for i := range row {
		row[i] = "LCR"[random.IntN(3)]
	}
	return string(row)
}

// scriptSteps times a unit of work by how long a hopeless game takes to pass the limit.
func scriptSteps(l *lab) {
	// It is at the top level, which may use the whole limit.
	const loop = `def spin(row):
    while True:
        mine = [row[:i] for i in range(len(row)) if row[i] == "L"]
spin("LRLRLLRR")
`
	for _, game := range []struct{ work, ruleset, text string }{
		{"a unit of work in Go: Cutblock", "cutblock", "5x5x5"},
		{"in a script's loop", l.script("loop", loop), "0"},
		{"in a script's game", l.script("toppling3", toppling), longRow()},
	} {
		took := l.refusal(game.ruleset, game.text)
		l.note(game.work, fmt.Sprint(took.Nanoseconds()/input.DefaultLimits().Work, " ns"))
	}
}

// refusal times a game that passes the work limit.
func (l *lab) refusal(ruleset, game string) time.Duration {
	started := time.Now()
	output, err := l.command(l.cgtdb, "solve", "--ruleset", ruleset, game).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "work limit") {
		failf("%s should pass the work limit, but gives %.80s", game, output)
	}
	return time.Since(started)
}
