package ingest

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"golang.org/x/sync/errgroup"

	"github.com/cgtdb/cgtdb/internal/store"
)

// index builds the indexes of a batch's tables side by side, and returns its census as JSON.
func index(ctx context.Context, db *store.Store, b batch) (census string, err error) {
	staged := b.tables()
	builds, ctx := errgroup.WithContext(ctx)
	builds.Go(func() error {
		err := staged.exec(ctx, db.Pool, indexSpellings)
		if isRepeat(err, staged.positions+"_position") {
			return miscount{errors.New("its shards repeat a position")}
		}
		return err
	})
	builds.Go(func() error {
		// Only workers that do not share a process repeat forms, so trying is cheaper than looking.
		err := staged.exec(ctx, db.Pool, indexForms)
		if isRepeat(err, staged.forms+"_form_id") {
			if err = staged.exec(ctx, db.Pool, dropRepeatedForms); err == nil {
				err = staged.exec(ctx, db.Pool, indexForms)
			}
		}
		if err != nil {
			return err
		}
		return staged.exec(ctx, db.Pool, `ANALYZE %[2]s`)
	})
	builds.Go(func() error {
		var rows int64
		err := db.Pool.QueryRow(ctx, staged.sql(`
			SELECT json_agg(c)::text, sum(positions)::bigint
			FROM (SELECT outcome, birthday, count(*) AS positions FROM %[1]s GROUP BY 1, 2) c`), pgx.QueryExecModeExec).Scan(&census, &rows)
		if err != nil {
			return err
		}
		if rows != b.Positions {
			return miscount{fmt.Errorf("its table holds %d positions, and its shards stored %d", rows, b.Positions)}
		}
		if err := staged.exec(ctx, db.Pool, indexFormIDs); err != nil {
			return err
		}
		if err := staged.exec(ctx, db.Pool, indexSizes); err != nil {
			return err
		}
		return indexRareOutcomes(ctx, db, staged, census, rows)
	})
	err = builds.Wait()
	return census, err
}

// indexRareOutcomes indexes the classes that hold at most one position in a hundred. A scan soon meets
// any other, and indexing them all would cost several times as much.
func indexRareOutcomes(ctx context.Context, db *store.Store, t tables, census string, rows int64) error {
	var common string
	err := db.Pool.QueryRow(ctx, `
		SELECT quote_literal(ARRAY(
			SELECT outcome FROM json_to_recordset($1::json) c (outcome text, positions bigint)
			GROUP BY outcome HAVING 100 * sum(positions) > $2 ORDER BY sum(positions) DESC))`, census, rows).Scan(&common)
	if err != nil {
		return err
	}
	_, err = db.Pool.Exec(ctx, t.sql(`CREATE INDEX IF NOT EXISTS %[1]s_rare ON %[1]s (outcome) WITH (fillfactor = 100) WHERE outcome <> ALL (`)+common+`::text[])`)
	return err
}

func isRepeat(err error, index string) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == pgerrcode.UniqueViolation && pgErr.ConstraintName == index
}
