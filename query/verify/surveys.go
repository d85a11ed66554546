package verify

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
)

// Surveys says how far they were checked.
type Surveys struct {
	Sizes      int64
	Copied     int64 // the sizes that came from a dataset
	Known      int64 // those that have a known count
	Complete   int64 // those that are also stored completely
	Unsearched int64 // those in which a quick run did not look for repeated classes
	Examples   Tally // one for each class
	Followed   int64 // the examples that the plain solver knew only by a script or their Options
}

func (s Surveys) lines() []string {
	if s.Sizes == 0 {
		return nil
	}
	lines := []string{
		fmt.Sprintf("added up %s in %s, and set %s of those sizes against a known count and %s against the census",
			progress.Counted(s.Examples.Stored, "row"), progress.Counted(s.Sizes, "surveyed size"), humanize.Comma(s.Known), humanize.Comma(s.Complete)),
		fmt.Sprintf("solved %s of their %s again with the plain solver, but not the positions that they count",
			humanize.Comma(s.Examples.Plain), progress.Counted(s.Examples.Stored, "example")),
	}
	if s.Followed > 0 {
		lines = append(lines, fmt.Sprintf("took the moves in %s of those from their ruleset or its twin script", progress.Counted(s.Followed, "example")))
	}
	lines = append(lines, s.Examples.pastLimitLines("example")...)
	if s.Unsearched > 0 {
		lines = append(lines, fmt.Sprintf("did not look for repeated classes in %s with very many", progress.Counted(s.Unsearched, "surveyed size")))
	}
	if s.Copied > 0 {
		lines = append(lines, fmt.Sprintf("the counts of %s are copied from a dataset; 'cgtdb survey' solves them again",
			progress.Counted(s.Copied, "surveyed size")))
	}
	return lines
}

// A surveyedRuleset is one that has surveys.
type surveyedRuleset struct {
	*storedRuleset
	classes int64
}

// checkSurveys adds up all their rows, and solves a sample of each ruleset's examples.
func (a *audit) checkSurveys(ctx context.Context) error {
	rulesets, err := a.checkSurveyCounts(ctx)
	if err != nil {
		return err
	}
	for _, r := range rulesets {
		if r.Ruleset == nil || r.classes == 0 {
			continue
		}
		if err := a.solveExamples(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

func (a *audit) sizeRow(s tables.RulesetSize) checkedRow {
	return checkedRow{a, "surveys", s.Ruleset, fmt.Sprintf("size %d", s.Size)}
}

func (a *audit) checkSurveyCounts(ctx context.Context) (rulesets []*surveyedRuleset, err error) {
	bar := a.start("adding up surveys", "sizes", 0)
	defer bar.Done()
	sizes, err := a.snapshot.SurveyedSizes(ctx)
	if err != nil {
		return nil, err
	}
	totals, err := a.surveyTotals(ctx, sizes)
	if err != nil || len(sizes) == 0 {
		return nil, err
	}
	censuses, err := a.snapshot.CompleteCensuses(ctx)
	if err != nil {
		return nil, err
	}
	var (
		r        *surveyedRuleset
		searched []tables.RulesetSize
	)
	for _, s := range sizes {
		if r == nil || r.name != s.Ruleset {
			r, err = a.surveyedRuleset(ctx, s.Ruleset)
			if err != nil {
				return nil, err
			}
			rulesets = append(rulesets, r)
		}
		classes := a.checkSum(s, totals[s.Key()])
		r.classes += classes
		if r.Ruleset != nil {
			a.checkKnownCount(r.Ruleset, s)
		}
		census, isComplete := censuses[s.Key()]
		if isComplete {
			a.checkAgainstCensus(s, totals[s.Key()], census)
		}
		if a.Quick && classes > a.bounds.lookUps {
			a.summary.Surveys.Unsearched++
		} else {
			searched = append(searched, s.Key())
		}
		bar.Add(1)
	}
	return rulesets, a.snapshot.RepeatedClasses(ctx, searched, a.faultRepeatedClasses)
}

// surveyTotals returns those of each size, and faults the sizes that have rows without being surveyed.
func (a *audit) surveyTotals(ctx context.Context, sizes []tables.SurveyedSize) (map[tables.RulesetSize][]tables.SurveyTotal, error) {
	all, err := a.snapshot.SurveyTotals(ctx)
	if err != nil {
		return nil, err
	}
	totals := map[tables.RulesetSize][]tables.SurveyTotal{}
	for _, s := range sizes {
		totals[s.Key()] = nil
	}
	for _, t := range all {
		earlier, isExpected := totals[t.RulesetSize]
		if !isExpected {
			a.sizeRow(t.RulesetSize).fault("it has classes, but is not recorded as surveyed")
		}
		totals[t.RulesetSize] = append(earlier, t)
	}
	return totals, nil
}

// surveyedRuleset checks the record of a ruleset, unless its positions have led to that already.
func (a *audit) surveyedRuleset(ctx context.Context, name string) (*surveyedRuleset, error) {
	r := a.storedRuleset(name)
	if r != nil {
		return &surveyedRuleset{storedRuleset: r}, nil
	}
	r = &storedRuleset{name: name}
	return &surveyedRuleset{storedRuleset: r}, a.checkRuleset(ctx, "surveys", r)
}

// checkSum returns the number of the size's classes.
func (a *audit) checkSum(s tables.SurveyedSize, totals []tables.SurveyTotal) (classes int64) {
	var positions int64
	for _, t := range totals {
		classes += t.Rows
		positions += t.Positions
		if t.Least < 1 {
			a.totalRow(t).fault("a class counts %d positions, though it has an example", t.Least)
		}
	}
	if positions != s.Positions {
		a.sizeRow(s.Key()).fault("it was surveyed with %d positions, but its classes add up to %d", s.Positions, positions)
	}
	a.summary.Surveys.Sizes++
	a.summary.Surveys.Examples.Stored += classes
	if !s.SolvedHere {
		a.summary.Surveys.Copied++
	}
	return classes
}

func (a *audit) checkKnownCount(r solver.Ruleset, s tables.SurveyedSize) {
	row := a.sizeRow(s.Key())
	if solver.CanEnumerate(r, 1) != nil {
		row.fault("it is recorded as surveyed, but the ruleset has no enumeration")
		return
	}
	published, exact := solver.Count(r, solver.Group{Size: s.Size, Components: 1})
	if exact {
		a.summary.Surveys.Known++
	}
	switch {
	case exact && published != s.Positions:
		row.fault("it was surveyed with %d positions, but the known count is %d", s.Positions, published)
	case tables.IsFarMore(published, s.Positions):
		row.fault("it was surveyed with %d positions, but has about %d", s.Positions, published)
	}
}

// checkAgainstCensus allows for positions that files have added: see [tables.Census].
func (a *audit) checkAgainstCensus(s tables.SurveyedSize, totals []tables.SurveyTotal, census tables.Census) {
	a.summary.Surveys.Complete++
	if census.Listed != s.Positions {
		a.sizeRow(s.Key()).fault("it was surveyed with %d positions, but is marked complete with %d", s.Positions, census.Listed)
	}
	for _, t := range totals {
		if t.Positions > census.Positions[t.Class] {
			a.totalRow(t).fault("it counts %d, but the complete census counts %d", t.Positions, census.Positions[t.Class])
		}
	}
}

func (a *audit) totalRow(t tables.SurveyTotal) checkedRow {
	row := a.sizeRow(t.RulesetSize)
	row.row += fmt.Sprintf(", outcome %s, birthday %s", t.Outcome, orNull(tables.BirthdayText(t.Birthday)))
	return row
}

func (a *audit) faultRepeatedClasses(classes []tables.RepeatedClass) error {
	for _, c := range classes {
		checkedRow{a, "surveys", c.Ruleset, c.Example}.fault("its class has %d rows at size %d", c.Rows, c.Size)
	}
	return nil
}
