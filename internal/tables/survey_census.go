package tables

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/solver"
)

// A RulesetSize is a size of a named ruleset.
type RulesetSize struct {
	Ruleset string
	Size    int
}

// Key names the size.
func (s SurveyedSize) Key() RulesetSize { return RulesetSize{s.Ruleset, s.Size} }

// A Census counts the connected positions of a size that is stored completely. Files can add positions
// that the enumeration leaves out, and that no survey counts. So a survey agrees with it if it has
// Listed positions, and no more of any class than Positions. Without additions, the two are then equal.
type Census struct {
	Listed    int64
	Positions map[solver.Class]int64
}

// A SurveyTotal adds up the rows of surveys that have one size, outcome and birthday, as a census does.
type SurveyTotal struct {
	RulesetSize
	solver.Class
	Rows, Positions int64
	Least           int64 // the positions of the smallest row
}

// SurveyTotals lists them in order.
func SurveyTotals(ctx context.Context, db DB) ([]SurveyTotal, error) {
	return listOfSurveys[SurveyTotal](ctx, db, sql("survey_totals"))
}

// CompleteCensuses returns those of the database.
func CompleteCensuses(ctx context.Context, db DB) (map[RulesetSize]Census, error) {
	return collectCensuses(query(ctx, db, sql("complete_censuses")))
}

// CompleteCensuses returns those of the staged groups that are complete.
func (s Staging) CompleteCensuses(ctx context.Context, tx pgx.Tx, complete []CompleteGroup) (map[RulesetSize]Census, error) {
	var (
		rulesets []string
		sizes    []int
		listed   []int64
	)
	for _, g := range complete {
		if g.Components == 1 {
			rulesets = append(rulesets, g.Ruleset.Name)
			sizes = append(sizes, g.Size)
			listed = append(listed, g.Listed)
		}
	}
	return collectCensuses(query(ctx, tx, s.sql("staged_censuses"), unprepared, rulesets, sizes, listed))
}

func collectCensuses(rows pgx.Rows) (map[RulesetSize]Census, error) {
	var (
		size              RulesetSize
		class             solver.Class
		listed, positions int64
	)
	all := map[RulesetSize]Census{}
	_, err := pgx.ForEachRow(rows, []any{&size.Ruleset, &size.Size, &listed, &class.Outcome, &class.Birthday, &positions}, func() error {
		if all[size].Positions == nil {
			all[size] = Census{listed, map[solver.Class]int64{}}
		}
		all[size].Positions[class] += positions
		return nil
	})
	return all, err
}

// IsFarMore reports whether an estimate is further above a count than any ever is.
func IsFarMore(estimate, positions int64) bool { return estimate/1000 > positions+1000 }
