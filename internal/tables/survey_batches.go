package tables

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/version"
)

// A Filter says which positions a survey stores. The zero Filter stores none.
type Filter struct {
	Condition  string // SQL on the columns of a class
	MostStored int    // of each size
}

// FindSurveyRun returns the run of an identical survey that is unfinished, or done and still whole; or 0.
func FindSurveyRun(ctx context.Context, db DB, source string, lastSize int) (int32, error) {
	return value[int32](ctx, db, sql("find_survey_run"), source, lastSize)
}

// AddSurveyRun records a run. The view runs omits one that has nothing to do.
func AddSurveyRun(ctx context.Context, db DB, source string, isDone bool) (int32, error) {
	return value[int32](ctx, db, sql("add_enumeration"), source, version.String(), isDone)
}

// FindSurveyBatch returns the queued batch that surveys a size and stores no position, or 0.
func FindSurveyBatch(ctx context.Context, db DB, ruleset string, size int) (int32, error) {
	return value[int32](ctx, db, sql("find_survey_batch"), ruleset, size)
}

// NeedSurveys records the sizes that a run needs, each with the batch that it waits for or 0, and ends
// the run if it waits for none. It needs store.LockQueue.
func NeedSurveys(ctx context.Context, tx pgx.Tx, run int32, ruleset string, sizes []int, batches []int32) error {
	if err := exec(ctx, tx, sql("need_surveyed_sizes"), run, ruleset, sizes, batches); err != nil {
		return err
	}
	return finishUnlessWaiting(ctx, tx, run)
}

// PassSurveyNeedsOn makes the runs that wait for a given-up batch wait for its successor.
func (b Batch) PassSurveyNeedsOn(ctx context.Context, db DB, successor int32) error {
	return exec(ctx, db, sql("pass_survey_needs_on"), b.ID, successor)
}

// RoomForFound returns how many positions a shard may yet find to store. The first shards' are the
// ones that are stored, in whatever order the shards are worked.
func (b Batch) RoomForFound(ctx context.Context, db DB, shard int) (int, error) {
	found, err := value[int](ctx, db, sql("count_found_before"), b.ID, shard)
	return max(b.MostStored-found, 0), err
}

// AddSurveyShard is like [Batch.AddShard] for a survey.
func (b Batch) AddSurveyShard(ctx context.Context, tx pgx.Tx, shard int, workerKey int32, rows []SurveyRow, found []string) error {
	var (
		c     copyData
		total int64
	)
	for _, row := range rows {
		c.row(7)
		c.birthday(row.Birthday)
		c.int8(row.Positions)
		c.int4(int(b.ID))
		c.texts(row.Outcome, row.Value, row.Temperature, row.Example)
		total += row.Positions
	}
	if err := c.send(ctx, tx.Conn(), "cgt_shard_class"); err != nil {
		return err
	}
	return b.addShard(ctx, tx, shard, workerKey, total, []tally{}, found)
}

// FoundPositions lists those that a loaded survey is to store.
func (b Batch) FoundPositions(ctx context.Context, db DB) ([]string, error) {
	return column[string](ctx, db, sql("found_positions"), b.ID, b.MostStored)
}

// StageFound creates the batch's tables, for those positions.
func (b Batch) StageFound(ctx context.Context, tx pgx.Tx) error {
	return exec(ctx, tx, `SET LOCAL idle_in_transaction_session_timeout = 0;`+b.Staging().sql("create_staging"))
}

// PublishSurvey adds up the classes of the shards and shows them, with the positions that tx has staged if
// hasStaged is set. It ends the runs that waited only for this batch.
func (b Batch) PublishSurvey(ctx context.Context, tx pgx.Tx, hasStaged bool) error {
	if err := execEach(ctx, tx, `SET LOCAL jit = off; SET LOCAL work_mem = '256MB'`, sql("begin_new_classes")); err != nil {
		return err
	}
	if err := exec(ctx, tx, sql("add_up_shard_classes"), unprepared, b.ID); err != nil {
		return err
	}
	if err := LockPublishing(ctx, tx); err != nil {
		return err
	}
	var added int64
	if hasStaged {
		err := b.Staging().RecordNeeds(ctx, tx, nil)
		if err == nil {
			added, err = b.Staging().Merge(ctx, tx)
		}
		if err != nil {
			return err
		}
	}
	if err := changeOwn(ctx, tx, sql("finish_survey_batch"), b.ID, added); err != nil {
		return err
	}
	difference, err := putNewClasses(ctx, tx, b.Ruleset, b.Size)
	if err == nil && difference != "" {
		warning := fmt.Sprintf("the survey of %s has replaced an earlier one, which differed from it: %s", b, difference)
		err = exec(ctx, tx, sql("note_differing_survey"), b.ID, warning)
	}
	if err != nil {
		return err
	}
	if err := b.forgetShardClasses(ctx, tx); err != nil {
		return err
	}
	return b.creditRuns(ctx, tx, added)
}

func (b Batch) forgetShardClasses(ctx context.Context, db DB) error {
	return exec(ctx, db, sql("forget_shard_classes"), unprepared, b.ID)
}
