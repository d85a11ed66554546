package solver

import "github.com/cgtdb/cgtdb/solver/picture"

// A Pictured ruleset says what its positions look like, so that they can be drawn.
type Pictured interface {
	// Picture returns nil for a position that is drawn part by part, or is too large to draw.
	// It is never given a literal game.
	Picture(p Position) picture.Picture
}

// A BoardGame can be edited and played with the mouse. Its pictures are of type [picture.Board],
// and a position's size is its cells.
type BoardGame interface {
	Pictured
	// Notation writes any board so that [Ruleset.Parse] reads it.
	Notation() picture.Notation
	// BoardMoves lists a player's moves in a fixed order. The board may have several parts.
	BoardMoves(b picture.Board, player int) []picture.Move
	// Examples are one or more positions to start editing from.
	Examples() []string
}

// An Editor changes a position that is on no board, such as heaps or a graph, one step at a time.
type Editor interface {
	// Edits lists the small changes to a game's text. They keep its order and its numbering, which
	// the stored spelling may not, and so does the picture. A text that it cannot change has none.
	Edits(text string) ([]Edit, picture.Picture)
}

// An Edit is a text that differs a little from another.
type Edit struct {
	Subject string // what it changes, such as "heap 2"
	Label   string // and how, such as "+1"
	Text    string
}

// A Symmetric ruleset can turn and reflect its positions. The image need not be the same game.
type Symmetric interface {
	// Symmetries lists the turns by rising angle, without the identity, and then the reflections.
	Symmetries() []Symmetry
}

// A Symmetry is a turn or a reflection.
type Symmetry struct {
	Degrees int    // of a counter-clockwise turn; 0 for a reflection
	Mirror  string // the name of a reflection's mirror
	Effect  string // a sentence on what symmetries of its kind do to the game
	Apply   func(Position) (Position, error)
}

// Terms takes apart a sum that has literal games in it. Any other position is its own one term.
func Terms(p Position) []Position {
	if mixed, ok := p.(*sum); ok {
		return mixed.Terms
	}
	return []Position{p}
}
