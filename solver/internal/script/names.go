package script

import (
	"fmt"
	"regexp"

	"go.starlark.net/starlark"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
)

// A moveName is one that no spreadsheet takes for a number, a time or a formula.
var moveName = regexp.MustCompile(`^[a-z]+\d[a-z0-9,-]{0,60}$`)

// moveNames ignores a global of that name that is something else, as it may be in a script that is stored.
func (sc *script) moveNames() function {
	body, ok := sc.globals["move_names"].(*starlark.Function)
	if !ok || body.NumParams() != 2 {
		return function{}
	}
	return sc.function("move_names", "position", "player")
}

// NameMoves puts the script's own names, if it has any, in place of its kit's.
func (r *rules) NameMoves(s *solver.Solver, text string, player int, moves kit.Moves) []kit.NamedMove {
	named := r.Board.NameMoves(s, text, player, moves)
	if !r.moveNames.isDefined() {
		return named
	}
	r.moveNames.call(s, func(result starlark.Value) error {
		names, ok := result.(*starlark.List)
		if !ok || names.Len() != len(named) {
			return fmt.Errorf("it must return a list with a name for each of the %d moves, not %s", len(named), brief(result))
		}
		for i := range named {
			name, _ := starlark.AsString(names.Index(i))
			if !moveName.MatchString(name) {
				return fmt.Errorf("it returns %s; a name is small letters and a digit, and then any of those, commas or hyphens", brief(names.Index(i)))
			}
			named[i].Name = name
		}
		return nil
	}, r.show(s, text), starlark.MakeInt(player))
	return named
}
