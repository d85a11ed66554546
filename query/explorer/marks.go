package explorer

import (
	"slices"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// marked returns a board after some moves, and what is drawn on it: a tile on the cells that each
// move took out of the game, and the trails of the latest moves that did anything else. An amazon's
// move leaves both.
func marked(start picture.Board, made []draw.Play, latest int) (shown picture.Board, marks []draw.Play) {
	shown = start
	for _, play := range made {
		shown = shown.With(play.Move...)
		tile := play
		tile.Move = slices.DeleteFunc(slices.Clone(play.Move), isKept)
		for _, change := range tile.Move { // the board keeps its shape
			shown = shown.With(picture.Change{Cell: change.Cell, Piece: picture.Free})
		}
		if len(tile.Move) > 0 {
			marks = append(marks, tile)
		}
	}
	for _, play := range made[max(0, len(made)-latest):] {
		trail := trailOf(play.Move, start.Tiling)
		if len(trail) > 0 {
			marks = append(marks, draw.Play{Move: unchanged(shown, trail), Player: play.Player})
		}
	}
	return shown, marks
}

func isKept(change picture.Change) bool { return change.Piece != picture.Absent }

// trailOf returns where a stone was put, or where it went from and to. A shift of much of a strip has no trail.
func trailOf(move picture.Move, tiling picture.Tiling) (trail picture.Move) {
	for _, change := range move {
		if isKept(change) {
			trail = append(trail, change)
		}
	}
	if len(trail) > 2 && tiling == picture.Strip {
		return nil
	}
	return trail[:min(len(trail), 2)]
}

// unchanged returns a move over the same cells that leaves them as they are.
func unchanged(board picture.Board, move picture.Move) picture.Move {
	same := slices.Clone(move)
	for i := range same {
		same[i].Piece = board.At(same[i].Cell)
	}
	return same
}

// laid draws a move on its board.
func laid(info solver.Info, board picture.Board, move picture.Move, player int, name string) draw.Figure {
	shown, marks := marked(board, []draw.Play{{Move: move, Player: player}}, 1)
	return draw.Played(info, shown, marks, nil).Titled("the move " + name)
}
