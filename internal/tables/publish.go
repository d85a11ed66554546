package tables

import (
	"context"
	"fmt"
	"math"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/cgtdb/cgtdb/internal/store"
)

// A MiscountError says how the shards do not add up to their group.
type MiscountError string

func (m MiscountError) Error() string { return string(m) }

// A merge join along the indexes of ids would read the tables at random, ten times slower than a hash join.
const withoutMergeJoins = `SET LOCAL enable_mergejoin = off`

// LockPublishing holds the publishing lock until the transaction ends.
func LockPublishing(ctx context.Context, tx pgx.Tx) error {
	if err := exec(ctx, tx, withoutMergeJoins); err != nil {
		return err
	}
	return store.Lock(ctx, tx, store.LockPublish)
}

// Merge moves the rows that are not stored yet into the parents, fills in stored rows that have
// less, and returns how many positions are new. It needs the publishing lock.
func (s Staging) Merge(ctx context.Context, tx pgx.Tx) (added int64, err error) {
	if err := exec(ctx, tx, s.sql("merge_forms", "drop_repeated_positions", "fill_in")); err != nil {
		return 0, err
	}
	added, err = value[int64](ctx, tx, s.sql("merge_positions"), unprepared)
	if err != nil {
		return 0, err
	}
	return added, s.Drop(ctx, tx)
}

// MergeOrAttach is like Merge, but makes children of a run's tables if they can be, and if at least
// so many of the staged positions are new.
func (s Staging) MergeOrAttach(ctx context.Context, tx pgx.Tx, staged, leastNew int64) (added int64, err error) {
	can, err := value[bool](ctx, tx, s.sql("can_be_child"), unprepared)
	if err != nil {
		return 0, err
	}
	if !can {
		return s.Merge(ctx, tx)
	}
	if err := indexOrElse(ctx, tx, s.sql("index_forms"), s.sql("drop_repeated_forms")); err != nil {
		return 0, err
	}
	if err := indexOrElse(ctx, tx, s.sql("index_file_spellings"), s.sql("drop_repeated_positions")); err != nil {
		return 0, err
	}
	// The tag is that of the last statement.
	oldForms, err := tx.Exec(ctx, s.sql("analyze_positions", "analyze_forms", "fill_in", "drop_stored_positions", "drop_stored_forms"))
	if err != nil {
		return 0, err
	}
	added, err = value[int64](ctx, tx, s.sql("count_staged"), unprepared)
	if err != nil {
		return 0, err
	}
	if added < leastNew {
		return added, exec(ctx, tx, s.moveTo(parents))
	}
	// Deleted rows would stay as holes.
	if added < staged*9/10 || oldForms.RowsAffected() > staged/10 {
		fresh := Staging{s.Positions + "_new", s.Forms + "_new", s.RunID}
		if err := exec(ctx, tx, fresh.sql("create_staging")+s.moveTo(fresh)+fresh.sql("analyze_positions", "analyze_forms")); err != nil {
			return 0, err
		}
		s = fresh
	}
	return added, exec(ctx, tx, s.sql("index_file_spellings", "index_form_ids", "index_sizes", "index_forms", "attach"))
}

// Merge checks a small batch and moves it into the parents. It returns how many positions are new.
func (b Batch) Merge(ctx context.Context, tx pgx.Tx) (added int64, err error) {
	if err := LockPublishing(ctx, tx); err != nil || b.Positions == 0 {
		return 0, err
	}
	distinct, err := value[int64](ctx, tx, b.Staging().sql("count_spellings"), unprepared)
	if err != nil {
		return 0, err
	}
	if distinct != b.Positions {
		return 0, MiscountError(fmt.Sprintf("only %d of its %d positions differ", distinct, b.Positions))
	}
	return b.Staging().Merge(ctx, tx)
}

// MakeChild readies a large batch for [Staging.Attach], and returns how many positions are new.
// The indexes are built on other connections of the pool, and outlast tx.
func (b Batch) MakeChild(ctx context.Context, pool DB, tx pgx.Tx) (added int64, err error) {
	if err := exec(ctx, tx, `SET LOCAL idle_in_transaction_session_timeout = 0`); err != nil {
		return 0, err
	}
	sifted, err := b.index(ctx, pool, tx)
	if err != nil {
		return 0, err
	}
	if err := exec(ctx, pool, b.Staging().sql("analyze_positions")); err != nil {
		return 0, err
	}
	if err := b.lockSifted(ctx, tx, sifted); err != nil {
		return 0, err
	}
	replaced, err := tx.Exec(ctx, b.Staging().sql("replace_file_rows"), unprepared, b.Ruleset, b.Size, b.Components)
	if err != nil {
		return 0, err
	}
	if err := exec(ctx, tx, sql("forget_census"), b.Ruleset, b.Size, b.Components); err != nil {
		return 0, err
	}
	err = exec(ctx, tx, sql("recount_group"), unprepared, b.ID, b.Ruleset, b.Size, b.Components)
	return b.Positions - replaced.RowsAffected(), err
}

// index builds the indexes side by side. The forms are ready first, so tx sifts them while the
// positions are still being indexed.
func (b Batch) index(ctx context.Context, pool DB, tx pgx.Tx) (sifted string, err error) {
	s := b.Staging()
	builds, ctx := errgroup.WithContext(ctx)
	// Runs that fit the processor's cache sort in half the time of one large run. This is about
	// the least memory with which one pass merges them.
	inSmallRuns := fmt.Sprintf(`SET LOCAL maintenance_work_mem = %d;`, max(8<<10, int(5*math.Sqrt(float64(b.Positions)))))
	builds.Go(func() error {
		err := exec(ctx, pool, inSmallRuns+s.sql("index_spellings"))
		if isRepeat(err) {
			return MiscountError("its shards repeat a position")
		}
		return err
	})
	builds.Go(func() error {
		// Only workers that do not share a process repeat forms.
		index := inSmallRuns + s.sql("index_forms")
		if err := indexOrElse(ctx, pool, index, s.sql("drop_repeated_forms")); err != nil {
			return err
		}
		if err := execEach(ctx, pool, index, s.sql("analyze_forms")); err != nil {
			return err
		}
		sifted, err = b.sift(ctx, tx)
		return err
	})
	builds.Go(func() error {
		indexRare, err := value[string](ctx, pool, s.sql("write_index_of_rare_outcomes"), unprepared, b.ID, b.Positions)
		if err != nil {
			return err
		}
		return execEach(ctx, pool, inSmallRuns+s.sql("index_form_ids"), inSmallRuns+s.sql("index_sizes"), indexRare)
	})
	err = builds.Wait()
	return sifted, err
}

// sift drops the staged forms that are stored. That can take minutes, so it is done without the
// publishing lock, and it returns the state of the database for which it is right.
func (b Batch) sift(ctx context.Context, tx pgx.Tx) (state string, err error) {
	if err := exec(ctx, tx, withoutMergeJoins+"; SAVEPOINT sift"); err != nil {
		return "", err
	}
	state, err = value[string](ctx, tx, sql("stored_state"))
	if err != nil {
		return "", err
	}
	return state, exec(ctx, tx, b.Staging().sql("drop_stored_forms"))
}

// lockSifted takes the publishing lock, and sifts again if anything has been stored or removed.
func (b Batch) lockSifted(ctx context.Context, tx pgx.Tx, sifted string) error {
	// The lock's holder may be waiting for the tables that the sift has read, so this must not wait.
	locked, err := value[bool](ctx, tx, `SELECT pg_try_advisory_xact_lock($1)`, store.LockPublish)
	if err != nil {
		return err
	}
	if locked {
		state, err := value[string](ctx, tx, sql("stored_state"))
		if err != nil || state == sifted {
			return err
		}
	}
	if err := exec(ctx, tx, `ROLLBACK TO sift`); err != nil {
		return err
	}
	if err := LockPublishing(ctx, tx); err != nil {
		return err
	}
	return exec(ctx, tx, b.Staging().sql("drop_stored_forms"))
}

// execEach commits each statement by itself, so that a killed worker's indexes are kept.
func execEach(ctx context.Context, pool DB, statements ...string) error {
	for _, statement := range statements {
		if err := exec(ctx, pool, statement); err != nil {
			return err
		}
	}
	return nil
}
