package games

import (
	"cmp"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/internal/bitboard"
	"github.com/cgtdb/cgtdb/solver/internal/parameter"
	"github.com/cgtdb/cgtdb/solver/picture"
)

type clobber struct {
	squareGame
	twin
}

type clobberForTwo struct {
	clobber
	*bitboard.Rules
}

// NewClobber returns the game of Albert, Grossman and Nowakowski, for the number of players given
// as its parameter, or for two.
func NewClobber(parameters string) (solver.Ruleset, error) {
	players, err := parameter.Players("clobber:N", cmp.Or(parameters, "2"))
	if err != nil {
		return nil, err
	}
	stones := stonesOf(players)
	first, second, last := stones[0][:1], stones[1][:1], stones[players-1][:1]
	info := solver.Info{
		Name: parameter.Name("clobber", players, 2), Summary: "move your stone onto a neighbouring one of another's",
		Example: first + second + "/" + last + first,
		Players: players, Convention: solver.DefaultConvention(players),
	}
	// No stone ever enters an empty cell, so it is as good as absent.
	game, err := newSquareGame(info, picture.Notation{Absent: ".#", Stones: stones}, clobberMoves)
	if err != nil {
		return nil, err
	}
	general := clobber{game, twinOf("clobber", players)}
	if players > 2 {
		return general, nil
	}
	return clobberForTwo{general, &bitboard.Rules{
		Moves: clobberCaptures, Promise: clobberPromise,
		Seeds:   func(f bitboard.Frame, b bitboard.Board) uint64 { return b.Mine & f.Beside(b.Theirs) },
		Piece:   func(f bitboard.Frame, b bitboard.Board, seed uint64) uint64 { return f.Joined(seed, b.Cells()) },
		IsSmall: func(piece bitboard.Board) bool { return bitboard.Count(piece.Cells()) <= 7 },
	}}, nil
}

func clobberMoves(b picture.Board, player int) (moves []picture.Move) {
	mine := picture.Stone(player)
	for from := range b.Cells() {
		if b.At(from) != mine {
			continue
		}
		for _, to := range b.Tiling.Neighbours(from) {
			if b.At(to) != mine && b.At(to) != picture.Absent {
				moves = append(moves, picture.Move{{Cell: from, Piece: picture.Absent}, {Cell: to, Piece: mine}})
			}
		}
	}
	return moves
}

func clobberCaptures(f bitboard.Frame, b bitboard.Board, after []bitboard.Board) []bitboard.Board {
	for from := range bitboard.Each(b.Mine & f.Beside(b.Theirs)) {
		for to := range bitboard.Each(b.Theirs & f.Beside(from)) {
			after = append(after, bitboard.Board{Mine: b.Mine ^ from ^ to, Theirs: b.Theirs ^ to})
		}
	}
	return after
}

// clobberPromise prefers to leave few stones in contact, which ends the game soon, and the mover's own together.
func clobberPromise(f bitboard.Frame, b bitboard.Board) int {
	inContact := b.Mine&f.Beside(b.Theirs) | b.Theirs&f.Beside(b.Mine)
	return 2*f.Pairs(b.Mine) - bitboard.Count(inContact)
}
