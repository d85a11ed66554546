package solver

import (
	"iter"
	"math"
	"slices"

	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
)

// A literal game keeps the table that it was made in, so it outlives Solver.Trim. Unlike a
// ruleset's position, it must stay with that solver's goroutine.

type literalForm struct {
	table    *form.Table
	form     form.Form
	spelling string // made when first needed
}

type literalValue struct {
	solver   *Solver
	table    *conway.Table
	value    conway.Value
	spelling string
}

// Literal returns one of the solver's forms as a position, whose size is its birthday.
// The position is not safe to use while another goroutine uses the solver.
func (s *Solver) Literal(g form.Form) Position { return &literalForm{table: s.forms, form: g} }

// LiteralValue is the two-player counterpart of [Solver.Literal]. It is spelled in parentheses
// where the ruleset would read its text as a position: in Nim, 4 is a heap and (4) the integer.
func (s *Solver) LiteralValue(v conway.Value) Position {
	return &literalValue{solver: s, table: s.Values(), value: v}
}

// IsLiteral reports whether p is, or has among its parts, a literal game.
func IsLiteral(p Position) bool {
	switch p := p.(type) {
	case *literalForm, *literalValue:
		return true
	case *sum:
		return slices.ContainsFunc(p.Terms, IsLiteral)
	}
	return false
}

func (l *literalForm) String() string {
	if l.spelling == "" {
		l.spelling = l.table.Short(l.form)
	}
	return l.spelling
}

func (l *literalForm) Size() int { return l.table.Birthday(l.form) }

func (l *literalForm) Parts() []Position {
	if l.form == 0 {
		return nil
	}
	return []Position{l}
}

func (l *literalForm) Options(player int) iter.Seq[Position] {
	return func(yield func(Position) bool) {
		for _, option := range l.table.Options(l.form, player) {
			if !yield(&literalForm{table: l.table, form: option}) {
				return
			}
		}
	}
}

// in returns the game as a form of the given table.
func (l *literalForm) in(table *form.Table) form.Form {
	if table == l.table {
		return l.form
	}
	copies := map[form.Form]form.Form{}
	var copyOf func(g form.Form) form.Form
	copyOf = func(g form.Form) form.Form {
		if known, ok := copies[g]; ok {
			return known
		}
		options := make([][]form.Form, table.Players())
		for player := range options {
			for _, option := range l.table.Options(g, player) {
				options[player] = append(options[player], copyOf(option))
			}
		}
		copies[g] = table.Make(options)
		return copies[g]
	}
	return copyOf(l.form)
}

func (l *literalValue) String() string {
	if l.spelling == "" {
		text := l.table.Text(l.value)
		if l.value != 0 && l.solver.isTaken(text) {
			text = "(" + text + ")"
		}
		l.spelling = text
	}
	return l.spelling
}

// isTaken reports whether [Solver.Parse] would leave the text of a literal game to the ruleset.
func (s *Solver) isTaken(text string) bool {
	if s.info.Literal {
		return false
	}
	_, err := s.ruleset.Parse(s, text)
	return !mayBeLiteral(err)
}

// Size stops at the largest number that a size is stored as.
func (l *literalValue) Size() int {
	days, ok := l.table.Birthday(l.value)
	if !ok {
		return math.MaxInt32
	}
	return int(min(days, math.MaxInt32))
}

func (l *literalValue) Parts() []Position {
	if l.value == 0 {
		return nil
	}
	return []Position{l}
}

func (l *literalValue) Options(player int) iter.Seq[Position] {
	return func(yield func(Position) bool) {
		for option := range l.table.EachOption(l.value, player == 0) {
			if !yield(&literalValue{solver: l.solver, table: l.table, value: option}) {
				return
			}
		}
	}
}

// in returns the game as a value of the given table.
func (l *literalValue) in(table *conway.Table) conway.Value {
	if table == l.table {
		return l.value
	}
	v, err := table.Parse(l.String())
	if err != nil {
		panic("solver: a printed value does not read back: " + err.Error())
	}
	return v
}
