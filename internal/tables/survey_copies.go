package tables

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// A SurveyCopy gathers the classes of a dataset's surveys in a table that only its transaction sees.
type SurveyCopy struct {
	tx     pgx.Tx
	unsent copyData
}

// BeginSurveyCopy creates that table.
func BeginSurveyCopy(ctx context.Context, tx pgx.Tx) (*SurveyCopy, error) {
	return &SurveyCopy{tx: tx}, exec(ctx, tx, sql("begin_survey_copy"))
}

// Add buffers the class on a line of the dataset's file.
func (c *SurveyCopy) Add(line int, size RulesetSize, row SurveyRow) {
	c.unsent.row(9)
	c.unsent.int8(int64(line))
	c.unsent.birthday(row.Birthday)
	c.unsent.int8(row.Positions)
	c.unsent.int4(size.Size)
	c.unsent.texts(size.Ruleset, row.Outcome, row.Value, row.Temperature, row.Example)
}

// Bytes returns the size of the buffer.
func (c *SurveyCopy) Bytes() int { return len(c.unsent) }

// Send empties the buffer into the table.
func (c *SurveyCopy) Send(ctx context.Context) error {
	err := c.unsent.send(ctx, c.tx.Conn(), "copied_class")
	c.unsent = c.unsent[:0]
	return err
}

// A Disagreement is a copied class that the database's survey of its size lacks, or tallies otherwise.
type Disagreement struct {
	Line      int
	Positions int64 // in the database; 0 if it lacks the class
	Example   string
}

// FirstDisagreement returns the one on the earliest line, if there is any.
func (c *SurveyCopy) FirstDisagreement(ctx context.Context) (first Disagreement, found bool, err error) {
	if err := exec(ctx, c.tx, sql("analyze_survey_copy")); err != nil {
		return first, false, err
	}
	rows, err := list[Disagreement](ctx, c.tx, sql("first_disagreeing_class"), unprepared)
	if err != nil || len(rows) == 0 {
		return first, false, err
	}
	return rows[0], true, nil
}

// Store adds the sizes that the database lacks, as not solved here, and makes a run need them all.
// It needs the publishing lock, and the rulesets to be recorded.
func (c *SurveyCopy) Store(ctx context.Context, run int32, all []SurveyedSize) error {
	var (
		rulesets  []string
		sizes     []int
		positions []int64
	)
	for _, s := range all {
		rulesets = append(rulesets, s.Ruleset)
		sizes = append(sizes, s.Size)
		positions = append(positions, s.Positions)
	}
	return exec(ctx, c.tx, sql("store_survey_copy"), unprepared, run, rulesets, sizes, positions)
}
