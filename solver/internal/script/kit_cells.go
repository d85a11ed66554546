package script

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// cellsOn returns the function grid, strip or triangles.
func cellsOn(tiling picture.Tiling) func(invocation) starlark.Value {
	return func(c invocation) starlark.Value {
		options := kit.CellOptions{Notation: picture.Notation{Tiling: tiling, Absent: "#", Free: "."}}
		n := &options.Notation
		if tiling == picture.Triangles {
			n.Absent, n.Free = ".", "<>"
		}
		var stones, split, symmetry starlark.Value = starlark.Tuple{}, starlark.False, starlark.Tuple{}
		c.unpack("stones?", &stones, "free?", &n.Free, "absent?", &n.Absent, "split?", &split, "symmetry?", &symmetry,
			"start?", &options.Start, "most??", &options.Most, "rectangles?", &options.Rectangles)
		n.Stones = stringsOf("stones", stones, func(text string) []string { return strings.Split(text, "") })
		options.Symmetries = stringsOf("symmetry", symmetry, func(name string) []string {
			if name == "all" {
				return kit.SymmetryNames(tiling)
			}
			return []string{name}
		})
		options.Split = splitOf(split)
		cells, err := kit.NewCells(options)
		must(err)
		return cellsValue(c.name, cells, options.Split != kit.Whole || len(options.Symmetries) > 0)
	}
}

// stringsOf reads a list of strings, or one string that stands for a list.
func stringsOf(parameter string, value starlark.Value, expand func(string) []string) (texts []string) {
	if text, ok := starlark.AsString(value); ok {
		return expand(text)
	}
	wrong := fmt.Errorf("%s must be a string or a list of strings, not %s", parameter, brief(value))
	list, ok := value.(starlark.Iterable)
	if !ok {
		input.Fail(wrong)
	}
	for item := range starlark.Elements(list) {
		text, ok := starlark.AsString(item)
		if !ok {
			input.Fail(wrong)
		}
		texts = append(texts, text)
	}
	return texts
}

func splitOf(value starlark.Value) kit.Split {
	switch value.String() {
	case "False":
		return kit.Whole
	case "True":
		return kit.BySides
	case `"corners"`:
		return kit.ByCorners
	}
	input.Fail(fmt.Errorf(`split must be True, False or "corners", not %s`, brief(value)))
	return kit.Whole
}

func cellsValue(name string, cells *kit.Cells, hasShortcuts bool) *kitValue {
	h := cellHelpers{cells}
	members := helpers(map[string]func(invocation) starlark.Value{
		"place": h.place, "replace": h.replace, "slide": h.slide,
		"cells": h.cells, "at": h.at, "neighbours": h.neighbours, "reach": h.reach, "put": h.put, "name": h.name,
	})
	stones := cells.Notation().Stones
	var symbols starlark.Tuple
	for _, stone := range stones {
		symbols = append(symbols, starlark.String(stone[:1]))
	}
	members["stones"] = symbols
	return &kitValue{name: name, members: members, forPlayers: func(players int) (boardKit, error) {
		if len(stones) > 0 && len(stones) != players {
			return boardKit{}, fmt.Errorf("the board has stones for %d players, but players is %d", len(stones), players)
		}
		k := textKit(cells)
		k.listed, k.sheet, k.hasShortcuts = cells, cells, hasShortcuts
		return k, nil
	}}
}

// cellHelpers are the members of a board of cells. To a script a cell is (row, column), from (0, 0) in its text.
type cellHelpers struct{ *kit.Cells }

func (h cellHelpers) plain(c invocation, position string) string {
	if position == "" {
		return ""
	}
	text, err := h.Read(c.solver, position)
	if err != nil {
		input.Fail(fmt.Errorf("%s: %q is not a board: %w", c.name, shortened(position), err))
	}
	return text
}

func (h cellHelpers) piece(symbol string) picture.Piece {
	piece, err := h.Piece(symbol)
	must(err)
	return piece
}

func (h cellHelpers) absent() string { return h.Notation().Absent[:1] }

func cellOf(g kit.Grid, value starlark.Value) (cell picture.Cell) {
	pair, ok := value.(starlark.Tuple)
	if !ok || len(pair) != 2 || starlark.AsInt(pair[0], &cell.Row) != nil || starlark.AsInt(pair[1], &cell.Col) != nil {
		input.Fail(fmt.Errorf("a cell is a pair (row, column), not %s", brief(value)))
	}
	cell.Row += g.Top()
	return cell
}

func cellList(c invocation, g kit.Grid, cells []picture.Cell) starlark.Value {
	c.solver.Budget().Look(len(cells) / 4)
	return listOf(cells, func(cell picture.Cell) starlark.Value {
		return starlark.Tuple{intOf(cell.Row - g.Top()), intOf(cell.Col)}
	})
}

func (h cellHelpers) replaced(c invocation, position string, p kit.Pattern) starlark.Value {
	results, err := h.Replace(c.solver, h.plain(c, position), p)
	must(err)
	return listOf(results, stringOf)
}

func (h cellHelpers) place(c invocation) starlark.Value {
	var position, shape string
	symbol, turns := h.absent(), false
	c.unpack("position", &position, "shape", &shape, "symbol?", &symbol, "turns?", &turns)
	return h.replaced(c, position, h.Placing(shape, h.piece(symbol), turns))
}

func (h cellHelpers) replace(c invocation) starlark.Value {
	var position string
	var p kit.Pattern
	c.unpack("position", &position, "before", &p.Before, "after", &p.After, "turns?", &p.Turns)
	return h.replaced(c, position, p)
}

// steps reads the name of a chess piece, or a list of (rows, columns).
func (h cellHelpers) steps(value starlark.Value) (steps []picture.Cell) {
	if h.Notation().Tiling == picture.Triangles {
		input.Fail(fmt.Errorf("nothing slides on triangles: use replace or neighbours"))
	}
	name, _ := starlark.AsString(value)
	list, isList := value.(starlark.Iterable)
	if !isList && kit.Steps[name] == nil {
		names := strings.Join(slices.Sorted(maps.Keys(kit.Steps)), ", ")
		input.Fail(fmt.Errorf("directions must be one of %s, or a list such as [(0, 1)], not %s", names, brief(value)))
	}
	if !isList {
		return kit.Steps[name]
	}
	for item := range starlark.Elements(list) {
		steps = append(steps, cellOf(kit.Grid{}, item))
	}
	return steps
}

func (h cellHelpers) slide(c invocation) starlark.Value {
	var position, symbol string
	directions, most, behind := stringOf("rook"), math.MaxInt, h.Notation().Free
	c.unpack("position", &position, "symbol", &symbol, "directions?", &directions, "most??", &most, "leave?", &behind)
	if h.Notation().Free == "" {
		input.Fail(fmt.Errorf("a stone slides over free cells, and this board has none"))
	}
	text := h.plain(c, position)
	g := h.Grid(text)
	moves := g.Slides(h.piece(symbol), h.piece(behind[:min(len(behind), 1)]), h.steps(directions), most)
	c.solver.Budget().Look((1 + len(moves)) * (1 + len(text)/32))
	return listOf(moves, func(move picture.Move) starlark.Value { return after(g, move) })
}

func after(g kit.Grid, move picture.Move) starlark.Value {
	text, err := g.After(move)
	must(err)
	return starlark.String(text)
}

func (h cellHelpers) cells(c invocation) starlark.Value {
	var position string
	symbols := h.Notation().Symbols()
	c.unpack("position", &position, "symbols?", &symbols)
	var wanted []picture.Piece
	for _, symbol := range symbols {
		wanted = append(wanted, h.piece(string(symbol)))
	}
	g := h.Grid(h.plain(c, position))
	var cells []picture.Cell
	for _, p := range g.Pieces() {
		if slices.Contains(wanted, p.Piece) {
			cells = append(cells, p.Cell)
		}
	}
	return cellList(c, g, cells)
}

// gridAndCell reads the first two arguments, and any others as unpack does.
func (h cellHelpers) gridAndCell(c invocation, others ...any) (kit.Grid, picture.Cell) {
	var position string
	var cell starlark.Value
	c.unpack(append([]any{"position", &position, "cell", &cell}, others...)...)
	g := h.Grid(h.plain(c, position))
	return g, cellOf(g, cell)
}

func (h cellHelpers) at(c invocation) starlark.Value {
	g, cell := h.gridAndCell(c)
	return starlark.String(g.Symbol(cell))
}

func (h cellHelpers) neighbours(c invocation) starlark.Value {
	g, cell := h.gridAndCell(c)
	near := h.Notation().Tiling.Neighbours(cell)
	return cellList(c, g, slices.DeleteFunc(near, func(other picture.Cell) bool { return g.At(other) == picture.Absent }))
}

func (h cellHelpers) reach(c invocation) starlark.Value {
	directions, most := stringOf("rook"), math.MaxInt
	g, cell := h.gridAndCell(c, "directions?", &directions, "most??", &most)
	return cellList(c, g, g.Reach(cell, h.steps(directions), most))
}

func (h cellHelpers) put(c invocation) starlark.Value {
	var position string
	var changes *starlark.Dict
	c.unpack("position", &position, "changes", &changes)
	g := h.Grid(h.plain(c, position))
	var move picture.Move
	for cell, value := range changes.Entries() {
		symbol, ok := starlark.AsString(value)
		if !ok {
			input.Fail(fmt.Errorf("put takes a symbol for each cell, not %s", brief(value)))
		}
		move = append(move, picture.Change{Cell: cellOf(g, cell), Piece: h.piece(symbol)})
	}
	return after(g, move)
}

func (h cellHelpers) name(c invocation) starlark.Value {
	var value starlark.Value
	c.unpack("cell", &value)
	cell := cellOf(kit.Grid{}, value)
	if cell.Row < 0 || cell.Col < 0 {
		input.Fail(fmt.Errorf("the cell %s is beyond the edge, and has no name", value))
	}
	return starlark.String(cell.String())
}
