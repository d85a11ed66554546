package tables

import (
	"context"

	"github.com/cgtdb/cgtdb/solver"
)

// A ClassCount is a row of the census, beside the number of positions that it really has.
type ClassCount struct {
	RulesetGroup
	Outcome         string
	Birthday        *int64
	Stored, Counted int64
}

// A GroupCount is a row of coverage, likewise.
type GroupCount struct {
	RulesetGroup
	Stored, Counted int64
	InCensus        int64  // the sum of its rows there
	Listed          *int64 // nil unless it is complete
}

// CountClasses scans the positions. Like the next two, it leaves Counted to [Snapshot.CompareCounts].
func (s Snapshot) CountClasses(ctx context.Context) (classes []ClassCount, err error) {
	err = s.withWorkers(ctx, func() error {
		classes, err = list[ClassCount](ctx, s.tx, sqlWith("count_classes", s.whole()))
		return err
	})
	return classes, err
}

// CountClassesOf reads the positions of one group.
func (s Snapshot) CountClassesOf(ctx context.Context, ruleset string, g solver.Group) ([]ClassCount, error) {
	return list[ClassCount](ctx, s.tx, sqlWith("count_classes", s.among()), ruleset, g.Size, g.Components)
}

// CountClassesOnPages reads the positions on about so many random pages.
func (s Snapshot) CountClassesOnPages(ctx context.Context, pages int64) ([]ClassCount, error) {
	fields, err := s.somePages(ctx, "cgt_position", pages)
	if err != nil {
		return nil, err
	}
	return list[ClassCount](ctx, s.tx, sqlWith("count_classes", fields))
}

// pageFields are those of a statement that takes every row of the pages that it reads.
type pageFields struct {
	snapshotFields
	PercentOfPages float64
}

func (s Snapshot) somePages(ctx context.Context, parent string, pages int64) (pageFields, error) {
	all, err := value[int64](ctx, s.tx, `SELECT sum(pages)::bigint FROM (`+sqlWith("pages_of_tables", s.whole())+`) t`, parent)
	return pageFields{s.whole(), 100 * float64(pages) / float64(max(pages, all))}, err
}

// CompareCounts lists, in order, the classes and groups that have a row or should have.
func (s Snapshot) CompareCounts(ctx context.Context, stored []ClassCount) ([]ClassCount, []GroupCount, error) {
	classes, err := list[ClassCount](ctx, s.tx, sql("compare_classes"), stored)
	if err != nil {
		return nil, nil, err
	}
	groups, err := list[GroupCount](ctx, s.tx, sql("compare_groups"), classes)
	return classes, groups, err
}

// StoredRuleset returns what is recorded of a ruleset, or empty texts.
func (s Snapshot) StoredRuleset(ctx context.Context, name string) (players, convention string, err error) {
	err = s.tx.QueryRow(ctx, sql("stored_ruleset"), name).Scan(&players, &convention)
	return players, convention, err
}
