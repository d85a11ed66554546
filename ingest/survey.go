package ingest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A SurveyPlan is to solve every connected position up to a size, and to keep a row for each class.
type SurveyPlan struct {
	Ruleset solver.Ruleset
	MaxSize int
	Limits  input.Limits // for each position
	tables.Filter
}

func (p SurveyPlan) String() string {
	text := fmt.Sprintf("survey %s --max-size %d", p.Ruleset.Info().Name, p.MaxSize)
	if p.Condition == "" {
		return text
	}
	return fmt.Sprintf("%s --where '%s' --max-stored %d", text, strings.ReplaceAll(p.Condition, "'", `'\''`), p.MostStored)
}

// Survey carries out what is missing of a plan, as [Import] does, and returns the number of positions that it has stored.
func Survey(ctx context.Context, db *store.Store, plan SurveyPlan, options WorkOptions) (added int64, err error) {
	queued, err := EnqueueSurvey(ctx, db, plan)
	if err != nil {
		return 0, err
	}
	return queued.work(ctx, db, options)
}

// EnqueueSurvey is like [Enqueue]. A size that is surveyed is queued again only if it was copied from a
// dataset, or has positions that the plan would store.
func EnqueueSurvey(ctx context.Context, db *store.Store, plan SurveyPlan) (queued Queued, err error) {
	if err := checkCondition(ctx, db.Pool, plan.Condition); err != nil {
		return Queued{}, store.Explain(err)
	}
	groups, pending, err := plan.missing(ctx, db.Pool)
	if err != nil || len(groups) == 0 {
		return Queued{}, store.Explain(err)
	}
	if err := checkScript(ctx, db, plan.Ruleset, plan.MaxSize, pending, plan.Limits); err != nil {
		return Queued{}, err
	}
	err = db.WithLock(ctx, store.LockQueue, func(tx pgx.Tx) error {
		queued, err = plan.enqueue(ctx, tx)
		return err
	})
	return queued, store.Explain(err)
}

// missing returns all the plan's groups, and those of them that have to be solved.
func (p SurveyPlan) missing(ctx context.Context, db tables.DB) (groups []solver.Group, pending []Pending, err error) {
	if err := solver.CanEnumerate(p.Ruleset, 1); err != nil {
		return nil, nil, err
	}
	settled, err := p.settledSizes(ctx, db)
	if err != nil {
		return nil, nil, err
	}
	room := int64(maxPositions)
	for g := range solver.Groups(p.Ruleset, p.MaxSize, 1) {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if g.Components != 1 { // the empty position is not connected
			continue
		}
		groups = append(groups, g)
		if settled[g.Size] {
			continue
		}
		positions, exact := solver.Count(p.Ruleset, g)
		pending = append(pending, Pending{Group: g, Positions: positions, exact: exact})
		room -= positions
		if room < 0 || len(pending) > maxGroups {
			return nil, nil, input.Errorf("one survey holds at most %s positions in %s sizes, and %s passes that at size %d: lower --max-size",
				humanize.Comma(maxPositions), humanize.Comma(maxGroups), p.Ruleset.Info().Name, g.Size)
		}
	}
	return groups, pending, nil
}

// settledSizes are those that were solved here, and have no position for the plan to store.
func (p SurveyPlan) settledSizes(ctx context.Context, db tables.DB) (map[int]bool, error) {
	sizes, err := p.Surveyed(ctx, db)
	settled := map[int]bool{}
	for _, s := range sizes {
		settled[s.Size] = s.SolvedHere && s.Selected == 0
	}
	return settled, err
}

// A SurveyedSize is one of a plan's.
type SurveyedSize struct {
	tables.SurveyedSize
	Selected int64 // the positions that meet the plan's condition
}

// Surveyed lists the plan's sizes that the database has a survey of.
func (p SurveyPlan) Surveyed(ctx context.Context, db tables.DB) (sizes []SurveyedSize, err error) {
	all, err := tables.SurveyedSizes(ctx, db)
	if err != nil {
		return nil, err
	}
	for _, s := range all {
		if s.Ruleset != p.Ruleset.Info().Name || s.Size > p.MaxSize {
			continue
		}
		selected, err := countSelected(ctx, db, p.Condition, s)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, SurveyedSize{s, selected})
	}
	return sizes, nil
}

func (p SurveyPlan) enqueue(ctx context.Context, tx pgx.Tx) (Queued, error) {
	if err := tables.AddRuleset(ctx, tx, p.Ruleset.Info()); err != nil {
		return Queued{}, err
	}
	run, err := tables.FindSurveyRun(ctx, tx, p.String(), p.MaxSize)
	if err != nil {
		return Queued{}, err
	}
	queued := Queued{run: run}
	if run == 0 {
		queued, err = p.addRun(ctx, tx)
	}
	if err != nil {
		return Queued{}, err
	}
	batches, err := tables.BatchesOfRun(ctx, tx, nil, queued.run)
	if err != nil {
		return Queued{}, err
	}
	for _, b := range batches {
		queued.batches = append(queued.batches, b.ID)
		queued.Positions += b.Expected
		queued.IsShared = queued.IsShared || b.RunID != queued.RunID
	}
	return queued, queued.share(ctx, tx, p.Limits)
}

func (p SurveyPlan) addRun(ctx context.Context, tx pgx.Tx) (queued Queued, err error) {
	groups, pending, err := p.missing(ctx, tx)
	if err != nil {
		return Queued{}, err
	}
	queued.run, err = tables.AddSurveyRun(ctx, tx, p.String(), len(pending) == 0)
	if err != nil {
		return Queued{}, err
	}
	sizes, batches := make([]int, len(groups)), make([]int32, len(groups))
	for i, g := range groups {
		sizes[i] = g.Size
	}
	queue := newQueue()
	for _, g := range pending {
		queued.RunID = queued.run
		batches[slices.Index(sizes, g.Size)], err = p.findOrAddBatch(ctx, tx, queued.run, queue, g)
		if err != nil {
			return Queued{}, err
		}
	}
	return queued, tables.NeedSurveys(ctx, tx, queued.run, p.Ruleset.Info().Name, sizes, batches)
}

// findOrAddBatch shares only a batch that stores no position, since stored ones belong to one run.
func (p SurveyPlan) findOrAddBatch(ctx context.Context, tx pgx.Tx, run int32, queue string, g Pending) (int32, error) {
	name := p.Ruleset.Info().Name
	if p.Condition == "" {
		batch, err := tables.FindSurveyBatch(ctx, tx, name, g.Size)
		if err != nil || batch != 0 {
			return batch, err
		}
	}
	most := int64(plainShard)
	if _, isFast := p.Ruleset.(solver.Surveyor); isFast {
		most = surveyorShard
	}
	return addBatch(ctx, tx, tables.Batch{
		RunID: run, Ruleset: name, Group: g.Group, Shards: shardCount(g, most),
		Expected: g.Positions, Exact: g.exact, Queue: queue, Limits: p.Limits, IsSurvey: true, Filter: p.Filter,
	})
}
