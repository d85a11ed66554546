package tables

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/version"
	"github.com/cgtdb/cgtdb/solver"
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

// ClaimsInTurn names the user's claims first, then the shipped ones, and last those that were postponed.
// Within each, the one that has waited longest comes first.
func ClaimsInTurn(ctx context.Context, db DB) ([]string, error) {
	return value[[]string](ctx, db, sql("claims_in_turn"))
}

// PostponeClaim puts a claim last, until a check of it has finished.
func PostponeClaim(ctx context.Context, db DB, name string) error {
	return exec(ctx, db, sql("postpone_claim"), name)
}

// LastFingerprint returns that of a claim's last check, or "". If the claim's name has been removed
// or given to another query, the error is pgx.ErrNoRows.
func LastFingerprint(ctx context.Context, db DB, c Claim) (string, error) {
	return value[string](ctx, db, sql("last_fingerprint"), c.Name, c.Query)
}

// NoteFailure replaces a claim's note. It keeps the result, which the next check will not skip.
func NoteFailure(ctx context.Context, db DB, name, note string) error {
	return exec(ctx, db, sql("note_failure"), name, note)
}

// Sources is what a query or a search reads.
type Sources struct {
	Rulesets        []string
	Analysis, Files bool
}

// Revision returns a text that changes whenever the sources do. It reads no position.
func (s Sources) Revision(ctx context.Context, db DB) (string, error) {
	return value[string](ctx, db, sql("revision"), s.Rulesets, s.Analysis, s.Files)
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
	Reads                 []string         // the rulesets whose rows it relies on; nil for any
	Fingerprint           string
}

// A Counterexample is a row of cgt_counterexample.
type Counterexample struct {
	Ruleset, G, X, Detail string
	Convention            solver.Convention
	Outcome               string
}

// RecordCheck replaces a claim's result. It does nothing if the claim has been removed.
func RecordCheck(ctx context.Context, tx pgx.Tx, name string, c Check) error {
	var all pgx.Batch
	all.Queue(sql("record_check"), name, c.Status, c.Checked, c.Note, c.Reads, c.Fingerprint, version.String())
	all.Queue(sql("forget_counterexamples"), name)
	for i, e := range c.Evidence {
		all.Queue(sql("add_counterexample"), name, i+1, e.Ruleset, e.G, e.X, e.Detail, e.Convention, e.Outcome)
	}
	return tx.SendBatch(ctx, &all).Close()
}
