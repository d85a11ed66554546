package script

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
)

const mostHeaps = 100

func newHeapsKit(c invocation) starlark.Value {
	var heaps kit.Heaps
	c.unpack("split?", &heaps.Split, "sort?", &heaps.Sort, "count?", &heaps.Fixed)
	switch {
	case heaps.Fixed < 0 || heaps.Fixed > mostHeaps:
		input.Fail(fmt.Errorf("count must be from 1 to %d, not %d", mostHeaps, heaps.Fixed))
	case heaps.Fixed > 0 && heaps.Split:
		input.Fail(errors.New("heaps that are split have no count: each is a game of its own"))
	}
	k := boardKit{
		Board: heaps, listed: heaps, editor: heaps, hasShortcuts: heaps.Sort,
		show: func(_ *solver.Solver, text string) starlark.Value { return showHeaps(heaps, text) },
		read: func(s *solver.Solver, position starlark.Value) (string, error) { return readHeaps(s, heaps, position) },
	}
	return &kitValue{name: c.name, forPlayers: func(int) (boardKit, error) { return k, nil }}
}

// showHeaps gives one number if heaps are split, and else a list.
func showHeaps(board kit.Heaps, text string) starlark.Value {
	heaps := kit.HeapsOf(text)
	if board.Split {
		return starlark.MakeInt64(heaps[0])
	}
	return listOf(heaps, func(heap int64) starlark.Value { return starlark.MakeInt64(heap) })
}

func readHeaps(s *solver.Solver, board kit.Heaps, position starlark.Value) (string, error) {
	if text, ok := position.(starlark.String); ok {
		return readSum(s, board, string(text))
	}
	list, isList := position.(starlark.Iterable)
	if !isList {
		list = starlark.Tuple{position}
	}
	s.Budget().Look(starlark.Len(list) / 2)
	var heaps []int64
	for item := range starlark.Elements(list) {
		var heap int64
		if starlark.AsInt(item, &heap) != nil || heap < 0 {
			return "", errors.New("a heap is a whole number from 0")
		}
		heaps = append(heaps, heap)
	}
	return board.Plain(heaps)
}
