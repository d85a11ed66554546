package tables

import (
	"context"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// AddRuleset records a ruleset with its script, and keeps its name from any other game until tx ends.
// It takes the name from another only if that has no rows, stored or queued.
func AddRuleset(ctx context.Context, tx pgx.Tx, info solver.Info) error {
	row := []any{info.Name, info.Players, info.Convention, info.Script, info.Digest}
	if err := exec(ctx, tx, sql("add_ruleset"), row...); err != nil {
		return err
	}
	held, err := tx.Exec(ctx, sql("hold_ruleset"), info.Name, info.Digest)
	if err == nil && held.RowsAffected() == 0 {
		err = exec(ctx, tx, sql("lock_ruleset"), info.Name)
	}
	if err != nil {
		return err
	}
	if err := CheckName(ctx, tx, info); err != nil {
		return err
	}
	return exec(ctx, tx, sql("replace_ruleset"), row...) // if only to take new comments
}

// CheckName refuses a ruleset whose name the rows of another game have.
func CheckName(ctx context.Context, db DB, info solver.Info) error {
	type rival struct {
		Name     string
		IsScript bool
	}
	rivals, err := list[rival](ctx, db, sql("rival_rulesets"), info.Name, info.Digest)
	if err != nil || len(rivals) == 0 {
		return err
	}
	r := rivals[0]
	switch {
	case info.Script == "":
		return input.Errorf("in this database %s is a script, so the built-in %s cannot be stored until 'cgtdb remove --ruleset %[1]s'", r.Name, info.Name)
	case !r.IsScript:
		return input.Errorf("the database has rows of the built-in %s, so the script needs another name", r.Name)
	case r.Name != info.Name:
		return input.Errorf("the database has a script %s, and two names must differ by more than case: rename %s.star", r.Name, info.Name)
	}
	return input.Errorf("%s.star is not the script that made the database's rows of %[1]s, which 'cgtdb rulesets show %[1]s' prints: "+
		"rename the file, or remove those rows with 'cgtdb remove --ruleset %[1]s'", r.Name)
}

// A Script is one that the database keeps.
type Script struct{ Name, Source, Digest string }

// Scripts lists them by name. There are none in a schema older than scripts, or for a login that can read no ruleset.
func Scripts(ctx context.Context, db DB) ([]Script, error) {
	age, err := readSchemaAge(ctx, db)
	if err != nil {
		return nil, err
	}
	scripts, err := list[Script](ctx, db, sqlWith("scripts", age), unprepared)
	if store.SQLState(err) == pgerrcode.InsufficientPrivilege { // it may have been granted the views alone
		scripts, err = list[Script](ctx, db, sql("scripts_in_view"), unprepared)
	}
	switch store.SQLState(err) {
	case pgerrcode.InsufficientPrivilege, pgerrcode.UndefinedColumn, pgerrcode.UndefinedTable:
		return nil, nil
	}
	return scripts, err
}
