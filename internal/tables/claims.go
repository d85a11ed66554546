package tables

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// A Claim is what is stored of a claim before any check.
type Claim struct {
	Name, Statement, Source, Ruleset, Query string
	TimeLimit                               time.Duration // of a user's claim
}

// ShipClaims stores the claims that come with cgtdb. One that a release has reworded keeps its
// result until the next check, and a user's claim keeps its name.
func ShipClaims(ctx context.Context, db DB, claims []Claim) error {
	return exec(ctx, db, sql("ship_claims"), claims)
}

// AddClaim stores a user's claim, unless its name is taken.
func AddClaim(ctx context.Context, db DB, c Claim) (added bool, err error) {
	tag, err := db.Exec(ctx, sql("add_claim"), c.Name, c.Statement, c.Source, c.Ruleset, c.Query, c.TimeLimit)
	return tag.RowsAffected() > 0, err
}

// RemoveClaim deletes a claim and its evidence.
func RemoveClaim(ctx context.Context, db DB, name string) error {
	return exec(ctx, db, sql("remove_claim"), name)
}

// NoteClaim replaces a claim's note, and keeps its result.
func NoteClaim(ctx context.Context, db DB, name, note string) error {
	return exec(ctx, db, sql("note_claim"), name, note)
}

// UncheckClaims takes back the results of the claims that relied on rows of some rulesets, and
// returns their names. It needs store.LockClaims.
func UncheckClaims(ctx context.Context, tx pgx.Tx, rulesets []string) ([]string, error) {
	return pgx.CollectRows(query(ctx, tx, sql("uncheck_claims"), rulesets), pgx.RowTo[string])
}

// A Check is the result of checking a claim. Empty text is NULL.
type Check struct {
	Status, Checked, Note string
	Evidence              []Counterexample // the smallest first
}

// A Counterexample is a row of cgt_counterexample.
type Counterexample struct{ Ruleset, G, X, Detail string }

// RecordCheck replaces a claim's result. It does nothing if the claim has been removed.
func RecordCheck(ctx context.Context, tx pgx.Tx, name string, c Check) error {
	var all pgx.Batch
	all.Queue(sql("record_check"), name, c.Status, c.Checked, c.Note)
	all.Queue(sql("forget_counterexamples"), name)
	for i, e := range c.Evidence {
		all.Queue(sql("add_counterexample"), name, i+1, e.Ruleset, e.G, e.X, e.Detail)
	}
	return tx.SendBatch(ctx, &all).Close()
}
