package scripts

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Fetch runs the script with a name and a digest, for a process that keeps no connection to the database.
func Fetch(ctx context.Context, url, name, digest string, limits input.Limits) (solver.Ruleset, error) {
	config, err := store.PoolConfig(url)
	if err != nil {
		return nil, err
	}
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return nil, fmt.Errorf("the solver service cannot read the script %s: %w", name, store.Explain(err))
	}
	defer conn.Close(ctx)
	stored, err := tables.Scripts(ctx, conn)
	if err != nil {
		return nil, err
	}
	for _, s := range stored {
		if s.Name == name && s.Digest == digest {
			return runStored(context.WithoutCancel(ctx), s, limits) // later requests use it too
		}
	}
	return nil, input.Errorf("the solver service does not find this script %.60s: it has been removed, "+
		"or the service's --database is another one, or its login cannot read the view rulesets", name)
}

func runStored(ctx context.Context, s tables.Script, limits input.Limits) (solver.Ruleset, error) {
	ruleset, err := Run(ctx, s.Name+Suffix, s.Source, limits)
	if err == nil && ruleset.Info().Digest != s.Digest {
		return nil, input.Errorf("the database's script %s does not match its digest, so it is not the one that made its rows", s.Name)
	}
	return ruleset, err
}
