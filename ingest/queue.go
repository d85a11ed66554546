package ingest

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/cgtdb/cgtdb/internal/conformance"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// shardArgs is a River job.
type shardArgs struct {
	Batch int32 `json:"batch"`
	Shard int   `json:"shard"`
}

// Kind must change if any ruleset's shards ever hold other positions than they do now,
// since the shards of one batch may be worked by different releases.
func (shardArgs) Kind() string { return "cgtdb_shard" }

// newQueue names a River queue. An import needs all the batches of a queue or none of them, so
// that it can take its own jobs and no others: see [Queued.share].
func newQueue() string { return "shards_" + strings.ToLower(rand.Text()) }

// The most positions in a shard, which should take a second or so, by how they are solved.
const (
	plainShard    = 10_000
	bulkShard     = 50_000
	surveyorShard = 2_000_000
)

// shardCount aims at enough shards to keep workers busy.
func shardCount(g Pending, most int64) int {
	size := min(max(g.Positions/8, 2_000), most)
	return int(min(g.Positions/size+1, 20_000))
}

// Queued is what [Enqueue] left to do.
type Queued struct {
	RunID     int32 // 0 if the plan is stored, or an identical import has queued it
	Positions int64 // about how many are queued for the plan, by this run or an earlier one
	IsShared  bool  // whether an earlier import has queued some of them

	run     int32 // the one that needs the plan's groups, new or not
	batches []int32
}

// Enqueue records that a run needs the plan's groups, and cuts those that are neither stored nor
// queued into shards. A script has to pass a check first.
func Enqueue(ctx context.Context, db *store.Store, plan Plan) (queued Queued, err error) {
	if plan.Ruleset.Info().Script != "" {
		pending, err := missingWithinLimits(ctx, db.Pool, plan)
		if err != nil {
			return Queued{}, store.Explain(err)
		}
		if err := checkScript(ctx, db, plan.Ruleset, plan.MaxSize, pending, plan.Limits); err != nil {
			return Queued{}, err
		}
	}
	err = db.WithLock(ctx, store.LockQueue, func(tx pgx.Tx) error {
		queued, err = enqueue(ctx, tx, plan)
		return err
	})
	return queued, store.Explain(err)
}

// checkScript takes the longer the more there is to store.
func checkScript(ctx context.Context, db *store.Store, r solver.Ruleset, maxSize int, pending []Pending, limits input.Limits) error {
	if len(pending) == 0 {
		return nil
	}
	var positions int64
	for _, g := range pending {
		positions += g.Positions
	}
	note, err := conformance.BeforeEnumeration(ctx, r, maxSize, positions, limits)
	if note != "" {
		db.Note(note)
	}
	return err
}

func enqueue(ctx context.Context, tx pgx.Tx, plan Plan) (Queued, error) {
	pending, err := missingWithinLimits(ctx, tx, plan)
	if err != nil {
		return Queued{}, err
	}
	groups := slices.Collect(plan.groups())
	if len(groups) == 0 {
		return Queued{}, nil
	}
	if err := tables.AddRuleset(ctx, tx, plan.Ruleset.Info()); err != nil {
		return Queued{}, err
	}
	wanted := tables.Enumeration{Source: plan.String(), Ruleset: plan.Ruleset.Info().Name, Groups: groups, IsStored: len(pending) == 0}
	run, isNew, err := wanted.Run(ctx, tx)
	if err != nil {
		return Queued{}, err
	}
	queued := Queued{run: run}
	if isNew && !wanted.IsStored {
		queued.RunID = run
	}
	if err := queued.addGroups(ctx, tx, plan, pending); err != nil {
		return Queued{}, err
	}
	if err := queued.share(ctx, tx, plan.Limits); err != nil {
		return Queued{}, err
	}
	return queued, wanted.RecordNeeds(ctx, tx, run)
}

// addGroups finds or adds a batch for each.
func (q *Queued) addGroups(ctx context.Context, tx pgx.Tx, plan Plan, pending []Pending) error {
	ruleset, queue := plan.Ruleset.Info().Name, newQueue()
	for _, g := range pending {
		// A batch may have been published since Missing looked.
		batch, err := tables.FindBatch(ctx, tx, ruleset, g.Group)
		if err != nil {
			return err
		}
		most := int64(plainShard)
		if hasBulk(plan.Ruleset, g.Group) {
			most = bulkShard
		}
		if batch != 0 {
			q.IsShared = true
		} else {
			batch, err = addBatch(ctx, tx, tables.Batch{
				RunID: q.run, Ruleset: ruleset, Group: g.Group, Shards: shardCount(g, most),
				Expected: g.Positions, Exact: g.exact, Queue: queue, Limits: plan.Limits,
			})
		}
		if err != nil {
			return err
		}
		q.batches = append(q.batches, batch)
		q.Positions += g.Positions
	}
	return nil
}

// addBatch records a batch and its jobs, and returns its id.
func addBatch(ctx context.Context, tx pgx.Tx, b tables.Batch) (int32, error) {
	client, err := river.NewClient(riverpgxv5.New(nil), &river.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return 0, err
	}
	id, err := tables.AddBatch(ctx, tx, b)
	if err != nil {
		return 0, err
	}
	jobs, options := make([]river.InsertManyParams, b.Shards), &river.InsertOpts{Queue: b.Queue}
	for i := range jobs {
		jobs[i] = river.InsertManyParams{Args: shardArgs{id, i}, InsertOpts: options}
	}
	_, err = client.InsertManyFastTx(ctx, tx, jobs)
	return id, err
}

// share makes the batches that a plan needs serve it, whichever run has queued them. They take its
// limits, and move to a new queue if theirs holds other batches too.
func (q *Queued) share(ctx context.Context, tx pgx.Tx, limits input.Limits) error {
	loading, err := tables.LoadingBatches(ctx, tx)
	if err != nil {
		return err
	}
	moves := map[string]string{}
	for _, b := range loading {
		if !slices.Contains(q.batches, b.ID) && moves[b.Queue] == "" {
			moves[b.Queue] = newQueue()
		}
	}
	for _, was := range loading {
		if !slices.Contains(q.batches, was.ID) {
			continue
		}
		b := was
		b.Queue, b.Limits = cmp.Or(moves[was.Queue], was.Queue), limits
		if b.RunID != q.run {
			b.Limits = looser(was.Limits, limits) // or this plan could make another run fail
		}
		if b == was {
			continue
		}
		if err := b.Update(ctx, tx); err != nil {
			return err
		}
		if b.Queue == was.Queue {
			continue
		}
		_, err := tx.Exec(ctx, `UPDATE river_job SET queue = $3 WHERE queue = $1 AND (args ->> 'batch')::integer = $2`, was.Queue, b.ID, b.Queue)
		if err != nil {
			return err
		}
	}
	return nil
}

func looser(a, b input.Limits) input.Limits {
	a, b = inForce(a), inForce(b)
	return input.Limits{Length: max(a.Length, b.Length), Depth: max(a.Depth, b.Depth), Work: max(a.Work, b.Work), Search: max(a.Search, b.Search)}
}

func deleteJobs(ctx context.Context, db tables.DB, batches ...tables.Batch) error {
	var ids []int32
	for _, b := range batches {
		ids = append(ids, b.ID)
	}
	_, err := db.Exec(ctx, `DELETE FROM river_job WHERE kind = $1 AND (args ->> 'batch')::integer = ANY ($2)`, shardArgs{}.Kind(), ids)
	return err
}
