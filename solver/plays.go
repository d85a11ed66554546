package solver

import (
	"iter"
	"slices"
	"strconv"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/sums"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A play is a legal move that has not been judged.
type play struct {
	name       string
	to         Position
	components int  // of to, with the stranded pieces that it drops
	uncounted  bool // the board has no picture, so any stranded cells were missed
}

// Whether to play in a part that equals the one before it, which leads nowhere new.
const (
	withEqualParts    = true
	withoutEqualParts = false
)

// plays yields a player's moves, part by part.
func (s *Solver) plays(p Position, player int, equalParts bool) iter.Seq[play] {
	return func(yield func(play) bool) {
		terms := Terms(p)
		components := len(p.Parts())
		number := 0
		for t, term := range terms {
			parts := s.playedParts(term)
			for i, part := range parts {
				number++
				if !equalParts && i > 0 && part.String() == parts[i-1].String() {
					continue
				}
				untouched := components - len(part.Parts())
				for move := range s.partPlays(part, player) {
					move.components += untouched
					if len(parts) > 1 {
						move.to = s.join(slices.Concat(parts[:i], move.to.Parts(), parts[i+1:]))
					}
					if len(terms) > 1 {
						move.to = s.Sum(slices.Concat(terms[:t], []Position{move.to}, terms[t+1:])...)
					}
					if len(parts) > 1 || len(terms) > 1 {
						move.name = strconv.Itoa(number) + ":" + move.name
					}
					if !yield(move) {
						return
					}
				}
			}
		}
	}
}

// playedParts takes a term apart, if a move stays in one part and they can be joined again.
func (s *Solver) playedParts(term Position) []Position {
	_, joins := s.ruleset.(Joiner)
	if !joins || s.info.Entangled || IsLiteral(term) {
		return []Position{term}
	}
	return term.Parts()
}

// join needs a [Joiner], or else a single piece.
func (s *Solver) join(pieces []Position) Position {
	if joiner, ok := s.ruleset.(Joiner); ok {
		return joiner.Join(partsOf(pieces))
	}
	return pieces[0]
}

// partPlays takes a part's moves from the ruleset's own list, or its board, or else its options.
func (s *Solver) partPlays(part Position, player int) iter.Seq[play] {
	if IsLiteral(part) {
		return optionPlays(s.inStoredOrder(part.Options(player)), false)
	}
	if namer, ok := s.ruleset.(MoveNamer); ok {
		return s.namedPlays(namer, part, player)
	}
	game, onBoard := s.ruleset.(BoardGame)
	if !onBoard {
		return optionPlays(part.Options(player), false)
	}
	if board, ok := s.boardOf(game, part); ok {
		return s.boardPlays(game, board, player)
	}
	tooLarge := len(part.Parts()) == 1 // a sum that cannot be taken apart need have no picture
	return optionPlays(part.Options(player), tooLarge)
}

// countPartPlays adds to each player's count. It counts a board's moves without making them.
func (s *Solver) countPartPlays(part Position, counts []int) {
	game, onBoard := s.ruleset.(BoardGame)
	_, named := s.ruleset.(MoveNamer)
	literal := IsLiteral(part)
	if onBoard && !named && !literal {
		if board, ok := s.boardOf(game, part); ok {
			for player := range counts {
				counts[player] += len(game.BoardMoves(board, player))
			}
			return
		}
	}
	cost := walkCost(part.String())
	for player := range counts {
		plays := optionPlays(part.Options(player), false)
		if named && !literal {
			plays = s.partPlays(part, player)
		}
		for range plays {
			s.budget.Look(cost)
			counts[player]++
		}
	}
}

// inStoredOrder sorts the options of a literal game, whose own order depends on what its table has seen.
func (s *Solver) inStoredOrder(options iter.Seq[Position]) iter.Seq[Position] {
	var sorted []Position
	for option := range options {
		s.budget.Look(walkCost(option.String()))
		sorted = append(sorted, option)
	}
	slices.SortFunc(sorted, sums.Order)
	return slices.Values(sorted)
}

func optionPlays(options iter.Seq[Position], uncounted bool) iter.Seq[play] {
	return func(yield func(play) bool) {
		number := 0
		for option := range options {
			number++
			if !yield(play{"move" + strconv.Itoa(number), option, len(option.Parts()), uncounted}) {
				return
			}
		}
	}
}

func (s *Solver) namedPlays(namer MoveNamer, part Position, player int) iter.Seq[play] {
	return func(yield func(play) bool) {
		for name, pieces := range namer.NamedMoves(part, player) {
			if !yield(play{name: name, to: s.join(pieces), components: len(partsOf(pieces))}) {
				return
			}
		}
	}
}

func (s *Solver) boardOf(game BoardGame, part Position) (picture.Board, bool) {
	s.budget.Look(walkCost(part.String()))
	board, ok := game.Picture(part).(picture.Board)
	return board, ok
}

func (s *Solver) boardPlays(game BoardGame, board picture.Board, player int) iter.Seq[play] {
	return func(yield func(play) bool) {
		corner, _ := board.Bounds()
		uses := map[string]int{}
		for _, move := range game.BoardMoves(board, player) {
			name := boardMoveName(move, corner.Row)
			uses[name]++
			if uses[name] > 1 { // two moves may put different pieces on the same cells
				name += "(" + strconv.Itoa(uses[name]) + ")"
			}
			after := board.With(move...)
			to := s.positionOf(game, after)
			stranded := after.Size() - to.Size()
			if !yield(play{name: name, to: to, components: len(to.Parts()) + stranded}) {
				return
			}
		}
	}
}

// boardMoveName counts rows from the board's first, since triangles may be read a row further down.
func boardMoveName(move picture.Move, firstRow int) string {
	raised := slices.Clone(move)
	for i := range raised {
		raised[i].Row -= firstRow
	}
	return raised.String()
}

// positionOf returns a board as an option. That is joined, since Parse may keep a lone cell that
// a move drops.
func (s *Solver) positionOf(game BoardGame, board picture.Board) Position {
	text := "0"
	if board.Size() > 0 {
		text = game.Notation().Write(board)
	}
	s.budget.Look(walkCost(text))
	p, err := s.ruleset.Parse(s, text)
	if err != nil {
		input.Fail(err)
	}
	return s.join([]Position{p})
}
