package domineering

import (
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/memo"
	"github.com/cgtdb/cgtdb/solver/internal/wide"
)

// Search leaves a position to its value if that is quicker, or if it does not fit in a plane.
func (ruleset) Search(s *solver.Solver, p solver.Position, c solver.Convention) (outcome string, ok bool) {
	if c != solver.Normal || hasValueAtHand(s, p) {
		return "", false
	}
	board, ok := pack(p.Parts())
	if !ok {
		return "", false
	}
	return searchOutcome(board, s.Budget()), true
}

// searchOutcome returns the outcome class of a board that fits in a plane.
func searchOutcome(board grid, budget *input.Budget) string {
	s, views := newSearch(board, budget)
	leftStarts, rightStarts := s.wins(left, views[left], views[right]), s.wins(right, views[right], views[left])
	budget.Visit(int(s.visited % visitBatch))
	return classes[[2]bool{leftStarts, rightStarts}]
}

// classes has the outcome by whether Left wins going first, and whether Right does.
var classes = map[[2]bool]string{{true, true}: "N", {true, false}: "L", {false, true}: "R", {false, false}: "P"}

// A search decides who wins by depth-first search, after Breuker, Uiterwijk and van den Herik
// (Solving 8x8 Domineering). It stops wherever counting moves settles the game, tries first the
// moves that improve the count most, and remembers positions up to reflection.
type search struct {
	budget  *input.Budget
	frames  [2]frame
	square  bool // the frames have one shape, so that the players can share results
	table   memo.Table
	visited int64
	moves   []move // a stack: the moves of each position on the current line
}

// A plane is a set of cells in rows of any one length, laid out as a grid is: each row is followed
// by one bit that is never set. The search uses it for boards that are too long for a bitboard.
type plane = wide.Set

// planeBits is the most that a board under search may take.
const planeBits = 120

// A view is the board as one player sees it, turned so that the player's dominoes lie along the rows.
// So one routine serves both players.
type view struct{ cells, mirrored plane }

// A frame is the shape of one player's view.
type frame struct {
	stride, length uint
	// covers[i] is what the domino at i and i+1 covers, in this view and in the opponent's.
	covers [planeBits]struct{ own, other view }
}

type move struct {
	place uint8
	score int16
}

// maxBuckets comes to 256 MiB.
const maxBuckets = 1 << 22

// visitBatch is how many positions are charged to the budget at a time.
const visitBatch = 1 << 10

func newSearch(board grid, budget *input.Budget) (*search, [2]view) {
	height, width := board.extent()
	s := &search{budget: budget, square: height == width, table: memo.NewTable(maxBuckets)}
	var views [2]view
	for player, g := range [2]grid{left: board.transposed(), right: board} {
		height, width := g.extent()
		f := &s.frames[player]
		f.stride, f.length = uint(width+1), uint(len(g))
		for i := range len(g) {
			if g[i] != free {
				continue
			}
			row, column := i/(width+1), i%(width+1)
			own, other := cellView(row, column, width), cellView(column, row, height)
			views[player] = views[player].with(own)
			for place := max(i-1, 0); place <= i; place++ {
				covers := &f.covers[place]
				covers.own, covers.other = covers.own.with(own), covers.other.with(other)
			}
		}
	}
	return s, views
}

func cellView(row, column, width int) view {
	start := row * (width + 1)
	return view{wide.One(start + column), wide.One(start + width - 1 - column)}
}

func (v view) with(w view) view { return view{v.cells.Or(w.cells), v.mirrored.Or(w.mirrored)} }
func (v view) without(w view) view {
	return view{v.cells.Without(w.cells), v.mirrored.Without(w.mirrored)}
}

// key returns one key for a view and its reflections, without the cells that nobody can use.
func (f *frame) key(v view) memo.Key {
	least := plane{Low: ^uint64(0), High: ^uint64(0)}
	for _, p := range [2]plane{v.cells, v.mirrored} {
		p = p.And(p.ShortUp(1).Or(p.ShortDown(1)).Or(p.ShortUp(f.stride)).Or(p.ShortDown(f.stride)))
		least = least.Min(p).Min(p.Reversed(f.length))
	}
	return memo.Key(least)
}

// wins reports whether a player wins moving first.
func (s *search) wins(player int, own, other view) bool {
	s.visited++
	if s.visited%visitBatch == 0 {
		s.budget.Visit(visitBatch)
	}
	f := &s.frames[player]
	key, owner := f.key(own), uint8(player)
	if s.square {
		owner = left
	}
	if won, ok := s.table.Won(key, owner); ok {
		return won
	}
	before, start := s.visited, len(s.moves)
	won := s.pushMoves(player, own.cells, other.cells)
	for i, end := start, len(s.moves); i < end && !won; i++ {
		covers := &f.covers[s.moves[i].place]
		won = !s.wins(1-player, other.without(covers.other), own.without(covers.own))
	}
	s.moves = s.moves[:start]
	s.table.PutWon(key, owner, won, s.visited-before)
	return won
}

// pushMoves stacks a player's moves, the likeliest first, but for those that a count shows to lose.
// It reports whether a count shows one to win.
func (s *search) pushMoves(player int, own, other plane) (won bool) {
	f, stride, start := &s.frames[player], s.frames[1-player].stride, len(s.moves)
	for places := own.And(own.ShortDown(1)); !places.Empty(); {
		var place int
		place, places = places.First()
		covers := &f.covers[place]
		mine, theirs := count(own.Without(covers.own.cells), f.stride), count(other.Without(covers.other.cells), stride)
		if mine.outlasts(theirs, second) {
			return true
		}
		if theirs.outlasts(mine, first) {
			continue
		}
		m := move{uint8(place), int16(mine.score() - theirs.score())}
		i := len(s.moves)
		s.moves = append(s.moves, m)
		for ; i > start && s.moves[i-1].score < m.score; i-- {
			s.moves[i] = s.moves[i-1]
		}
		s.moves[i] = m
	}
	return false
}
