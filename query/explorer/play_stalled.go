package explorer

import "strings"

// A stalledPlay stands in for a game that cannot go on, and keeps what it began from.
type stalledPlay struct {
	Setup setup
	// Back is the address of the game one click earlier, and ByName that of a new one without a board.
	Back, ByName string
}

func (*stalledPlay) Title() string { return "Play" }

func stalledPlayOf(r *request, choice setup) *stalledPlay {
	p := &stalledPlay{Setup: choice}
	moves := r.Get("moves")
	if moves == "" && r.Get("pick") == "" {
		return p
	}
	if r.Get("pick") == "" {
		moves = moves[:max(0, strings.LastIndex(moves, "."))]
	}
	p.Back = choice.link("/play", "board", choice.placed, "game", r.Get("game"), "by", choice.By, "moves", moves, "hints", r.Get("hints"))
	if choice.By != byName { // a script's later moves may be none that a board can show
		p.ByName = choice.link("/play", "board", choice.Board, "by", byName)
	}
	return p
}
