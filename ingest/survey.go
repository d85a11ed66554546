package ingest

import (
	"context"
	"fmt"
	"iter"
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
	return queued.Work(ctx, db, options)
}

// EnqueueSurvey is like [Enqueue]. A size that is surveyed is queued again only if it was copied from a
// dataset, or has positions that the plan would store.
func EnqueueSurvey(ctx context.Context, db *store.Store, plan SurveyPlan) (queued Queued, err error) {
	if err := checkCondition(ctx, db.Pool, plan.Condition); err != nil {
		return Queued{}, store.Explain(err)
	}
	pending, tooMany, err := plan.Missing(ctx, db.Pool)
	if err != nil {
		return Queued{}, store.Explain(err)
	}
	if tooMany {
		return Queued{}, input.Errorf("one survey holds at most %s positions in %s sizes, and %s passes that at size %d: lower --max-size",
			humanize.Comma(maxPositions), humanize.Comma(maxGroups), plan.Ruleset.Info().Name, pending[len(pending)-1].Size)
	}
	if len(slices.Collect(plan.sizes())) == 0 {
		return Queued{}, nil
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

// sizes leaves out the empty position, which is not connected.
func (p SurveyPlan) sizes() iter.Seq[int] {
	return func(yield func(int) bool) {
		for g := range solver.Groups(p.Ruleset, p.MaxSize, 1) {
			if g.Components == 1 && !yield(g.Size) {
				return
			}
		}
	}
}

// Missing lists the sizes that have to be solved, as [Missing] does for an import.
func (p SurveyPlan) Missing(ctx context.Context, db tables.DB) (pending []Pending, tooMany bool, err error) {
	if err := solver.CanEnumerate(p.Ruleset, 1); err != nil {
		return nil, false, err
	}
	settled, err := p.settledSizes(ctx, db)
	if err != nil {
		return nil, false, err
	}
	groups := solver.Groups(p.Ruleset, p.MaxSize, 1)
	return listPending(ctx, p.Ruleset, groups, func(g solver.Group) bool { return g.Components == 0 || settled[g.Size] })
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
	pending, _, err := p.Missing(ctx, tx) // again, now that no removal can come between
	if err != nil {
		return Queued{}, err
	}
	queued.run, err = tables.AddSurveyRun(ctx, tx, p.String(), len(pending) == 0)
	if err != nil {
		return Queued{}, err
	}
	sizes, queue := slices.Collect(p.sizes()), newQueue()
	batches := make([]int32, len(sizes))
	for _, g := range pending {
		queued.RunID = queued.run
		batches[g.Size-sizes[0]], err = p.findOrAddBatch(ctx, tx, queued.run, queue, g)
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
