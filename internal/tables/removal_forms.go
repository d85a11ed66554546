package tables

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
)

// idsAtOnce is how many ids of forms go to the server in one statement.
const idsAtOnce = 100_000

// FindLeavingForms marks the forms that no remaining position reaches. It follows [Removal.Losses].
func (r *Removal) FindLeavingForms(ctx context.Context) error {
	// A form's options have its number of players, so the other forms need no look.
	players, err := column[int32](ctx, r.tx, sql("players_with_losses"), unprepared)
	if err != nil || len(players) == 0 {
		return err
	}
	reached, err := r.reachedForms(ctx, players)
	if err != nil {
		return err
	}
	var (
		id      [16]byte
		leaving [][16]byte
	)
	_, err = pgx.ForEachRow(query(ctx, r.tx, sql("form_ids"), players), []any{&id}, func() error {
		if !reached[id] {
			leaving = append(leaving, id)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for ids := range slices.Chunk(leaving, idsAtOnce) {
		var c copyData
		for _, id := range ids {
			c.row(1)
			c.bytes(id[:])
		}
		if err := c.send(ctx, r.tx.Conn(), "leaving_form"); err != nil {
			return err
		}
	}
	return exec(ctx, r.tx, `ANALYZE leaving_form`)
}

// reachedForms walks down from the remaining positions. Their own forms are most of those reached,
// and are read by one join. A recursive query would look up every option, many times over.
func (r *Removal) reachedForms(ctx context.Context, players []int32) (map[[16]byte]bool, error) {
	followed := map[[16]byte]bool{} // false for an option that is yet to be read
	var met [][16]byte
	follow := func(n Node) {
		followed[n.ID] = true
		for option := range slices.Chunk(n.Options, OptionBytes) {
			id := [16]byte(option[1:])
			if _, ok := followed[id]; !ok {
				followed[id] = false
				met = append(met, id)
			}
		}
	}
	rows := query(ctx, r.tx, sqlWith("forms_of_remaining_positions", r), pgx.QueryExecModeDescribeExec, players)
	if err := eachNode(rows, follow); err != nil {
		return nil, err
	}
	for len(met) > 0 {
		unread := slices.DeleteFunc(met, func(id [16]byte) bool { return followed[id] })
		met = nil
		for ids := range slices.Chunk(unread, idsAtOnce) {
			if err := Nodes(ctx, r.tx, ids, follow); err != nil {
				return nil, err
			}
		}
	}
	return followed, nil
}
