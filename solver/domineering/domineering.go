// Package domineering is the two-player game in which Left places vertical dominoes on a board and
// Right horizontal ones, until a player has no room and loses.
//
// A board is written as rows joined by / or |, with . for a free cell and # for a blocked one;
// 4x5 is 4 free rows of 5. Boards joined by + are a sum.
//
// The stored spelling of a connected board fills its bounding box. Any other board is spelled as
// its pieces of two or more cells, by size and then by bytes, or as 0 if it has none.
package domineering

import (
	"iter"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/animals"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// New returns the ruleset, which takes no parameters. It is also a [solver.Enumerator],
// a [solver.Joiner], a [solver.ValueSolver], a [solver.Searcher] and a [solver.Surveyor].
func New(parameters string) (solver.Ruleset, error) {
	if parameters != "" {
		return nil, input.Errorf("domineering takes no parameters, but is given %.40q", parameters)
	}
	return ruleset{}, nil
}

type ruleset struct{}

var _ interface {
	solver.Enumerator
	solver.Joiner
	solver.ValueSolver
	solver.Searcher
	solver.Surveyor
} = ruleset{}

// The players.
const (
	left = iota
	right
)

func (ruleset) Info() solver.Info {
	return solver.Info{
		Name:       "domineering",
		Summary:    "Left places vertical dominoes and Right horizontal ones",
		Example:    "..#/.../#..",
		Players:    2,
		Convention: solver.Normal,
	}
}

func (ruleset) Join(parts []solver.Position) solver.Position { return join(parts) }

func (ruleset) Count(size int) (positions int64, exact bool) { return animals.CountPolyominoes(size) }

func (ruleset) Connected(size int, shard solver.Shard) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		for cells := range animals.Polyominoes(size, shard.Index, shard.Count) {
			if !yield(pieceOf(cells, nil)) {
				return
			}
		}
	}
}

func (ruleset) Notation() picture.Notation { return picture.Notation{Absent: "#", Free: "."} }

func (r ruleset) Picture(p solver.Position) picture.Picture { return r.Notation().Picture(p.String()) }

func (ruleset) BoardMoves(b picture.Board, player int) (moves []picture.Move) {
	for c := range b.Cells() {
		partner := picture.Cell{Row: c.Row, Col: c.Col + 1}
		if player == left {
			partner = picture.Cell{Row: c.Row + 1, Col: c.Col}
		}
		if b.At(partner) == picture.Free {
			moves = append(moves, picture.Cover(c, partner))
		}
	}
	return moves
}

func (ruleset) Examples() []string {
	return []string{"../..", "..#/.../#..", ".../.../...", "..../..../..../...."}
}
