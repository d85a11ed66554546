package tables

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"math/big"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
)

// A copyData holds rows in the binary format of COPY: a row is its number of fields in two bytes,
// and a field is its length in four, or -1 for NULL, and then its bytes. Encoding it directly
// takes less than half the time of pgx's CopyFrom.
type copyData []byte

func (c *copyData) row(fields int) { *c = binary.BigEndian.AppendUint16(*c, uint16(fields)) }
func (c *copyData) length(n int)   { *c = binary.BigEndian.AppendUint32(*c, uint32(n)) }
func (c *copyData) null()          { c.length(-1) }

// int4 writes the length and the number at once.
func (c *copyData) int4(n int) { *c = binary.BigEndian.AppendUint64(*c, 4<<32|uint64(uint32(n))) }

func (c *copyData) int8(n int64) {
	c.length(8)
	*c = binary.BigEndian.AppendUint64(*c, uint64(n))
}

// birthday writes an unknown one as NULL.
func (c *copyData) birthday(days int64) {
	if days < 0 {
		c.null()
		return
	}
	c.int8(days)
}

func (c *copyData) bytes(b []byte) {
	c.length(len(b))
	*c = append(*c, b...)
}

// texts writes an empty string as NULL.
func (c *copyData) texts(texts ...string) {
	for _, text := range texts {
		if text == "" {
			c.null()
			continue
		}
		c.length(len(text))
		*c = append(*c, text...)
	}
}

// int8Array writes an empty list as NULL.
func (c *copyData) int8Array(numbers []int64) {
	if len(numbers) == 0 {
		c.null()
		return
	}
	const dimensions, hasNulls, firstIndex = 1, 0, 1
	header := [...]uint32{dimensions, hasNulls, pgtype.Int8OID, uint32(len(numbers)), firstIndex}
	c.length(4*len(header) + (4+8)*len(numbers))
	for _, word := range header {
		*c = binary.BigEndian.AppendUint32(*c, word)
	}
	for _, n := range numbers {
		c.int8(n)
	}
}

// id writes the zero ID as NULL.
func (c *copyData) id(id form.ID) {
	if id.IsZero() {
		c.null()
		return
	}
	c.bytes(id[:])
}

// dyadic writes a fraction as an exact numeric: m/2^k is m*5^k/10^k.
func (c *copyData) dyadic(x *big.Rat) {
	if x == nil {
		c.null()
		return
	}
	k := x.Denom().BitLen() - 1
	digits := new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(k)), nil)
	n := pgtype.Numeric{Int: digits.Mul(digits, x.Num()), Exp: int32(-k), Valid: true}
	plan := pgtype.NumericCodec{}.PlanEncode(nil, pgtype.NumericOID, pgtype.BinaryFormatCode, n)
	data, _ := plan.Encode(n, nil) // only a Valuer of another type can fail
	c.bytes(data)
}

// cutField returns the bytes of the first field, and what follows them.
func (c copyData) cutField() (field []byte, rest copyData) {
	length := max(int32(binary.BigEndian.Uint32(c)), 0)
	return c[4 : 4+length], c[4+length:]
}

// send copies the rows to a table, which may be followed by a list of columns.
func (c copyData) send(ctx context.Context, conn *pgx.Conn, table string) error {
	if len(c) == 0 {
		return nil
	}
	const header, trailer = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00", "\xff\xff"
	stream := io.MultiReader(strings.NewReader(header), bytes.NewReader(c), strings.NewReader(trailer))
	_, err := conn.PgConn().CopyFrom(ctx, stream, "COPY "+table+" FROM STDIN (FORMAT binary)")
	return err
}

// A Buffer holds positions and forms on their way to a [Staging].
type Buffer struct {
	Count  int64                  // of positions
	Census map[solver.Class]int64 // kept only for shards, by whoever adds the positions

	positions, forms copyData
	positionColumns  string
}

// Bytes returns the size of the buffer.
func (b *Buffer) Bytes() int { return len(b.positions) + len(b.forms) }

// Reset empties the buffer.
func (b *Buffer) Reset() {
	b.positions, b.forms, b.Count = b.positions[:0], b.forms[:0], 0
}

// Append adds the positions of another buffer, and those of its forms that are wanted.
func (b *Buffer) Append(from *Buffer, wanted func(form.ID) bool) {
	if from.Count > 0 {
		b.positions, b.positionColumns = append(b.positions, from.positions...), from.positionColumns
		b.Count += from.Count
	}
	for forms := from.forms; len(forms) > 0; {
		var fields [formFields][]byte
		rest := forms[2:] // after the number of fields
		for i := range fields {
			fields[i], rest = rest.cutField()
		}
		if wanted(form.ID(fields[formIDField])) {
			b.forms = append(b.forms, forms[:len(forms)-len(rest)]...)
		}
		forms = rest
	}
}

// The fields of a form's row, how many they are, and which is its id.
const (
	formColumns = " (birthday, players, form_id, outcomes, options, value, temperature)"
	formFields  = 7
	formIDField = 2
)

// Send copies the buffer to staging tables.
func (b *Buffer) Send(ctx context.Context, tx pgx.Tx, to Staging) error {
	if err := b.forms.send(ctx, tx.Conn(), to.Forms+formColumns); err != nil {
		return err
	}
	return b.positions.send(ctx, tx.Conn(), to.Positions+b.positionColumns)
}

// A Position is a row of cgt_position. Empty text is NULL.
type Position struct {
	Ruleset, Spelling string
	Size, Components  int
	solver.Result
	Details             map[string]string // nil unless the ruleset is a solver.Evaluator
	Parts, PartOutcomes [2]string         // of a sum of two
}

// AddPosition adds a whole row.
func (b *Buffer) AddPosition(p *Position) {
	b.positionColumns = ` (birthday, form_id, size, components, ruleset, position, outcome, value, details,
		first_part, second_part, first_outcome, second_outcome)`
	var details string
	if p.Details != nil {
		object, _ := json.Marshal(p.Details) // strings cannot fail
		details = "\x01" + string(object)    // binary jsonb begins with its version
	}
	c := &b.positions
	c.row(13)
	c.birthday(p.Birthday)
	c.id(p.ID)
	c.int4(p.Size)
	c.int4(p.Components)
	c.texts(p.Ruleset, p.Spelling, p.Outcome, p.Value, details, p.Parts[0], p.Parts[1], p.PartOutcomes[0], p.PartOutcomes[1])
	b.Count++
}

const shortColumns = " (birthday, form_id, position, outcome)"

// AddShortPosition leaves the other columns to the defaults of a batch's table. One buffer cannot
// hold both short rows and whole ones.
func (b *Buffer) AddShortPosition(birthday int, id form.ID, spelling, outcome []byte) {
	b.positionColumns = shortColumns
	b.positions.row(4)
	b.positions.int8(int64(birthday))
	b.positions.id(id)
	b.positions.bytes(spelling)
	b.positions.bytes(outcome)
	b.Count++
}

// OptionBytes is the size of an option in cgt_form.options: the player's number, then the option's id.
const OptionBytes = 1 + len(form.ID{})

// BeginForm writes a row of cgt_form up to its options. Add those in ascending order, and then
// pass the result to EndForm. Nothing may spend a solver's budget until the row has ended.
func (b *Buffer) BeginForm(birthday, players int, id form.ID, outcomes []byte) (options int) {
	b.forms.row(formFields)
	b.forms.int4(birthday)
	b.forms.int4(players)
	b.forms.id(id)
	b.forms.bytes(outcomes)
	b.forms.length(0) // until EndForm knows it
	return len(b.forms)
}

// AddOption adds to the form that has been begun.
func (b *Buffer) AddOption(player int, id form.ID) {
	b.forms = append(append(b.forms, byte(player)), id[:]...)
}

// EndForm ends a row. Only a form of two players has a value and a temperature.
func (b *Buffer) EndForm(options int, value string, temperature *big.Rat) {
	binary.BigEndian.PutUint32(b.forms[options-4:], uint32(len(b.forms)-options))
	b.forms.texts(value)
	b.forms.dyadic(temperature)
}

// A FileRow is a row of cgt_file_row: what a line of a file states. Empty text is NULL.
type FileRow struct {
	Line                                              int64
	Ruleset, Position, Label                          string
	Convention, Outcome, Birthday, Value, Temperature string
	Agrees                                            bool // false with no Disagreement means unknown
	Disagreement                                      string
	Parameters                                        []int64 // of a member of a family
}

// FileRows holds rows on their way to cgt_file_row.
type FileRows copyData

// Add adds a row of a run.
func (f *FileRows) Add(runID int32, r *FileRow) {
	c := (*copyData)(f)
	c.row(13)
	c.int8(r.Line)
	c.int4(int(runID))
	c.texts(r.Ruleset, r.Position, r.Label, r.Convention, r.Outcome, r.Birthday, r.Value, r.Temperature, r.Disagreement)
	c.int8Array(r.Parameters)
	switch {
	case r.Agrees:
		c.bytes([]byte{1})
	case r.Disagreement != "":
		c.bytes([]byte{0})
	default:
		c.null()
	}
}

// Send stores the rows.
func (f FileRows) Send(ctx context.Context, tx pgx.Tx) error {
	return copyData(f).send(ctx, tx.Conn(), `cgt_file_row (line, run_id, ruleset, position, label, claimed_convention,
		claimed_outcome, claimed_birthday, claimed_value, claimed_temperature, disagreement, parameters, agrees)`)
}
