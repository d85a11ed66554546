package rulesets

import (
	"context"
	"embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/script"
)

// Script runs a ruleset written in Starlark, which is named after its file: that of games/mine.star is mine.
// The file is not opened, and only gives errors their place. An enumeration comes without a context
// or a budget, so these hold for it: the context must last as long as the ruleset is enumerated.
//
// A script reaches no file, network or clock, but nothing bounds its memory: run only those that you trust.
func Script(ctx context.Context, file, source string, limits input.Limits) (solver.Ruleset, error) {
	return script.Load(ctx, file, source, limits, Lookup)
}

//go:embed scripts/*.star
var twins embed.FS

// Twin returns a script that plays a built-in ruleset, to copy and change.
func Twin(r solver.Ruleset) (source string, err error) {
	if own, ok := r.(interface{ Source() string }); ok {
		return own.Source(), nil
	}
	info := r.Info()
	family, _, _ := strings.Cut(info.Name, ":")
	text, err := twins.ReadFile("scripts/" + family + script.Suffix)
	if err != nil {
		return borrowing(info)
	}
	return playersLine.ReplaceAllString(string(text), "players = "+strconv.Itoa(info.Players)), nil
}

var playersLine = regexp.MustCompile(`(?m)^players = \d+`)

// borrowing writes the script of a ruleset whose moves have no twin.
func borrowing(info solver.Info) (source string, err error) {
	if info.Literal || info.Formless {
		return "", input.Errorf("%s has no script, since its positions are not games with forms of their own", info.Name)
	}
	convention := ""
	if info.Convention != solver.DefaultConvention(info.Players) && !info.Convention.Traits().Own {
		convention = fmt.Sprintf("convention = %q\n", info.Convention)
	}
	const pattern = `"""%s."""
players = %d
%sboard = ruleset(%q)

def moves(position, player):
    return board.moves(position, player)
`
	return fmt.Sprintf(pattern, info.Summary, info.Players, convention, info.Name), nil
}
