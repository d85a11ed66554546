package ingest

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5/pgconn"
	"golang.org/x/sync/errgroup"

	"github.com/cgtdb/cgtdb/internal/store"
)

// index builds the indexes of a batch's tables side by side. It calls withForms once the forms have theirs.
func index(outer context.Context, db *store.Store, b batch, withForms func(context.Context) error) error {
	staged := b.tables()
	builds, ctx := errgroup.WithContext(outer)
	// Runs that fit the processor's cache sort in half the time of one large run. This is about
	// the least memory with which one pass merges them.
	inSmallRuns := fmt.Sprintf(`SET LOCAL maintenance_work_mem = %d;`, max(8<<10, int(5*math.Sqrt(float64(b.Positions)))))
	builds.Go(func() error {
		err := staged.exec(ctx, db.Pool, inSmallRuns+indexSpellings)
		if isRepeat(err, staged.positions+"_position") {
			return miscount{errors.New("its shards repeat a position")}
		}
		return err
	})
	builds.Go(func() error {
		// Only workers that do not share a process repeat forms, so trying is cheaper than looking.
		err := staged.exec(ctx, db.Pool, inSmallRuns+indexForms)
		if isRepeat(err, staged.forms+"_form_id") {
			if err = staged.exec(ctx, db.Pool, dropRepeatedForms); err == nil {
				err = staged.exec(ctx, db.Pool, inSmallRuns+indexForms)
			}
		}
		if err != nil {
			return err
		}
		if err := staged.exec(ctx, db.Pool, analyzeForms); err != nil {
			return err
		}
		return withForms(ctx)
	})
	builds.Go(func() error {
		if err := staged.exec(ctx, db.Pool, inSmallRuns+indexFormIDs); err != nil {
			return err
		}
		if err := staged.exec(ctx, db.Pool, inSmallRuns+indexSizes); err != nil {
			return err
		}
		return indexRareOutcomes(ctx, db, b)
	})
	if err := builds.Wait(); err != nil {
		return err
	}
	return staged.exec(outer, db.Pool, analyzePositions)
}

// indexRareOutcomes indexes the classes that hold at most one position in a hundred. A scan soon meets
// any other, and indexing them all would cost several times as much. The size is there for the
// planner, which would else look for a class's smallest members along the index on size.
func indexRareOutcomes(ctx context.Context, db *store.Store, b batch) error {
	var common string
	err := db.Pool.QueryRow(ctx, `
		SELECT quote_literal(ARRAY(
			SELECT outcome FROM `+shardTallies+`
			GROUP BY outcome HAVING 100 * sum(positions) > $2 ORDER BY sum(positions) DESC))`, b.id, b.Positions).Scan(&common)
	if err != nil {
		return err
	}
	_, err = db.Pool.Exec(ctx, b.tables().sql(`CREATE INDEX IF NOT EXISTS %[1]s_rare ON %[1]s (outcome, size) WITH (fillfactor = 100) WHERE outcome <> ALL (`)+common+`::text[])`)
	return err
}

func isRepeat(err error, index string) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == pgerrcode.UniqueViolation && pgErr.ConstraintName == index
}
