package games

import (
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/internal/bitboard"
)

type amazons struct {
	scriptedBoard
	*bitboard.Rules
}

// NewAmazons returns Walter Zamkauskas's game.
func NewAmazons(string) (solver.Ruleset, error) {
	script, err := boardScript("amazons")
	if err != nil {
		return nil, err
	}
	return amazons{script, &bitboard.Rules{
		Free: '.', Moves: amazonsMoves, Piece: amazonsPiece, Promise: amazonsPromise,
		Seeds:   func(f bitboard.Frame, b bitboard.Board) uint64 { return (b.Mine | b.Theirs) & f.Around(b.Free) },
		IsSmall: func(piece bitboard.Board) bool { return bitboard.Count(piece.Free) <= 2 },
	}}, nil
}

// queenReach returns the free cells to which a queen on any of some cells could go.
func queenReach(f bitboard.Frame, from, free uint64) (reach uint64) {
	for _, step := range [...]bitboard.Frame{1, f - 1, f, f + 1} {
		for ahead, behind := from, from; ahead|behind != 0; {
			ahead, behind = ahead<<step&free, behind>>step&free
			reach |= ahead | behind
		}
	}
	return reach
}

func amazonsMoves(f bitboard.Frame, b bitboard.Board, after []bitboard.Board) []bitboard.Board {
	for from := range bitboard.Each(b.Mine) {
		for to := range bitboard.Each(queenReach(f, from, b.Free)) {
			free := b.Free ^ from ^ to
			for arrow := range bitboard.Each(queenReach(f, to, free)) {
				after = append(after, bitboard.Board{Free: free ^ arrow, Mine: b.Mine ^ from ^ to, Theirs: b.Theirs})
			}
		}
	}
	return after
}

func amazonsPiece(f bitboard.Frame, b bitboard.Board, piece uint64) uint64 {
	for {
		grown := f.Around(piece) & b.Cells()
		if grown == piece {
			return piece
		}
		piece = grown
	}
}

// amazonsPromise prefers to leave the mover more room than his opponent.
func amazonsPromise(f bitboard.Frame, b bitboard.Board) int {
	mine, theirs := queenReach(f, b.Mine, b.Free), queenReach(f, b.Theirs, b.Free)
	return bitboard.Count(mine) - 2*bitboard.Count(theirs)
}
