package kit

import (
	"context"
	"iter"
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

// Options lists those of a player of the other ruleset, as [Moves] does.
func (b Borrowed) Options(s *solver.Solver, p solver.Position, player int) (texts []string) {
	*solver.Cache[askedPlayers](s) |= 1 << player
	for option := range p.Options(player) {
		text := b.Text(option)
		s.Budget().Look(4 + len(text)/8)
		texts = append(texts, text)
	}
	return texts
}

func (Borrowed) Traits() Traits { return Traits{} }

// Read keeps a board whole, so that a check can see what splitting it does.
func (b Borrowed) Read(s *solver.Solver, term string) (string, error) {
	p, err := b.Position(s, term)
	if err != nil {
		return "", err
	}
	game, onBoard := b.Ruleset.(solver.BoardGame)
	if onBoard && p.String() != term {
		board, err := game.Notation().Read(term)
		if err == nil {
			return b.textOf(board), nil
		}
	}
	return b.Text(p), nil
}

func (b Borrowed) Normalise(s *solver.Solver, text string) string { return b.Text(b.known(s, text)) }

// Dropped lists the positions of size 1 that the other ruleset leaves out of its sums and its options.
func (b Borrowed) Dropped() (spellings []string) {
	lister, lists := b.Ruleset.(solver.Enumerator)
	joiner, joins := b.Ruleset.(solver.Joiner)
	if !lists || !joins {
		return nil
	}
	for p := range lister.Connected(1, solver.Shard{}) {
		if joiner.Join([]solver.Position{p, p}).Size() == 0 {
			spellings = append(spellings, p.String())
		}
	}
	return spellings
}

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
