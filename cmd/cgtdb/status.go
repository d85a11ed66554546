package main

import (
	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/nightly/status"
)

func statusCommand() *cli.Command {
	return &cli.Command{
		Name:  "status",
		Usage: "show what is stored, the imports in progress, and disk use",
		Description: describe(`It answers at once, whatever the size of the database and whatever is being imported.
The view coverage has a row for each size, and runs lists the imports that have ended.`,
			`cgtdb status`,
			`cgtdb status --format json`),
		Flags:  []cli.Flag{formatFlag(), diskFlag()},
		Action: withStore(showStatus),
	}
}

func diskFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "disk", Usage: "measure free space in `DIR`, which is on the server's disk", DefaultText: "the private server's",
	}
}

func showStatus(c *cli.Context, db *store.Store) error {
	s, err := status.Read(c.Context, db, c.String("disk"))
	if err != nil {
		return err
	}
	if err := s.Write(c.App.Writer, outputFormat(c)); err != nil {
		return err
	}
	for _, reach := range s.Coverage {
		if reach.Components != 1 || reach.Size == 0 {
			continue
		}
		if r, err := db.Rulesets.Lookup(reach.Ruleset); err == nil {
			noteListed(c, r)
		}
	}
	return nil
}
