package tables

import "context"

// SurveyedSizes lists them by ruleset and size.
func (s Snapshot) SurveyedSizes(ctx context.Context) ([]SurveyedSize, error) {
	return SurveyedSizes(ctx, s.tx)
}

// CompleteCensuses returns the census of each size whose connected positions are all stored.
func (s Snapshot) CompleteCensuses(ctx context.Context) (map[RulesetSize]Census, error) {
	return CompleteCensuses(ctx, s.tx)
}

// SurveyTotals lists them in order.
func (s Snapshot) SurveyTotals(ctx context.Context) ([]SurveyTotal, error) {
	return SurveyTotals(ctx, s.tx)
}

// A RepeatedClass has several rows. It is named by the first of their examples.
type RepeatedClass struct {
	RulesetSize
	Example string
	Rows    int64
}

// RepeatedClasses visits those of some surveyed sizes, in order.
func (s Snapshot) RepeatedClasses(ctx context.Context, among []RulesetSize, visit func([]RepeatedClass) error) error {
	var (
		rulesets []string
		sizes    []int
	)
	for _, size := range among {
		rulesets = append(rulesets, size.Ruleset)
		sizes = append(sizes, size.Size)
	}
	return inChunks(ctx, s.tx, visit, sql("repeated_classes"), rulesets, sizes)
}

// A SizedSurveyRow is a row of surveys, but for its ruleset.
type SizedSurveyRow struct {
	Size int
	SurveyRow
}

// SampleSurveyRows visits a sample of a ruleset's.
func (s Snapshot) SampleSurveyRows(ctx context.Context, ruleset string, sample Sample, visit func([]SizedSurveyRow) error) error {
	return inChunks(ctx, s.tx, visit, sqlWith("sample_survey_rows", s.sampled(sample)), ruleset)
}
