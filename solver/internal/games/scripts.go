package games

import (
	"cmp"
	"embed"
	"regexp"
	"strconv"
	"sync"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/parameter"
	"github.com/cgtdb/cgtdb/solver/internal/script"
)

//go:embed *.star
var scripts embed.FS

// A source is the script of one ruleset.
type source struct{ name, file, text string }

// sourceOf sets the number of players in a family's script.
func sourceOf(family string, players int) source {
	file := family + script.Suffix
	text, err := scripts.ReadFile(file)
	if err != nil {
		panic(err)
	}
	return source{parameter.Name(family, players, 2), file, string(text)}.with("players", strconv.Itoa(players))
}

// with changes the line that sets a global.
func (s source) with(global, value string) source {
	line := regexp.MustCompile(`(?m)^` + global + ` = .*`)
	s.text = line.ReplaceAllLiteralString(s.text, global+" = "+value)
	return s
}

func (s source) run() (solver.Ruleset, error) { return script.Shipped(s.name, s.file, s.text) }

// Script returns the constructor of a family that is nothing but its script. A parameter is its number of players.
func Script(family string) func(parameters string) (solver.Ruleset, error) {
	return func(parameters string) (solver.Ruleset, error) {
		players, err := parameter.Players(family+":N", cmp.Or(parameters, "2"))
		if err != nil {
			return nil, err
		}
		return sourceOf(family, players).run()
	}
}

// A twin is the script of a game that is solved in Go. "cgtdb rulesets show" prints it, and
// "cgtdb verify" checks stored rows by its moves alone.
type twin interface {
	Source() string
	Plain() solver.Ruleset
}

// A lateTwin is run only if it is needed.
type lateTwin struct {
	text  string
	plain func() solver.Ruleset
}

func twinOf(family string, players int) twin {
	s := sourceOf(family, players)
	return lateTwin{s.text, sync.OnceValue(func() solver.Ruleset {
		r, err := s.run()
		if err != nil {
			input.Fail(err)
		}
		return r.(twin).Plain()
	})}
}

func (t lateTwin) Source() string        { return t.text }
func (t lateTwin) Plain() solver.Ruleset { return t.plain() }

// A scripted game takes from its twin all but speed. A type that embeds one adds the solver.
type scripted interface {
	twin
	solver.Ruleset
	solver.Joiner
	solver.Enumerator
	solver.MoveNamer
	solver.Pictured
}

type scriptedBoard interface {
	scripted
	solver.BoardGame
}

// boardScript runs the script of a game for two on a grid or a strip.
func boardScript(family string) (scriptedBoard, error) {
	r, err := sourceOf(family, 2).run()
	if err != nil {
		return nil, err
	}
	return r.(scriptedBoard), nil
}
