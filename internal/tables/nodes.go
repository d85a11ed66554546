package tables

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// A Node is a form's place in the game tree. One that is visited by itself has its Options only during the visit.
type Node struct {
	ID                [16]byte
	Birthday, Players int32
	Options           []byte // see OptionBytes
}

// Nodes visits the stored forms with these ids.
func Nodes(ctx context.Context, tx pgx.Tx, ids [][16]byte, visit func(Node)) error {
	return eachNode(query(ctx, tx, sql("nodes")+` WHERE form_id = ANY ($1)`, ids), visit)
}

// eachNode allocates nothing for a row, since there may be hundreds of millions.
func eachNode(rows pgx.Rows, visit func(Node)) error {
	var (
		id                pgtype.UUID
		birthday, players int32
		options           pgtype.DriverBytes
	)
	_, err := pgx.ForEachRow(rows, []any{&id, &birthday, &players, &options}, func() error {
		visit(Node{id.Bytes, birthday, players, options})
		return nil
	})
	return err
}
