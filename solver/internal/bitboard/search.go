package bitboard

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

// A search finds who wins the sum of a board and a value. If it uses values, each small piece that a
// move cuts off leaves the board and is added to that value.
type search struct {
	*valuer
	misere, usesValues bool

	table   *memo.Table
	visited int64
	boards  []Board // room for one list of moves
	stack   []choice
}

type choice struct {
	after   Board
	promise int
}

// tableBuckets come to 256 MiB.
const tableBuckets = 1 << 22

// Search is that of [solver.Searcher]. Of a sum, it searches the largest part beside the value of the others.
func (r *Rules) Search(s *solver.Solver, p solver.Position, c solver.Convention) (outcome string, ok bool) {
	parts := p.Parts()
	if c != solver.Normal && c != solver.Misere || len(parts) == 0 {
		return "", false
	}
	largest, others := parts[len(parts)-1], parts[:len(parts)-1]
	b, f, fits := Read(largest.String(), r.Free)
	if !fits {
		return "", false
	}
	table := solver.Cache[memo.Table](s)
	if table.Buckets() == 0 {
		*table = memo.NewTable(tableBuckets)
	}
	in := search{valuer: r.valuerOf(s, f), misere: c == solver.Misere, table: table}
	if !in.misere {
		in.usesValues = true
		_, pastLimit := s.Budget().Apart(s.Budget().Limits().Work, func() {
			var rest conway.Value
			for _, part := range others {
				rest = s.Values().Add(rest, s.Value(part))
			}
			outcome = in.outcome(b, rest)
		})
		if pastLimit == nil {
			return outcome, true
		}
	}
	if len(others) > 0 {
		return "", false
	}
	in.usesValues = false // which keeps no memory beside the table
	return in.outcome(b, 0), true
}

func (s *search) outcome(b Board, rest conway.Value) string {
	leftWinsFirst := s.wins(b, rest)
	rightWinsFirst := s.wins(b.Swapped(), s.values.Neg(rest))
	switch {
	case leftWinsFirst && rightWinsFirst:
		return "N"
	case leftWinsFirst:
		return "L"
	case rightWinsFirst:
		return "R"
	}
	return "P"
}

// wins reports whether the mover does, who is Left in the value.
func (s *search) wins(b Board, rest conway.Value) bool {
	b, rest = s.simplified(b, rest)
	if b.Cells() == 0 {
		return s.misere || !s.values.LessEq(rest, 0)
	}
	key := s.hash(s.frame.Key(b), rest)
	won, known := s.table.Won(key, s.question())
	if known {
		return won
	}
	before := s.visited
	won = s.winsOnBoard(b, rest) || s.winsInValue(b, rest)
	s.table.PutWon(key, s.question(), won, s.visited-before)
	return won
}

// question keeps the two conventions apart in the table.
func (s *search) question() uint8 {
	if s.misere {
		return 1
	}
	return 0
}

func (s *search) simplified(b Board, rest conway.Value) (Board, conway.Value) {
	var large uint64
	for seeds := s.Seeds(s.frame, b); seeds != 0; {
		cells := s.Piece(s.frame, b, First(seeds))
		seeds &^= cells
		piece := b.Within(cells)
		if s.usesValues && s.IsSmall(piece) {
			rest = s.values.Add(rest, s.piece(piece))
		} else {
			large |= cells
		}
	}
	return b.Within(large), rest
}

func (s *search) winsOnBoard(b Board, rest conway.Value) bool {
	s.boards = s.Moves(s.frame, b, s.boards[:0])
	s.visited++
	s.budget.Visit(4 + len(s.boards))
	if len(s.boards) == 0 {
		return s.misere
	}
	below := len(s.stack)
	for _, after := range s.boards {
		s.stack = append(s.stack, choice{after, s.promise(after)})
	}
	choices := s.stack[below:]
	slices.SortFunc(choices, func(a, b choice) int { return b.promise - a.promise })
	negative := s.values.Neg(rest)
	won := slices.ContainsFunc(choices, func(c choice) bool { return !s.wins(c.after.Swapped(), negative) })
	s.stack = s.stack[:below]
	return won
}

// promise turns the order round under misère play, where it is good to run out of moves.
func (s *search) promise(after Board) int {
	if s.misere {
		return -s.Promise(s.frame, after)
	}
	return s.Promise(s.frame, after)
}

func (s *search) winsInValue(b Board, rest conway.Value) bool {
	s.budget.Enter()
	defer s.budget.Leave()
	for option := range s.values.EachOption(rest, true) {
		if !s.wins(b.Swapped(), s.values.Neg(option)) {
			return true
		}
	}
	return false
}

// hash has the 116 bits that the table keeps in an entry.
func (s *search) hash(b Board, rest conway.Value) memo.Key {
	beside := uint64(rest)<<8 | uint64(s.frame)
	low := memo.Mix(memo.Mix(memo.Mix(memo.Mix(b.Free)+b.Mine)+b.Theirs) + beside)
	high := memo.Mix(memo.Mix(memo.Mix(memo.Mix(beside)^b.Theirs)^b.Mine) ^ b.Free)
	return memo.Key{Low: low, High: high >> 12}
}
