// Package kit makes a whole ruleset of a function that lists moves. It is shared by the rulesets
// written in Go and by scripts.
//
// A position is a text. A [Board] knows how such texts are read, spelled, split and drawn: [Cells] for
// squares, strips and triangles, [Graphs], [Heaps], [Trees], and [Borrowed] for those of another ruleset.
// The spellings and the order of each enumeration are stored, so they never change.
package kit

import (
	"iter"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A Board is all of a ruleset but its moves. Its methods charge the solver that they are given.
//
// A plain text is one term that Read has returned. The empty text is the game 0.
type Board interface {
	// Read checks a term and writes it in the usual symbols, but changes nothing that a rule could
	// notice. The result may be plain texts joined by +. Bad text is an [*input.SyntaxError].
	Read(s *solver.Solver, term string) (string, error)
	// Normalise returns the one spelling of a plain text, without splitting it.
	Normalise(s *solver.Solver, text string) string
	// AppendParts appends the normalised parts of a plain text.
	AppendParts(parts []string, s *solver.Solver, text string) []string
	Size(s *solver.Solver, text string) int
	// Picture returns nil for a text that has none, as most sums have not.
	Picture(s *solver.Solver, text string) picture.Picture
	// NameMoves lists a player's moves in a plain text, with what name it can find for each.
	NameMoves(s *solver.Solver, text string, player int, moves Moves) []NamedMove
	Traits() Traits
}

// Traits are what a [Game] must know of its board.
type Traits struct {
	// Joint stands between the parts of a sum, if that is not +.
	Joint string
	// DropsIdle leaves out of a sum the parts of size 1 in which nobody can move.
	DropsIdle bool
	// Symmetries are declared to keep the game.
	Symmetries []Symmetry
}

// A Symmetry takes a plain text to its normalised image.
type Symmetry struct {
	Name  string
	Image func(text string) string
}

// A Lister lists the stored spellings of a board's connected positions, as a [solver.Enumerator] does.
type Lister interface {
	List(size int, shard solver.Shard) iter.Seq[string]
	Count(size int) (positions int64, exact bool)
}

// A Sheet is a board of cells that can be shown in the editor, and played on there.
type Sheet interface {
	Notation() picture.Notation
	// Trace finds on a board the moves that a function lists as texts.
	Trace(s *solver.Solver, b picture.Board, player int, moves Moves) []picture.Move
}

// Moves lists what a player can reach in a plain text, as [Board.Read] would return each.
type Moves func(s *solver.Solver, text string, player int) []string

// A NamedMove has an empty name if its board can tell nothing of it.
type NamedMove struct {
	Name, Result string
	Stranded     int // lone cells that the result has dropped already
}

// NameEach names moves by their results.
func NameEach(results []string, name func(result string) string) []NamedMove {
	named := make([]NamedMove, len(results))
	for i, result := range results {
		named[i] = NamedMove{Name: name(result), Result: result}
	}
	return named
}

// Results is the reverse of [NameEach], for a board that finds its moves with their names.
func Results(moves []NamedMove) (results []string) {
	for _, move := range moves {
		results = append(results, move.Result)
	}
	return results
}

// textCost is the work of reading or writing a text.
func textCost(text string) int { return 1 + len(text)/32 }
