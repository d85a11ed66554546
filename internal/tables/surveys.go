package tables

import (
	"context"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/solver"
)

// A SurveyedSize has all its classes in the view surveys.
type SurveyedSize struct {
	Ruleset    string
	Size       int
	Positions  int64
	SolvedHere bool // else it was copied from a dataset
}

// SurveyedSizes lists them by ruleset and size.
func SurveyedSizes(ctx context.Context, db DB) ([]SurveyedSize, error) {
	return Selection{}.SurveyedSizes(ctx, db)
}

// A schemaAge gives statements what they need to know of a schema that a login could not migrate.
type schemaAge struct{ BeforeSurveys bool }

func readSchemaAge(ctx context.Context, db DB) (schemaAge, error) {
	before, err := value[bool](ctx, db, sql("is_before_surveys"))
	return schemaAge{BeforeSurveys: before}, err
}

// listOfSurveys is list for a statement on the tables of surveys. A schema without those has no rows.
func listOfSurveys[T any](ctx context.Context, db DB, statement string, args ...any) ([]T, error) {
	age, err := readSchemaAge(ctx, db)
	if err != nil || age.BeforeSurveys {
		return nil, err
	}
	return list[T](ctx, db, statement, args...)
}

// A SurveyClass is what the positions of a row of surveys have in common. Empty text is NULL.
type SurveyClass struct {
	solver.Class
	Value       string
	Temperature string // an exact decimal
}

// BirthdayText spells a class's birthday, and is empty for -1, which is stored as NULL.
func BirthdayText(days int64) string {
	if days == -1 {
		return ""
	}
	return strconv.FormatInt(days, 10)
}

// A SurveyRow is a class with its tally.
type SurveyRow struct {
	SurveyClass
	Positions int64
	Example   string
}

// SurveyRows lists a surveyed size's classes in order.
func SurveyRows(ctx context.Context, db DB, ruleset string, size int) ([]SurveyRow, error) {
	return list[SurveyRow](ctx, db, sql("surveyed_classes"), ruleset, size)
}

// putNewClasses makes the temporary table new_class a size's survey, and drops it. If that replaces
// a survey which said something else, it words one difference. It needs the publishing lock.
func putNewClasses(ctx context.Context, tx pgx.Tx, ruleset string, size int) (difference string, err error) {
	difference, err = value[string](ctx, tx, sql("first_differing_class"), unprepared, ruleset, size)
	if err != nil {
		return "", err
	}
	if err := exec(ctx, tx, sql("put_new_classes"), unprepared, ruleset, size); err != nil {
		return "", err
	}
	return difference, exec(ctx, tx, sql("end_new_classes"))
}

// TidySurveys gives back the disk that the classes of published shards took.
func TidySurveys(ctx context.Context, db DB) error { return exec(ctx, db, sql("tidy_surveys")) }
