package heaps

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
	"github.com/cgtdb/cgtdb/solver/internal/sums"
)

type subtraction struct {
	*rules
	amounts [][]int64 // for each player, ascending
}

// maxName keeps a ruleset's name within what a database can index.
const maxName = 2000

// NewSubtraction returns the game in which a move takes one of the mover's amounts from a heap.
// The parameters are a set of amounts for each of two or three players, such as 1,4|2,3.
// One set is both players', and is named twice so that the game has one name.
func NewSubtraction(parameters string) (solver.Ruleset, error) {
	sets := strings.Split(solver.PlainText(parameters), "|")
	if parameters == "" || len(sets) > 3 {
		return nil, input.Errorf("subtraction needs a set of amounts for each of two or three players, as in 'subtraction:1,4|2,3', "+
			"or one that two players share, not %.60q", parameters)
	}
	if len(sets) == 1 {
		sets = append(sets, sets[0])
	}
	r := subtraction{amounts: make([][]int64, len(sets))}
	for player, set := range sets {
		amounts, err := readAmounts(set)
		if err != nil {
			return nil, input.Errorf("set %d of subtraction:%.60s %w", player+1, parameters, err)
		}
		r.amounts[player] = amounts
		sets[player] = kit.SpellHeaps(amounts)
	}
	name := "subtraction:" + strings.Join(sets, "|")
	if len(name) > maxName {
		return nil, input.Errorf("the name of a subtraction game, with each player's set, takes at most %d bytes, not %d", maxName, len(name))
	}
	r.rules = newRules(name, "take one of your own amounts from a heap", len(sets))
	r.info.Example, r.moves = "3,5", r.subtract
	return r, nil
}

// readAmounts sorts a set, which may stand in braces.
func readAmounts(set string) (amounts []int64, err error) {
	for text := range strings.SplitSeq(strings.Trim(set, "{} "), ",") {
		amount, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
		if err != nil || amount < 1 {
			return nil, fmt.Errorf("has %.40q where a positive amount should be", text)
		}
		amounts = append(amounts, amount)
	}
	slices.Sort(amounts)
	return slices.Compact(amounts), nil
}

func (r subtraction) subtract(heaps []int64, player int, yield func([]int64) bool) {
	after := slices.Clone(heaps)
	for i, heap := range heaps {
		if i > 0 && heap == heaps[i-1] {
			continue
		}
		for _, amount := range r.amounts[player] {
			after[i] = heap - amount
			if after[i] >= 0 && !yield(after) {
				return
			}
		}
		after[i] = heap
	}
}

type heapValues []conway.Value

// sparse is the least amount from which a walk beats a table, by skipping most heaps.
const sparse = 100

// Value fills a table from the smallest heap up, so that a tall heap needs no deep recursion.
func (r subtraction) Value(s *solver.Solver, part solver.Position) (conway.Value, bool) {
	if min(r.amounts[0][0], r.amounts[1][0]) >= sparse {
		return 0, false
	}
	heap, values := heapsOf(part)[0], solver.Cache[heapValues](s)
	missing := min(heap, sums.MaxSize) + 1 - int64(len(*values))
	if missing > 0 {
		s.Budget().Spend(int(missing) * (2 + len(r.amounts[0]) + len(r.amounts[1])))
	}
	var options [2][]conway.Value
	for next := int64(len(*values)); next <= heap; next++ {
		for player, amounts := range r.amounts {
			options[player] = options[player][:0]
			for _, amount := range amounts {
				if amount <= next {
					options[player] = append(options[player], (*values)[next-amount])
				}
			}
		}
		*values = append(*values, s.Values().Make(options[0], options[1]))
	}
	return (*values)[heap], true
}
