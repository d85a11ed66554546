package ingest

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver/input"
)

// selectClasses is followed by the condition. It has the class columns of surveys, with their types.
const selectClasses = `
	SELECT place_of_class - 1 FROM (
		SELECT $1::text COLLATE "C" AS ruleset, $2::integer AS size, outcome COLLATE "C", nullif(birthday, -1) AS birthday,
			nullif(value, '') COLLATE "C" AS value, nullif(temperature, '')::numeric AS temperature, place_of_class
		FROM unnest($3::text[], $4::bigint[], $5::text[], $6::text[]) WITH ORDINALITY c (outcome, birthday, value, temperature, place_of_class)
	) surveys WHERE `

// selected returns the rows whose classes meet a condition that has passed [checkCondition].
func selected(ctx context.Context, db tables.DB, condition, ruleset string, size int, rows []tables.SurveyRow) ([]tables.SurveyRow, error) {
	bracketed := "(" + condition + "\n)" // the line break ends a comment
	places, err := placesWhere(ctx, db, bracketed, ruleset, size, rows)
	var meeting []tables.SurveyRow
	for _, place := range places {
		meeting = append(meeting, rows[place])
	}
	return meeting, err
}

// placesWhere returns the indexes of the rows that meet a user's text. That can change nothing: it is
// part of one statement, in a read-only transaction that is rolled back.
func placesWhere(ctx context.Context, db tables.DB, text, ruleset string, size int, rows []tables.SurveyRow) ([]int, error) {
	var (
		outcomes, values, temperatures []string
		birthdays                      []int64
	)
	for _, row := range rows {
		outcomes = append(outcomes, row.Outcome)
		birthdays = append(birthdays, row.Birthday)
		values = append(values, row.Value)
		temperatures = append(temperatures, row.Temperature)
	}
	tx, err := db.Begin(ctx)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, `SET LOCAL transaction_read_only = on`); err != nil {
		return nil, err
	}
	answer, _ := tx.Query(ctx, selectClasses+text, pgx.QueryExecModeDescribeExec, ruleset, size, outcomes, birthdays, values, temperatures)
	places, err := pgx.CollectRows(answer, pgx.RowTo[int])
	return places, blameCondition(err)
}

// blameCondition makes bad input of every complaint that would be the same on another try.
func blameCondition(err error) error {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	if !ok || isTransient(err) || pgerrcode.IsInsufficientResources(failure.Code) || pgerrcode.IsSystemError(failure.Code) {
		return err
	}
	if failure.Code == pgerrcode.UndefinedColumn {
		return input.Errorf("--where: %s; a class has ruleset, size, outcome, birthday, value and temperature", failure.Message)
	}
	return input.Errorf("--where: %s", failure.Message)
}

// parameter finds one outside quotes.
var parameter = regexp.MustCompile(`^([^']|'[^']*')*\$\d`)

// checkCondition finds the mistakes that show without any class.
func checkCondition(ctx context.Context, db tables.DB, condition string) error {
	if condition == "" {
		return nil
	}
	if parameter.MatchString(condition) {
		return input.Errorf("--where cannot have parameters such as $1")
	}
	// Only a single condition can stand both without brackets and within them.
	if _, err := placesWhere(ctx, db, condition, "", 0, nil); err != nil {
		return err
	}
	_, err := selected(ctx, db, condition, "", 0, nil)
	return err
}

// countSelected returns how many positions of a surveyed size meet a condition, or 0 if there is none.
func countSelected(ctx context.Context, db tables.DB, condition string, s tables.SurveyedSize) (positions int64, err error) {
	if condition == "" {
		return 0, nil
	}
	rows, err := tables.SurveyRows(ctx, db, s.Ruleset, s.Size)
	if err != nil {
		return 0, err
	}
	rows, err = selected(ctx, db, condition, s.Ruleset, s.Size, rows)
	if err != nil {
		return 0, fmt.Errorf("%s size %d cannot be surveyed: %w", s.Ruleset, s.Size, err)
	}
	for _, row := range rows {
		positions += row.Positions
	}
	return positions, nil
}
