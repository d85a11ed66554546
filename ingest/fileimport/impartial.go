package fileimport

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// No ruleset says whether it is impartial, and a script cannot. So that is told from the moves. It
// settles only how a claim is read: no stored result rests on it.

// optionsCompared bounds the work on a heap of billions.
const optionsCompared = 200

// impartialRulesets remembers, for all the workers, which rulesets give both players the same moves in their small positions.
type impartialRulesets struct {
	mutex sync.Mutex
	known map[string]bool
}

func (i *impartialRulesets) has(ctx context.Context, r solver.Ruleset) (bool, error) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	name := r.Info().Name
	if impartial, ok := i.known[name]; ok {
		return impartial, nil
	}
	impartial := false
	err := abort.Catch(func() {
		positions := smallPositions(ctx, solver.New(r, input.Limits{}))
		impartial = !r.Info().Literal && !slices.ContainsFunc(positions, isPartizan)
	})
	if err != nil {
		return false, err
	}
	if i.known == nil {
		i.known = map[string]bool{}
	}
	i.known[name] = impartial
	return impartial, nil
}

// isPartizan reports whether the two players have different options.
func isPartizan(p solver.Position) bool {
	return !slices.Equal(firstOptions(p, 0), firstOptions(p, 1))
}

func firstOptions(p solver.Position, player int) []string {
	var spellings []string
	for option := range p.Options(player) {
		spellings = append(spellings, option.String())
		if len(spellings) == optionsCompared {
			break
		}
	}
	slices.Sort(spellings)
	return slices.Compact(spellings)
}

func (r *solvedRow) hasSameOptions(ctx context.Context) (same bool, err error) {
	err = r.solver.Budget().Run(ctx, func() { same = !isPartizan(r.position) })
	return same, err
}

// isOfImpartialRuleset judges by the ruleset's small positions. In a script or a subtraction game
// the players' moves may differ only in large ones, so there it looks at the row's position too.
func (r *solvedRow) isOfImpartialRuleset(ctx context.Context) (bool, error) {
	impartial, err := r.impartial.has(ctx, r.solver.Ruleset())
	if err != nil || !impartial {
		return false, err
	}
	info := r.solver.Info()
	if info.Script != "" || strings.HasPrefix(info.Name, "subtraction:") {
		return r.hasSameOptions(ctx)
	}
	return true, nil
}

// isImpartial also holds for a position such as *2, whatever its ruleset.
func (r *solvedRow) isImpartial(ctx context.Context) (bool, error) {
	impartial, err := r.isOfImpartialRuleset(ctx)
	if err != nil || impartial {
		return impartial, err
	}
	return r.hasSameOptions(ctx)
}
