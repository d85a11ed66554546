package dataset

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// This file spells the two tables of surveys, and reads them back.

// exampleColumn is the place of the position in surveys.csv.
const exampleColumn = 7

func sizeRecord(s tables.SurveyedSize) []string {
	return []string{s.Ruleset, strconv.Itoa(s.Size), strconv.FormatInt(s.Positions, 10), strconv.FormatBool(!s.SolvedHere)}
}

// surveySizes writes no file if there are none.
func (w tableWriter) surveySizes(sizes []tables.SurveyedSize) error {
	if len(sizes) == 0 {
		return nil
	}
	return w.table(surveySizesTable, func(out *bufio.Writer) error {
		records := make([][]string, len(sizes))
		for i, s := range sizes {
			records[i] = sizeRecord(s)
		}
		return csv.NewWriter(out).WriteAll(records)
	})
}

func (w tableWriter) surveys(rows pgx.Rows) error {
	defer rows.Close()
	return w.table(surveysTable, func(out *bufio.Writer) error {
		return copyRows(rows, out, surveysTable, func(record []string, _ [][]byte) { w.guardPositions(record, exampleColumn) })
	})
}

// A statedSize is a row of survey_sizes.csv, which is yet to be checked.
type statedSize struct {
	tables.SurveyedSize
	ruleset solver.Ruleset
	line    int
}

func (s statedSize) compare(t statedSize) int {
	return cmp.Or(cmp.Compare(s.Ruleset, t.Ruleset), cmp.Compare(s.Size, t.Size))
}

func readSurveySizes(source io.Reader, rulesets solver.Registry) ([]statedSize, error) {
	parse := func(record []string, line int) (statedSize, error) {
		s, err := parseSurveySize(record, rulesets)
		s.line = line
		return s, err
	}
	return readInOrder(source, surveySizesTable, parse, statedSize.compare)
}

func parseSurveySize(record []string, rulesets solver.Registry) (statedSize, error) {
	r, err := rulesets.Lookup(record[0])
	if err != nil {
		return statedSize{}, err
	}
	size, sizeErr := strconv.ParseUint(record[1], 10, 31)
	positions, positionsErr := strconv.ParseUint(record[2], 10, 48)
	s := tables.SurveyedSize{Ruleset: r.Info().Name, Size: int(size), Positions: int64(positions), SolvedHere: record[3] == "false"}
	if errors.Join(sizeErr, positionsErr) != nil || !slices.Equal(sizeRecord(s), record) {
		return statedSize{}, input.Errorf("expected a ruleset's shortest name, a size, a count, and true or false")
	}
	return statedSize{SurveyedSize: s, ruleset: r}, nil
}

// readClasses visits the rows of surveys.csv with their lines. It checks that they are in order, and that
// they add up to the sizes, but not that they are true.
func readClasses(source io.Reader, sizes []statedSize, visit func(s statedSize, line int, row tables.SurveyRow) error) error {
	rows, err := readRecords(source, surveysTable)
	if err != nil {
		return err
	}
	for _, s := range sizes {
		if err := readClassesOf(s, rows, visit); err != nil {
			return err
		}
	}
	record, err := rows.next()
	if record != nil {
		return rows.errorf("%s does not count this row", surveySizesTable.file())
	}
	return err
}

func readClassesOf(s statedSize, rows *records, visit func(s statedSize, line int, row tables.SurveyRow) error) error {
	var (
		previous tables.SurveyClass
		counted  int64
	)
	size := strconv.Itoa(s.Size)
	for counted < s.Positions {
		record, err := rows.next()
		if err != nil {
			return err
		}
		if record == nil || record[0] != s.Ruleset || record[1] != size {
			return rows.errorf("%s counts %d positions of %s, size %d, but their classes end here after %d, at %s",
				surveySizesTable.file(), s.Positions, s.Ruleset, s.Size, counted, describeRow(record))
		}
		row, err := parseClass(record, s.ruleset.Info().Script != "")
		if err != nil {
			return rows.place(err)
		}
		if counted > 0 && compareClasses(row.SurveyClass, previous) <= 0 {
			return rows.errorf("the class is repeated or out of order")
		}
		previous = row.SurveyClass
		counted += row.Positions
		if counted > s.Positions {
			return rows.errorf("%s counts %d positions of %s, size %d, but their classes have %d by here",
				surveySizesTable.file(), s.Positions, s.Ruleset, s.Size, counted)
		}
		if err := visit(s, rows.line, row); err != nil {
			return rows.place(err)
		}
	}
	return nil
}

func describeRow(record []string) string {
	if record == nil {
		return "the end of the file"
	}
	return fmt.Sprintf("a row of %.40q, size %.40q", record[0], record[1])
}

func parseClass(record []string, isGuarded bool) (tables.SurveyRow, error) {
	var row tables.SurveyRow
	birthday, positions := record[3], record[6]
	row.Outcome, row.Value, row.Temperature, row.Example = record[2], record[4], record[5], record[exampleColumn]
	if isGuarded {
		row.Example = unguard(row.Example)
	}
	row.Birthday = -1
	days, err := strconv.ParseUint(birthday, 10, 63)
	if err == nil {
		row.Birthday = int64(days)
	}
	if tables.BirthdayText(row.Birthday) != birthday {
		return row, input.Errorf("the birthday %.40q is neither empty nor a whole number in plain digits", birthday)
	}
	count, err := strconv.ParseUint(positions, 10, 48)
	if err != nil || count == 0 {
		return row, input.Errorf("the number of positions %.40q is not a whole number above 0", positions)
	}
	row.Positions = int64(count)
	return row, nil
}

func compareClasses(a, b tables.SurveyClass) int {
	return cmp.Or(cmp.Compare(a.Outcome, b.Outcome), cmp.Compare(a.Birthday, b.Birthday),
		cmp.Compare(a.Value, b.Value), cmp.Compare(a.Temperature, b.Temperature))
}
