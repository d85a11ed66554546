package dataset

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
)

// maxRecord bounds what encoding/csv, which has no bound of its own, holds in memory.
const maxRecord = 256 << 20

// records reads the rows of one table.
type records struct {
	table  *table
	source *io.LimitedReader
	reader *csv.Reader
	line   int
}

func readRecords(source io.Reader, t *table) (*records, error) {
	r := &records{table: t, source: &io.LimitedReader{R: source}}
	r.reader = csv.NewReader(bufio.NewReaderSize(r.source, bufferSize))
	r.reader.ReuseRecord = true
	header, err := r.next()
	if err == nil && !slices.Equal(header, t.header()) {
		err = r.errorf("the header is not %s", strings.Join(t.header(), ","))
	}
	return r, err
}

// next returns a record that is valid until the next call, or nil after the last.
func (r *records) next() ([]string, error) {
	r.source.N = maxRecord
	record, err := r.reader.Read()
	malformed, isMalformed := errors.AsType[*csv.ParseError](err)
	r.line++
	switch {
	case r.source.N == 0:
		return nil, r.errorf("the row is longer than %d bytes", maxRecord)
	case isMalformed:
		r.line = malformed.StartLine
		return nil, r.errorf("%w", malformed.Err)
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil:
		return nil, err
	}
	r.line, _ = r.reader.FieldPos(0)
	return record, nil
}

// errorf blames the last record.
func (r *records) errorf(format string, args ...any) error {
	return r.place(input.Errorf(format, args...))
}

// place says where an error of the input is, and leaves any other as it is.
func (r *records) place(err error) error { return r.table.place(r.line, err) }

func (t *table) place(line int, err error) error {
	if !input.IsBad(err) {
		return err
	}
	return fmt.Errorf("%s:%d: %w", t.file(), line, err)
}

// readInOrder parses a whole table, whose rows must come in increasing order.
func readInOrder[Row any](source io.Reader, t *table, parse func(record []string, line int) (Row, error), compare func(Row, Row) int) ([]Row, error) {
	rows, err := readRecords(source, t)
	if err != nil {
		return nil, err
	}
	var all []Row
	for {
		record, err := rows.next()
		if err != nil || record == nil {
			return all, err
		}
		row, err := parse(record, rows.line)
		if err != nil {
			return nil, rows.place(err)
		}
		if len(all) > 0 && compare(row, all[len(all)-1]) <= 0 {
			return nil, rows.errorf("the row is repeated or out of order")
		}
		all = append(all, row)
	}
}
