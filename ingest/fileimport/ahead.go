package fileimport

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

const (
	batchRows  = 1024
	batchBytes = 256 << 10
	maxParsers = 2
)

// A parsedRow has its position read, or else that is left to the goroutine that solves it.
type parsedRow struct {
	files.Row
	position solver.Position
	bytes    int // about how much text it holds
}

// A lookahead reads and parses rows while earlier ones are solved on other cores.
type lookahead struct {
	rulesets solver.Registry
	ruleset  solver.Ruleset // of the rows that name none
	limits   input.Limits
	// parsers has the first few rulesets of the file. One that is nil is not worth parsing ahead.
	parsers map[string]*solver.Solver
}

// read sends all the rows of a file in batches.
func (l *lookahead) read(ctx context.Context, reader *files.Reader, batches chan<- []parsedRow) error {
	for {
		batch, err := l.fill(ctx, reader)
		select {
		case batches <- batch:
		case <-ctx.Done():
			return ctx.Err()
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (l *lookahead) fill(ctx context.Context, reader *files.Reader) ([]parsedRow, error) {
	batch := make([]parsedRow, 0, batchRows)
	for bytes := 0; len(batch) < batchRows && bytes < batchBytes; {
		row, err := reader.Next()
		if err != nil || ctx.Err() != nil {
			return batch, cmp.Or(ctx.Err(), err)
		}
		parsed := l.parse(ctx, row)
		parsed.bytes = len(row.Position) + len(row.Label) + len(row.Stated.Value)
		if parsed.position != nil {
			parsed.bytes += len(parsed.position.String()) // 1000x1000 is a short text
		}
		batch = append(batch, parsed)
		bytes += parsed.bytes
	}
	return batch, nil
}

func (l *lookahead) parse(ctx context.Context, row files.Row) parsedRow {
	s := l.parser(row.Ruleset)
	if s == nil || row.Err != nil {
		return parsedRow{Row: row}
	}
	s.Trim()
	p, err := s.Parse(ctx, row.Position)
	row.Err = err
	if err == nil && solver.IsLiteral(p) {
		l.parsers[row.Ruleset], p = nil, nil // a literal game cannot leave its solver's goroutine
	}
	return parsedRow{Row: row, position: p}
}

func (l *lookahead) parser(name string) *solver.Solver {
	s, known := l.parsers[name]
	if known || len(l.parsers) == maxParsers {
		return s
	}
	if r, err := l.rulesets.Lookup(cmp.Or(name, l.ruleset.Info().Name)); err == nil {
		s = solver.New(r, l.limits)
	}
	l.parsers[name] = s
	return s
}
