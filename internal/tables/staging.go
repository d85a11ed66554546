package tables

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// A Staging is a pair of tables with the columns of cgt_position and cgt_form, which no view shows
// and which may repeat rows. They are not temporary, so that they can become children of those two
// without being copied. No name holds a user's text.
type Staging struct {
	Positions, Forms string
	RunID            int32 // the default of run_id
}

var parents = Staging{Positions: "cgt_position", Forms: "cgt_form"}

func staging(suffix string, runID int32) Staging {
	return Staging{parents.Positions + "_" + suffix, parents.Forms + "_" + suffix, runID}
}

// sql returns statements about these tables, as one text.
func (s Staging) sql(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		text.WriteString(sqlWith(name, s) + ";\n")
	}
	return text.String()
}

// StageRun records a run that tx carries out whole, and creates its tables.
func StageRun(ctx context.Context, tx pgx.Tx, source string) (Staging, error) {
	runID, err := AddRun(ctx, tx, source, "running")
	if err != nil {
		return Staging{}, err
	}
	s := staging(fmt.Sprint("run_", runID), runID)
	return s, exec(ctx, tx, s.sql("create_staging"))
}

// Drop removes the tables, if they exist. To hold one while waiting for the other would deadlock
// with a shard that is being stored. The positions go last, since they show that something is left.
func (s Staging) Drop(ctx context.Context, db DB) error {
	return execEach(ctx, db, s.sql("drop_staged_forms"), s.sql("drop_staged_positions"))
}

// moveTo returns the statements that move the rows to other tables and drop these.
func (s Staging) moveTo(to Staging) string {
	return sqlWith("move_rows", struct{ From, To Staging }{s, to}) + ";\n"
}

// Attach makes indexed tables children of the parents. Call it last in a transaction.
func (s Staging) Attach(ctx context.Context, tx pgx.Tx) error {
	return exec(ctx, tx, s.sql("attach"))
}

// AnalyzeParents is needed because autovacuum does not notice a new child.
func AnalyzeParents(ctx context.Context, db DB) error {
	return exec(ctx, db, sql("analyze_parents"))
}

// indexOrElse builds a unique index, or else drops the repeats that prevent it. Repeats are rare,
// and looking for them first would cost as much as the index.
func indexOrElse(ctx context.Context, db DB, index, dropRepeats string) error {
	err := pgx.BeginFunc(ctx, db, func(attempt pgx.Tx) error { return exec(ctx, attempt, index) })
	if isRepeat(err) {
		return exec(ctx, db, dropRepeats)
	}
	return err
}

// isRepeat leaves out a repeat in the catalogue, which means that another worker has built the index.
func isRepeat(err error) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == pgerrcode.UniqueViolation && pgErr.SchemaName != "pg_catalog"
}
