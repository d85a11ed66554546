package tables

import "context"

// A RequestedCount is the number of rows of one ruleset and convention.
type RequestedCount struct {
	Requested
	Outcomes int64
}

// CountRequested lists all that have any. A login that may only read can meet a schema that is older than the table.
func (s Snapshot) CountRequested(ctx context.Context) (counts []RequestedCount, err error) {
	hasTable, err := value[bool](ctx, s.tx, sql("has_requested_outcomes"))
	if err != nil || !hasTable {
		return nil, err
	}
	err = s.withWorkers(ctx, func() error {
		counts, err = list[RequestedCount](ctx, s.tx, sql("count_requested_outcomes"))
		return err
	})
	return counts, err
}

// Misplaced visits the positions that have two rows, or one although they are not stored in its group.
func (s Snapshot) Misplaced(ctx context.Context, r Requested, visit func(position string)) error {
	return eachSpelling(query(ctx, s.tx, sqlWith("misplaced_requested_outcomes", s.whole()), r.Ruleset, r.Convention), visit)
}

// MisplacedAmong is like Misplaced, for some spellings.
func (s Snapshot) MisplacedAmong(ctx context.Context, r Requested, spellings []string, visit func(position string)) error {
	return eachSpelling(query(ctx, s.tx, sqlWith("misplaced_requested_outcomes", s.among()), r.Ruleset, r.Convention, spellings), visit)
}

// SampleRequested visits a sample of the rows.
func (s Snapshot) SampleRequested(ctx context.Context, r Requested, sample Sample, visit func([]PositionOutcome) error) error {
	return inChunks(ctx, s.tx, visit, sqlWith("sample_requested_outcomes", sample), r.Ruleset, r.Convention)
}
