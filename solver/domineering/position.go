package domineering

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
)

// A position has one of three types, and each spelling belongs to one of them: a smallPiece is
// connected and fits in a bitboard, a largePiece is connected and does not, and the rest are sums.
type (
	smallPiece bitboard // cornered
	largePiece grid     // fills its bounding box
	sum        []solver.Position
)

func (p smallPiece) String() string           { return string(bitboard(p).spell(make([]byte, 0, maxSpelling))) }
func (p smallPiece) Size() int                { return bitboard(p).size() }
func (p smallPiece) Parts() []solver.Position { return []solver.Position{p} }
func (p smallPiece) Grid() [][]string         { return layer(p) }

func (p smallPiece) Options(player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		b := bitboard(p)
		cells, step := b.moves(player)
		for ; cells != 0; cells &= cells - 1 {
			cell := cells & -cells
			if !yield(join((b &^ (cell | cell<<step)).appendPieces(nil))) {
				return
			}
		}
	}
}

func (p largePiece) String() string           { return string(p) }
func (p largePiece) Size() int                { return grid(p).size() }
func (p largePiece) Parts() []solver.Position { return []solver.Position{p} }
func (p largePiece) Grid() [][]string         { return layer(p) }

func (p largePiece) Options(player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		var c cutter
		for first, second := range grid(p).moves(player) {
			if !yield(join(c.appendPieces(nil, grid(p), nil, first, second))) {
				return
			}
		}
	}
}

func layer(p solver.Position) [][]string { return [][]string{strings.Split(p.String(), "/")} }

func (s sum) String() string {
	if len(s) == 0 {
		return "0"
	}
	text := make([]byte, 0, 128)
	for _, piece := range s {
		text = append(spell(text, piece), '+')
	}
	return string(text[:len(text)-1])
}

// spell appends a piece's spelling, without making a string of a small one.
func spell(text []byte, piece solver.Position) []byte {
	if small, ok := piece.(smallPiece); ok {
		return bitboard(small).spell(text)
	}
	return append(text, piece.String()...)
}

func (s sum) Size() (cells int) {
	for _, piece := range s {
		cells += piece.Size()
	}
	return cells
}

func (s sum) Parts() []solver.Position { return slices.Clone(s) }

func (s sum) Options(player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		for i, piece := range s {
			if i > 0 && piece == s[i-1] {
				continue
			}
			for option := range piece.Options(player) {
				if !yield(join(slices.Concat(s[:i], s[i+1:], option.Parts()))) {
					return
				}
			}
		}
	}
}

// loneCell is the one piece in which nobody can move.
const loneCell smallPiece = 1

// join returns the sum of some pieces, without the lone cells. It may reorder the slice, but does not keep it.
func join(pieces []solver.Position) solver.Position {
	pieces = slices.DeleteFunc(pieces, func(p solver.Position) bool { return p == loneCell })
	switch len(pieces) {
	case 0:
		return sum(nil)
	case 1:
		return pieces[0]
	}
	slices.SortFunc(pieces, storedOrder)
	return append(make(sum, 0, len(pieces)), pieces...)
}

func storedOrder(p, q solver.Position) int {
	if order := cmp.Compare(p.Size(), q.Size()); order != 0 || p == q {
		return order
	}
	return bytes.Compare(spell(make([]byte, 0, maxSpelling), p), spell(make([]byte, 0, maxSpelling), q))
}
