package tables

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
)

// shrinking are the tables that lose rows. Each stands before those that decide which of its rows go.
var shrinking = []string{
	"cgt_file_row", "cgt_needed_position", "cgt_needed_group", "cgt_position", "cgt_form",
	"cgt_form_class", "cgt_coalition", "cgt_ordered_value", "cgt_lookalike", "cgt_partition",
}

// counting are the tables that say what is stored.
var counting = []string{"cgt_coverage", "cgt_census"}

// A cut is what a removal does to one table, its children aside.
type cut struct {
	Table                string
	IsChild              bool
	Rows, Going, Passing int64
}

// A deleted row leaves a hole, so a table is written anew if one row in so many changes.
const rewriteShare = 10

func (c cut) isDropped() bool { return c.IsChild && c.Going == c.Rows }

func (c cut) isRewritten() bool { return (c.Going+c.Passing)*rewriteShare >= c.Rows }

// Cuts are all that a removal does to the tables that lose rows.
type Cuts struct {
	*Removal
	byParent map[string][]cut
}

// Cuts counts the rows that go from each table. It follows [Removal.FindLeavingForms].
func (r *Removal) Cuts(ctx context.Context) (Cuts, error) {
	cuts := Cuts{r, map[string][]cut{}}
	for _, parent := range shrinking {
		all, err := list[cut](ctx, r.tx, sqlWith("count_cuts", r.Of(parent)), unprepared)
		if err != nil {
			return Cuts{}, err
		}
		cuts.byParent[parent] = slices.DeleteFunc(all, func(c cut) bool { return c.Going+c.Passing == 0 && !c.isDropped() })
	}
	return cuts, nil
}

// Going counts the rows that go from the views forms and file_rows, and from those of the analysis.
func (c Cuts) Going() (forms, fileRows, analysis int64) {
	count := func(parents ...string) (rows int64) {
		for _, parent := range parents {
			for _, one := range c.byParent[parent] {
				rows += one.Going
			}
		}
		return rows
	}
	return count("cgt_form"), count("cgt_file_row"), count("cgt_form_class", "cgt_coalition", "cgt_ordered_value", "cgt_lookalike")
}

// Apply takes the rows out and gives their disk back. It is the last step of the transaction, and
// keeps readers out from halfway. It returns ErrTablesBusy if they do not make way.
//
// No snapshot can go on seeing a table that is dropped or truncated. So the rows that stay come back
// by COPY FREEZE, which shows them to every snapshot, and so do coverage and the census: a
// transaction that began earlier is never promised rows that it cannot find.
func (c Cuts) Apply(ctx context.Context) error {
	spool, err := newSpool()
	if err != nil {
		return err
	}
	defer spool.close()
	if err := displaceAutovacuum(ctx, c.tx); err != nil {
		return err
	}
	var dropped []string
	for _, parent := range shrinking {
		for _, one := range c.byParent[parent] {
			fields := removalFields{c.Run, parent, "ONLY " + one.Table}
			switch {
			case one.isDropped():
				dropped = append(dropped, one.Table)
			case one.isRewritten():
				err = spool.save(ctx, c.tx, one.Table, sqlWith("kept_rows", fields))
			case one.Passing > 0:
				err = execEach(ctx, c.tx, sqlWith("delete_rows", fields), sqlWith("pass_positions_on", fields))
			default:
				err = exec(ctx, c.tx, sqlWith("delete_rows", fields))
			}
			if err != nil {
				return err
			}
		}
	}
	for _, table := range counting {
		if err := spool.save(ctx, c.tx, table, "TABLE "+table); err != nil {
			return err
		}
	}

	if err := keepReadersOut(ctx, c.tx); err != nil {
		return err
	}
	for _, table := range dropped {
		if err := exec(ctx, c.tx, "DROP TABLE "+table); err != nil {
			return err
		}
	}
	if err := spool.restore(ctx, c.tx); err != nil {
		return err
	}
	return exec(ctx, c.tx, sql("forget_empty_rulesets"))
}

func lockTables(mode string) string {
	return "LOCK " + strings.Join(slices.Concat(shrinking, counting), ", ") + " IN " + mode + " MODE"
}

// displaceAutovacuum waits long enough for it to give way, as keepReadersOut does not. Readers go on.
func displaceAutovacuum(ctx context.Context, db DB) error {
	return exec(ctx, db, lockTables("SHARE UPDATE EXCLUSIVE"))
}

// ErrTablesBusy means that other sessions have transactions open on the tables.
var ErrTablesBusy = errors.New("other sessions are using the tables")

// keepReadersOut gives up after half a second, since new readers wait behind it. That is also
// before the server would find a deadlock with one that takes the tables in another order.
func keepReadersOut(ctx context.Context, db DB) error {
	err := exec(ctx, db, `SET LOCAL statement_timeout = 500;`+lockTables("ACCESS EXCLUSIVE")+`; SET LOCAL statement_timeout = 0`)
	code := store.SQLState(err)
	if ctx.Err() == nil && (code == pgerrcode.QueryCanceled || code == pgerrcode.LockNotAvailable || code == pgerrcode.DeadlockDetected) {
		return ErrTablesBusy
	}
	return err
}

// TryTablesOfRemoval returns ErrTablesBusy if a removal could not take its tables now.
func TryTablesOfRemoval(ctx context.Context, db DB) error {
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		if err := displaceAutovacuum(ctx, tx); err != nil {
			return err
		}
		return keepReadersOut(ctx, tx)
	})
}
