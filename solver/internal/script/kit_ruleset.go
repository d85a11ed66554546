package script

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// openRuleset returns a built-in ruleset with the names that a script has. It can be the script's board too.
func openRuleset(c invocation, lookup Lookup) starlark.Value {
	var name string
	c.unpack("name", &name)
	r, err := lookup(name)
	must(err)
	info := r.Info()
	if info.Literal || info.Formless {
		input.Fail(fmt.Errorf("%s cannot be opened, since its positions are not games with forms of their own", info.Name))
	}
	b := borrowed{kit.Borrowed{Ruleset: r}}
	members := helpers(map[string]func(invocation) starlark.Value{
		"moves": b.moves, "positions": b.positions, "size": b.size, "parts": b.parts, "normalise": b.normalise,
	})
	members["players"] = intOf(info.Players)
	return &kitValue{name: c.name, members: members, forPlayers: b.forPlayers}
}

type borrowed struct{ kit.Borrowed }

func (b borrowed) forPlayers(players int) (boardKit, error) {
	k := textKit(b.Borrowed)
	k.hasShortcuts, k.dropped = true, b.Dropped()
	if _, ok := b.Ruleset.(solver.Enumerator); ok {
		k.listed = b.Borrowed
	}
	k.editor, _ = b.Ruleset.(solver.Editor)
	if game, ok := b.Ruleset.(solver.BoardGame); ok && len(game.Notation().Stones) <= players {
		k.sheet = b.Borrowed
	}
	if players < b.Ruleset.Info().Players && k.sheet == nil { // its pictures may have the colours of players who are not there
		k.Board = unpictured{k.Board}
	}
	return k, nil
}

type unpictured struct{ kit.Board }

func (unpictured) Picture(*solver.Solver, string) picture.Picture { return nil }

// position reads the first argument, and any others as unpack does.
func (b borrowed) position(c invocation, others ...any) solver.Position {
	var text string
	c.unpack(append([]any{"position", &text}, others...)...)
	p, err := b.Position(c.solver, text)
	if err != nil {
		input.Fail(fmt.Errorf("%q is no position of %s: %w", shortened(text), b.Ruleset.Info().Name, err))
	}
	return p
}

func (b borrowed) textOf(p solver.Position) starlark.Value { return starlark.String(b.Text(p)) }

func (b borrowed) moves(c invocation) starlark.Value {
	var player int
	p, info := b.position(c, "player", &player), b.Ruleset.Info()
	if player < 0 || player >= info.Players {
		input.Fail(fmt.Errorf("the players of %s are 0 to %d, not %d", info.Name, info.Players-1, player))
	}
	return listOf(b.Options(c.solver, p, player), stringOf)
}

func (b borrowed) positions(c invocation) starlark.Value {
	var size int
	c.unpack("size", &size)
	must(solver.CanEnumerate(b.Ruleset, 1))
	count, _ := b.Count(size)
	if count > mostListed {
		input.Fail(errTooMany)
	}
	c.solver.Budget().Look(int(count))
	return listOf(slices.Collect(b.List(size, solver.Shard{})), stringOf)
}

func (b borrowed) size(c invocation) starlark.Value      { return intOf(b.position(c).Size()) }
func (b borrowed) normalise(c invocation) starlark.Value { return b.textOf(b.position(c)) }

func (b borrowed) parts(c invocation) starlark.Value {
	return listOf(b.AppendParts(nil, c.solver, b.position(c).String()), stringOf)
}
