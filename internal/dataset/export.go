package dataset

import (
	"bufio"
	"context"
	"encoding/csv"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Options choose what is exported. The zero Options is everything.
type Options struct {
	Ruleset string // as it is stored; empty for all
	MaxSize *int   // nil for all
	Force   bool   // replace an earlier dataset
	Bar     *progress.Bar
}

// The queries take the ruleset and the greatest size, or NULL for all.
const (
	chosen = `($1::text IS NULL OR ruleset = $1) AND ($2::bigint IS NULL OR size <= $2)`

	selectCoverage = `SELECT ruleset, size, components, positions, complete FROM coverage
		WHERE ` + chosen + ` ORDER BY ruleset, size, components`

	selectPositions = `SELECT ruleset, position, size, components, form_id, birthday, convention, outcome, value,
			first_part, second_part, first_outcome, second_outcome, details
		FROM cgt_position JOIN cgt_ruleset USING (ruleset)
		WHERE ` + chosen + ` ORDER BY ruleset, size, components, position`

	formColumns = `form_id, players, birthday, left(outcomes, CASE players WHEN 2 THEN 1 ELSE players END),
		value, trim_scale(temperature), options`
	formOrder = ` ORDER BY players, birthday, form_id`

	selectAllForms = `SELECT ` + formColumns + ` FROM cgt_form` + formOrder

	// OFFSET 0 keeps each step a look-up by id, where a join would scan all forms once a birthday.
	selectReachedForms = `WITH RECURSIVE reached (id) AS (
			SELECT form_id FROM cgt_position WHERE form_id IS NOT NULL AND ` + chosen + `
			UNION
			SELECT option_id FROM reached, LATERAL (SELECT option_id FROM options WHERE form_id = id OFFSET 0) o
		)
		SELECT ` + formColumns + ` FROM cgt_form JOIN reached ON form_id = id` + formOrder
)

const bufferSize = 256 << 10

// Export writes a dataset to dir, whole or not at all. Imports wait to publish until it ends.
func Export(ctx context.Context, db *store.Store, dir string, options Options) error {
	d, err := newDraft(dir, options.Force)
	if err != nil {
		return err
	}
	defer d.discard()
	e := &exporter{dir: d.dir(), options: options, sums: map[*table]*checksum{}}
	if err := inSnapshot(ctx, db, func(tx pgx.Tx) error { return e.write(ctx, tx) }); err != nil {
		return err
	}
	return d.publish()
}

// inSnapshot takes the lock before the snapshot and holds it throughout: a snapshot alone would
// see the rows of a table attached later, but not their coverage.
func inSnapshot(ctx context.Context, db *store.Store, read func(pgx.Tx) error) error {
	pooled, err := db.Pool.Acquire(ctx)
	if err != nil {
		return err
	}
	conn := pooled.Hijack()
	defer func() { _ = conn.Close(context.WithoutCancel(ctx)) }() // which releases the lock
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock_shared($1)`, store.LockPublish); err != nil {
		return err
	}
	return pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SET LOCAL jit = off; SET LOCAL work_mem = '128MB'`); err != nil {
			return err
		}
		return read(tx)
	})
}

type exporter struct {
	dir     string
	options Options
	sums    map[*table]*checksum
}

func (e *exporter) write(ctx context.Context, tx pgx.Tx) error {
	filter := []any{pgtype.Text{String: e.options.Ruleset, Valid: e.options.Ruleset != ""}, e.options.MaxSize}
	rows, _ := tx.Query(ctx, selectCoverage, filter...) // CollectRows reports the error
	groups, err := pgx.CollectRows(rows, pgx.RowToStructByPos[group])
	if err != nil {
		return err
	}
	if len(groups) == 0 {
		return input.Errorf("no stored position fits, so there is no dataset to write; 'cgtdb status' lists what is stored")
	}
	e.options.Bar.SetTotal(countPositions(groups))
	err = e.writeTable(coverageTable, func(out *bufio.Writer) error {
		records := make([][]string, len(groups))
		for i, g := range groups {
			records[i] = g.record()
		}
		return csv.NewWriter(out).WriteAll(records)
	})
	if err != nil {
		return err
	}
	err = e.writeTable(positionsTable, func(out *bufio.Writer) error {
		return copyRows(ctx, tx, out, positionsTable, selectPositions, filter, func([]string, [][]byte) { e.options.Bar.Add(1) })
	})
	if err != nil {
		return err
	}
	if err := e.writeForms(ctx, tx, filter); err != nil {
		return err
	}
	return errors.Join(
		e.writeFile(descriptorFile, io.Discard, func(out *bufio.Writer) error { return writeDescriptor(out, e.sums) }),
		e.writeFile(readmeFile, io.Discard, func(out *bufio.Writer) error { return writeReadme(out, groups) }))
}

// writeForms fills forms.csv and options.csv in one pass.
func (e *exporter) writeForms(ctx context.Context, tx pgx.Tx, filter []any) error {
	e.options.Bar.SetLabel("writing the forms of")
	query := selectReachedForms
	if e.options.Ruleset == "" && e.options.MaxSize == nil {
		query, filter = selectAllForms, nil
	}
	return e.writeTable(formsTable, func(forms *bufio.Writer) error {
		return e.writeTable(optionsTable, func(options *bufio.Writer) error {
			var lines []byte
			return copyRows(ctx, tx, forms, formsTable, query, filter, func(record []string, rest [][]byte) {
				lines = appendOptions(lines[:0], record, rest[0])
				_, _ = options.Write(lines) // Flush reports the error
			})
		})
	})
}

// appendOptions unpacks cgt_form.options, which is several times faster here than in the options view.
func appendOptions(lines []byte, record []string, packed []byte) []byte {
	players, _ := strconv.Atoi(record[1]) // an integer column
	names := form.PlayerNames(players)
	for ; len(packed) > len(form.ID{}); packed = packed[1+len(form.ID{}):] {
		lines = append(append(lines, record[0]...), ',', names[packed[0]], ',')
		id := packed[1:]
		for _, width := range [...]int{4, 2, 2, 2, 6} {
			lines, id = append(hex.AppendEncode(lines, id[:width]), '-'), id[width:]
		}
		lines[len(lines)-1] = '\n'
	}
	return lines
}

// copyRows writes the rows of a query as the server spells them. Each is then shown to visit,
// with any columns beyond the table's.
func copyRows(ctx context.Context, tx pgx.Tx, out io.Writer, t *table, query string, args []any, visit func(record []string, rest [][]byte)) error {
	formats := pgx.QueryResultFormatsByOID{pgtype.ByteaOID: pgx.BinaryFormatCode}
	rows, err := tx.Query(ctx, query, append([]any{formats}, args...)...)
	if err != nil {
		return err
	}
	defer rows.Close()
	writer, record := csv.NewWriter(out), make([]string, len(t.Fields))
	for rows.Next() {
		cells := rows.RawValues()
		for i := range record {
			record[i] = string(cells[i])
		}
		if err := writer.Write(record); err != nil {
			return err
		}
		visit(record, cells[len(record):])
	}
	writer.Flush()
	return errors.Join(rows.Err(), writer.Error())
}

func (e *exporter) writeTable(t *table, fill func(*bufio.Writer) error) error {
	e.sums[t] = newChecksum()
	return e.writeFile(t.file(), e.sums[t], func(out *bufio.Writer) error {
		if err := csv.NewWriter(out).WriteAll([][]string{t.header()}); err != nil {
			return err
		}
		return fill(out)
	})
}

func (e *exporter) writeFile(name string, sum io.Writer, fill func(*bufio.Writer) error) (err error) {
	file, err := os.Create(filepath.Join(e.dir, name))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	out := bufio.NewWriterSize(io.MultiWriter(file, sum), bufferSize)
	if err := fill(out); err != nil {
		return err
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return file.Sync()
}
