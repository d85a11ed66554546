package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest/fileimport"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/reach"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// importQuery is the import command with --sql.
func importQuery(c *cli.Context) error {
	if c.NArg() > 0 {
		return input.Errorf("--sql takes one query and no files, but %.40q follows: put the query in quotes", c.Args().First())
	}
	if err := refuseFlags(c, "an enumeration, not for a query", enumerationFlags...); err != nil {
		return err
	}
	if err := refuseFlags(c, "files, not for a query", "sheet", "layout"); err != nil {
		return err
	}
	rules := newFinder(c)
	defer rules.close()
	job, err := newRowImport(c, rules)
	if err != nil {
		return err
	}
	job.db, err = rules.store()
	if err != nil {
		return err
	}
	conn, err := job.db.OwnConn(c.Context)
	if err != nil {
		return err
	}
	sql := c.String("sql")
	result := &queryResult{ctx: c.Context, sql: sql, cursor: store.Cursor{Conn: conn.PgConn()}}
	defer result.close()
	notes := reachNotes(c, job.db, conn.PgConn(), sql)
	if err := result.open(job.options.Limits); err != nil {
		return err
	}

	namesRuleset := slices.ContainsFunc(result.Columns(), func(name string) bool { return strings.EqualFold(name, "ruleset") })
	if !c.IsSet("ruleset") && !namesRuleset {
		job.options.Ruleset, err = rulesetReadBy(c.Context, job.db, sql)
		if err != nil {
			return err
		}
	}

	source := fileimport.Query(sql, result)
	summary, err := job.run(source, func(n int) string { return fmt.Sprintf("row %d of the query", n) })
	isEmpty := errors.Is(err, fileimport.ErrNoRows)
	if err == nil || isEmpty {
		for _, line := range notes() {
			note(c, "note: %s", line)
		}
	}
	if isEmpty {
		return input.Errorf("the query returns no rows, so there is nothing to import")
	}
	return job.finish(job.conclude(source, summary, err))
}

// rulesetReadBy returns the one whose rows a query reads, or the default if it reads none. The default
// might read another's positions without an error: Domineering's ../.. is an empty board of Rhombination.
func rulesetReadBy(ctx context.Context, db *store.Store, sql string) (solver.Ruleset, error) {
	report, err := reachOf(ctx, db, sql)
	if err != nil {
		return nil, err
	}
	names := report.Sources.Rulesets
	switch len(names) {
	case 0:
		return db.Rulesets.Default(), nil
	case 1:
		return db.Rulesets.Lookup(names[0])
	}
	return nil, input.Errorf("the query reads %s: give --ruleset, or select a column ruleset", strings.Join(names, " and "))
}

// reachOf reports on a query without running it.
func reachOf(ctx context.Context, db *store.Store, sql string) (reach.Report, error) {
	stored, err := query.Reaches(ctx, db.Pool)
	if err != nil {
		return reach.Report{}, err
	}
	conn, err := db.Pool.Acquire(ctx)
	if err != nil {
		return reach.Report{}, err
	}
	plan := reach.Read(ctx, conn.Conn().PgConn(), sql)
	conn.Release()
	return reach.Database{DB: db.Pool, Rulesets: db.Rulesets, Stored: stored}.Report(ctx, plan, "")
}
