package tables

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/solver"
)

// A StoredPosition is a row of positions, with its part of details and sums. Empty text is NULL.
type StoredPosition struct {
	Position         string
	Size, Components int
	Birthday         *int64
	FormID           string
	Outcome, Value   string
	Details          map[string]any // as the database has it, which may be any JSON object
	Parts, Outcomes  []string       // of a sum of two
}

// Positions visits those of a ruleset with these spellings.
func (s Snapshot) Positions(ctx context.Context, ruleset string, spellings []string, visit func([]StoredPosition) error) error {
	return inChunks(ctx, s.tx, visit, sqlWith("positions_by_spelling", s.whole()), ruleset, spellings)
}

// PositionsOfClass visits those that a row of the census counts.
func (s Snapshot) PositionsOfClass(ctx context.Context, c ClassCount, limit int, visit func([]StoredPosition) error) error {
	return inChunks(ctx, s.tx, visit, sqlWith("positions_of_class", s.whole()), c.Ruleset, c.Size, c.Components, c.Outcome, c.Birthday, limit)
}

// SamplePositions visits a sample of a ruleset's.
func (s Snapshot) SamplePositions(ctx context.Context, ruleset string, sample Sample, visit func([]StoredPosition) error) error {
	return inChunks(ctx, s.tx, visit, sqlWith("sample_positions", s.sampled(sample)), ruleset)
}

// Spellings visits those of a group.
func (s Snapshot) Spellings(ctx context.Context, g RulesetGroup, visit func(spelling string)) error {
	return eachSpelling(query(ctx, s.tx, sqlWith("spellings_of_group", s.whole()), g.Ruleset, g.Size, g.Components), visit)
}

// Copies says how many rows a position has.
type Copies struct {
	Position string
	Rows     int64
}

// CountCopies lists those of a ruleset's spellings that are stored, in order.
func (s Snapshot) CountCopies(ctx context.Context, ruleset string, spellings []string) ([]Copies, error) {
	return list[Copies](ctx, s.tx, sqlWith("count_copies", s.whole()), ruleset, spellings)
}

// RepeatedPositions visits those that a group has more than once, in order.
func (s Snapshot) RepeatedPositions(ctx context.Context, g RulesetGroup, visit func([]Copies) error) error {
	return inChunks(ctx, s.tx, visit, sqlWith("repeated_positions", s.whole()), g.Ruleset, g.Size, g.Components)
}

// A Mismatch is a position whose form is missing, or has other results.
type Mismatch struct {
	Ruleset, Position, FormID string
	IsFormMissing             bool
}

// Mismatches visits all of them, in order of form and spelling. Of a ruleset that is not given, it compares only the birthdays.
func (s Snapshot) Mismatches(ctx context.Context, rulesets map[string]solver.Info, visit func(Mismatch)) error {
	return s.withWorkers(ctx, func() error {
		return eachMismatch(query(ctx, s.tx, sqlWith("mismatches", s.whole()), outcomePlaces(rulesets)), visit)
	})
}

// MismatchesAmong is like Mismatches, for some spellings of one ruleset.
func (s Snapshot) MismatchesAmong(ctx context.Context, rulesets map[string]solver.Info, ruleset string, spellings []string, visit func(Mismatch)) error {
	return eachMismatch(query(ctx, s.tx, sqlWith("mismatches", s.among()), outcomePlaces(rulesets), ruleset, spellings), visit)
}

// An outcomePlace says where a form has the outcome that a ruleset's positions repeat.
type outcomePlace struct {
	Ruleset string
	Players int
	Slot    int // -1 if it has none
}

func outcomePlaces(rulesets map[string]solver.Info) (places []outcomePlace) {
	for name, r := range rulesets {
		places = append(places, outcomePlace{name, r.Players, slices.Index(solver.StoredConventions(r.Players), r.Convention)})
	}
	return places
}

func eachMismatch(rows pgx.Rows, visit func(Mismatch)) error {
	var m Mismatch
	_, err := pgx.ForEachRow(rows, []any{&m.Ruleset, &m.Position, &m.FormID, &m.IsFormMissing}, func() error {
		visit(m)
		return nil
	})
	return err
}
