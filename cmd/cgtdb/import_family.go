package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest/family"
	"github.com/cgtdb/cgtdb/ingest/fileimport"
	"github.com/cgtdb/cgtdb/solver/input"
)

// importFamily is the import command with --family.
func importFamily(c *cli.Context) error {
	if c.NArg() > 0 {
		return input.Errorf("--family takes one pattern and no files, but %.40q follows: put the pattern in quotes", c.Args().First())
	}
	if err := refuseFlags(c, "an enumeration, not for a family", enumerationFlags...); err != nil {
		return err
	}
	if err := refuseFlags(c, "files, not for a family", "sheet", "layout"); err != nil {
		return err
	}
	if err := refuseFlags(c, "files and queries, not for a family", "column"); err != nil {
		return err
	}
	members, err := family.Parse(c.String("family"))
	if err != nil {
		return fmt.Errorf("--family: %w", err)
	}
	if !c.IsSet("ruleset") {
		return input.Errorf("--family needs --ruleset, since many rulesets read the same spellings")
	}
	rules := newFinder(c)
	defer rules.close()
	job, err := newRowImport(c, rules)
	if err != nil {
		return err
	}
	if !c.Bool("dry-run") {
		job.db, err = rules.store()
		if err != nil {
			return err
		}
	}
	source := fileimport.Family(members)
	summary, err := job.run(source, func(n int) string { return fmt.Sprintf("member %d of the family", n) })
	if summary.Stop != "" {
		warn(c, "%s", summary.Stop)
	}
	return job.finish(job.conclude(source, summary, err))
}
