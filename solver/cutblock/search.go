package cutblock

import (
	"math"
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/internal/pruned"
)

func (cutblock) Search(s *solver.Solver, p solver.Position, c solver.Convention) (string, bool) {
	parts := p.Parts()
	s.Budget().Height(p.Size() - len(parts))
	g := &contest{pile: newPile(s.Budget())}
	cubes := true
	for _, part := range parts {
		sides := part.(block).sides
		g.add(g.kind(sides), 1)
		cubes = cubes && sides[0] == sides[1] && sides[1] == sides[2]
	}
	return pruned.Outcome(g, cubes, c, s.Budget())
}

// A contest is a pile under search.
type contest struct {
	*pile
	worths [3][]worth // for each hero, of each kind; made when first needed
}

// A worth is what a block adds to the bounds on the hero's leads over the next and the previous player.
type worth struct {
	ceilings lead
	values   lead // in Cutcake, which bound nothing but guess best
	floors   [2 * len(tastes)]lead
}

// A sum may take any one of each block's leads. Trying every choice would cost too much, so each
// taste takes those that it weighs highest.
var tastes = [...]lead{{100, 1}, {101, 100}, {100, 101}, {1, 100}}

func (g *contest) appraise(hero int) []worth {
	next, previous := pruned.Next[hero], pruned.Previous[hero]
	againstNext, againstPrevious := g.guarantees(hero, next), g.guarantees(hero, previous)
	worths := make([]worth, len(g.kinds))
	for i, k := range g.kinds {
		worths[i].ceilings = lead{ceiling(k, hero, next), ceiling(k, hero, previous)}
		worths[i].values = lead{int32(cutcakeValue(k.sides[hero], k.sides[next])), int32(cutcakeValue(k.sides[hero], k.sides[previous]))}
		for t, taste := range tastes {
			weigh := func(a, b lead) int { return int((a.u-b.u)*taste.u + (a.w-b.w)*taste.w) }
			swapped := slices.MaxFunc(againstPrevious[i], weigh)
			worths[i].floors[2*t] = slices.MaxFunc(againstNext[i], weigh)
			worths[i].floors[2*t+1] = lead{swapped.w, swapped.u}
		}
	}
	return worths
}

func (g *contest) Score(goal pruned.Goal, mover int) int32 {
	if !goal.Elimination {
		return g.race().Score(goal, mover)
	}
	hero := goal.Hero
	if g.worths[hero] == nil {
		g.worths[hero] = g.appraise(hero)
	}
	var total worth
	for k := range g.each {
		w, n := &g.worths[hero][k.index], int32(k.count)
		total.ceilings.add(w.ceilings, n)
		total.values.add(w.values, n)
		for i := range w.floors {
			total.floors[i].add(w.floors[i], n)
		}
	}
	need := lead{needed(hero, pruned.Next[hero], mover), needed(hero, pruned.Previous[hero], mover)}
	if total.ceilings.u < need.u || total.ceilings.w < need.w {
		return pruned.Lost
	}
	style, best := &styles[goal.Attempt%len(styles)], int32(math.MinInt32)
	for _, floor := range total.floors {
		if floor.u >= need.u && floor.w >= need.w {
			return pruned.Won
		}
		best = max(best, style.floor.weigh(floor, need))
	}
	return best + style.ceiling.weigh(total.ceilings, need) + style.value.weigh(total.values, need)
}

func (l *lead) add(other lead, times int32) {
	l.u += times * other.u
	l.w += times * other.w
}

// weights apply to the narrower and the wider of the hero's two margins.
type weights struct{ narrow, wide int32 }

func (by weights) weigh(l, need lead) int32 {
	u, w := l.u-need.u, l.w-need.w
	return by.narrow*min(u, w) + by.wide*max(u, w)
}

// styles are the ways to guess, which attempts take in turn. Each is by far the best on some boxes.
var styles = [...]struct{ floor, ceiling, value weights }{
	{weights{2, 1}, weights{1, 0}, weights{16, 6}},
	{weights{0, 0}, weights{1, 0}, weights{16, 0}},
	{weights{16, 0}, weights{1, 0}, weights{16, 1}},
	{weights{8, 4}, weights{2, 1}, weights{16, 12}},
	{weights{16, 2}, weights{1, 0}, weights{2, 0}},
}

// race counts a player's cuts if he makes them all first, and if he makes them all last.
func (p *pile) race() *pruned.Race {
	var r pruned.Race
	for k := range p.each {
		for player, side := range k.sides {
			cuts := k.count * (side - 1)
			r.Least[player] += int32(cuts)
			r.Most[player] += int32(cuts * k.sides[pruned.Next[player]] * k.sides[pruned.Previous[player]])
		}
	}
	return &r
}
