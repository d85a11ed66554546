package dataset

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver/input"
)

// guard keeps a spreadsheet from running a user's text. An apostrophe gets one too, so that unguard is exact.
func guard(text string) string {
	if strings.IndexAny(text, "=+-@'\t\r\n") == 0 {
		return "'" + text
	}
	return text
}

func unguard(cell string) string { return strings.TrimPrefix(cell, "'") }

// The places of the columns of labels.csv after the ruleset and the position.
const labelColumn, parametersColumn = 2, 3

// labels writes no file if there are none.
func (w tableWriter) labels(rows pgx.Rows) error {
	defer rows.Close()
	if !rows.Next() {
		return rows.Err()
	}
	return w.table(labelsTable, func(out *bufio.Writer) error {
		writer, record := csv.NewWriter(out), make([]string, len(labelsTable.Fields))
		for more := true; more; more = rows.Next() {
			for i, cell := range rows.RawValues() {
				record[i] = string(cell)
			}
			w.guardPositions(record, positionColumn)
			record[labelColumn] = guard(record[labelColumn])
			if err := writer.Write(record); err != nil {
				return err
			}
		}
		writer.Flush()
		return cmp.Or(rows.Err(), writer.Error())
	})
}

// takeLabels stages the labels as the run's file rows, once the positions are staged.
func (i *importer) takeLabels(ctx context.Context) error {
	file, err := openRegular(filepath.Join(i.dir, labelsTable.file()))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	rows, err := readRecords(file, labelsTable)
	if err != nil {
		return err
	}
	for {
		record, err := rows.next()
		if err != nil {
			return err
		}
		if record == nil {
			break
		}
		row, err := parseLabel(record)
		if err != nil {
			return rows.place(err)
		}
		row.Line = int64(rows.line)
		if err := i.stage.AddLabel(ctx, &row); err != nil {
			return err
		}
	}
	if err := i.stage.Flush(ctx); err != nil {
		return err
	}
	line, err := i.stage.Tables.FirstStrayLabel(ctx, i.stage.Tx)
	if line > 0 {
		return input.Errorf("%s:%d: %s lacks this position", labelsTable.file(), line, positionsTable.file())
	}
	return err
}

func parseLabel(record []string) (tables.FileRow, error) {
	row := tables.FileRow{Ruleset: record[rulesetColumn], Position: unguard(record[positionColumn]), Label: unguard(record[labelColumn])}
	for _, text := range []string{row.Ruleset, row.Position, row.Label} {
		if text == "" || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			return row, input.Errorf("expected a ruleset, a position and a label, as text in UTF-8")
		}
	}
	parameters := record[parametersColumn]
	if parameters != "" && json.Unmarshal([]byte(parameters), &row.Parameters) != nil {
		return row, input.Errorf("the parameters %.40q are not a list of whole numbers, such as [2,7]", parameters)
	}
	return row, nil
}
