package ingest

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// A tally is an entry of cgt_shard.census. Shards count their own rows, which saves a scan of them all.
type tally struct {
	Outcome   string `json:"outcome"`
	Birthday  *int64 `json:"birthday"`
	Positions int64  `json:"positions"`
}

func tallies(rows *Rows) []tally {
	list := make([]tally, 0, len(rows.census))
	for class, positions := range rows.census {
		t := tally{Outcome: class.Outcome, Positions: positions}
		if class.Birthday >= 0 {
			t.Birthday = &class.Birthday
		}
		list = append(list, t)
	}
	return list
}

// shardTallies follows FROM, and has the tallies of the batch $1.
const shardTallies = `(
	SELECT t.* FROM cgt_shard, jsonb_to_recordset(census) t (outcome text, birthday bigint, positions bigint) WHERE batch_id = $1
) tallies`

// recount sets a group's census to that of its new child plus any rows that only files list.
func recount(ctx context.Context, tx pgx.Tx, b batch) error {
	_, err := tx.Exec(ctx, `
		WITH forgotten AS (DELETE FROM cgt_census WHERE (ruleset, size, components) = ($1, $2, $3))
		UPDATE cgt_coverage SET positions = 0, listed = NULL WHERE (ruleset, size, components) = ($1, $2, $3)`,
		b.Ruleset, b.Size, b.Components)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		WITH changes AS (
			SELECT $2::text AS ruleset, $3::integer AS size, $4::integer AS components, outcome, birthday, positions AS change
			FROM `+shardTallies+`
			UNION ALL
			SELECT ruleset, size, components, outcome, birthday, 1 FROM cgt_position
			WHERE ruleset = $2 AND size = $3 AND components = $4)`+countChanges,
		pgx.QueryExecModeExec, b.id, b.Ruleset, b.Size, b.Components)
	return err
}
