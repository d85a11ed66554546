package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func rulesetsCommand() *cli.Command {
	return &cli.Command{
		Name:  "rulesets",
		Usage: "list the built-in rulesets, print one as a script, or check a script",
		Description: describe(`Each row is a name that --ruleset takes, and its pattern shows how to name the others of
its family: N is the number of players. The first convention is the default. A game of your own
is a script: see docs/scripts.md. The view rulesets lists those that the database keeps.`,
			`cgtdb rulesets`),
		Flags:       []cli.Flag{formatFlag()},
		Action:      listRulesets,
		Subcommands: []*cli.Command{showRulesetCommand(), checkRulesetCommand()},
	}
}

func listRulesets(c *cli.Context) error {
	rows := newRows(c, slices.Concat(query.TextColumns("ruleset", "pattern"), query.Columns(query.Int, "players"),
		query.TextColumns("example", "summary", "conventions"))...)
	for _, r := range registry.All() {
		info := r.Info()
		rows.Text(info.Name).Text(rulesets.Pattern(r)).Int(int64(info.Players)).Text(info.Example).Text(info.Summary)
		if err := rows.Text(strings.Join(conventionNames(r), " ")).End(); err != nil {
			return err
		}
	}
	return rows.Close()
}

func conventionNames(r solver.Ruleset) []string {
	var names []string
	for _, convention := range solver.Conventions(r) {
		names = append(names, string(convention))
	}
	return names
}
