package tables

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/solver"
)

// A Removal works out what goes in the temporary tables of one transaction, which must keep
// publishers out. Call its methods in the order in which they stand here.
type Removal struct {
	tx pgx.Tx
	removalFields
}

// StoredRulesets lists the names of those that have positions or queued work.
func StoredRulesets(ctx context.Context, db DB) ([]string, error) {
	return column[string](ctx, db, sql("stored_rulesets"))
}

// RunExists reports whether any run has an id.
func RunExists(ctx context.Context, db DB, id int32) (bool, error) {
	return value[bool](ctx, db, sql("run_exists"), id)
}

// RemovalOfSizes begins with a ruleset's positions that are larger than a size.
func RemovalOfSizes(ctx context.Context, tx pgx.Tx, ruleset string, above int) (*Removal, error) {
	if err := exec(ctx, tx, sql("begin_removal")); err != nil {
		return nil, err
	}
	return &Removal{tx: tx}, exec(ctx, tx, sql("choose_sizes"), unprepared, ruleset, above)
}

// A RulesetGroup is a group of a named ruleset.
type RulesetGroup struct {
	Ruleset string
	solver.Group
}

// RemovalOfRun begins with the positions that bear a run's id, and that no other run needs.
// Files can add to a complete group, so only the ruleset can say which positions the group needs:
// keepUnlisted deletes those from a set of spellings.
func RemovalOfRun(ctx context.Context, tx pgx.Tx, run int32, keepUnlisted func(RulesetGroup, map[string]bool) error) (*Removal, error) {
	r := &Removal{tx, removalFields{Run: run}}
	if err := execEach(ctx, tx, sql("begin_removal"), sqlWith("find_group_heirs", r)); err != nil {
		return nil, err
	}
	groups, err := list[RulesetGroup](ctx, tx, sql("groups_with_unlisted_positions"), unprepared, run)
	if err != nil {
		return nil, err
	}
	for _, g := range groups {
		if err := r.findUnlisted(ctx, g, keepUnlisted); err != nil {
			return nil, err
		}
	}
	return r, exec(ctx, tx, sqlWith("find_position_heirs", r))
}

func (r *Removal) findUnlisted(ctx context.Context, g RulesetGroup, keepUnlisted func(RulesetGroup, map[string]bool) error) error {
	spellings := map[string]bool{}
	rows := query(ctx, r.tx, sql("spellings_of_run"), unprepared, g.Ruleset, g.Size, g.Components, r.Run)
	err := eachSpelling(rows, func(spelling string) { spellings[spelling] = true })
	if err != nil || len(spellings) == 0 {
		return err
	}
	if err := keepUnlisted(g, spellings); err != nil {
		return err
	}
	var c copyData
	for spelling := range spellings {
		c.row(2)
		c.texts(g.Ruleset, spelling)
	}
	return c.send(ctx, r.tx.Conn(), "unlisted")
}

// A Loss is what goes of one group.
type Loss struct {
	RulesetGroup
	Positions    int64
	Completeness bool // whether the group ceases to be complete
}

// Losses lists the groups that lose anything, in order.
func (r *Removal) Losses(ctx context.Context) ([]Loss, error) {
	if err := exec(ctx, r.tx, sqlWith("count_losses", r)); err != nil {
		return nil, err
	}
	return list[Loss](ctx, r.tx, sqlWith("losses", r), unprepared)
}

// An Heir is a run that needs positions of the removed one, and gives them its id.
type Heir struct {
	RunID     int32
	Positions int64
}

// Heirs lists them in order. A position that several runs need goes to the first.
func (r *Removal) Heirs(ctx context.Context) ([]Heir, error) {
	return list[Heir](ctx, r.tx, sql("heirs"), unprepared)
}

// QueuedGroups lists, in order, those that leave the queue.
func (r *Removal) QueuedGroups(ctx context.Context) ([]RulesetGroup, error) {
	return list[RulesetGroup](ctx, r.tx, sqlWith("queued_groups", r), unprepared)
}

// Surveys lists, in order, the surveyed sizes that go.
func (r *Removal) Surveys(ctx context.Context) ([]SurveyedSize, error) {
	if err := exec(ctx, r.tx, sqlWith("find_leaving_surveys", r)); err != nil {
		return nil, err
	}
	return list[SurveyedSize](ctx, r.tx, sql("leaving_surveys"), unprepared)
}

// EmptiedRuns lists, in order, the runs of which nothing will be left.
func (r *Removal) EmptiedRuns(ctx context.Context) ([]int32, error) {
	if err := exec(ctx, r.tx, sqlWith("find_losing_runs", r)); err != nil {
		return nil, err
	}
	return column[int32](ctx, r.tx, sql("emptied_runs"), unprepared)
}

// TouchedRulesets lists those that have a row that goes or changes.
func (r *Removal) TouchedRulesets(ctx context.Context) ([]string, error) {
	return column[string](ctx, r.tx, sqlWith("touched_rulesets", r), unprepared)
}

// Record brings coverage, the census, the surveyed sizes, the runs and the batches up to date, but for the queued
// batches of a removed run. It needs store.LockQueue.
func (r *Removal) Record(ctx context.Context) error {
	return execEach(ctx, r.tx, sqlWith("pass_groups_on", r), sqlWith("uncount_losses", r),
		sqlWith("forget_published_batches", r), sqlWith("forget_surveys", r), sql("withdraw_chosen_sizes"), sql("mark_losing_runs"))
}
