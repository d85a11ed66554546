package tables

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/cgtdb/cgtdb/solver"
)

// The rows of an export have the columns and the order of a dataset's files, as the server spells
// them. After a form's columns come its options, which stay packed: see [OptionBytes].
var asText = pgx.QueryResultFormatsByOID{pgtype.ByteaOID: pgx.BinaryFormatCode}

// A Selection chooses the stored positions and the surveys to export.
type Selection struct {
	Ruleset string // empty for all
	MaxSize *int   // nil for all
}

// ExportCoverage returns the rows of coverage.csv.
func (s Selection) ExportCoverage(ctx context.Context, db DB) pgx.Rows {
	return query(ctx, db, sql("export_coverage"), s.Ruleset, s.MaxSize)
}

// ExportPositions returns the rows of positions.csv.
func (s Selection) ExportPositions(ctx context.Context, tx pgx.Tx) pgx.Rows {
	return query(ctx, tx, sql("export_positions"), asText, s.Ruleset, s.MaxSize)
}

// ExportLabels returns the rows of labels.csv.
func (s Selection) ExportLabels(ctx context.Context, db DB) pgx.Rows {
	return query(ctx, db, sql("export_labels"), asText, s.Ruleset, s.MaxSize)
}

// SurveyedSizes returns the rows of survey_sizes.csv.
func (s Selection) SurveyedSizes(ctx context.Context, db DB) ([]SurveyedSize, error) {
	return listOfSurveys[SurveyedSize](ctx, db, sql("export_surveyed_sizes"), s.Ruleset, s.MaxSize)
}

// ExportSurveys returns the rows of surveys.csv.
func (s Selection) ExportSurveys(ctx context.Context, tx pgx.Tx) pgx.Rows {
	return query(ctx, tx, sql("export_surveys"), asText, s.Ruleset, s.MaxSize)
}

// FirstStrayLabel returns the line of the run's first file row whose position is not staged, or 0.
func (s Staging) FirstStrayLabel(ctx context.Context, tx pgx.Tx) (line int64, err error) {
	return value[int64](ctx, tx, s.sql("first_stray_label"), unprepared)
}

// ExportForms returns the rows of forms.csv: the forms that the positions reach.
func (s Selection) ExportForms(ctx context.Context, tx pgx.Tx) pgx.Rows {
	if s == (Selection{}) {
		return query(ctx, tx, sql("export_all_forms"), asText)
	}
	return query(ctx, tx, sql("export_reached_forms"), asText, s.Ruleset, s.MaxSize)
}

// ExportPositions returns the staged rows of positions.csv, whose rulesets need not be stored yet.
// The empty position is written with the least number of components.
func (s Staging) ExportPositions(ctx context.Context, tx pgx.Tx, rulesets map[string]solver.Info, leastComponents int) pgx.Rows {
	var names, conventions []string
	for name, info := range rulesets {
		names = append(names, name)
		conventions = append(conventions, string(info.Convention))
	}
	return query(ctx, tx, s.sql("export_staged_positions"), asText, names, conventions, leastComponents)
}

// ExportForms returns the staged rows of forms.csv.
func (s Staging) ExportForms(ctx context.Context, tx pgx.Tx) pgx.Rows {
	return query(ctx, tx, s.sql("export_staged_forms"), asText)
}
