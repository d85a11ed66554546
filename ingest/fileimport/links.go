package fileimport

import (
	"bytes"
	"context"
	"encoding/binary"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/ingest/intake"
)

const (
	copyLinks = `COPY cgt_file_row (line, run_id, agrees, ruleset, position, label, claimed_convention, claimed_outcome,
		claimed_birthday, claimed_value, claimed_temperature, disagreement) FROM STDIN (FORMAT binary)`
	linkColumns = 12
	linkBytes   = 4 << 20

	copyHeader  = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	copyTrailer = "\xff\xff"
	copyNull    = "\xff\xff\xff\xff"
)

// links buffers the rows of cgt_file_row as a binary COPY stream.
type links struct {
	tx           pgx.Tx
	intake       *intake.Intake // which shares the connection
	runID        int32
	stream, sent []byte
}

func (l *links) add(ctx context.Context, row files.Row, v verdict) error {
	b, order := l.stream, binary.BigEndian
	if len(b) == 0 {
		b = append(b, copyHeader...)
	}
	b = order.AppendUint16(b, linkColumns)
	b = order.AppendUint64(order.AppendUint32(b, 8), uint64(row.Line))
	b = order.AppendUint32(order.AppendUint32(b, 4), uint32(l.runID))
	switch {
	case v.agrees:
		b = append(order.AppendUint32(b, 1), 1)
	case v.disagreement != "":
		b = append(order.AppendUint32(b, 1), 0)
	default:
		b = append(b, copyNull...)
	}
	c := row.Claims
	for _, text := range [...]string{
		row.Ruleset, row.Position, row.Label, c.Convention, c.Outcome, c.Birthday, c.Value, c.Temperature, v.disagreement,
	} {
		if text == "" {
			b = append(b, copyNull...)
		} else {
			b = append(order.AppendUint32(b, uint32(len(text))), text...)
		}
	}
	if l.stream = b; len(b) < linkBytes {
		return nil
	}
	return l.flush(ctx)
}

func (l *links) flush(ctx context.Context) error {
	if len(l.stream) == 0 {
		return nil
	}
	full := append(l.stream, copyTrailer...)
	err := l.intake.Send(func() error {
		_, err := l.tx.Conn().PgConn().CopyFrom(ctx, bytes.NewReader(full), copyLinks)
		return err
	})
	l.stream, l.sent = l.sent[:0], full
	return err
}
