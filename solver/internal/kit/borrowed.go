package kit

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// Borrowed is the board of another ruleset, with its spellings, parts and sizes. It is a [Board],
// and a [Lister] or a [Sheet] if that ruleset has the means.
type Borrowed struct{ Ruleset solver.Ruleset }

// lenders has a solver of each ruleset that is borrowed from, by name.
type lenders map[string]*solver.Solver

// Position reads a text as the other ruleset does.
func (b Borrowed) Position(s *solver.Solver, text string) (p solver.Position, err error) {
	known, name := solver.Cache[lenders](s), b.Ruleset.Info().Name
	if *known == nil {
		*known = lenders{}
	}
	if (*known)[name] == nil {
		(*known)[name] = solver.New(b.Ruleset, s.Budget().Limits())
	}
	lender := (*known)[name]
	lender.Trim()
	if text == "" {
		text = "0"
	}
	stopped := lender.Budget().Run(context.Background(), func() { p, err = b.Ruleset.Parse(lender, text) })
	if stopped != nil {
		input.Fail(stopped)
	}
	s.Budget().Look(2 + len(text)/8)
	return p, err
}

// known is like Position, for a text that has been read before.
func (b Borrowed) known(s *solver.Solver, text string) solver.Position {
	p, err := b.Position(s, text)
	if err != nil {
		input.Fail(err)
	}
	return p
}

// Text spells a position as [Board.Read] returns it.
func (Borrowed) Text(p solver.Position) string {
	if len(p.Parts()) == 0 {
		return ""
	}
	return p.String()
}

func (Borrowed) Traits() Traits { return Traits{} }

func (b Borrowed) Read(s *solver.Solver, term string) (string, error) {
	p, err := b.Position(s, term)
	if err != nil {
		return "", err
	}
	return b.Text(p), nil
}

func (Borrowed) Normalise(_ *solver.Solver, text string) string { return text }

func (b Borrowed) AppendParts(parts []string, s *solver.Solver, text string) []string {
	if b.Ruleset.Info().Entangled {
		return append(parts, text)
	}
	for _, part := range b.known(s, text).Parts() {
		parts = append(parts, part.String())
	}
	return parts
}

func (b Borrowed) Size(s *solver.Solver, text string) int { return b.known(s, text).Size() }

func (b Borrowed) Picture(s *solver.Solver, text string) picture.Picture {
	pictured, ok := b.Ruleset.(solver.Pictured)
	if !ok || strings.Contains(text, "+") {
		return nil
	}
	return pictured.Picture(b.known(s, text))
}

func (b Borrowed) List(size int, shard solver.Shard) iter.Seq[string] {
	return func(yield func(string) bool) {
		if size < 1 {
			return
		}
		for p := range b.Ruleset.(solver.Enumerator).Connected(size, shard) {
			if !yield(p.String()) {
				return
			}
		}
	}
}

func (b Borrowed) Count(size int) (positions int64, exact bool) {
	if size < 1 {
		return 0, true
	}
	return b.Ruleset.(solver.Enumerator).Count(size)
}

func (b Borrowed) Notation() picture.Notation { return b.Ruleset.(solver.BoardGame).Notation() }

// NameMove names nothing, since the other ruleset's options no longer show where a move was made.
func (Borrowed) NameMove(*solver.Solver, string, string, int) string { return "" }

// Trace keeps those of the other ruleset's moves, of any player, that lead where the given moves do.
func (b Borrowed) Trace(s *solver.Solver, board picture.Board, player int, moves Moves) (traced []picture.Move) {
	game := b.Ruleset.(solver.BoardGame)
	parts := b.partsOn(s, board)
	isShown := map[string]bool{} // by where a move leads
	for i, part := range parts {
		for _, result := range moves(s, part, player) {
			isShown[b.joined(s, slices.Concat(parts[:i], []string{result}, parts[i+1:]))] = false
		}
	}
	for owner := range b.Ruleset.Info().Players {
		for _, move := range game.BoardMoves(board, owner) {
			after := b.joined(s, b.partsOn(s, board.With(move...)))
			if _, isMove := isShown[after]; isMove {
				isShown[after] = true
				traced = append(traced, move)
			}
		}
	}
	for after, shown := range isShown {
		if !shown {
			input.Fail(input.Errorf("the move to %.80s cannot be shown on the board", after))
		}
	}
	return traced
}

func (b Borrowed) partsOn(s *solver.Solver, board picture.Board) []string {
	if board.Size() == 0 {
		return nil
	}
	return b.AppendParts(nil, s, b.Notation().Write(board))
}

// joined spells a sum without its lone cells, which the other ruleset drops from some spellings.
func (b Borrowed) joined(s *solver.Solver, texts []string) string {
	var parts []string
	for _, text := range texts {
		parts = b.AppendParts(parts, s, text)
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return b.Size(s, part) == 1 })
	slices.Sort(parts)
	return strings.Join(parts, "+")
}
