package tables

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A spool holds the rows that some tables are to have, in a temporary file: only COPY can freeze
// rows, and it cannot read another table.
type spool struct {
	file   *os.File
	tables []string
	ends   []int64 // of each table's rows in the file
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "cgtdb-remove-")
	if err != nil {
		return nil, fmt.Errorf("cannot set aside the rows that stay (TMPDIR says where): %w", err)
	}
	_ = os.Remove(file.Name()) // where an open file can lose its name, a killed process leaves nothing
	return &spool{file: file}, nil
}

func (s *spool) close() {
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
}

// save takes a table's rows from a query.
func (s *spool) save(ctx context.Context, tx pgx.Tx, table, query string) error {
	out := bufio.NewWriterSize(s.file, 1<<20)
	_, copyErr := tx.Conn().PgConn().CopyTo(ctx, out, "COPY ("+query+") TO STDOUT (FORMAT binary)")
	if err := out.Flush(); err != nil {
		return fmt.Errorf("cannot set aside the rows that stay (TMPDIR says where): %w", err)
	}
	if copyErr != nil {
		return copyErr
	}
	end, err := s.file.Seek(0, io.SeekCurrent)
	s.tables, s.ends = append(s.tables, table), append(s.ends, end)
	return err
}

// restore replaces the contents of the tables.
func (s *spool) restore(ctx context.Context, tx pgx.Tx) error {
	if err := exec(ctx, tx, "TRUNCATE ONLY "+strings.Join(s.tables, ", ONLY ")); err != nil {
		return err
	}
	var start int64
	for i, table := range s.tables {
		rows := io.NewSectionReader(s.file, start, s.ends[i]-start)
		if _, err := tx.Conn().PgConn().CopyFrom(ctx, rows, "COPY "+table+" FROM STDIN (FORMAT binary, FREEZE)"); err != nil {
			return err
		}
		start = s.ends[i]
	}
	return nil
}
