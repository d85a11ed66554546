package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A boardKit is a board with the means to pass its positions to a script and back.
type boardKit struct {
	kit.Board
	// Each of these is nil if the board has none.
	listed kit.Lister
	sheet  kit.Sheet
	editor solver.Editor

	// hasShortcuts is set if the board splits, sorts, renumbers or matches images.
	hasShortcuts bool
	// dropped has the positions that the board takes to be without moves, whatever the script says.
	dropped []string

	// show gives a plain text as the script sees it.
	show func(s *solver.Solver, text string) starlark.Value
	// read is the reverse, with the result of [kit.Board.Read].
	read func(s *solver.Solver, position starlark.Value) (string, error)
}

// textKit passes a board's positions as strings.
func textKit(board kit.Board) boardKit {
	return boardKit{
		Board: board,
		show:  func(_ *solver.Solver, text string) starlark.Value { return starlark.String(text) },
		read: func(s *solver.Solver, position starlark.Value) (string, error) {
			text, ok := position.(starlark.String)
			if !ok {
				return "", errors.New("a position is a string")
			}
			return readSum(s, board, string(text))
		},
	}
}

// readSum is [kit.Board.Read] for terms joined by +, any of which may be empty.
func readSum(s *solver.Solver, board kit.Board, text string) (string, error) {
	if text == "" || text == "0" {
		return "", nil
	}
	if strings.IndexByte(text, '+') < 0 {
		return board.Read(s, text)
	}
	var terms []string
	for start, padded := range scan.Terms(text, false) {
		term := scan.Trim(padded)
		if term == "" || term == "0" {
			continue
		}
		plain, err := board.Read(s, term)
		if err != nil {
			return "", input.Within(text, start, err)
		}
		terms = append(terms, plain)
	}
	return strings.Join(terms, "+"), nil
}

// A kitValue is what a script can call its board.
type kitValue struct {
	name       string
	members    starlark.StringDict
	forPlayers func(players int) (boardKit, error)
}

func (k *kitValue) String() string        { return k.name + "(...)" }
func (k *kitValue) Type() string          { return k.name }
func (k *kitValue) Freeze()               {}
func (k *kitValue) Truth() starlark.Bool  { return true }
func (k *kitValue) Hash() (uint32, error) { return 0, fmt.Errorf("unhashable: %s", k.name) }
func (k *kitValue) AttrNames() []string   { return slices.Sorted(maps.Keys(k.members)) }

func (k *kitValue) Attr(name string) (starlark.Value, error) { return k.members[name], nil }

// An invocation is a script's call of a function written in Go.
type invocation struct {
	solver *solver.Solver
	name   string
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

// unpack takes pairs of a parameter's name and a pointer, as [starlark.UnpackArgs] does.
func (c invocation) unpack(pairs ...any) {
	must(starlark.UnpackArgs(c.name, c.args, c.kwargs, pairs...))
}

// must ends a helper with an error, if there is one.
func must(err error) {
	if err != nil {
		input.Fail(err)
	}
}

// helper makes a function for scripts. Its failures become errors of the line that called it.
func helper(name string, body func(c invocation) starlark.Value) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (result starlark.Value, err error) {
		s := thread.Local(meterKey).(*meter).solver
		err = input.Catch(func() error {
			s.Budget().Look(1)
			result = body(invocation{s, name, args, kwargs})
			return nil
		})
		return result, err
	})
}

// helpers names each after its key.
func helpers(bodies map[string]func(invocation) starlark.Value) starlark.StringDict {
	members := starlark.StringDict{}
	for name, body := range bodies {
		members[name] = helper(name, body)
	}
	return members
}

func listOf[T any](items []T, value func(T) starlark.Value) *starlark.List {
	values := make([]starlark.Value, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	return starlark.NewList(values)
}

func stringOf(text string) starlark.Value { return starlark.String(text) }
func intOf(n int) starlark.Value          { return starlark.MakeInt(n) }

// predeclared returns the names that a script is given beside Starlark's own.
func predeclared(lookup Lookup) starlark.StringDict {
	given := helpers(map[string]func(invocation) starlark.Value{
		"grid":      cellsOn(picture.Squares),
		"strip":     cellsOn(picture.Strip),
		"triangles": cellsOn(picture.Triangles),
		"graph":     newGraphKit,
		"heaps":     newHeapsKit,
		"ruleset":   func(c invocation) starlark.Value { return openRuleset(c, lookup) },
	})
	given["range"] = starlark.NewBuiltin("range", chargedRange)
	return given
}

// chargedRange charges a long range as it is made, since list or max would go through it in one step.
func chargedRange(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	numbers, err := starlark.Universe["range"].(*starlark.Builtin).CallInternal(thread, args, kwargs)
	if err != nil || starlark.Len(numbers) < chargeEvery {
		return numbers, err
	}
	m := thread.Local(meterKey).(*meter)
	return numbers, input.Catch(func() error {
		m.chargeLong(int64(starlark.Len(numbers) / stepsPerUnit))
		return nil
	})
}
