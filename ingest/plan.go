// Package ingest solves positions and stores them: enumerations as shards on a job queue, and
// other positions through a [Stage]. It is not public API.
//
// Each group of an enumeration is a batch. Its shards are copied into staging tables that no view
// shows, and one transaction then publishes the rows together with their coverage.
package ingest

import (
	"context"
	"fmt"
	"iter"

	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Plan is an enumeration to store: all positions up to a size and a number of components.
type Plan struct {
	Ruleset    solver.Ruleset
	MaxSize    int
	Components int
	Limits     input.Limits // for each position
}

func (p Plan) String() string {
	return fmt.Sprintf("%s --max-size %d --components %d", p.Ruleset.Info().Name, p.MaxSize, max(p.Components, 1))
}

func (p Plan) groups() iter.Seq[solver.Group] {
	return solver.Groups(p.Ruleset, p.MaxSize, max(p.Components, 1))
}

// inForce fills in the defaults.
func inForce(limits input.Limits) input.Limits { return input.NewBudget(limits).Limits() }

// Pending is a group that is not completely stored.
type Pending struct {
	solver.Group
	Positions int64 // how many it has; for sums and past the published counts, an estimate
	Loaded    int64 // how many of them an earlier import has left in a batch
	exact     bool
}

// The most that one import takes on.
const (
	maxPositions = 10_000_000_000
	maxGroups    = 10_000
)

// Missing lists the plan's groups that are not complete, in the order of import. The list ends
// early at the first group that takes it past what one import may hold, and then tooMany is set.
func Missing(ctx context.Context, db tables.DB, plan Plan) (pending []Pending, tooMany bool, err error) {
	if err := solver.CanEnumerate(plan.Ruleset, plan.Components); err != nil {
		return nil, false, err
	}
	rows, _ := db.Query(ctx, `SELECT size, components FROM coverage WHERE ruleset = $1 AND complete`, plan.Ruleset.Info().Name)
	groups, err := pgx.CollectRows(rows, pgx.RowToStructByPos[solver.Group])
	if err != nil {
		return nil, false, err
	}
	complete := map[solver.Group]bool{}
	for _, g := range groups {
		complete[g] = true
	}
	loading, err := tables.LoadingBatches(ctx, db)
	if err != nil {
		return nil, false, err
	}
	loaded := map[solver.Group]int64{}
	for _, b := range loading {
		if b.Ruleset == plan.Ruleset.Info().Name && !b.IsSurvey {
			loaded[b.Group] = b.Positions
		}
	}
	pending, tooMany, err = listPending(ctx, plan.Ruleset, plan.groups(), func(g solver.Group) bool { return complete[g] })
	for i, g := range pending {
		pending[i].Loaded = min(loaded[g.Group], g.Positions)
	}
	return pending, tooMany, err
}

func listPending(ctx context.Context, r solver.Ruleset, groups iter.Seq[solver.Group], isDone func(solver.Group) bool) (pending []Pending, tooMany bool, err error) {
	room := int64(maxPositions)
	for g := range groups {
		if err := ctx.Err(); err != nil {
			return nil, false, err
		}
		if isDone(g) {
			continue
		}
		positions, exact := solver.Count(r, g)
		pending = append(pending, Pending{Group: g, Positions: positions, exact: exact})
		room -= positions
		if room < 0 || len(pending) > maxGroups {
			return pending, true, nil
		}
	}
	return pending, false, nil
}

func missingWithinLimits(ctx context.Context, db tables.DB, plan Plan) ([]Pending, error) {
	pending, tooMany, err := Missing(ctx, db, plan)
	if tooMany {
		return nil, input.Errorf("one import holds at most %s positions in %s groups of a size and a number of components, "+
			"and %s passes that at size %d: lower --max-size or --components",
			humanize.Comma(maxPositions), humanize.Comma(maxGroups), plan.Ruleset.Info().Name, pending[len(pending)-1].Size)
	}
	return pending, err
}
