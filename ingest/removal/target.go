package removal

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Target is a run, or else a ruleset's positions from some size on.
type Target struct {
	Run       int32
	Ruleset   string // in any spelling
	LeastSize int
}

func (t Target) begin(ctx context.Context, tx pgx.Tx, rulesets solver.Registry) (*tables.Removal, error) {
	if t.Run == 0 {
		name, err := storedName(ctx, tx, rulesets, t.Ruleset)
		if err != nil {
			return nil, err
		}
		return tables.RemovalOfSizes(ctx, tx, name, t.LeastSize-1)
	}
	exists, err := tables.RunExists(ctx, tx, t.Run)
	if err != nil {
		return nil, err
	}
	if !exists {
		return nil, input.Errorf(`there is no run %d; cgtdb sql "SELECT * FROM runs" lists them`, t.Run)
	}
	return tables.RemovalOfRun(ctx, tx, t.Run, func(g tables.RulesetGroup, spellings map[string]bool) error {
		return keepUnlisted(ctx, rulesets, g, spellings)
	})
}

// storedName also finds a ruleset that the registry does not know, or knows by another name.
func storedName(ctx context.Context, db tables.DB, rulesets solver.Registry, name string) (string, error) {
	stored, err := tables.StoredRulesets(ctx, db)
	if err != nil || slices.Contains(stored, name) {
		return name, err
	}
	ruleset, unknown := rulesets.Lookup(name)
	if unknown == nil {
		return ruleset.Info().Name, nil
	}
	for _, s := range stored {
		if strings.EqualFold(s, strings.TrimSpace(name)) {
			return s, nil
		}
	}
	return "", unknown
}

// keepUnlisted deletes the spellings that a group's enumeration lists: all, if there is no telling.
func keepUnlisted(ctx context.Context, rulesets solver.Registry, g tables.RulesetGroup, spellings map[string]bool) error {
	err := deleteListed(ctx, rulesets, g, spellings)
	if input.IsBad(err) {
		clear(spellings)
		return nil
	}
	return err
}

func deleteListed(ctx context.Context, rulesets solver.Registry, g tables.RulesetGroup, spellings map[string]bool) error {
	ruleset, err := rulesets.Lookup(g.Ruleset)
	if err != nil {
		return err
	}
	for p, err := range solver.New(ruleset, input.Limits{}).Enumerate(ctx, g.Group, solver.Shard{}) {
		if err != nil {
			return err
		}
		delete(spellings, p.String())
		if len(spellings) == 0 {
			break
		}
	}
	return nil
}
