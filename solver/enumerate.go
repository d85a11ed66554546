package solver

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/cgtdb/cgtdb/solver/input"
)

// CanEnumerate returns an error that says why a ruleset's positions of so many components
// cannot be listed, or nil.
func CanEnumerate(r Ruleset, components int) error {
	if _, ok := r.(Enumerator); !ok {
		return input.Errorf("ruleset %s has no enumeration; import its games from a file", r.Info().Name)
	}
	if _, ok := r.(Joiner); !ok && components > 1 {
		return input.Errorf("positions of %s cannot be added, so they have one component", r.Info().Name)
	}
	return nil
}

// A Group is the positions of one size that have exactly so many components.
type Group struct{ Size, Components int }

// Groups lists the groups of an enumeration by size, then components. Some may be empty.
// Size 0 is among them only if the ruleset lists a position of that size.
func Groups(r Ruleset, maxSize, maxComponents int) iter.Seq[Group] {
	return func(yield func(Group) bool) {
		if least, ok := groupOfSizeZero(r); ok && !yield(least) {
			return
		}
		for size := 1; size <= maxSize; size++ {
			for components := 1; components <= min(size, maxComponents); components++ {
				if !yield(Group{size, components}) {
					return
				}
			}
		}
	}
}

// groupOfSizeZero has no components if what the ruleset lists at that size is the empty position.
func groupOfSizeZero(r Ruleset) (g Group, listed bool) {
	g.Components = 1
	n, _ := Count(r, g)
	if n == 0 {
		return g, false
	}
	_ = input.Catch(func() error { // Solver.Enumerate meets the failure again
		for p := range r.(Enumerator).Connected(0, Shard{}) {
			g.Components = len(p.Parts())
			break
		}
		return nil
	})
	return g, true
}

// Count returns the number of positions in a group without listing them. For sums it is an
// estimate. It saturates at math.MaxInt64. If the ruleset fails, the estimate is 1: the group
// then does not pass for empty, and [Solver.Enumerate] returns the error.
func Count(r Ruleset, g Group) (positions int64, exact bool) {
	positions = 1
	_ = input.Catch(func() error {
		positions, exact = count(r, g)
		return nil
	})
	return positions, exact
}

func count(r Ruleset, g Group) (positions int64, exact bool) {
	lister, ok := r.(Enumerator)
	if !ok {
		return 0, true
	}
	if g.Components == 1 || g == (Group{}) {
		return lister.Count(g.Size)
	}
	if float64(g.Size)*float64(g.Size)*float64(g.Components) > 1e8 {
		return math.MaxInt64, false
	}
	// ways[k][n] counts the multisets of k parts of total size n, among the sizes so far.
	ways := make([][]float64, g.Components+1)
	for k := range ways {
		ways[k] = make([]float64, g.Size+1)
	}
	ways[0][0] = 1
	for size := 1; size <= g.Size-g.Components+1; size++ {
		addParts(ways, size, countMovable(r, lister, size))
	}
	if total := ways[g.Components][g.Size]; total < math.MaxInt64/2 {
		return int64(math.Round(total)), false
	}
	return math.MaxInt64, false
}

// addParts lets the sums that ways counts take parts of a further size, of which there are so many kinds.
// It passes over those that are too large already, since all their other parts have at least this size.
func addParts(ways [][]float64, size int, kinds float64) {
	const most = 1e30
	components, total := len(ways)-1, len(ways[0])-1
	for k := components - 1; k >= 0; k-- {
		largest := min(k*(size-1), total-(components-k)*size)
		for n := k; n <= largest; n++ {
			sums := ways[k][n]
			for copies := 1; sums > 0 && k+copies <= components; copies++ {
				sums = min(sums*(kinds+float64(copies-1))/float64(copies), most)
				ways[k+copies][n+copies*size] += sums
			}
		}
	}
}

// countMovable discounts the small positions without a move, which would inflate the estimate most.
func countMovable(r Ruleset, lister Enumerator, size int) float64 {
	n, _ := lister.Count(size)
	if size <= 3 && n <= 100 {
		for p := range lister.Connected(size, Shard{}) {
			if !hasMove(p, r.Info().Players) {
				n--
			}
		}
	}
	return float64(max(n, 0))
}

func hasMove(p Position, players int) bool {
	for player := range players {
		for range p.Options(player) {
			return true
		}
	}
	return false
}

// Enumerate yields a shard of a group in a fixed order, and stops after an error.
// No part of a sum equals 0 under the ruleset's default convention.
func (s *Solver) Enumerate(ctx context.Context, g Group, shard Shard) iter.Seq2[Position, error] {
	return func(yield func(Position, error) bool) {
		inCaller := false // a failure in the body of the caller's loop is the caller's to catch
		emit := func(p Position) bool {
			failOn(ctx.Err())
			inCaller = true
			more := yield(p, nil)
			inCaller = false
			return more
		}
		err := input.Catch(func() error { return s.enumerate(ctx, g, shard, emit) })
		if inCaller {
			input.Fail(err)
		} else if err != nil {
			yield(nil, err)
		}
	}
}

func failOn(err error) {
	if err != nil {
		input.Fail(err)
	}
}

func (s *Solver) enumerate(ctx context.Context, g Group, shard Shard, emit func(Position) bool) error {
	if err := CanEnumerate(s.ruleset, g.Components); err != nil {
		return err
	}
	lister := s.ruleset.(Enumerator)
	lister.Count(g.Size) // for its failure, which Count could not report
	if g.Components <= 1 {
		for p := range lister.Connected(g.Size, shard) {
			if !emit(p) {
				break
			}
		}
		return nil
	}
	e := sumLister{Solver: s, ctx: ctx, lister: lister, joiner: s.ruleset.(Joiner), small: map[int][]Position{}, emit: emit}
	e.sums(g, shard)
	return nil
}

// A sumLister streams the largest part of each sum. The others are at most half the size, and so few.
type sumLister struct {
	*Solver
	ctx    context.Context
	lister Enumerator
	joiner Joiner
	small  map[int][]Position
	parts  []Position
	emit   func(Position) bool
}

func (e *sumLister) sums(g Group, shard Shard) {
	for size := (g.Size + g.Components - 1) / g.Components; size <= g.Size-g.Components+1; size++ {
		e.listSmall(min(size, g.Size-size-g.Components+2))
		if !e.fits(g.Size-size, g.Components-1, size) {
			continue
		}
		// Shifting the shard by size spreads the work of rulesets with one position of each size.
		turn := Shard{(shard.Index + size) % max(shard.Count, 1), shard.Count}
		for largest := range e.lister.Connected(size, turn) {
			e.parts = append(e.parts[:0], largest)
			if !e.isZero(largest) && !e.extend(g.Size-size, g.Components-1, size, math.MaxInt) {
				return
			}
		}
	}
}

// fits is a quick test that some parts no larger than most can total size.
func (e *sumLister) fits(size, parts, most int) bool {
	for least := 1; least <= min(most, size/parts); least++ {
		if len(e.small[least]) > 0 {
			return parts > 1 || len(e.small[size]) > 0
		}
	}
	return false
}

// extend adds parts in descending order: by size, then by place in e.small.
func (e *sumLister) extend(size, parts, mostSize, mostIndex int) bool {
	failOn(e.ctx.Err()) // most choices of parts may lead to no sum
	if parts == 0 {
		return e.emit(e.joiner.Join(slices.Clone(e.parts)))
	}
	for n := min(mostSize, size-parts+1); n*parts >= size; n-- {
		for i, p := range e.small[n] {
			if n == mostSize && i > mostIndex {
				break
			}
			if largest := e.parts[0]; n == largest.Size() && p.String() > largest.String() {
				continue
			}
			e.parts = append(e.parts, p)
			if !e.extend(size-n, parts-1, n, i) {
				return false
			}
			e.parts = e.parts[:len(e.parts)-1]
		}
	}
	return true
}

func (e *sumLister) listSmall(most int) {
	for size := len(e.small) + 1; size <= most; size++ {
		e.small[size] = slices.DeleteFunc(slices.Collect(e.lister.Connected(size, Shard{})), e.isZero)
	}
}

// isZero goes by a part's value only in normal play. Otherwise any move can change a sum's outcome.
func (e *sumLister) isZero(p Position) (zero bool) {
	c := e.info.Convention
	if !c.Reduces(e.info.Players) || c.Traits().Own || e.info.Entangled {
		return !hasMove(p, e.info.Players)
	}
	failOn(e.budget.Run(e.ctx, func() { zero = e.Value(p) == 0 }))
	return zero
}
