package solver

import (
	"iter"

	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
)

// A Position is an immutable position of some ruleset, or a literal game.
type Position interface {
	// String returns the stored spelling. Positions with one spelling are one position.
	String() string
	// Size is the ruleset's measure, such as triangles or edges. It adds up over parts.
	Size() int
	// Parts returns the components in stored order: pieces, blocks, heaps or trees.
	// A connected position returns itself, and the empty position nothing.
	Parts() []Position
	// Options yields what a player, numbered from 0, can reach in one move. It may repeat a position.
	Options(player int) iter.Seq[Position]
}

// A Ruleset reads the positions of one game. The interfaces below are optional extras.
//
// A method that takes a [*Solver] is called inside its budget, which it must charge for
// anything that can grow: see [Solver.Budget]. A Ruleset is shared between goroutines, so
// it keeps its memo tables in the solver: see [Cache].
//
// A method that returns no error, of a ruleset or of a position, reports one by [input.Fail].
type Ruleset interface {
	Info() Info
	// Parse reads a position, sums of positions included, and normalises it.
	// Malformed text is an [*input.SyntaxError].
	Parse(s *Solver, text string) (Position, error)
}

// Info describes a ruleset.
type Info struct {
	Name       string // the shortest name, under which positions are stored
	Summary    string
	Example    string // a small position
	Players    int
	Convention Convention // the default
	// Names has a letter for each player, if the ruleset's own convention names them its own way.
	Names string
	// Formless games can be drawn. They have no form, no birthday and only their own convention.
	Formless bool
	// Entangled is set if one move can change several parts, so that a position is not their sum.
	Entangled bool
	// Literal is set if the positions are literal games, which no other ruleset stores.
	Literal bool
	// Starter is the last group of a bare import, or zero if the ruleset has no starter set.
	Starter Group
	// Script is the text of a ruleset written in Starlark, and Digest a hash of it that comments and
	// layout do not change. Both are empty for a built-in ruleset.
	Script, Digest string
	// Listed names the positions of the enumeration, such as "empty boards", if there are connected ones that it lacks.
	Listed string
}

// A Shard is one of Count disjoint slices of an enumeration, numbered from 0.
// The zero Shard is the whole enumeration.
type Shard struct{ Index, Count int }

// Has deals things out to shards in turn: it reports whether the nth belongs to this one.
func (s Shard) Has(n int) bool { return s.Count <= 1 || n%s.Count == s.Index }

// An Enumerator lists a ruleset's connected positions.
type Enumerator interface {
	// Connected yields a shard of the connected positions of one size, in a fixed order.
	// It should not cost the time of the whole enumeration.
	Connected(size int, shard Shard) iter.Seq[Position]
	// Count returns how many there are without listing them: exactly, from a formula or a
	// published sequence, or else an estimate that saturates at math.MaxInt64.
	Count(size int) (positions int64, exact bool)
}

// A Joiner adds positions of its ruleset, which lets sums be enumerated.
type Joiner interface {
	Join(parts []Position) Position
}

// A MoveNamer lists every legal move under a name. A [BoardGame] needs none, and the moves of any
// other ruleset are its options, named move1, move2 and so on.
type MoveNamer interface {
	// NamedMoves yields a player's moves in a fixed order, each with a name of its own and the pieces
	// that it leaves. These include the pieces of size 1 that Join drops. There is just one
	// if the ruleset is no [Joiner].
	//
	// The position is connected, unless the ruleset is entangled or no Joiner. [Solver.Moves] stops
	// when every option has a name, so a great many repeats should come last.
	NamedMoves(p Position, player int) iter.Seq2[string, []Position]
}

// A FormSolver finds the form of a connected position of three or more players faster
// than a walk over its options. It returns false to leave a position to that walk.
type FormSolver interface {
	Form(s *Solver, part Position) (form.Form, bool)
}

// A ValueSolver is the two-player counterpart of [FormSolver].
type ValueSolver interface {
	Value(s *Solver, part Position) (conway.Value, bool)
}

// A Searcher finds an outcome by a faster pruned search than the solver's own, which follows the
// options. It returns false for a convention or position that it does not handle.
type Searcher interface {
	Search(s *Solver, p Position, c Convention) (outcome string, ok bool)
}

// An Evaluator has a convention of its own, its default, that the form does not decide.
type Evaluator interface {
	// Fields names the further results of an evaluation, such as "estimate".
	Fields() []string
	// Evaluate may leave costly fields empty if only the outcome is wanted.
	Evaluate(s *Solver, p Position, outcomeOnly bool) Evaluation
}

// A Chooser is an [Evaluator] whose players judge their options by more than the outcome.
type Chooser interface {
	// Prefer is positive if a player would move to p before q, and 0 if he does not care.
	Prefer(s *Solver, player int, p, q Position) int
}

// An Evaluation is a position's result under its ruleset's own convention.
type Evaluation struct {
	Outcome string
	Value   string
	Fields  []string // in the order of Evaluator.Fields; empty where there is none
}
