package ingest

import (
	"math/big"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
)

const formColumns = "birthday, players, form_id, outcomes, options, value, temperature"

// marks says for each of a solver's forms which batch was last seen to bring it, or 0.
type marks []int32

// A window is the batches whose forms will be stored by the time that the current one is:
// a ruleset's batches are published in order, unless one is abandoned.
type window struct{ abandoned, current int32 }

// A formWriter writes the row of each form that positions can reach, unless it is sure to be stored.
type formWriter struct {
	solver *solver.Solver
	marks  *marks
	window window
	data   copyData
}

func (w *formWriter) covered(handle uint32) bool {
	m := *w.marks
	return int(handle) < len(m) && m[handle] > w.window.abandoned && m[handle] <= w.window.current
}

func (w *formWriter) mark(handle uint32) {
	if missing := int(handle) + 1 - len(*w.marks); missing > 0 {
		*w.marks = append(*w.marks, make(marks, missing)...)
	}
	(*w.marks)[handle] = w.window.current
}

// form writes g after its options, so that the rows are closed under options wherever it stops.
func (w *formWriter) form(g form.Form) {
	if w.covered(uint32(g)) {
		return
	}
	t := w.solver.Forms()
	for player := range t.Players() {
		for _, option := range t.Options(g, player) {
			w.form(option)
		}
	}
	var room [3 * form.MaxPlayers]byte
	options := w.head(t.Birthday(g), t.ID(g), t.AppendOutcomes(room[:0], g))
	for player := range t.Players() {
		for _, option := range t.Options(g, player) {
			w.data.option(player, t.ID(option))
		}
	}
	w.tail(options, "", nil)
	w.mark(uint32(g))
}

// assume marks a form that an earlier batch brings, and so all that it reaches.
func (w *formWriter) assume(g form.Form) {
	if w.covered(uint32(g)) {
		return
	}
	t := w.solver.Forms()
	for player := range t.Players() {
		for _, option := range t.Options(g, player) {
			w.assume(option)
		}
	}
	w.mark(uint32(g))
}

// value is like form for two players. The value must have an id.
func (w *formWriter) value(v conway.Value) {
	if w.covered(uint32(v)) {
		return
	}
	t := w.solver.Values()
	left, right := t.Options(v)
	var ids [2][]form.ID
	for player, side := range [2][]conway.Value{left, right} {
		for _, option := range side {
			w.value(option)
			ids[player] = append(ids[player], t.ID(option))
		}
		slices.SortFunc(ids[player], form.ID.Compare)
	}
	birthday, _ := t.Birthday(v)
	text, temperature := t.Text(v), numeric(t.Temperature(v))
	options := w.head(int(birthday), t.ID(v), []byte(t.Outcome(v)))
	for player, side := range ids {
		for _, id := range side {
			w.data.option(player, id)
		}
	}
	w.tail(options, text, temperature)
	w.mark(uint32(v))
}

// head writes a row up to its options. Nothing may spend the budget until tail has ended the row.
func (w *formWriter) head(birthday int, id form.ID, outcomes []byte) (options int) {
	w.data.row(7)
	w.data.int4(birthday)
	w.data.int4(w.solver.Info().Players)
	w.data.id(id)
	w.data.bytes(outcomes)
	return w.data.begin()
}

func (w *formWriter) tail(options int, value string, temperature []byte) {
	w.data.end(options)
	w.data.text(value)
	w.data.text(string(temperature))
}

// numeric encodes a dyadic fraction exactly: m/2^k is m*5^k/10^k.
func numeric(x *big.Rat) []byte {
	k := x.Denom().BitLen() - 1
	digits := new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(k)), nil)
	n := pgtype.Numeric{Int: digits.Mul(digits, x.Num()), Exp: int32(-k), Valid: true}
	data, err := pgtype.NumericCodec{}.PlanEncode(nil, pgtype.NumericOID, pgtype.BinaryFormatCode, n).Encode(n, nil)
	if err != nil {
		panic(err) // only a Valuer of another type can fail
	}
	return data
}
