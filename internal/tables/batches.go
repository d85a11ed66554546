package tables

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Batch is a group of an enumeration, or a size of a survey, on its way in.
type Batch struct {
	ID, RunID int32
	Ruleset   string
	solver.Group
	Shards, ShardsDone  int
	Positions, Expected int64
	Exact               bool    // else Expected is an estimate
	Rate                float64 // positions a second over the last minute; 0 if idle
	State               string
	Added               int64  // once published: the positions that no file had brought
	Reason              string // why it was abandoned; empty if it was only withdrawn with its run. Once published, a warning
	Refused             bool   // and whether the input is to blame
	Queue               string // River's, which holds its jobs
	Limits              input.Limits
	IsSurvey            bool
	Filter              // of a survey
}

// The states of a batch.
const (
	Loading   = "loading"
	Published = "published"
	Abandoned = "abandoned"
)

// ErrOvertaken means that a batch or a shard is no longer this worker's to store.
var ErrOvertaken = errors.New("this worker was taken for dead, and its shard given to another")

func (b Batch) String() string {
	if b.Components == 1 {
		return fmt.Sprintf("%s size %d", b.Ruleset, b.Size)
	}
	return fmt.Sprintf("%s size %d in %d components", b.Ruleset, b.Size, b.Components)
}

// IsLoaded reports whether all its shards are in.
func (b Batch) IsLoaded() bool { return b.ShardsDone >= b.Shards }

// Total returns about how many positions it will have.
func (b Batch) Total() int64 {
	if b.IsLoaded() {
		return b.Positions
	}
	return max(b.Expected, b.Positions)
}

// Staging returns the batch's tables, which exist once it has rows.
func (b Batch) Staging() Staging { return staging(fmt.Sprint(b.ID), b.RunID) }

// Batches returns those with the ids, and with loadingToo all that are loading, by size and then components.
func Batches(ctx context.Context, db DB, ids []int32, loadingToo bool) ([]Batch, error) {
	age, err := readSchemaAge(ctx, db)
	if err != nil {
		return nil, err
	}
	return list[Batch](ctx, db, sqlWith("awaited_batches", age), ids, loadingToo)
}

// LoadingBatches returns all that are queued or being loaded, by size and then components.
func LoadingBatches(ctx context.Context, db DB) ([]Batch, error) { return Batches(ctx, db, nil, true) }

// BatchesOfRun returns those with the ids and those that a run waits for, by size and then components.
func BatchesOfRun(ctx context.Context, db DB, ids []int32, run int32) ([]Batch, error) {
	return list[Batch](ctx, db, sql("batches_of_run"), ids, run)
}

// BatchLacking returns a batch if it is loading and lacks the shard, and else none.
func BatchLacking(ctx context.Context, db DB, id int32, shard int) ([]Batch, error) {
	return list[Batch](ctx, db, sql("batch_lacking_shard"), id, shard)
}

// BatchesToDrop returns the abandoned batches that still have tables, or jobs of a kind.
func BatchesToDrop(ctx context.Context, db DB, jobKind string) ([]Batch, error) {
	return list[Batch](ctx, db, sql("batches_to_drop"), jobKind)
}

// FindBatch returns the batch that is loading a group or has published it, or 0.
func FindBatch(ctx context.Context, db DB, ruleset string, g solver.Group) (int32, error) {
	return value[int32](ctx, db, sql("find_batch"), ruleset, g.Size, g.Components)
}

// AddBatch records a batch as loading, and returns its id.
func AddBatch(ctx context.Context, db DB, b Batch) (int32, error) {
	return value[int32](ctx, db, sql("add_batch"), b.RunID, b.Ruleset, b.Size, b.Components, b.Shards, b.Expected, b.Exact, b.Queue, b.Limits,
		b.IsSurvey, b.Condition, b.MostStored)
}

// Update records the batch's queue and limits.
func (b Batch) Update(ctx context.Context, db DB) error {
	return exec(ctx, db, sql("update_batch"), b.ID, b.Queue, b.Limits)
}

// AllBelowAreComplete reports whether the batch may be published: the ruleset's other groups with
// no greater size and no more components are complete, but for any of size 0.
func (b Batch) AllBelowAreComplete(ctx context.Context, db DB) (bool, error) {
	return value[bool](ctx, db, sql("all_below_are_complete"), b.ID)
}

// RunsWithGaps returns the runs that have a batch above a group which is neither complete nor loading.
func RunsWithGaps(ctx context.Context, db DB) ([]int32, error) {
	return ids(ctx, db, sql("runs_with_gaps"))
}

func ids(ctx context.Context, db DB, sql string, args ...any) ([]int32, error) {
	return pgx.CollectRows(query(ctx, db, sql, args...), pgx.RowTo[int32])
}

// StateNow reads the batch's state again.
func (b Batch) StateNow(ctx context.Context, db DB) (string, error) {
	return value[string](ctx, db, sql("batch_state"), b.ID)
}

// Abandon fails the runs that need the batch, and returns the batches that they give up. It does
// nothing if the batch has ended, or has been given other limits.
func (b Batch) Abandon(ctx context.Context, tx pgx.Tx, reason string, refused bool) ([]int32, error) {
	statement := sql("abandon_batches")
	if b.IsSurvey {
		statement = sql("abandon_survey_batches")
	}
	batches, err := ids(ctx, tx, statement, b.ID, reason, refused, b.Limits)
	if err != nil || len(batches) == 0 {
		return nil, err
	}
	if b.IsSurvey {
		return batches, exec(ctx, tx, sql("fail_survey_runs"), b.ID, b.Size, reason)
	}
	return batches, exec(ctx, tx, sql("fail_runs"), b.Ruleset, b.Size, b.Components, reason)
}

// CancelRuns ends those of the runs that are unfinished, and returns the batches that they give up.
func CancelRuns(ctx context.Context, tx pgx.Tx, runs []int32) ([]int32, error) {
	batches, err := ids(ctx, tx, sql("withdraw_batches"), runs)
	if err != nil {
		return nil, err
	}
	return batches, exec(ctx, tx, sql("cancel_runs"), runs)
}

// Prepare marks the runs that need the batch as begun, and creates the staging tables when the first rows arrive.
func (b Batch) Prepare(ctx context.Context, db DB, rows *Buffer) error {
	if b.Positions > 0 {
		return nil
	}
	if err := exec(ctx, db, sql("begin_runs"), b.ID); err != nil || rows.Bytes() == 0 {
		return err
	}
	s := b.Staging()
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		setDefaults, err := value[string](ctx, tx, s.sql("lock_batch_and_write_defaults"), unprepared, b.ID)
		if errors.Is(err, pgx.ErrNoRows) {
			return ErrOvertaken
		} else if err != nil {
			return err
		}
		if exists, err := value[bool](ctx, tx, sql("table_exists"), s.Positions); err != nil || exists {
			return err
		}
		return exec(ctx, tx, s.sql("create_staging")+setDefaults)
	})
}

// A tally is an entry of cgt_shard.census. Shards count their own rows, which saves a scan of them all.
type tally struct {
	Outcome   string `json:"outcome"`
	Birthday  *int64 `json:"birthday"`
	Positions int64  `json:"positions"`
}

// AddShard records the shard whose rows tx has staged, for the worker that holds store.LockWorker under a key.
func (b Batch) AddShard(ctx context.Context, tx pgx.Tx, shard int, workerKey int32, census map[solver.Class]int64) error {
	var total int64
	tallies := []tally{}
	for class, positions := range census {
		t := tally{Outcome: class.Outcome, Positions: positions}
		if class.Birthday >= 0 {
			t.Birthday = &class.Birthday
		}
		tallies = append(tallies, t)
		total += positions
	}
	return b.addShard(ctx, tx, shard, workerKey, total, tallies, nil)
}

func (b Batch) addShard(ctx context.Context, tx pgx.Tx, shard int, workerKey int32, positions int64, census []tally, found []string) error {
	return changeOwn(ctx, tx, sql("add_shard"), b.ID, shard, positions, census, store.LockWorker, workerKey, found)
}

// Drop removes what an abandoned batch has loaded.
func (b Batch) Drop(ctx context.Context, db DB) error {
	if b.IsSurvey {
		return b.forgetShardClasses(ctx, db)
	}
	return b.Staging().Drop(ctx, db)
}

// Finish records that the batch is published and its group complete, and ends the runs that waited only for it.
func (b Batch) Finish(ctx context.Context, tx pgx.Tx, added int64) error {
	if err := changeOwn(ctx, tx, sql("finish_batch"), b.ID, added); err != nil {
		return err
	}
	if err := exec(ctx, tx, sql("mark_complete"), b.Ruleset, b.Size, b.Components, b.Positions); err != nil {
		return err
	}
	return b.creditRuns(ctx, tx, added)
}

// creditRuns counts a published batch's new positions, and ends the runs that waited only for it.
func (b Batch) creditRuns(ctx context.Context, tx pgx.Tx, added int64) error {
	if err := exec(ctx, tx, sql("add_batch_to_run"), b.RunID, added); err != nil {
		return err
	}
	return exec(ctx, tx, sql("finish_enumerations"))
}

// changeOwn runs a statement that changes a row unless this worker has been overtaken.
func changeOwn(ctx context.Context, tx pgx.Tx, sql string, args ...any) error {
	tag, err := tx.Exec(ctx, sql, args...)
	if err == nil && tag.RowsAffected() == 0 {
		return ErrOvertaken
	}
	return err
}
