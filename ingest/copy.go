package ingest

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/solver/form"
)

// A copyData holds rows in the binary format of COPY. Encoding it directly takes less than half
// the time of pgx's CopyFrom.
type copyData []byte

func (c *copyData) row(fields int) { *c = binary.BigEndian.AppendUint16(*c, uint16(fields)) }
func (c *copyData) length(n int)   { *c = binary.BigEndian.AppendUint32(*c, uint32(n)) }
func (c *copyData) null()          { c.length(-1) }

func (c *copyData) int4(n int) {
	*c = binary.BigEndian.AppendUint64(*c, 4<<32|uint64(uint32(n)))
}

func (c *copyData) int8(n int64) {
	c.length(8)
	*c = binary.BigEndian.AppendUint64(*c, uint64(n))
}

func (c *copyData) bytes(b []byte) {
	c.length(len(b))
	*c = append(*c, b...)
}

// text writes an empty string as NULL.
func (c *copyData) text(s string) {
	if s == "" {
		c.null()
		return
	}
	c.length(len(s))
	*c = append(*c, s...)
}

// id writes the zero ID as NULL.
func (c *copyData) id(id form.ID) {
	if id.IsZero() {
		c.null()
		return
	}
	c.bytes(id[:])
}

// begin starts a field whose length is not known yet. Pass its result to end.
func (c *copyData) begin() int {
	c.length(0)
	return len(*c)
}

func (c *copyData) end(start int) {
	binary.BigEndian.PutUint32((*c)[start-4:], uint32(len(*c)-start))
}

func (c *copyData) option(player int, id form.ID) { *c = append(append(*c, byte(player)), id[:]...) }

const (
	copyHeader  = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	copyTrailer = "\xff\xff"
)

func (c copyData) send(ctx context.Context, tx pgx.Tx, table, columns string) error {
	if len(c) == 0 {
		return nil
	}
	stream := io.MultiReader(strings.NewReader(copyHeader), bytes.NewReader(c), strings.NewReader(copyTrailer))
	_, err := tx.Conn().PgConn().CopyFrom(ctx, stream, "COPY "+table+" ("+columns+") FROM STDIN (FORMAT binary)")
	return err
}
