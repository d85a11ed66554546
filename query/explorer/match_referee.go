package explorer

import (
	"context"
	"errors"
	"time"

	"github.com/cgtdb/cgtdb/solver"
)

// A referee judges the turns of a match.
type referee struct {
	solver *solver.Solver
	rule   solver.Convention
	// ways are the requests that may still succeed, the one to try next first.
	ways []solver.Request
}

// firstTry is how long the forms get before any search does.
const firstTry = 150 * time.Millisecond

func newReferee(s *solver.Solver, rule solver.Convention) referee {
	return referee{solver: s, rule: rule, ways: waysToJudge(s.Info(), rule)}
}

// waysToJudge begins with the forms, as cgtdb solve --moves does.
func waysToJudge(info solver.Info, rule solver.Convention) []solver.Request {
	bySearch := solver.Request{Convention: rule, OutcomeOnly: true}
	if info.Formless {
		return []solver.Request{bySearch}
	}
	return []solver.Request{{Convention: rule}, bySearch}
}

// judge gives the forms and the pruned search more and more time in turn. They agree, but either may be hopeless
// where the other takes no time: forms add up the parts of a sum, and a search prunes one large board.
func (r *referee) judge(ctx context.Context, p solver.Position, mover solver.Player, out []solver.Player) (solver.Ending, []solver.Move, error) {
	for allowance := firstTry; len(r.ways) > 1; allowance += allowance / 2 {
		attempt, cancel := context.WithTimeout(ctx, allowance)
		ending, moves, err := r.solver.JudgeTurn(attempt, p, mover, out, r.ways[0])
		cancel()
		switch {
		case !pastLimit(err) || ctx.Err() != nil:
			return ending, moves, err
		case errors.Is(err, context.DeadlineExceeded):
			r.ways[0], r.ways[1] = r.ways[1], r.ways[0]
		default: // more time would not help
			r.ways = r.ways[1:]
		}
	}
	return r.solver.JudgeTurn(ctx, p, mover, out, r.ways[0])
}
