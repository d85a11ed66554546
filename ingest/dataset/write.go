package dataset

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/hex"
	"errors"
	"io"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver/form"
)

const tuneForSorting = `SET LOCAL jit = off; SET LOCAL work_mem = '128MB'`

const bufferSize = 256 << 10

// A tableWriter spells the CSV files. An export saves them, and an import compares them with the dataset's.
type tableWriter struct {
	create func(name string) (io.WriteCloser, error)
	bar    *progress.Bar // counts positions
	// scripted names the rulesets whose positions are a user's text.
	scripted map[string]bool
}

// guardPositions guards some columns of a record that begins with its ruleset.
func (w tableWriter) guardPositions(record []string, columns ...int) {
	if w.scripted[record[rulesetColumn]] {
		for _, column := range columns {
			record[column] = guard(record[column])
		}
	}
}

func (w tableWriter) coverage(groups []group) error {
	return w.table(coverageTable, func(out *bufio.Writer) error {
		records := make([][]string, len(groups))
		for i, g := range groups {
			records[i] = g.record()
		}
		return csv.NewWriter(out).WriteAll(records)
	})
}

func (w tableWriter) positions(rows pgx.Rows) error {
	defer rows.Close()
	return w.table(positionsTable, func(out *bufio.Writer) error {
		return copyRows(rows, out, positionsTable, func(record []string, _ [][]byte) {
			w.guardPositions(record, positionColumn, firstPartColumn, secondPartColumn)
			w.bar.Add(1)
		})
	})
}

// forms fills forms.csv and options.csv in one pass.
func (w tableWriter) forms(rows pgx.Rows) error {
	defer rows.Close()
	return w.table(optionsTable, func(options *bufio.Writer) error {
		return w.table(formsTable, func(forms *bufio.Writer) error {
			var lines []byte
			return copyRows(rows, forms, formsTable, func(record []string, rest [][]byte) {
				lines = appendOptions(lines[:0], record, rest[0])
				_, _ = options.Write(lines) // Flush reports the error
			})
		})
	})
}

// appendOptions unpacks a form's options, which is several times faster here than in the options view.
func appendOptions(lines []byte, record []string, packed []byte) []byte {
	players, _ := strconv.Atoi(record[1]) // an integer column
	names := form.PlayerNames(players)
	for ; len(packed) >= tables.OptionBytes; packed = packed[tables.OptionBytes:] {
		lines = append(append(lines, record[0]...), ',', names[packed[0]], ',')
		id := packed[1:]
		for _, width := range [...]int{4, 2, 2, 2, 6} {
			lines = append(hex.AppendEncode(lines, id[:width]), '-')
			id = id[width:]
		}
		lines[len(lines)-1] = '\n'
	}
	return lines
}

// copyRows writes the rows of a query as the server spells them. Each is first shown to visit,
// which may change it, with any columns beyond the table's.
func copyRows(rows pgx.Rows, out io.Writer, t *table, visit func(record []string, rest [][]byte)) error {
	writer, record := csv.NewWriter(out), make([]string, len(t.Fields))
	for rows.Next() {
		cells := rows.RawValues()
		for i := range record {
			record[i] = string(cells[i])
		}
		visit(record, cells[len(record):])
		if err := writer.Write(record); err != nil {
			return err
		}
	}
	writer.Flush()
	return errors.Join(rows.Err(), writer.Error())
}

func (w tableWriter) table(t *table, fill func(*bufio.Writer) error) error {
	return w.file(t.file(), func(out *bufio.Writer) error {
		if err := csv.NewWriter(out).WriteAll([][]string{t.header()}); err != nil {
			return err
		}
		return fill(out)
	})
}

func (w tableWriter) file(name string, fill func(*bufio.Writer) error) error {
	file, err := w.create(name)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, bufferSize)
	err = fill(out)
	if err == nil {
		err = out.Flush()
	}
	return cmp.Or(err, file.Close())
}
