package tables

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/solver"
)

// Requested names the rows of outcomes that a ruleset has under a convention that is stored only on request.
type Requested struct {
	Ruleset    string
	Convention solver.Convention
}

// A RequestedGroup is a stored group, and how many of its positions have their outcome.
type RequestedGroup struct {
	solver.Group
	Positions, Outcomes int64
}

// Groups lists the ruleset's stored groups, by size and components. It takes longer for a login that may read only the views.
func (r Requested) Groups(ctx context.Context, db DB) ([]RequestedGroup, error) {
	mayRead, err := value[bool](ctx, db, sql("may_read_requested_outcomes"))
	if err != nil {
		return nil, err
	}
	statement := sql("groups_with_requested_outcomes")
	if !mayRead {
		statement = sql("groups_with_requested_outcomes_by_views")
	}
	return list[RequestedGroup](ctx, db, statement, unprepared, r.Ruleset, string(r.Convention))
}

// Lacking lists the stored positions of a group that have no outcome yet.
func (r Requested) Lacking(ctx context.Context, db DB, g solver.Group) ([]string, error) {
	return column[string](ctx, db, sql("positions_without_requested_outcomes"), unprepared, r.Ruleset, string(r.Convention), g.Size, g.Components)
}

// A PositionOutcome is one such row.
type PositionOutcome struct{ Position, Outcome string }

// Add stores the outcomes of some positions of one group.
func (r Requested) Add(ctx context.Context, conn *pgx.Conn, g solver.Group, outcomes []PositionOutcome) error {
	var c copyData
	for _, o := range outcomes {
		c.row(6)
		c.int4(g.Size)
		c.int4(g.Components)
		c.texts(r.Ruleset, string(r.Convention), o.Position, o.Outcome)
	}
	return c.send(ctx, conn, "cgt_requested_outcome (size, components, ruleset, convention, position, outcome)")
}

// AnalyzeRequested tells the planner how many rows there now are.
func AnalyzeRequested(ctx context.Context, db DB) error {
	return exec(ctx, db, sql("analyze_requested_outcomes"))
}
