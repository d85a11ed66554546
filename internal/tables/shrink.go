package tables

import (
	"context"
	"slices"
)

// shrinking are the tables that lose rows. Each stands before those that decide which of its rows go.
var shrinking = []string{
	"cgt_file_row", "cgt_needed_position", "cgt_needed_group", "cgt_requested_outcome", "cgt_position", "cgt_form",
	"cgt_form_class", "cgt_coalition", "cgt_ordered_value", "cgt_lookalike", "cgt_partition", "cgt_needed_survey", "cgt_surveyed_class",
}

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
	analysis = count("cgt_form_class", "cgt_coalition", "cgt_ordered_value", "cgt_lookalike", "cgt_requested_outcome")
	return count("cgt_form"), count("cgt_file_row"), analysis
}

// Apply takes the rows out and gives their disk back. It is the last step of the transaction, and
// keeps readers out from halfway. It returns ErrTablesBusy if they do not make way.
//
// No snapshot can go on seeing a table that is dropped or truncated. So the rows that stay come back
// by COPY FREEZE, which shows them to every snapshot. The views coverage and census show an older
// snapshot only the groups that have not changed since it began, whose rows it can all find.
func (c Cuts) Apply(ctx context.Context, wait Wait) error {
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
			case one.isRewritten() && one.Passing > 0:
				err = spool.save(ctx, c.tx, one.Table, sqlWith("kept_and_passed_positions", fields))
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
	if err := spool.save(ctx, c.tx, "cgt_standing_group", sql("standing_groups")); err != nil {
		return err
	}

	if err := wait.keepReadersOut(ctx, c.tx); err != nil {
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
	return execEach(ctx, c.tx, sql("mark_older_snapshots"), sql("forget_empty_rulesets"))
}
