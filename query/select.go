package query

import (
	"context"

	"github.com/jackc/pgerrcode"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/solver/input"
)

// DeclareSelect gives a cursor that has begun a user's query, all of whose rows will be read, and
// returns the names of its columns. Messages call the query by the given name.
func DeclareSelect(ctx context.Context, c store.Cursor, sql, name string) (columns []string, err error) {
	if err := c.Conn.Exec(ctx, `SET LOCAL cursor_tuple_fraction = 1`).Close(); err != nil { // plan for all rows
		return nil, err
	}
	// Prepared by itself first, to tell a mistake in the query from a statement that is no query.
	described, err := c.Conn.Prepare(ctx, "", sql, nil)
	if err != nil {
		return nil, Blame(sql, err)
	}
	if len(described.ParamOIDs) > 0 {
		return nil, input.Errorf("%s cannot have parameters such as $1", name)
	}
	for _, field := range described.Fields {
		columns = append(columns, field.Name)
	}
	err = c.Declare(ctx, sql)
	code := store.SQLState(err)
	if code == pgerrcode.SyntaxError || code == pgerrcode.FeatureNotSupported {
		return nil, input.Errorf("%s must be one SELECT, and change nothing", name)
	}
	return columns, Blame(sql, err)
}
