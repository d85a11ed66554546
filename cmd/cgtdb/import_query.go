package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest/fileimport"
	"github.com/cgtdb/cgtdb/internal/store"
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
	job, err := newRowImport(c)
	if err != nil {
		return err
	}
	job.db, err = openStore(c)
	if err != nil {
		return err
	}
	defer job.db.Close()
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
